import hashlib
import json
from functools import cache
from unittest.mock import patch

import pytest
from click.testing import CliRunner

from tests.support.exports import write_export
from tests.support.random_play import RandomPlay
from tests.support.table import GM, Table, actor
from voidpost.cli import main
from voidpost_rules.core.basics.dice import KeyedDice, seal
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.commands.attaching import AttachWords
from voidpost_rules.core.commands.lifecycle import End, NameGm, Pause
from voidpost_rules.core.commands.staging import SetSide, SetStance
from voidpost_rules.core.flow import turns
from voidpost_rules.core.state.events import Sealed, rolls
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import BattleOrigin, ExportedEntry, read_export
from voidpost_rules.exports.resuming import resume
from voidpost_rules.registry import GAMES


def exported(table, who=GM):
    audience = Audience.of(table.battle, actor(who).user)
    return write_export(table.battle, [ExportedEntry(0, table.log)], audience, BattleOrigin("1", 1)).full.decode()


def resumed(text, roster=()):
    return resume(read_export(text), actor(GM), "fresh", 0, roster)


def duel(secrets=False):
    table = Table("swn", seed=1)
    table.add("Corvette", "Blue", "Kestrel")
    if secrets:
        table.add("Patrol Boat", "Shadows", "Nemesis", hidden=True)
    table.add("Corvette", "Red", "Magpie", vague=True, edit={"armor": 9 + secrets})
    table.join("Ann", "Kestrel", "bridge")
    table.join("Bob", "Kestrel", "gunnery", shoot=1 + secrets)
    if secrets:
        table.gm(SetSide("Red", ally="Shadows"))
        table.gm(SetStance("escort", ship="Magpie", target="Nemesis"))
    table.start("Blue")
    return table


def test_a_players_export_is_the_same_whatever_is_secret():
    assert exported(duel(secrets=True), "Ann") == exported(duel(), "Ann")
    assert "Nemesis" in exported(duel(secrets=True))


def test_a_loaded_battle_has_been_run_by_its_loader_alone():
    table = duel()
    table.gm(NameGm(actor("Cat")))
    table.do("Cat", Pause())
    battle = resumed(exported(table), table.battle.people).battle
    assert {gm.name: gm.only_named for gm in battle.gms} == {GM: False, "Cat": True}


def test_a_running_battles_export_names_no_secret_and_no_user():
    table = duel()
    assert table.battle.secret not in exported(table)
    assert not any(str(person.user) in exported(table) for person in table.battle.people)


@pytest.mark.parametrize("rules", GAMES)
def test_any_state_of_play_loads_as_it_was_with_new_dice(rules):
    play = RandomPlay(rules, seed=3)
    for count, _ in enumerate(play.run(40)):
        before = play.table.battle
        if count % 8 == 7:
            battle, events = resumed(exported(play.table), before.people)
            assert (battle.units, battle.sides, battle.round) == (before.units, before.sides, before.round)
            assert battle.secret == "fresh" and (Sealed(seal=seal("fresh")) in events) == bool(battle.round)
            assert resumed(exported(play.table, "Ann")).battle.round == before.round


def test_people_who_cannot_be_vouched_for_lose_their_seats():
    data = json.loads(exported(duel()))
    data["battle"]["people"][1] |= {"user": 4242, "gm": True}
    battle = resumed(json.dumps(data)).battle
    assert [person.user for person in battle.people if person.user or person.gm] == [actor(GM).user]
    assert (battle.phase, battle.units[0].players) == ("paused", [])


@cache
def _running():
    return exported(duel())


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        ("format", 99, "format 99"),
        ("game", "chess", "battle.game"),
        ("size", [9, 9], "battle.size"),
        ("round", 0, "battle.round"),
        ("name", "a\nb", "battle.name: it has control codes"),
        ("settings.deadline", 1, "settings.deadline"),
        ("people.1.id", 7, "battle.people"),
        ("people.1.deputy", 7, "people #2.deputy"),
        ("people.2.sheet.shoot", 99, "people #3.sheet"),
        ("upcoming.0.side", "Mauve", "battle.upcoming"),
        ("units.0.hp", "full", "units #1.hp: expected a whole number"),
        ("units.0.hp", 41, "units #1.hp"),
        ("units.0.max_hp", 0, "units #1.max_hp"),
        ("units.0.hpp", 3, "units #1.hpp: it is no field"),
        ("units.0.ac", 500, "units #1, ac"),
        ("units.0.side", "Mauve", "units #1.side"),
        ("units.0.hull", "Teapot", "units #1.hull"),
        ("units.0.callsign", "`<@1>`", "units #1.callsign"),
        ("units.1.id", 1, "same id twice"),
        ("units.0.helm", "sofa", "units #1.helm"),
        ("units.0.seats.0.player", 9, r"seats #1\.player"),
        ("units.0.seats.0.role", "cook", "units #1.seats"),
        ("units.0.weapons.0.damage", [9000, 6, 0, 0], "units #1, weapons"),
        ("units.0.kept", [{"unit": 1, "seat": "bridge", "action": "win"}], "kept #1.action"),
        ("units.0.crises", [{"kind": "Mortal Wound", "victim": 9}], "crises #1.victim"),
        ("cards", [{"id": 1, "kind": "joker", "title": "", "text": ""}], "cards #1.kind"),
    ],
)
def test_an_edited_export_is_refused_by_its_field(path, value, message):
    node = (data := json.loads(_running()))["battle"]
    *way, last = (int(key) if key.isdigit() else key for key in path.split("."))
    for key in way:
        node = node[key]
    node[last] = value
    with pytest.raises(Malformed, match=message):
        resumed(json.dumps(data))


