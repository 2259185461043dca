"""Boarding, the same in every game. A rule set supplies only its way in."""
