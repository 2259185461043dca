"""Plays battles to their end with nobody at the table, and sums up how they went."""

from voidpost_rules.simulation.crews import SUGGESTED, RoutineCrew, SuggestedCrew
from voidpost_rules.simulation.fights import Sample, fight, sample
from voidpost_rules.simulation.lookahead import THOUGHTFUL
from voidpost_rules.simulation.routines import best_routine
from voidpost_rules.simulation.tally import Tally

__all__ = [
    "SUGGESTED",
    "THOUGHTFUL",
    "RoutineCrew",
    "Sample",
    "SuggestedCrew",
    "Tally",
    "best_routine",
    "fight",
    "sample",
]
