from codecs import decode

import pytest

from tests.support.exports import write_export
from tests.support.table import GM, MONDAY, Table, actor
from voidpost_rules.core.basics.offensive import is_offensive
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.lifecycle import AnswerCard
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.commands.suggestions import FollowSuggestion, suggest
from voidpost_rules.core.state.units import Sight, Status
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import BattleOrigin, read_export
from voidpost_rules.exports.resuming import resume
from voidpost_rules.snapshots import FORMAT, load

# The offensive examples are in ROT13.
SLUR = decode("AVT", "rot13")


def duel(first="Blue"):
    table = Table("swn")
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Free Merchant", "Red", "Nightjar")
    table.join("Ann", "Kestrel", "all")
    table.start(first=first)
    return table


def store_with_slur(table):
    """Gives Nightjar the first three letters of its name, as format 1 did."""
    table.snapshot = table.snapshot.replace(b'"NGH"', f'"{SLUR}"'.encode())
    table.snapshot = table.snapshot.replace(b'"format":%d' % FORMAT, b'"format":1')
    assert SLUR.encode() in table.snapshot


@pytest.mark.parametrize(
    "name", ["Nightjar", "assault frigate", "Titan", "Cumulus", "Fagin", "Japonica", "Cunning", "Spica", "Kikuyu"]
)
@pytest.mark.parametrize("hidden", [False, True])
def test_a_name_that_begins_badly_gets_other_letters(name, hidden):
    table = Table("swn")
    table.add("Shuttle", "Red", name, hidden=hidden)
    callsign = table[name].callsign.removeprefix("?")
    assert callsign[0] == name[0].upper() and callsign != name[:3].upper()
    assert not is_offensive(callsign)


@pytest.mark.parametrize("name", ["Kestrel", "Magpie", "Viper", "Corvette", "Shrike", "Wasp"])
def test_a_harmless_name_keeps_its_first_three_letters(name):
    table = Table("swn")
    table.add("Shuttle", "Red", name)
    assert table[name].callsign == name[:3].upper()


@pytest.mark.parametrize(("name", "spelt"), [("Wasp 5", "JNF5"), ("Unicorn 6", "HAV6")])
def test_a_number_never_completes_an_offensive_word(name, spelt):
    table = Table("swn")
    table.add("Shuttle", "Red", name)
    assert table[name].callsign != decode(spelt, "rot13") and table[name].callsign[-1] == name[-1]


def test_a_stored_battle_loses_its_offensive_callsign_and_its_kept_orders_still_run():
    table = duel(first="Red")
    table.order("Ann", "gunnery fire-one", target="Nightjar", weapon="plasma")
    store_with_slur(table)
    assert [unit.callsign for unit in load(table.snapshot).units] == ["KES", "NGH"]
    table.skip()
    orders = table.orders_run
    table.skip()
    assert "gunnery Ann" in orders + table.orders_run


def test_buttons_that_hold_a_former_callsign_still_work():
    table = duel()
    shown = suggest(table.game, table.battle, table.person("Ann"), table["Kestrel"])
    table.order("Ann", "hail", target="Nightjar")
    table.edit("Nightjar", callsign="OWL").edit("Kestrel", callsign="ACE")
    table.do("Ann", FollowSuggestion("KES", shown.digest))
    assert table.shot.other.name == "Nightjar"
    table.gm(AnswerCard(table.card("hail").id, "surrender-NGH"))
    assert table["Nightjar"].status is Status.SURRENDERED


def test_an_old_export_loads_with_a_safe_callsign_and_a_new_one_holds_no_trace():
    table = duel()
    gm = Audience.of(table.battle, actor(GM).user)
    old = write_export(table.battle, [], gm, BattleOrigin("1", 1)).full.decode().replace('"NGH"', f'"{SLUR}"')
    battle = resume(read_export(old), actor(GM), "secret", MONDAY).battle
    assert battle.units[1].callsign == "NGH"
    assert SLUR.encode() not in write_export(battle, [], gm, BattleOrigin("1", 1)).full


def test_the_gms_callsign_outlasts_a_new_name_and_a_reveal():
    table = Table("swn")
    table.add("Shuttle", "Red", "Wraith", hidden=True)
    table.edit("Wraith", callsign="ace 7").edit("Wraith", name="Ghost")
    assert table["Ghost"].callsign == "?ACE7"
    table.gm(SetSight("Ghost", Sight.OPEN))
    assert table["Ghost"].callsign == "ACE7"


@pytest.mark.parametrize(
    ("callsign", "reason"), [("KES", "Another unit"), ("F7", "three letters"), ("<@1>", "three"), (SLUR, "offensive")]
)
def test_the_gm_is_refused_a_callsign_that_is_taken_malformed_or_offensive(callsign, reason):
    with pytest.raises(Refusal, match=reason):
        duel().edit("Nightjar", callsign=callsign)
