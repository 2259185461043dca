"""A shipped scenario, played by people who do what the bot suggests, and what its channel shows of it."""

from collections import Counter
from typing import NamedTuple
from unittest.mock import patch

from tests.support.table import GM, ScriptedDice, Table, actor
from voidpost.presentation.screens import pictures
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.presentation.screens.public import compose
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


class Message(NamedTuple):
    round: int
    kind: PostKind
    text: str

    @property
    def lines(self):
        """Blank lines are not counted, and nor are quotes, which people wrote."""
        return [line for line in self.text.splitlines() if line and not line.startswith(">")]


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
    """Each post as it was first sent, in the round that stood once it was. Maps are not drawn."""
    sent = set()
    with patch.object(pictures, "draw", lambda scene: b""):
        for step in played:
            for post in posts_for(step.battle, step.events):
                screen = compose(step, post)
                if screen.edit_only or post in sent or post.kind is PostKind.SET_UP:
                    continue
                if post.kind.is_edited:
                    sent.add(post)
                texts = [block for block in screen.blocks if block and isinstance(block, str)]
                yield Message(step.battle.round, post.kind, "\n".join(texts))


def by_round(channel, measure):
    totals = Counter()
    for message in channel:
        totals[message.round] += measure(message)
    return list(totals.values())
