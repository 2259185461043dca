"""Pictures of a battle, drawn with Pillow."""

from voidpost.presentation.map.alt_text import describe
from voidpost.presentation.map.picture import draw, views
from voidpost.presentation.map.replay import animate

__all__ = ["animate", "describe", "draw", "views"]
