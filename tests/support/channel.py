"""A shipped scenario, played by people who do what the bot suggests, and what its channel shows of it."""

import re
import textwrap
from collections import defaultdict
from typing import NamedTuple
from unittest.mock import patch

from tests.support.table import GM, ScriptedDice, Table, actor
from voidpost.presentation.screens import pictures
from voidpost.presentation.screens.post_selection import carrier, posts_for
from voidpost.presentation.screens.public import post_screen
from voidpost.presentation.text.abridging import PHONE_WIDTH
from voidpost.storage.outbox import CardOpening
from voidpost.storage.posts import PostKind
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.lifecycle import Resume, RunNpcTurn
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.flow.waiting import awaited_seats, awaits_gm
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.units import Crew
from voidpost_rules.scenarios import shipped
from voidpost_rules.snapshots import dump

PLAYERS = ("Ann", "Bo", "Cy", "Dee", "Eli")
SCREEN_ROWS = 35


class Size(NamedTuple):
    lines: int
    rows: int
    """As a phone wraps the lines."""


class Message(NamedTuple):
    kind: PostKind
    text: str


def seated(scenario, rules="", seed=0, detail="", players=PLAYERS):
    """The players share out the seats of the players' ships."""
    plan = next(choice.value for choice in shipped() if choice.key == scenario)
    table = Table(rules or plan.rules, seed=seed)
    table.battle = plan.stage(actor(GM), f"seed {seed}", rules)
    table.snapshot, table.rolls = dump(table.battle), ScriptedDice(table.battle.secret, None)
    table.gm(Configure(detail=detail))
    ships = [unit for unit in table.battle.units if unit.crew is Crew.PLAYERS]
    for number, name in enumerate(players):
        table.join(name, ships[number % len(ships)].callsign)
    return table


def _play_on(table):
    battle = table.battle
    if battle.phase is Phase.PAUSED:
        return table.gm(Resume())
    if card := next((card for card in battle.cards if card.blocks), None):
        return table.answer(card.kind, table.game.cards[card.kind].default_for(table.game, battle, card))
    for unit, seat, _ in awaited_seats(battle):
        if seat.player is not None:
            try:
                return table.follow(battle.people[seat.player].name, unit.callsign)
            except Refusal:
                break
    return table.gm(RunNpcTurn()) if awaits_gm(battle) else table.skip()


def steps(table, rounds=30):
    """Each step from the start, to the end of the battle or of that round."""
    table.start()
    while True:
        yield Step.of(1, table.step, table.battle, table.steps[-1])
        if table.battle.phase is Phase.ENDED or table.battle.round > rounds:
            return
        _play_on(table)


def messages(played):
    """The channel as it stands at the end. No picture is drawn."""
    shown, openings = {}, {}
    with patch.object(pictures, "draw", lambda scene: b""):
        for step in played:
            for post in posts_for(step.battle, step.events):
                key = post if post.kind.is_edited else (step.number, post)
                screen = post_screen(step, post, openings.get(post))
                if post.kind is PostKind.CARD:
                    openings.setdefault(post, CardOpening(step.events, carrier(step.battle, step.events) is not None))
                if post.kind is PostKind.SET_UP or (screen.edit_only and key not in shown):
                    continue
                text = "\n".join(block for block in screen.blocks if block and isinstance(block, str))
                shown[key] = Message(post.kind, text)
    return list(shown.values())


def round_sizes(scenario, rules="", seed=0, detail="", rounds=30):
    """From each round's first heading to the next one's. The players' own words and the final report do not count."""
    posts = messages(steps(seated(scenario, rules, seed, detail), rounds))
    counted, number = defaultdict(list), 1
    for line in (line for post in posts if post.kind is not PostKind.REPORT for line in post.text.splitlines()):
        if heading := re.match(r"(?:## |__|\*\*)Round (\d+)", line):
            number = int(heading[1])
        if line and number <= rounds and not line.startswith(tuple(f"> **{name}**" for name in PLAYERS)):
            counted[number].append(line)
    return [Size(len(lines), sum(map(_rows, lines))) for lines in counted.values()]


def _rows(line):
    shown = re.sub(r"\*\*|^-# |^#+ ", "", re.sub(r"<t:.*?>", "x" * 16, re.sub(r"<@\d+>", "@Player", line)))
    return len(textwrap.wrap(shown, PHONE_WIDTH))