@cache
def _ended_twice():
    """It was ended, reopened with new dice, and ended again."""
    table = duel()
    table.skip()
    step = table.step
    table.gm(End())
    table.rolls.keyed = KeyedDice("second")
    table.gm(table.rewinding(step, "second"))
    table.skip()
    table.gm(End())
    return exported(table), sum(len(rolls(event)) for event in table.log)


@pytest.fixture
def verify(tmp_path):
    def run(text, *options):
        (tmp_path / "battle.json").write_text(text, "utf-8")
        return CliRunner().invoke(main, ["verify", str(tmp_path / "battle.json"), *options])

    return run


def test_verify_checks_every_roll_under_every_seal(verify):
    text, count = _ended_twice()
    resaved = "\ufeff" + json.dumps(json.loads(text), indent=2, sort_keys=True).replace("\n", "\r\n")
    result = verify(resaved, "--seal", seal("second"))
    assert result.exit_code == 0 and f"{count} rolls checked" in result.stdout and seal("seed 1") in result.stdout
    assert verify(text, "--seal", seal("third")).exit_code == 1


def _forged(change, mend_digest=True):
    data = json.loads(_ended_twice()[0])
    change(data["log"][0]["events"])
    compact = json.dumps(data["log"], separators=(",", ":"), sort_keys=True, ensure_ascii=False)
    return json.dumps(data | {"log-digest": hashlib.sha256(compact.encode()).hexdigest()} if mend_digest else data)


@pytest.mark.parametrize("which", [0, -1])
def test_verify_fails_on_an_altered_roll_and_names_it(verify, which):
    altered = []

    def change(events):
        roll = [event["roll"] for event in events if event.get("roll")][which]
        roll["faces"][0] = roll["faces"][0] % 4 + 1
        altered.append(roll["key"])

    result = verify(_forged(change))
    assert result.exit_code == 1 and altered[0] in result.stderr


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda events: next(e for e in events[::-1] if "secret" in e).update(secret="mine"), "No secret in the file"),
        (lambda events: events.insert(-3, {"type": "Sealed", "seal": "0"}), "No secret in the file"),
        (lambda events: events.remove(next(e for e in events if e["type"] == "Sealed")), "before any hash"),
        (lambda events: events.clear(), "does not reach the end"),
    ],
)
def test_verify_fails_when_the_seals_are_tampered_with(verify, change, message):
    result = verify(_forged(change))
    assert result.exit_code == 1 and message in result.stderr


def test_verify_notices_other_edits_to_the_log_and_waits_for_the_end(verify):
    def change(events):
        next(event for event in events if event.get("roll"))["roll"]["modifiers"] = [["luck", 9]]

    assert "the log was changed" in verify(_forged(change, mend_digest=False)).stderr
    assert "has not ended" in verify(_running()).stderr


def test_verify_checks_a_roll_from_set_up_against_the_first_hash(verify):
    def post_the_hash_after_a_roll(events):
        index = next(index for index, event in enumerate(events) if event["type"] == "Sealed")
        assert events[index + 1]["roll"]["key"].startswith("0/")
        events.insert(index + 1, events.pop(index))

    assert verify(_forged(post_the_hash_after_a_roll)).exit_code == 0


def test_a_ship_may_have_as_many_in_its_sickbay_as_it_has_crew():
    table = duel().edit("Kestrel", complement=99_999, aboard=50_000)
    table["Kestrel"].in_sickbay = 10_000
    assert resumed(exported(table)).battle.units[0].in_sickbay == 10_000


@pytest.mark.parametrize(("edit", "rehearsed"), [({}, {"Picket 1"}), ({"morale": 3}, {"Picket 1", "Picket 4"})])
def test_loading_rehearses_one_of_the_ships_that_are_alike_and_any_that_was_edited(edit, rehearsed):
    table = Table("intrepid", seed=1)
    table.add("corvette", "Blue", "Kestrel", edit={"max-hp": 500})
    table.add("corvette", "Red", "Picket", count=4)
    table.start("Red")
    export = json.loads(exported(table))
    export["battle"]["units"][-1] |= edit
    with patch.object(turns, "play_out", wraps=turns.play_out) as play_out:
        battle = resumed(json.dumps(export)).battle
    assert {call.args[1].name for call in play_out.call_args_list} == {"Kestrel", *rehearsed}
    assert not any(unit.played for unit in battle.units)


def test_words_that_wait_for_an_order_are_in_no_other_players_export():
    table = duel()
    table.do("Bob", AttachWords("I take aim at their drive."))
    assert "their drive" in exported(table, "Bob")
    assert "their drive" not in exported(table, "Ann")
