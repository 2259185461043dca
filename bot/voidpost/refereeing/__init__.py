"""The one path by which a battle is changed."""
