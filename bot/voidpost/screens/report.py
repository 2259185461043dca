"""The last post of a battle: its outcome, its losses, and the secret behind its dice."""

from voidpost.look import Look
from voidpost.presses import ShowLog, ShowStatus
from voidpost.screens.parts import GREEN, Block, Button, Screen
from voidpost.screens.pictures import picture
from voidpost.words.markup import bold, escape, lines, small
from voidpost.words.status import health
from voidpost_rules.core.events import Ended
from voidpost_rules.core.names import counted, listed


def _fates(look: Look) -> list[str]:
    entries = []
    for side in look.battle.sides:
        fates = []
        for unit in (unit for unit in look.ships if unit.side == side.name):
            losses = listed(look.game.rules(unit).losses(unit), "and")
            fate = health(look, unit) if unit.active else unit.status
            fates.append(f"- {escape(f'{unit.name}: {fate}' + f'; lost {losses}' * bool(losses))}")
        entries += [bold(side.name), *fates] if fates else []
    return entries + [escape(line) for line in look.aftermath]


def report(look: Look, last_turn: list[Block]) -> Screen:
    battle = look.battle
    ended = next(event for event in look.events if isinstance(event, Ended))
    return Screen(
        [
            *last_turn,
            lines(
                f"## {escape(ended.outcome)}",
                small(escape(f"{battle.name}, after {counted(battle.round, 'round')}")),
                ended.epilogue and f"> {escape(ended.epilogue)}",
            ),
            picture(look),
            lines(*_fates(look)),
            small(f"The dice's secret was `{ended.secret}`."),
            [Button("Status", ShowStatus()), Button("Log", ShowLog())],
        ],
        GREEN,
    )
