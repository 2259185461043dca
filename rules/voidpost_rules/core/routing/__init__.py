"""Where a unit can fly, given the board and its handling."""
