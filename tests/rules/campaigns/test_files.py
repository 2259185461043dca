"""A campaign's export, and what loading one believes."""

import gzip
import json
import re

import msgspec
import pytest

from tests.support.campaign_files import PACK_TEXT, VEX, example_saga, load_campaign_file, write_campaign
from tests.support.table import GM, actor
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.erasure import without_member
from voidpost_rules.campaigns.records import unclaimed_records
from voidpost_rules.campaigns.state import Career, Tour
from voidpost_rules.core.basics.names import MAX_NAME
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.state.tours import TourLog
from voidpost_rules.exports.document import read_export
from voidpost_rules.exports.reading import read_battle
from voidpost_rules.registry import GAMES


@pytest.fixture(scope="module")
def saga():
    return example_saga()


def stored(saga):
    return msgspec.json.encode([saga.campaign, [each.entry for each in saga.revisions]]).decode()


@pytest.mark.parametrize("rules", GAMES)
def test_its_own_gm_gets_back_every_field_and_every_entry(rules):
    saga = example_saga(rules)
    copy = load_campaign_file(write_campaign(saga), original=saga.campaign)
    assert msgspec.structs.replace(copy.campaign, key="a key", revision=saga.campaign.revision) == saga.campaign
    entries = [msgspec.structs.replace(each.entry, battle=0) for each in saga.revisions]
    assert [each.entry for each in copy.revisions[:-1]] == entries


def test_a_file_has_no_discord_id_even_in_text():
    saga = example_saga()
    saga.do(GM, Adjust("days", "1", "Ask <@112233445566778899> or 998877665544332211"))
    text = write_campaign(saga).decode()
    assert "Ask @someone" in text and not re.search("[0-9]{12}", text)
    assert {member["user"] for member in json.loads(text)["campaign"]["members"]} == {0}


def test_a_players_file_is_the_same_whether_or_not_the_gm_has_a_secret():
    plain, secretive = example_saga(), example_saga()
    secretive.adjust("add-secret-ship", "corvette", "Spectre")
    for each in (plain, secretive):
        each.adjust("days", 2)
    assert write_campaign(plain, "Ann") == write_campaign(secretive, "Ann")
    assert b"Spectre" in write_campaign(secretive)
    assert "Wraith" not in stored(load_campaign_file(write_campaign(plain, "Ann")))


def test_elsewhere_no_name_is_kept_and_the_gm_gives_each_record_to_a_person(saga):
    copy = load_campaign_file(write_campaign(saga), "Cat")
    assert not re.search(rf'\b(Ann|Bob|Vex)\b|"name":"{GM}"', stored(copy))
    assert "Player 2 found it" in stored(copy)
    assert [gm.name for gm in copy.campaign.gms] == ["Cat"]
    assert [choice.name for choice in unclaimed_records(copy.campaign)] == ["Player 2", "Player 3"]
    before = copy.campaign
    given = copy.do("Cat", Adjust("record", "Player 2", "", player=actor("Bob")._replace(character=VEX)))
    bob = copy.campaign.member(actor("Bob").user)
    assert set(copy["Kestrel"].seats.values()) == {bob.id}
    assert copy.campaign.name_of(copy.campaign.careers[f"{bob.id}.{VEX.id}"]) == "Captain Vex"
    copy.undo(given.number, "Cat")
    assert (copy.campaign.ships, copy.campaign.careers) == (before.ships, before.careers)


def test_two_records_given_to_one_character_are_added_up(saga):
    copy = load_campaign_file(write_campaign(saga), "Cat")
    for record in ("Player 2", "Player 3"):
        copy.do("Cat", Adjust("record", record, "", player=actor("Cat")))
    (career,) = copy.campaign.careers.values()
    assert (career.battles, career.deeds[-1]) == (1, "Player 3 tamed a star")
    assert not unclaimed_records(copy.campaign)


def test_whoever_loads_it_takes_the_record_that_has_their_name(saga):
    copy = load_campaign_file(write_campaign(saga, "Ann"), "Ann")
    assert set(copy["Kestrel"].seats.values()) == {copy.campaign.gms[0].id}


def test_a_file_from_before_an_erasure_does_not_bring_the_person_back(saga):
    original = without_member(saga.campaign, saga.campaign.member(actor("Bob").user).id)
    text = stored(load_campaign_file(write_campaign(saga), original=original))
    assert "Ann" in text and not re.search("Bob|Vex|tamed", text)


def test_a_files_word_is_not_taken_for_users_battles_or_art(saga):
    tree = json.loads(write_campaign(saga))
    tree["campaign"]["members"][1] |= {"user": 7, "gm": True}
    tree["campaign"]["chapters"]["1"]["battle"] = tree["ledger"][1]["entry"]["battle"] = 7
    ship(tree)["ship"]["art"] = "image-" + "0" * 24
    copy = load_campaign_file(json.dumps(tree).encode(), "Cat")
    assert [member.name for member in copy.campaign.members if member.user or member.gm] == ["Cat"]
    assert not (copy.campaign.story[0].battle or copy.revisions[1].entry.battle or copy["Kestrel"].ship.art)


def ship(tree):
    return next(iter(tree["campaign"]["ships"].values()))


