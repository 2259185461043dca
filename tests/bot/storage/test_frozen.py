"""Battles that were stored by any release must open and finish in this one."""

import json
import shutil

import pytest

from tests.bot.storage.stored_format import FROZEN, incompatibilities, questions, shape, wanted
from tests.support.table import GM, MONDAY, actor
from voidpost.delivery.layout import Layout
from voidpost.presentation.screens.public import compose
from voidpost.refereeing.referee import Referee
from voidpost.storage import battles, outbox, people
from voidpost.storage.backups import read_only
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.upgrades import migrate
from voidpost_rules.core.commands.lifecycle import AnswerCard, Resume, Skip, Start
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import FORMAT


def latest_steps(path):
    with read_only(path) as connection:
        query = "SELECT channel, id, number, snapshot, events FROM battles JOIN steps ON battle = id AND number = step"
        return {channel: Step(*row) for channel, *row in connection.execute(query)}


def next_command(battle):
    game = GAMES[battle.game]
    if battle.cards:
        card = battle.cards[0]
        kind = game.cards[card.kind]
        return AnswerCard(card.id, kind.default or next(a.id for a in kind.answers(game, battle, card) if not a.prompt))
    if battle.phase is Phase.SETUP and len(battle.sides) < 2:
        return AddShips(Deployment(game.space.hulls[0], f"Side {len(battle.sides)}"))
    return {Phase.SETUP: Start(), Phase.PAUSED: Resume(), Phase.RUNNING: Skip()}[battle.phase]


def test_the_stored_shape_only_grows_within_a_format():
    advice = "Raise FORMAT, teach `load` to upgrade the last one, and run `python -m scripts.freeze_battles`"
    frozen = json.loads((FROZEN / f"format-{FORMAT}.json").read_text())
    assert not list(incompatibilities(frozen, json.loads(shape()))), advice


def test_a_changed_default_is_a_change_of_format():
    changed = json.loads(shape())
    changed["$defs"]["Settings"]["properties"]["round_limit"]["default"] += 1
    assert list(incompatibilities(json.loads(shape()), changed)) == ["/$defs/Settings/properties/round_limit/default"]


def test_every_format_is_frozen_and_the_newest_waits_at_every_question():
    assert {path.stem for path in FROZEN.glob("*.sqlite")} == {f"format-{n}" for n in range(1, FORMAT + 1)}
    stored = [step.battle for step in latest_steps(FROZEN / f"format-{FORMAT}.sqlite").values()]
    for game in GAMES.values():
        assert wanted(game) <= {question for b in stored if b.game == game.id for question in questions(b)}


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
async def test_every_frozen_battle_opens_posts_what_it_owes_and_plays_to_its_end(frozen, tmp_path):
    path = tmp_path / "voidpost.db"
    shutil.copyfile(frozen, path)
    migrate(path)
    database = Database(path)
    referee = Referee(database, lambda: MONDAY, lambda channel, letters: None)
    try:
        assert await outbox.owed(database)
        for channel, step in latest_steps(path).items():
            while letter := await outbox.first(database, channel):
                Layout(compose(letter.step, letter.post), step.battle_id)
                await outbox.delivered(database, letter, None)
            assert (await battles.log(database, step.battle_id, 1, step.number))[0].events
            assert await people.draft(database, step.battle_id, actor("Ann").user)
            assert await people.sheet(database, 1, actor("Ann").user, GAMES[step.battle.game])
            while step.battle.phase is not Phase.ENDED or step.battle.cards:
                step = await referee.submit(channel, next_command(step.battle), actor(GM))
                assert step.number < 200
    finally:
        await database.close()
