"""What people send: slash commands, buttons, and the handlers that they share."""