def many(tree, field, number):
    item = next(iter(tree["campaign"][field].values()))
    tree["campaign"][field] = {f"{key}": item for key in range(1, number + 1)}


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda tree: many(tree, "ships", 201), "201 ships, and the limit is 200"),
        (lambda tree: many(tree, "chapters", 501), "501 battles, and the limit is 500"),
        (lambda tree: tree["campaign"].update(purse=123), "but the purse holds 123"),
        (lambda tree: tree["ledger"][2]["entry"].update(lines=[["Found", 9]]), "ledger #3: it does not add up"),
        (lambda tree: tree["ledger"].pop(2), "an entry is missing"),
        (lambda tree: tree["ledger"].clear(), "ledger: it is empty"),
        (lambda tree: tree["ledger"][2]["entry"].update(by=40), "names no member"),
        (lambda tree: tree["ledger"][2]["entry"].update(undoes=[40]), "names no entry"),
        (lambda tree: ship(tree).update(seats={"bridge": 40}), "refers to member 40"),
        (lambda tree: ship(tree).update(id="x"), "must be its key"),
        (lambda tree: tree["campaign"].update(day=10**15), "campaign.day: it must be from 0 to"),
        (lambda tree: tree["campaign"]["stores"].update(ore=-1), "campaign.stores #1: it must be from 0"),
        (lambda tree: tree["campaign"].update(name="Two\nlines"), "control codes"),
        (lambda tree: tree["campaign"].update(game="chess"), "campaign.game"),
        (lambda tree: tree["campaign"].update(port="Atlantis"), "campaign.port"),
        (lambda tree: tree["campaign"].update(prse=5), "no field called “prse”"),
        (lambda tree: ship(tree)["ship"].update(hull="Teapot"), "the ship “Kestrel”"),
        (lambda tree: ship(tree)["ship"]["edit"].update(hp=99999), "the ship “Kestrel”"),
        (
            lambda tree: next(iter(tree["packs"][0]["overlays"].values()))["weapons"][0].update(damage="lots"),
            "packs #1",
        ),
        (lambda tree: tree.update({"voidpost-campaign": 99}), "this release reads versions"),
    ],
)
def test_an_edited_file_is_refused_with_the_cause(saga, edit, cause):
    tree = json.loads(write_campaign(saga))
    edit(tree)
    with pytest.raises(Refusal, match=cause):
        load_campaign_file(json.dumps(tree).encode())


def test_a_file_of_another_kind_is_sent_to_its_own_command(saga):
    for data, advice in ((b'{"voidpost-export": 2}', "/battle load"), (PACK_TEXT.encode(), "a pack to /pack")):
        with pytest.raises(Refusal, match=advice):
            load_campaign_file(data)
    data = write_campaign(saga)
    for read in (lambda: read_export(data.decode()), lambda: read_battle(gzip.compress(data + b" " * 2**22))):
        with pytest.raises(Refusal, match="/campaign load"):
            read()


def test_a_long_file_is_read_by_lines_and_refused_if_it_is_cut_short_or_a_bomb(saga, monkeypatch):
    data = write_campaign(saga)
    monkeypatch.setattr("voidpost_rules.campaigns.files.reading.MAX_UPLOAD", len(data) - 500)
    assert load_campaign_file(gzip.compress(data)).campaign.revision == saga.campaign.revision + 1
    faulty = {
        "cut short": data.rstrip().removesuffix(b"]}"),
        "damaged": gzip.compress(data)[:-20],
        "after the end": data + b"{}",
        "not laid out": gzip.compress(data[:-4] + b"\n" * 10**6),
    }
    for cause, file in faulty.items():
        with pytest.raises(Refusal, match=cause):
            load_campaign_file(file)


def test_a_tour_leaves_its_missions_behind_and_no_file_can_bring_one():
    saga = example_saga()
    saga.campaign.members[0].gm = False
    saga.campaign.day, saga.campaign.tour = 30, Tour(TourLog("Kestrel", "Voss"), 1000, crew=[1])
    data = write_campaign(saga, "Ann")
    assert b"a key" not in data and b"tour" not in data
    copy = load_campaign_file(data, "Ann")
    assert ([gm.name for gm in copy.campaign.gms], copy["Kestrel"].paid_until) == (["Ann"], 30)
    tree = json.loads(data)
    tree["campaign"]["tour"] = msgspec.to_builtins(saga.campaign.tour)
    with pytest.raises(Refusal, match="a tour cannot be moved"):
        load_campaign_file(json.dumps(tree).encode())


def test_a_file_is_read_back_with_the_longest_names_of_a_prize_and_its_fleet():
    saga = example_saga("intrepid")
    saga.campaign.story[0].gained = [f"{'S' * MAX_NAME} for {'F' * MAX_NAME}"]
    assert load_campaign_file(write_campaign(saga)).campaign.story[0].gained == saga.campaign.story[0].gained


def test_a_record_that_is_given_late_does_not_count_the_sheets_level_twice(saga):
    copy = load_campaign_file(write_campaign(saga), "Cat")
    old = next(career for career in copy.campaign.careers.values() if copy.campaign.name_of(career) == "Player 2")
    old.experience = 21
    since = Career(copy.campaign.gms[0].id, battles=1, experience=18 + 3)
    copy.campaign.careers[since.key] = since
    copy.do("Cat", Adjust("record", "Player 2", "", player=actor("Cat")))
    assert copy.campaign.careers[since.key].experience == 21 + 3
