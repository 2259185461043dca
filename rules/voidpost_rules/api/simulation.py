"""Simulated battles, and the missions that are tuned by them."""

from voidpost_rules.generator import BANDS, MAX_PARTY, find_mission, generate, missions
from voidpost_rules.generator.staging import StageMission, check_can_take_mission, has_more_than_a_party, party_of
from voidpost_rules.simulation import SUGGESTED, THOUGHTFUL, RoutineCrew, Tally, best_routine, sample
from voidpost_rules.simulation.adjustments import Lever, adjustments
from voidpost_rules.simulation.forecast import Forecast, Winners, trial
