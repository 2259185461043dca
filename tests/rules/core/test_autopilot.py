"""The autopilot, watched as a GM would watch it."""

import pytest

from tests.support.table import Table
from voidpost_rules.core.commands.overruling import SetHp, SetStatus
from voidpost_rules.core.commands.staging import SetMarker, SetSide, SetStance
from voidpost_rules.core.commands.suggesting import suggest
from voidpost_rules.core.events import Moved, Ordered, Shot
from voidpost_rules.core.movement.grid import Square
from voidpost_rules.core.units import Status
from voidpost_rules.snapshots import dump
from voidpost_rules.swn.ships import Crisis, Trouble

WARSHIP = {"combined": "Corvette", "swn": "Corvette", "intrepid": "corvette"}
SLOW = {"combined": "Battleship", "intrepid": "cruiser"}
UNARMED = {"combined": "Shuttle", "swn": "Shuttle", "intrepid": "shuttle"}
STURDY = {"max-hp": 5000}

every_game = pytest.mark.parametrize("rules", list(WARSHIP))
on_the_grid = pytest.mark.parametrize("rules", list(SLOW))


class Watch(Table):
    def __init__(self, rules, size="", seed=1):
        super().__init__(rules, size, seed)
        self.rules = rules

    def ship(self, side, name, at="", facing="", hull="", **muster):
        """One that will last the test. Its square is ignored where there is no grid."""
        place = {"at": at, "facing": facing} if self.game.grid else {}
        self.add(hull or WARSHIP[self.rules], side, name, **{"edit": STURDY} | place | muster)

    def rounds(self, count):
        if not self.battle.round:
            self.start("Red")
        until = self.battle.round + count
        while self.battle.round < until and not self.card("ending"):
            self.skip()

    def by(self, name, kind):
        return [event for event in self.log if isinstance(event, kind) and event.who.name == name]

    def targets(self, name):
        return [shot.other.name for shot in self.by(name, Shot)]

    def titles(self, name):
        return " ".join(order.title for order in self.by(name, Ordered))

    def suggested(self, who, ship):
        return [step.order.action for step in suggest(self.game, self.battle, self.person(who), self[ship]).steps]


@on_the_grid
@pytest.mark.parametrize("size", ["7x7", "12x8"])
def test_a_slow_hull_keeps_moving_and_never_flies_into_a_corner(rules, size):
    table = Watch(rules, size)
    table.ship("Red", "Hound", "B2", "E", SLOW[rules], edit=STURDY | {"weapons": "none"})
    table.ship("Blue", "Hare", "F6", "W", SLOW[rules], edit=STURDY | {"weapons": "none"})
    table.gm(SetStance("escort", side="Red", target="Hare"))
    table.gm(SetStance("hold", side="Blue"))
    table.rounds(20)
    moves = table.by("Hound", Moved) + table.by("Hare", Moved)
    assert len(moves) == 40 and not any(move.crash_stop for move in moves)


@on_the_grid
def test_a_slow_hull_comes_about_and_keeps_its_guns_on_the_enemy(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "P9", "E", SLOW[rules])
    table.ship("Blue", "Hare", "F9", "W", SLOW[rules])
    table.rounds(6)
    for _ in range(6):
        table.log.clear()
        table.rounds(1)
        assert table.targets("Hound")


@on_the_grid
@pytest.mark.parametrize("slow", [False, True])
def test_it_flies_round_a_wall_of_asteroids_to_a_far_enemy(rules, slow):
    table = Watch(rules, "30x20")
    for square in ("J3", "J7", "J11", "G13"):
        table.gm(SetMarker(square, "asteroids", square, 2))
    table.ship("Red", "Hound", "C7", "E", SLOW[rules] if slow else "")
    table.ship("Blue", "Hare", "Y6", "N")
    table.gm(SetStance("hold", "Hare"))
    table.rounds(22)
    assert table.targets("Hound") and not any(move.crash_stop for move in table.by("Hound", Moved))


@every_game
def test_a_side_focuses_its_fire_on_the_wounded(rules):
    table = Watch(rules)
    for name, square in (("One", "H8"), ("Two", "H9"), ("Three", "H10")):
        table.ship("Red", name, square, "E")
    table.ship("Blue", "Whole", "L8", "W")
    table.ship("Blue", "Hurt", "L10", "W")
    table.gm(SetHp("Hurt", "1000"))
    table.rounds(1)
    assert [table.targets(name)[0] for name in ("One", "Two", "Three")] == ["Hurt"] * 3


