"""The turn that losing a ship costs its players (R20), which no change of seat gives back."""

from voidpost_rules.core.basics.refusals import Refusal, Spent
from voidpost_rules.core.state.battle import Battle
from voidpost_rules.core.state.people import Person
from voidpost_rules.intrepid.mechanics.crafts import Craft

_REASON = "Losing your ship has cost you your turn in round {}."


def record(battle: Battle, craft: Craft, player: int, round: int) -> None:
    """The player, who is now aboard, has no turn in that round."""
    craft.missed_turns[player] = round
    if battle.is_acting(craft):
        close_seats(battle, craft)


def close_seats(battle: Battle, craft: Craft) -> None:
    """Nobody waits for those who miss this turn. At the helm, the autopilot flies for them."""
    for seat in craft.seats:
        if seat.player is not None and craft.missed_turns.get(seat.player) == battle.round:
            seat.close()


def check_order(battle: Battle, person: Person, craft: Craft, later: bool) -> None:
    round = battle.next_turn_round(craft) if later else battle.round
    if craft.missed_turns.get(person.id) == round:
        kind = Refusal if later else Spent
        raise kind(f"{_REASON.format(round)} You give orders again in round {round + 1}.")


def check_join(battle: Battle, person: Person) -> None:
    """Refuses while a friendly ship has yet to finish the round that they miss."""
    for craft in battle.units:
        round = craft.missed_turns.get(person.id, 0) if isinstance(craft, Craft) else 0
        if not round or round < battle.round:
            continue
        allied = battle.allied(craft.side)
        if any(battle.due_round(unit) <= round for unit in battle.units if unit.side in allied):
            raise Refusal(f"{_REASON.format(round)} Join when that turn is over.")
