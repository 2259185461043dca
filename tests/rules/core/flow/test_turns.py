from tests.support.openings import duel, set_up
from tests.support.refusals import refused
from tests.support.table import GM
from voidpost_rules.core.commands.lifecycle import RunNpcTurn
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import SetSide
from voidpost_rules.core.state.events import Shot, TurnOpened


def turns(table):
    return [(event.round, event.name) for event in table.log if isinstance(event, TurnOpened)]


def test_sides_take_turns_in_initiative_order():
    table = set_up(Ann="all")
    table.add("Shuttle", "Green", "Mule")
    table.dice(2, 8, 5).start()
    for _ in range(3):
        table.skip()
    assert turns(table) == [(1, "Red"), (1, "Green"), (1, "Blue"), (2, "Red")]


def test_players_win_a_tie_for_initiative():
    table = set_up()
    table.join("Ann", "Warden")
    table.start()
    assert table.turn == (1, "Red")


def test_turn_order_by_ships_gives_each_ship_its_own_turn():
    table = set_up(Ann="all")
    table.add("Shuttle", "Blue", "Mule")
    table.gm(Configure(turn_order="ships"))
    table.dice(8, 5, 2).start()
    table.skip()
    table.skip()
    assert turns(table) == [(1, "Kestrel"), (1, "Warden"), (1, "Mule")]


def test_an_npc_turn_waits_for_the_gm_whose_narration_comes_first():
    table = duel(first="Red", Ann="all")
    assert table.owing == [GM]
    events = table.gm(RunNpcTurn("The Warden opens fire."))
    assert events[0].text == "The Warden opens fire."
    assert table.every(Shot)
    assert table.owing == ["Ann"]


def test_npc_turns_set_to_auto_run_at_once():
    table = duel(settings={"npc_turns": "auto"}, Ann="all")
    table.passes("Ann")
    assert table.last(Shot).who.name == "Warden"
    assert table.turn == (2, "Blue")


def test_the_gm_may_change_one_order_of_an_npc_turn():
    table = duel(first="Red", Ann="all")
    table.order(GM, "gunnery target-systems", system="drive")
    table.gm(RunNpcTurn())
    assert f"gunnery {GM}" in table.orders_run


def test_the_players_turn_is_no_npc_turn():
    with refused("/gm skip"):
        duel(Ann="all").gm(RunNpcTurn())


def test_npc_allies_act_after_the_players_of_their_side():
    table = set_up(Ann="all")
    table.add("Patrol Boat", "Blue", "Escort")
    table.start("Blue")
    assert not table.every(Shot)
    table.passes("Ann")
    assert table.last(Shot).who.name == "Escort"


def test_a_neutral_side_runs_itself():
    table = set_up(Ann="all")
    table.add("Shuttle", "Green", "Mule")
    table.gm(SetSide("Green", neutral=True))
    table.start("Green")
    assert table.turn == (1, "Blue")
