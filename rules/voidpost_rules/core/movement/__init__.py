"""The orders that fly a unit, the same in every game with a grid, and how the autopilot picks a course."""
