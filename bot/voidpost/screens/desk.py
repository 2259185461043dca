"""The GM's desk: the NPC turn to approve, open cards, and the map with everything on it."""

from itertools import takewhile

from voidpost.look import Look
from voidpost.presses import Answering, Configuring, Desk, MyTurn, Pausing, Running, ShowLog, ShowStatus, Skipping
from voidpost.screens.parts import AMBER, Attachment, Block, Button, Menu, Screen, Tone
from voidpost.screens.pictures import picture
from voidpost.screens.recap import News, recap
from voidpost.words.markup import bold, escape, lines, paginate, small
from voidpost.words.status import caption, due, waiting_for
from voidpost_rules.core.battle import Phase
from voidpost_rules.core.events import Moved, Ordered, TurnOpened
from voidpost_rules.core.seats import commanded_units
from voidpost_rules.core.waiting import awaits_gm, owing

PLAN_LIMIT = 2000


def _plan(look: Look) -> list[Block]:
    """The autopilot's orders, without their results."""
    orders: dict[tuple[int, str], list[str]] = {}
    for event in takewhile(lambda event: not isinstance(event, TurnOpened), look.npc_rehearsal()):
        if isinstance(event, Ordered | Moved) and event.who:
            title = event.title if isinstance(event, Ordered) else f"to {event.to}"
            titles = orders.setdefault((event.who.id, event.who.name), [])
            titles += [title] if isinstance(event, Ordered) or not (titles and title in titles[-1]) else []
    ships = [(name, "; ".join(titles)) for (_, name), titles in orders.items()]
    first, *rest = paginate((f"{bold(name)} {escape(titles)}" for name, titles in ships), PLAN_LIMIT)
    whole = Attachment("orders.txt", "\n".join(f"{name}: {titles}" for name, titles in ships).encode())
    return [lines("**The autopilot will order**", first or "Nothing."), whole if rest else None]


def desk(look: Look, news: News, page: int = 0, notice: str = "") -> Screen:
    battle, person = look.battle, look.person
    assert person and person.gm
    running, turn = battle.phase is Phase.RUNNING, battle.turn.id if battle.turn else 0
    to_run = running and awaits_gm(battle)
    ships = [
        Button(unit.name, MyTurn(unit.callsign), note=f"{unit.hull}, {unit.side}")
        for unit in commanded_units(battle, person)
    ]
    cards = [
        Button(card.title, Answering(card.id), note=card.text)
        for card in sorted(battle.cards, key=lambda c: not c.blocks)
    ]
    run = [Button("Run the turn", Running(turn), Tone.GO), Button("…with narration", Running(turn), asks=True)]
    return Screen(
        [
            lines(notice, f"### {escape(caption(battle))}", small(waiting_for(battle).rstrip(".") + due(battle))),
            recap(look, news, 500),
            picture(look),
            *(_plan(look) if to_run else []),
            run * to_run,
            Menu.paged("Give a ship your own orders…", ships, page, Desk),
            Menu.paged(f"Open cards ({len(cards)})…", cards, page, Desk),
            ([Button("Stop waiting", Skipping(turn))] if running and not to_run and bool(owing(battle)) else [])
            + [Button("Pause" if running else "Resume", Pausing(not running), Tone.PLAIN if running else Tone.GO)]
            + [Button("Settings", Configuring(), asks=True), Button("Status", ShowStatus()), Button("Log", ShowLog())],
        ],
        AMBER,
    )
