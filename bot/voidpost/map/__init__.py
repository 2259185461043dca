"""Pictures of a battle, drawn with Pillow."""
