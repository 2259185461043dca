"""The handlers of `/campaign` and of its buttons."""
