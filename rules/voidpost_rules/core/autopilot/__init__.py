"""Plays NPC ships and empty seats, and suggests orders, from what its own side can see."""
