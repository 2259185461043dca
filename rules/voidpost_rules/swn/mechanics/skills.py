"""The skills of Stars Without Number."""

from enum import StrEnum


class Skill(StrEnum):
    PILOT = "Pilot"
    SHOOT = "Shoot"
    PROGRAM = "Program"
    FIX = "Fix"
    LEAD = "Lead"
    HEAL = "Heal"
    ADMINISTER = "Administer"
    CONNECT = "Connect"
    EXERT = "Exert"
    KNOW = "Know"
    NOTICE = "Notice"
    PERFORM = "Perform"
    PUNCH = "Punch"
    SNEAK = "Sneak"
    STAB = "Stab"
    SURVIVE = "Survive"
    TALK = "Talk"
    TRADE = "Trade"
    WORK = "Work"
