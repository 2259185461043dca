"""The figures of a ship that the GM can change."""

import re
from collections.abc import Mapping

from voidpost_rules.core.basics.names import Choice, find, fold, members, whole_number
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.boarding.ruleset import SHIP_FIELDS
from voidpost_rules.core.deployment.fields import MAX_HP, number_field
from voidpost_rules.core.game import Field
from voidpost_rules.core.game.actions import yes_or_no
from voidpost_rules.core.routing.routes import MAX_MOVE
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass, Owner
from voidpost_rules.intrepid.mechanics.masteries import TOP_RANK, Mastery
from voidpost_rules.intrepid.mechanics.outfitting import list_weapons, read_weapons

USUAL = "usual"
MAX_WINGMEN = 9


def _flag(name: str, help: str) -> Field[Craft]:
    attribute = name.replace("-", "_")
    return Field(
        name,
        f"{help}: yes or no",
        lambda craft: "yes" if getattr(craft, attribute) else "no",
        lambda craft, text: setattr(craft, attribute, yes_or_no(text).value),
    )


def _number_or_usual(name: str, help: str, most: int) -> Field[Craft]:
    attribute = name.replace("-", "_")

    def read(craft: Craft, text: str) -> None:
        setattr(craft, attribute, None if fold(text) == USUAL else whole_number(text, help, 0, most))

    return Field(name, f"{help}, or {USUAL}", lambda c: str(getattr(c, attribute)).replace("None", USUAL), read)


def _set_class(craft: Craft, text: str) -> None:
    craft.hull_class = find(members(HullClass), text, "class").value
    craft.combatant = not craft.is_pod


def _set_move(craft: Craft, text: str) -> None:
    ends = [whole_number(end, "A move", 0, MAX_MOVE) for end in re.split(r"[-–]|to", text, maxsplit=1)]
    if ends[0] > ends[-1]:
        raise Malformed("Give the least move first, such as 2-4.")
    craft.least_move, craft.most_move = ends[0], ends[-1]


def _set_turn(craft: Craft, text: str) -> None:
    craft.turn = find([Choice(n, str(45 * n), f"{45 * n}°") for n in range(1, 5)], text, "turn").value


def _set_weapons(craft: Craft, text: str) -> None:
    craft.weapons = read_weapons(text, craft.overlay)


def list_masteries(ranks: Mapping[str, int]) -> str:
    return ", ".join(f"{mastery} {ranks[mastery.id]}" for mastery in Mastery if mastery.id in ranks)


def _set_masteries(craft: Craft, text: str) -> None:
    craft.masteries = {}
    for item in filter(str.strip, re.split("[,;]", "" if fold(text) == USUAL else text)):
        name, _, rank = item.strip().rpartition(" ")
        if not name:
            raise Malformed("List masteries with their ranks, such as Piloting 3, Engineering 2.")
        craft.masteries[find(members(Mastery), name, "mastery").value.id] = whole_number(rank, "A rank", 0, TOP_RANK)


def _set_owner(craft: Craft, text: str) -> None:
    craft.owner = None if fold(text) == USUAL else find(members(Owner), text, "owner").value
    if craft.owner in (Owner.FACTION, Owner.NPC):
        craft.owned_by = None


def _set_wingmen(craft: Craft, text: str) -> None:
    wingmen = whole_number(text, "Wingmen", 0, MAX_WINGMEN)
    if wingmen and not craft.is_subcapital:
        raise Refusal("Only a subcapital leads a flight.")
    craft.temporary_hp = wingmen


FIELDS: tuple[Field[Craft], ...] = (
    Field("class", "pod, subcapital, corvette, frigate or cruiser", lambda c: c.hull_class.value, _set_class),
    Field("move", "Its least and most, such as 2-4; 0 to stand", lambda c: f"{c.least_move}-{c.most_move}", _set_move),
    Field("turn", "In each square entered: 45, 90, 135 or 180", lambda craft: str(45 * craft.turn), _set_turn),
    Field(
        "weapons",
        "All of them: Turbolaser or 2 Laser Turret, Torpedo (range 3, damage 3, forward, shots 1)",
        lambda craft: ", ".join(list_weapons(craft.weapons, craft.overlay)) or "none",
        _set_weapons,
    ),
    Field("masteries", "Its NPC crew's: Piloting 3", lambda c: list_masteries(c.masteries) or USUAL, _set_masteries),
    number_field("dc", "The DC to hit it, before masteries", "dc", 1, 30),
    _number_or_usual("shields", "How many of its HP are shields", MAX_HP),
    number_field("gunners", "Room for player gunners", "gunners", 0, 18),
    number_field("platoons", "Room for platoons", "platoons", 0, 99),
    number_field("boarding-pods", "The range of its boarding pods, if any", "boarding_pods", 0, 10),
    Field("owner", f"player, faction, npc or {USUAL}", lambda craft: craft.owner or USUAL, _set_owner),
    _number_or_usual("total-loss", "The percent chance that it leaves no hulk", 100),
    Field("wingmen", "Untracked wingmen in its flight, 0 to 9", lambda craft: str(craft.temporary_hp), _set_wingmen),
    number_field("flight-size", "The most fighters that can join its flight", "flight_size", 0, MAX_WINGMEN),
    _flag("tracked", "As a wingman, it can be lost"),
    _flag("one-shot", "It can destroy a player's ship from full HP (shown in the stakes)"),
    _flag("hunts-pods", "It can fire on pods (shown in the stakes)"),
    _flag("interdicts", "It stops enemies withdrawing until it is below half HP"),
    _flag("full-repairs", "Its engineer repairs at the captain's rate"),
    _flag("rerolls", "Rank 5 grants those aboard a reroll"),
    *SHIP_FIELDS,
)
