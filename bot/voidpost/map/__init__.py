"""Pictures of a battle, drawn with Pillow."""

from voidpost.map.alt_text import describe
from voidpost.map.picture import draw
from voidpost.map.replay import animate

__all__ = ["animate", "describe", "draw"]
