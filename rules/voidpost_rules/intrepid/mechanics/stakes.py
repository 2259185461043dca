"""What players put at risk, told before the battle, and what it cost them, told after."""

from voidpost_rules.core.flow.seats import can_join
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.units import Crew
from voidpost_rules.intrepid.mechanics.crafts import Craft, HullClass, Owner
from voidpost_rules.intrepid.mechanics.losses import TOTAL_LOSS, total_loss


def _ban_term(events: int) -> str:
    return "the next event" if events == 1 else f"the next {events} events"


def _loss_rules(battle: Battle) -> list[str]:
    term = "these events for a time" if battle.ban_length is None else _ban_term(battle.ban_length)
    ban = "bars nothing here" if battle.ban_length == 0 else f"bars their corvettes from {term}"
    lasting = "Standing fleets keep their losses, and a capital ship that is taken changes hands."
    return [
        "A lost subcapital costs its pilot one turn, to be rescued.",
        f"A player's own corvette, if lost, {ban}.",
        f"A faction's capital ship, if lost, is destroyed {TOTAL_LOSS}% of the time, and is otherwise a hulk.",
        *([lasting] if battle.has_owners else []),
    ]


def _crafts(battle: Battle) -> list[Craft]:
    return [unit for unit in battle.units if isinstance(unit, Craft)]


def stakes(battle: Battle) -> list[str]:
    """An exception never names the unit that has it, so that it reads the same when that unit is secret (A38)."""
    crafts = _crafts(battle)
    lines = _loss_rules(battle)
    if any(craft.one_shot for craft in crafts):
        lines.append("Exception: a single attack may destroy a player's ship from full HP.")
    if any(craft.hunts_pods for craft in crafts):
        lines.append("Exception: pods and ejected pilots may be fired on.")
    at_risk = (c for c in crafts if c.is_capital and not c.hidden and (c.crew is Crew.PLAYERS or can_join(c)))
    return lines + [line for craft in at_risk if (line := _own_loss_rule(craft))]


def _own_loss_rule(craft: Craft) -> str:
    if craft.owned_by is not None:
        return ""
    if craft.hull_class is HullClass.CORVETTE and craft.owner is Owner.PLAYER:
        return f"{craft.name} is a player's own corvette."
    if craft.owner is None and craft.total_loss is None:
        return ""
    return f"{craft.name}, if lost, is destroyed {total_loss(craft)}% of the time, and is otherwise a hulk."


def bans(battle: Battle) -> list[str]:
    """A line of the report for each player who has lost their own corvette."""
    if not battle.has_gm or battle.ban_length == 0:
        return []
    if battle.ban_length:
        term = f"{_ban_term(battle.ban_length)}."
    else:
        length = f"The stakes: {battle.stakes}" if battle.stakes else "The GM sets for how long."
        term = f"Intrepid events for a time. {length}"
    lines = []
    for craft in _crafts(battle):
        if craft.is_forfeit and not craft.hidden:
            owner = "its owner" if craft.proprietor is None else battle.people[craft.proprietor].name
            lines.append(f"With {craft.name} lost, {owner} may bring no corvette to {term}")
    return lines
