"""One post of each kind, from a short battle that is played in memory and never stored."""

from collections.abc import Iterator

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.custom_id import NO_BATTLE
from voidpost.presentation.screens.cards import open_card
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.public import post_screen
from voidpost.storage.posts import Post, PostKind
from voidpost.storage.steps import Step
from voidpost_rules.api.commands import Actor, Command, End, Narrate, Start
from voidpost_rules.api.engine import apply
from voidpost_rules.api.events import Called, SetUpChanged
from voidpost_rules.api.queries import ENDING
from voidpost_rules.api.scenarios import shipped
from voidpost_rules.api.state import Card

NAME = "Voidpost test"


def sample_posts(gm: Actor, now: float) -> Iterator[tuple[str, Screen]]:
    """Returns each sample with the name of its kind. Only `gm` is pinged."""

    def after(step: Step, command: Command) -> Step:
        return Step.of(NO_BATTLE, step.number + 1, *apply(step.snapshot, command, gm, now))

    set_up = Step.of(NO_BATTLE, 1, shipped()[0].value.stage(gm, "test", name=NAME), [SetUpChanged()])
    started = after(set_up, Start())
    reminder = Called(people=[person.id for person in started.battle.gms], text="This is a test.", due=now + 3600)
    card = Card(id=0, kind=ENDING.id, title="A question for the GM", text="This is a test.")
    yield "Set-up card", post_screen(set_up, Post(PostKind.SET_UP))
    yield "Board", post_screen(started, Post(PostKind.BOARD))
    yield "Narration", post_screen(after(started, Narrate("This is a test.")), Post(PostKind.ACCOUNT))
    yield "Reminder", post_screen(Step.of(NO_BATTLE, started.number, started.battle, [reminder]), Post(PostKind.CALL))
    yield "GM's card", open_card(BattleView.at(started), card)
    yield "Report", post_screen(after(started, End()), Post(PostKind.REPORT))