@every_game
def test_it_repairs(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "B9", "E")
    table.ship("Blue", "Hare", "W9", "W")
    table.gm(SetHp("Hound", "10"))
    table.start("Red")
    table.skip()
    assert ("Repair" if rules == "intrepid" else "Damage Control") in table.titles("Hound")


@pytest.mark.parametrize("rules", ["combined", "swn"])
def test_it_deals_with_a_crisis(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", edit={})
    table.ship("Blue", "Hare")
    table["Hound"].crises.append(Crisis(Trouble.TARGET_DECALIBRATION, card=99))
    table.snapshot = dump(table.battle)
    table.start("Red")
    table.skip()
    assert "Deal With a Crisis: Target Decalibration" in table.titles("Hound")


@on_the_grid
def test_a_shuttle_passes_other_ships_to_board_the_one_that_it_was_sent_against(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "B9", "E", UNARMED[rules], edit=STURDY | {"troops": 1})
    table.ship("Blue", "Near", "H9", "N")
    table.ship("Blue", "Prize", "T9", "N")
    table.gm(SetStance("hold", side="Blue"))
    table.gm(SetStance("attack", "Hound", target="Prize"))
    table.rounds(10)
    assert "Board Prize" in table.titles("Hound") and "Board Near" not in table.titles("Hound")


@every_game
def test_the_last_unarmed_ship_leaves_and_does_not_drag_the_battle_out(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "C9", "E", SLOW.get(rules, "Battleship"))
    table.ship("Blue", "Hare", "P9", "W", UNARMED[rules])
    table.rounds(15)
    assert table["Hare"].status is Status.LEFT


@every_game
@pytest.mark.parametrize("whom", [{"ship": "Hound"}, {"side": "Red"}])
def test_told_to_attack_a_ship_it_leaves_a_nearer_and_weaker_one(rules, whom):
    table = Watch(rules)
    table.ship("Red", "Hound", "C9", "E")
    table.ship("Blue", "Near", "F9", "N")
    table.ship("Blue", "Far", "V9", "N")
    table.gm(SetHp("Near", "1000"))
    table.gm(SetStance("hold", side="Blue"))
    table.gm(SetStance("attack", target="Far", **whom))
    table.rounds(8)
    assert set(table.targets("Hound")[-3:]) == {"Far"}


@on_the_grid
@pytest.mark.parametrize("whom", [{"ship": "Hound"}, {"side": "Red"}])
def test_told_to_hold_it_circles_its_post_and_fires_at_what_comes(rules, whom):
    table = Watch(rules)
    table.ship("Red", "Hound", "F9", "E")
    table.ship("Blue", "Hare", "W9", "W")
    table.gm(SetStance("hold", **whom))
    table.rounds(10)
    assert max(move.to.square.distance(Square.parse("F9")) for move in table.by("Hound", Moved)) <= 4
    assert table.targets("Hound")


@pytest.mark.parametrize(("stance", "pursues"), [("attack", True), ("hold", False)])
def test_with_no_grid_holding_lets_an_enemy_go(stance, pursues):
    table = Watch("swn")
    table.ship("Red", "Hound", hull="Patrol Boat")
    table.ship("Blue", "Hare", hull="Patrol Boat", edit=STURDY | {"weapons": "none"})
    table.gm(SetStance("flee", "Hare"))
    table.gm(SetStance(stance, "Hound"))
    table.rounds(8)
    assert ("Pursue" in table.titles("Hound")) == pursues


@on_the_grid
@pytest.mark.parametrize("whom", [{"ship": "Hound"}, {"side": "Red"}])
def test_an_escort_stays_with_its_ward(rules, whom):
    table = Watch(rules, "40x20")
    table.ship("Red", "Hound", "T9", "E")
    table.ship("Red", "Ward", "Q9", "W", "Bulk Freighter" if rules == "combined" else "freighter")
    table.ship("Blue", "Hare", "AK9", "W")
    table.gm(SetStance("hold", "Hare"))
    table.gm(SetStance("escort", target="Ward", **whom))
    table.gm(SetStance("flee", "Ward"))
    table.rounds(1)
    for _ in range(3):
        table.rounds(1)
        assert table["Hound"].square.distance(table["Ward"].square) <= 5


@every_game
def test_an_escort_fires_on_whoever_attacks_its_ward(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "J9", "E")
    table.ship("Red", "Ward", "K9", "E")
    table.ship("Blue", "Raider", "O8", "W")
    table.ship("Blue", "Hurt", "O10", "W")
    table.gm(SetHp("Hurt", "1000"))
    table.gm(SetStance("escort", "Hound", target="Ward"))
    table.gm(SetStance("attack", "Raider", target="Ward"))
    table.gm(SetStance("attack", "Hurt", target="Hound"))
    table.start("Blue")
    table.skip()
    table.skip()
    assert set(table.targets("Hound")) == {"Raider"}


@every_game
@pytest.mark.parametrize("whom", [{"ship": "Hare"}, {"side": "Blue"}])
def test_told_to_flee_it_leaves_the_battle(rules, whom):
    table = Watch(rules)
    table.ship("Red", "Hound", hull=SLOW.get(rules, "Battleship"))
    table.ship("Blue", "Hare", hull="fighter" if rules == "intrepid" else "Patrol Boat")
    table.gm(SetStance("flee", **whom))
    table.rounds(12)
    assert table["Hare"].status is Status.LEFT


@every_game
def test_a_hidden_enemy_changes_none_of_its_orders(rules):
    def orders(lurker):
        table = Watch(rules)
        table.ship("Red", "Hound", "H9", "E")
        table.ship("Blue", "Hare", "R9", "W")
        if lurker:
            table.ship("Blue", "Lurker", "J7", "S", hidden=True, edit={"hp": 1})
        table.start("Red")
        table.skip()
        return table.titles("Hound"), table["Hound"].pose

    assert orders(lurker=True) == orders(lurker=False)


@every_game
def test_it_never_targets_a_neutral_or_surrendered_ship(rules):
    table = Watch(rules)
    table.ship("Red", "Hound", "H9", "E")
    table.ship("Blue", "Hare", "R9", "W")
    table.ship("Blue", "Beaten", "K9", "W", edit={"hp": 1})
    table.ship("Green", "Trader", "K10", "W", edit={"hp": 1})
    table.gm(SetSide("Green", neutral=True))
    table.gm(SetStatus("Beaten", Status.SURRENDERED))
    table.gm(SetStance("attack", "Hound", target="Beaten"))
    table.rounds(5)
    assert set(table.targets("Hound")) == {"Hare"}
    assert "Beaten" not in table.titles("Hound") and "Trader" not in table.titles("Hound")


def crewed(rules, seat, enemy_at="N9", hull=""):
    table = Watch(rules)
    table.ship("Blue", "Kestrel", "H9", "E", hull, edit={})
    table.ship("Red", "Hound", enemy_at, "W", edit={})
    table.join("Ann", "Kestrel", seat)
    return table


@pytest.mark.parametrize("rules", ["combined", "swn"])
@pytest.mark.parametrize("seat", ["captain", "engineering", "comms", "bridge", "gunnery"])
@pytest.mark.parametrize("first", ["Blue", "Red"])
def test_a_player_is_suggested_their_own_job(rules, seat, first):
    table = crewed(rules, seat)
    table.start(first)
    assert [action.split()[0] for action in table.suggested("Ann", "Kestrel") if action != "move"] == [seat]


@pytest.mark.parametrize("first", ["Blue", "Red"])
def test_a_gunner_with_nothing_in_range_is_suggested_something_else(first):
    table = crewed("combined", "gunnery", enemy_at="X9")
    table.start(first)
    assert table.suggested("Ann", "Kestrel") == ["crew duty"]


@pytest.mark.parametrize("first", ["Blue", "Red"])
def test_a_suggestion_finishes_the_seat_without_a_step_to_pass(first):
    table = crewed("intrepid", "pilot", enemy_at="X9", hull="fighter")
    table.start(first)
    assert table.suggested("Ann", "Kestrel") == ["move"]
    table.follow("Ann", "Kestrel")
    if first == "Red":
        table.skip()
    assert table.turn == (1 + (first == "Red"), "Red")


def test_the_move_suggested_to_a_pilot_keeps_the_gunners_shot():
    table = crewed("combined", "bridge", enemy_at="I9")
    table.join("Bob", "Kestrel", "gunnery")
    table.start("Blue")
    table.order("Bob", "gunnery fire-all", target="Hound")
    table.follow("Ann", "Kestrel")
    assert table.targets("Kestrel") and "gunnery Bob" in table.orders_run


def test_a_kept_shot_is_fired_before_a_move_that_would_lose_it():
    table = Watch("combined")
    table.ship("Blue", "Kestrel", "H9", "E", "Battleship")
    table.ship("Red", "Hound", "H2", "W")
    table.join("Bob", "Kestrel", "gunnery")
    table.gm(SetStance("flee", "Kestrel"))
    table.start("Blue")
    table.order("Bob", "gunnery fire-all", target="Hound")
    assert "gunnery Bob" in table.orders_run and table["Kestrel"].square.distance(table["Hound"].square) > 7
