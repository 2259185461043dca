"""A table with no GM: its launch, and the powers that nobody has."""

import pytest

from tests.support.quick_table import QuickTable, crew, duel
from tests.support.table import actor
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import CLOCK, GmCommand
from voidpost_rules.core.commands.lifecycle import NameGm
from voidpost_rules.core.commands.quick_play import (
    LIVE_DEADLINE,
    JoinTable,
    Launch,
    SetPace,
)
from voidpost_rules.core.commands.seating import Leave, SetSheet
from voidpost_rules.core.commands.suggestions import FollowSuggestion, suggest
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.state.quick_play import Mode
from voidpost_rules.core.views import Audience, visible_battle
from voidpost_rules.generator import generate

MODERATOR = actor("Mo", moderator=True)


@pytest.mark.parametrize("rules", ["combined", "swn", "intrepid"])
def test_a_lone_player_gets_every_seat_and_the_enemy_needs_no_gm(rules):
    table = QuickTable(rules, "Ann").launch()
    assert all(seat.player == 0 for seat in table["Kestrel"].seats)
    assert (table.turn, table.owing, table.battle.gms) == ((1, "Blue"), ["Ann"], [])
    table.passes("Ann")
    assert (table.turn, table.owing) == ((2, "Blue"), ["Ann"])


def test_the_helm_and_the_guns_go_to_different_people_and_nobody_is_left_standing():
    table = crew("Ann", "Bob", "Cy", "Di", "Ed", "Flo")
    assert (table.seats("Ann"), table.seats("Bob")) == (["Kestrel bridge"], ["Kestrel gunnery"])
    assert len(table.battle.seated) == 6


def test_only_someone_who_joined_launches_and_only_once():
    table = QuickTable("swn", "Ann")
    with pytest.raises(Forbidden, match="Press Join first"):
        table.do(MODERATOR, Launch(table.stage.battle))
    table.launch()
    with pytest.raises(Refusal, match="launched already"):
        table.launch()


def test_a_second_press_of_join_changes_nothing():
    table = QuickTable("swn", "Ann", "Bob", "Bob").launch()
    seats = table.seats("Bob")
    table.do("Bob", JoinTable())
    assert (len(table.battle.players), table.seats("Bob")) == (2, seats)


def test_a_mission_is_called_off_when_the_last_player_leaves():
    table = QuickTable("swn", "Ann", "Bob")
    table.do("Ann", Leave())
    assert [person.name for person in table.battle.players] == ["Bob"]
    table.do("Bob", Leave())
    assert table.battle.conclusion == Conclusion(Finish.CALLED_OFF)


def test_the_pace_that_the_table_chose_outlasts_the_launch():
    table = QuickTable("swn", "Ann")
    table.do("Ann", SetPace(live=True))
    assert table.launch().battle.turn.wait.due == table.now + LIVE_DEADLINE


def test_a_duel_needs_two():
    with pytest.raises(Refusal, match="second player"):
        duel("Ann")


def test_nobody_brings_a_sheet_to_a_duel():
    table = QuickTable("swn", "Ann", mode=Mode.DUEL)
    table.do(actor("Bob", sheet={"pilot": 4}), JoinTable())
    table.launch().do(actor("Bob", sheet={"pilot": 4}), JoinTable())
    table.do("Bob", SetSheet(actor("Bob").user, {"pilot": 4}))
    assert table.person("Bob").sheet is None


def test_the_starter_sees_neither_hidden_ships_nor_the_other_sides_orders():
    table = QuickTable("swn", "Ann", "Bob", mode=Mode.DUEL)
    table.stage.add("Patrol Boat", "Blue", "Kestrel", crew="players")
    table.stage.add("Patrol Boat", "Red", "Magpie", crew="players")
    table.stage.add("Patrol Boat", "Pirates", "Lurker", hidden=True)
    table.launch().order("Bob", "bridge evade")
    seen = visible_battle(table.game, table.battle, Audience.of(table.battle, actor("Ann").user))
    assert table["Magpie"].kept
    assert [(unit.name, unit.kept) for unit in seen.units] == [("Kestrel", []), ("Magpie", [])]


def gm_commands(base=GmCommand):
    return [kind for child in base.__subclasses__() for kind in (child, *gm_commands(child))]


def test_nobody_has_a_gms_powers_or_can_take_them():
    table = crew("Ann")
    for who in (actor("Ann", moderator=True), MODERATOR):
        for kind in gm_commands():
            with pytest.raises(Forbidden, match="has no GM"):
                kind(*[None] * (len(kind.__struct_fields__) - len(kind.__struct_defaults__))).admit(table.battle, who)
        with pytest.raises(Forbidden, match="has no GM"):
            table.do(who, NameGm(who))


def test_one_press_plays_a_lone_players_turn_though_it_fires_before_it_moves():
    fired_first = 0
    for seed in (0, 4, 5):
        table = QuickTable("combined", "Ann", seed=seed)
        table.do("Ann", Launch(generate("combined", seed=seed, effort=0).stage(CLOCK, "secret")))
        while table.battle.phase is Phase.RUNNING:
            turn, ship = table.battle.turn_id, table.battle.units[0]
            suggestion = suggest(table.game, table.battle, table.person("Ann"), ship)
            table.do("Ann", FollowSuggestion(ship.callsign))
            if suggestion.steps[-1].order.now and not suggestion.is_urgent:
                fired_first += 1
                assert table.battle.turn_id != turn
    assert fired_first
