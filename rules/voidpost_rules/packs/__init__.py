"""Packs: files of house entries, which a server lays over the catalogues."""

from voidpost_rules.packs.house_rules import HouseRules
from voidpost_rules.packs.pack import MAX_ENTRIES, MAX_PACKS, Pack, check_together
from voidpost_rules.packs.reading import read_pack

__all__ = ["MAX_ENTRIES", "MAX_PACKS", "HouseRules", "Pack", "check_together", "read_pack"]
