"""The last post of a battle: its outcome, its losses and salvage, and the secret behind its dice."""

from voidpost.look import Look
from voidpost.presses import Exporting, FullLog, Replay, SavingShips, ShowStatus
from voidpost.screens.alerts import alert_lines
from voidpost.screens.parts import GREEN, Block, Button, Screen, Tone
from voidpost.screens.pictures import picture
from voidpost.words.markup import bold, escape, joined, lines, small
from voidpost.words.status import health
from voidpost_rules.core.ending import victors
from voidpost_rules.core.events import Ended
from voidpost_rules.core.names import counted, listed
from voidpost_rules.core.units import Crew, Status, Unit
from voidpost_rules.swn.ships import Ship

_ADRIFT = (Status.HULK, Status.DISABLED, Status.SURRENDERED)


def _fate(look: Look, unit: Unit) -> str:
    losses = listed(look.game.rules(unit).losses(unit), "and")
    fate = health(look, unit) if unit.active else "got away" if unit.status is Status.LEFT else unit.status
    if unit.is_merged:
        fate = joined(", ", *look.game.rules(unit).conditions(look.battle, unit))
    fate = f"captured for {unit.side}; {fate}" if unit.is_prize else fate
    return "- " + escape(joined("; lost ", f"{unit.name}: {fate}", losses))


def _side(look: Look, name: str) -> str:
    ships = [unit for unit in look.ships if (unit.hold.taken_from or unit.side) == name]
    lost = sum(unit.is_prize or unit.status in (Status.DESTROYED, *_ADRIFT) for unit in ships if unit.combatant)
    toll = f": {lost} of {counted(sum(unit.combatant for unit in ships), 'ship')} lost" if lost else ""
    return lines(f"### {escape(name)}{toll}", *(_fate(look, unit) for unit in ships)) if ships else ""


def _prize(unit: Unit) -> str:
    cargo = f", with {unit.cargo:,} tons of cargo" if isinstance(unit, Ship) and unit.cargo else ""
    return f"{unit.name} ({unit.hull}): {unit.status}{cargo}."


def _salvage(look: Look) -> str:
    """Intrepid says for itself who claims a hulk. Otherwise what is adrift falls to whoever holds the field."""
    adrift = [u for u in look.ships if u.status in _ADRIFT and (isinstance(u, Ship) or u.status is not Status.HULK)]
    holders = listed(victors(look.battle), "and")
    claim = f"What is adrift falls to {holders}." if holders else "The GM says who takes what."
    undecided = [f"The GM has yet to rule on this: {card.title}." for card in look.battle.cards]
    entries = [*map(_prize, adrift), *([claim] if adrift else []), *look.aftermath, *undecided]
    return lines(
        "### Salvage and aftermath", *(f"- {escape(entry)}" for entry in entries or ["Nothing is left adrift."])
    )


def reckoning(look: Look) -> list[str]:
    return [*filter(None, (_side(look, side.name) for side in look.battle.sides)), _salvage(look)]


def report(look: Look, last_turn: list[Block]) -> Screen:
    battle = look.battle
    if not battle.round:
        return Screen([f"{bold(battle.name)} is called off before its start."])
    ended = next((event for event in look.events if isinstance(event, Ended)), None)
    crewed = any(unit.crew is Crew.PLAYERS and unit.status is not Status.DESTROYED for unit in look.ships)
    keepsakes = [Button("Full log", FullLog()), Button("Replay", Replay()), Button("Export", Exporting())]
    return Screen(
        [
            *last_turn,
            lines(
                f"## {escape(battle.outcome)}",
                small(escape(f"{battle.name}, after {counted(battle.round, 'round')}")),
                f"> {escape(ended.epilogue)}" if ended and ended.epilogue else None,
            ),
            alert_lines(look),
            picture(look),
            lines(*reckoning(look)),
            small(f"The dice's secret was `{ended.secret}`.") if ended else None,
            [*keepsakes, Button("Status", ShowStatus())],
            [Button("Save the players' ships", SavingShips(), Tone.MAIN).only_if(crewed)],
        ],
        GREEN,
    )
