"""Battles and campaigns that were stored by any release must open and finish in this one."""

import json
import shutil
import zlib

import pytest

from tests.bot.storage.stored_format import FROZEN, NEWEST_FROZEN, incompatibilities, lost, questions, shape, wanted
from tests.support.campaign_files import load_campaign_file, play_on
from tests.support.table import GM, MONDAY, actor
from voidpost.delivery.layout import Layout
from voidpost.presentation.screens.public import post_screen
from voidpost.refereeing.referee import Referee
from voidpost.storage import battles, outbox, people
from voidpost.storage.backups import read_only
from voidpost.storage.campaign_checks import check_campaigns
from voidpost.storage.characters import Roster
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.upgrades import migrate
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.documents import load_campaign, load_entry
from voidpost_rules.core.commands.base import Character
from voidpost_rules.core.commands.lifecycle import AnswerCard, Resume, Skip, Start
from voidpost_rules.core.commands.quick_play import EndAsModerator
from voidpost_rules.core.commands.staging import AddShips
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import FORMAT, load, load_events
from voidpost_rules.upgrades import UPGRADES, upgrade_battle, upgrade_campaign, upgrade_entry, upgrade_events

UPGRADED = {
    1: {
        "StoredBattle.outcome",
        "StoredBattle.mustered",
        "StoredBattle.mustered_hidden",
        "Ended.outcome",
        "Ended.conclusion",
    }
}
"""For each format, the parts of its shape that the step to the next one converts."""


def latest_steps(path):
    with read_only(path) as connection:
        query = "SELECT channel, id, number, snapshot, events FROM battles JOIN steps ON battle = id AND number = step"
        return {channel: Step(*row) for channel, *row in connection.execute(query)}


def next_command(battle):
    game = GAMES[battle.game]
    if not battle.has_gm:
        return EndAsModerator()
    if battle.cards:
        card = battle.cards[0]
        kind = game.cards[card.kind]
        return AnswerCard(card.id, kind.default or next(a.id for a in kind.answers(game, battle, card) if not a.prompt))
    if battle.phase is Phase.SETUP and len(battle.sides) < 2:
        return AddShips(Deployment(game.space.hulls[0], f"Side {len(battle.sides)}"))
    return {Phase.SETUP: Start(), Phase.PAUSED: Resume(), Phase.RUNNING: Skip()}[battle.phase]


def test_every_change_to_a_frozen_shape_is_one_that_an_upgrade_makes():
    advice = "Convert it in upgrades.py and list it in UPGRADED. A frozen FORMAT needs a new step."
    frozen = json.loads((FROZEN / f"format-{NEWEST_FROZEN}.json").read_text())
    assert incompatibilities(frozen, json.loads(shape())) <= UPGRADED.get(NEWEST_FROZEN, set()), advice


@pytest.mark.parametrize(
    ("before", "after", "changed"),
    [
        ("Settings", "Options", set()),
        ('"default": 30,', '"default": 31,', {"Settings.round_limit"}),
        ('"skip_weekends"', '"skips_weekends"', {"Settings.skip_weekends"}),
        ('"a hulk"', '"hulk"', {"Status"}),
        ("Narrated", "Described", {"Narrated"}),
    ],
    ids=["class", "default", "field", "enum value", "event's tag"],
)
def test_a_shape_changes_with_what_is_stored_and_not_with_a_class_name(before, after, changed):
    text = (FROZEN / "format-1.json").read_text()
    assert before in text
    assert incompatibilities(json.loads(text), json.loads(text.replace(before, after))) == changed


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
def test_every_frozen_step_is_read_with_nothing_dropped(frozen):
    with read_only(frozen) as connection:
        (version,) = connection.execute("PRAGMA user_version").fetchone()
        rows = connection.execute("SELECT snapshot, events FROM steps").fetchall()
    for snapshot, events in (map(zlib.decompress, row) for row in rows):
        battle = upgrade_battle(json.loads(snapshot))
        assert not list(lost(battle, load(json.dumps(battle).encode())))
        written = json.loads(events) if version == 1 else json.loads(events)["events"]
        assert len(load_events(events)) == len(written)
        assert not list(lost(upgrade_events(written, version), load_events(events)))


