"""What players put at risk, told before the battle, and what it cost them, told after."""

from voidpost_rules.core.flow.seats import can_join
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass, Owner
from voidpost_rules.intrepid.mechanics.losses import TOTAL_LOSS, total_loss

_LOSS_RULES = (
    "A lost subcapital costs its pilot one turn, to be rescued.",
    "A player's own corvette, if lost, bars their corvettes from these events for a time.",
    f"A faction's capital ship, if lost, is destroyed {TOTAL_LOSS}% of the time, and is otherwise a hulk.",
)


def _crafts(battle: Battle) -> list[Craft]:
    return [unit for unit in battle.units if isinstance(unit, Craft)]


def stakes(battle: Battle) -> list[str]:
    """An exception never names the unit that has it, so that it reads the same when that unit is secret (A38)."""
    crafts, lines = _crafts(battle), list(_LOSS_RULES)
    if any(craft.one_shot for craft in crafts):
        lines.append("Exception: a single attack may destroy a player's ship from full HP.")
    if any(craft.hunts_pods for craft in crafts):
        lines.append("Exception: pods and ejected pilots may be fired on.")
    at_risk = (c for c in crafts if c.is_capital and not c.hidden and (c.crew is Crew.PLAYERS or can_join(c)))
    return lines + [line for craft in at_risk if (line := _own_loss_rule(craft))]


def _own_loss_rule(craft: Craft) -> str:
    if craft.hull_class is HullClass.CORVETTE and craft.owner is Owner.PLAYER:
        return f"{craft.name} is a player's own corvette."
    if craft.owner is None and craft.total_loss is None:
        return ""
    return f"{craft.name}, if lost, is destroyed {total_loss(craft)}% of the time, and is otherwise a hulk."


def bans(battle: Battle) -> list[str]:
    """A line of the report for each player who has lost their own corvette."""
    lines = []
    term = f"The stakes: {battle.stakes}" if battle.stakes else "The GM sets for how long."
    for craft in _crafts(battle):
        if craft.banned and battle.has_gm and not (craft.hidden or craft.afloat):
            owner = "its owner" if craft.proprietor is None else battle.people[craft.proprietor].name
            lines.append(f"With {craft.name} lost, {owner} may bring no corvette to Intrepid events for a time. {term}")
    return lines
