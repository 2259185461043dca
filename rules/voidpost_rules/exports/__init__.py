"""A battle as a JSON file: to keep, to continue elsewhere, or to check its dice."""