def test_players_of_the_first_release_have_their_side_which_a_campaign_credits_with_a_victory():
    begun = [step.battle for step in latest_steps(FROZEN / "format-1.sqlite").values() if step.battle.round]
    seated = [(b.people[player], unit) for b in begun for unit in b.units if unit.active for player in unit.players]
    assert seated
    assert [person.side for person, _ in seated] == [unit.side for _, unit in seated]


def test_every_earlier_format_is_frozen_and_the_newest_frozen_waits_at_every_question():
    assert NEWEST_FROZEN in (FORMAT - 1, FORMAT)
    assert all((FROZEN / f"format-{number}.sqlite").exists() for number in range(1, NEWEST_FROZEN))
    stored = [step.battle for step in latest_steps(FROZEN / f"format-{NEWEST_FROZEN}.sqlite").values()]
    for game in GAMES.values():
        assert wanted(game) <= {question for b in stored if b.game == game.id for question in questions(b)}


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.sqlite")), ids=lambda path: path.stem)
async def test_every_frozen_battle_opens_posts_what_it_owes_and_plays_to_its_end(frozen, tmp_path):
    path = tmp_path / "voidpost.db"
    shutil.copyfile(frozen, path)
    migrate(path)
    database = Database(path)
    referee = Referee(database, lambda: MONDAY, lambda channel: None)
    try:
        assert await outbox.pending_nonces(database)
        for channel, step in latest_steps(path).items():
            while pending := await outbox.first(database, channel):
                Layout(post_screen(pending.step, pending.post), step.battle_id)
                await outbox.delivered(database, pending, None)
            assert (await battles.log(database, step.battle_id, 1, step.number))[0].events
            assert await people.draft(database, step.battle_id, actor("Ann").user)
            assert await Roster(database, 1, actor("Ann").user).sheet(Character(), GAMES[step.battle.game])
            while step.battle.phase is not Phase.ENDED or step.battle.cards:
                step = await referee.submit(channel, next_command(step.battle), actor(GM, moderator=True))
                assert step.number < 200
    finally:
        await database.close()


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.sqlite"))[1:], ids=lambda path: path.stem)
async def test_every_frozen_campaign_is_read_with_nothing_dropped_and_goes_on(frozen, tmp_path):
    path = tmp_path / "voidpost.db"
    shutil.copyfile(frozen, path)
    migrate(path)
    with read_only(path) as connection:
        documents = dict(connection.execute("SELECT channel, data FROM campaigns"))
        for data, found in connection.execute("SELECT data, format FROM ledger"):
            assert not list(lost(upgrade_entry(json.loads(data), found), load_entry(data, found)))
    database = Database(path)
    referee = Referee(database, lambda: MONDAY, lambda channel: None)
    try:
        for channel, data in documents.items():
            assert not list(lost(upgrade_campaign(json.loads(data)), load_campaign(data)))
            await referee.submit_to_campaign(channel, 0, Adjust("hp", "1", "", "Kestrel"), actor(GM))
    finally:
        await database.close()
    assert "adds up in 3 campaigns" in check_campaigns(path)


@pytest.mark.parametrize("frozen", sorted(FROZEN.glob("*.campaign.json")), ids=lambda path: path.stem)
def test_every_frozen_export_of_a_campaign_loads_and_plays_on(frozen):
    saga = load_campaign_file(frozen.read_bytes())
    assert (saga["Kestrel"].ship.hull.lower(), saga.campaign.stores) == ("corvette", {"ore": 20})
    play_on(saga)
    assert len(saga.campaign.chapters) == 2


def test_a_campaign_and_its_ledger_go_through_each_later_upgrade(monkeypatch):
    step = UPGRADES[0]._replace(
        campaign=lambda data: data.update(name=data.pop("title")), entry=lambda data: data.update(day=data.pop("date"))
    )
    monkeypatch.setattr("voidpost_rules.upgrades.UPGRADES", (step, *UPGRADES[1:]))
    campaign = load_campaign(b'{"format":1,"key":"","title":"Rim Run","game":"swn"}')
    assert (campaign.format, campaign.name) == (FORMAT, "Rim Run")
    assert load_entry(b'{"number":1,"title":"Paid","date":7,"balance":0}', 1).day == 7
