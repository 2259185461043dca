import pytest

from tests.support.openings import duel, set_up
from tests.support.table import GM, actor
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.ordering import GiveOrder, PassTurn
from voidpost_rules.core.commands.overrides import SetHp, SetSight
from voidpost_rules.core.commands.seating import Join
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.events import Shot, Told
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, Audience, condition, visible_battle, visible_events


def seen_by(table, who):
    return visible_battle(table.game, table.battle, Audience.of(table.battle, actor(who).user))


def test_kept_orders_are_seen_only_by_their_side_and_the_gm():
    table = set_up(Ann="comms", Bob="gunnery")
    table.join("Cy", "Warden")
    table.start("Red")
    table.order("Ann", "comms sensor-ghost")
    kept = [len(seen_by(table, who).units[0].kept) for who in ("Bob", GM, "Cy", "a stranger")]
    assert kept == [1, 1, 0, 0]


def test_no_view_holds_the_secret():
    assert seen_by(duel(Ann="all"), GM).secret == seen_by(duel(Ann="all"), "Ann").secret == ""


def test_a_hidden_unit_is_refused_exactly_as_one_that_does_not_exist():
    table, reasons = duel(Ann="all"), []
    for _ in range(2):
        for command in (GiveOrder("gunnery fire-all", {"target": "Ghost"}), Join("Ghost"), PassTurn("Ghost")):
            with pytest.raises(Refusal) as refusal:
                table.do("Ann", command)
            reasons.append(str(refusal.value))
        table.add("Corvette", "Red", "Ghost", hidden=True)
    assert reasons[:3] == reasons[3:]


def test_a_hidden_side_leaves_no_trace_in_the_turns():
    plain, haunted = duel(Ann="all"), duel(Ann="all")
    haunted.add("Corvette", "Lurkers", "Ghost", hidden=True)
    for table in (plain, haunted) * 4:
        table.passes("Ann") if table.owing == ["Ann"] else table.skip()
    assert seen_by(haunted, "Ann") == seen_by(plain, "Ann")


def test_a_hidden_unit_is_revealed_when_it_acts_on_another():
    table = duel(first="Red", Ann="all")
    table.add("Corvette", "Lurkers", "Ghost", hidden=True)
    table.order(GM, "gunnery fire-all", ship="Ghost", target="Kestrel")
    while table["Ghost"].hidden:
        table.passes("Ann") if table.owing == ["Ann"] else table.skip()
    assert "Ghost" in [event.who.name for event in visible_events(table.events, PUBLIC) if isinstance(event, Shot)]
    assert table.turn == (3, "Red")


def test_what_a_unit_did_while_hidden_stays_hidden():
    table = duel(Ann="all")
    table.add("Corvette", "Red", "Ghost", hidden=True)
    table.gm(SetHp("Ghost", "-3"))
    table.gm(SetSight("Ghost", Sight.OPEN))
    shown = [event for event in visible_events(table.log, PUBLIC) if event.who and event.who.name == "Ghost"]
    assert [table.said(event) for event in shown] == ["is revealed."]


def test_a_shot_at_a_vague_unit_tells_no_target_number_and_no_hp():
    table = duel(Ann="all")
    table.gm(SetSight("Warden", Sight.VAGUE))
    table.dice(20, 4).order("Ann", "gunnery fire-one", weapon="laser", now=True)
    shot = visible_events(table.every(Shot), PUBLIC)[0]
    assert (shot.hit, shot.defense, shot.stopped, shot.lost, shot.left) == (True, None, None, None, None)
    vague = seen_by(table, "Ann").units[1]
    assert condition(vague.hp, vague.max_hp) == "damaged"


def test_what_is_told_to_one_person_reaches_nobody_else():
    told = [Told(person=1, text="Psst")]
    assert [visible_events(told, Audience(person=person)) for person in (1, 2, None)] == [told, [], []]


def test_the_map_tells_nothing_of_a_ship_that_was_removed():
    table = duel("combined", Ann="all")
    table.order("Ann", "move", to="G9")
    assert seen_by(table, GM).untold.tracks
    table.gm(RemoveShip("Kestrel"))
    assert seen_by(table, GM).untold.tracks == []
