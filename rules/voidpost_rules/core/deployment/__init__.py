"""Bringing units into a battle: their figures, names, sides and starting squares."""
