"""Whatever is typed, a parser gives a value within its limits or a `Refusal`, and nothing else."""

from contextlib import suppress
from functools import cache

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from tests.fuzz.fuzzing import fuzzer, phrases, shaped
from tests.process.rig import BUTTON_KINDS
from tests.support.table import GM, MONDAY, Table, actor
from voidpost.presentation.custom_id import CustomId
from voidpost.presentation.screens.rolls import free_roll
from voidpost_rules.core.basics.dice import MAX_DICE, MAX_SIDES
from voidpost_rules.core.basics.free_rolls import parse_roll
from voidpost_rules.core.basics.grid import Facing, Size, Square
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.lifecycle import Skip
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.state.deadlines import parse_deadline
from voidpost_rules.engine import apply
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load
from voidpost_rules.swn.mechanics.characters import sheet_bonuses

TAGS = [kind.__struct_config__.tag for kind in BUTTON_KINDS.values()]
PLACES = ("E9", "F9", "G9", "g8", "H10", "A1", "AZ52", "ZZZ", "e", "N", "ne", "south", "facing", "auto")
FIGURES = ("0", "1", "2", "6", "12", "52", "53", "100", "101", "1000", "1001")


@cache
def duel(rules):
    table = Table(rules, seed=0)
    for side, name, at, facing in (("Blue", "Kestrel", "E9", "E"), ("Red", "Warden", "H9", "W")):
        table.add("corvette", side, name, **{"at": at, "facing": facing} if table.game.grid else {})
    table.join("Ann", "Kestrel", "all")
    table.start("Blue")
    return table


def play(rules, who, command):
    """What is accepted must also be stored and read back."""
    return load(dump(apply(duel(rules).snapshot, command, actor(who), MONDAY).battle))


@fuzzer
@given(
    phrases("d", "D", "d6", "2d20", "100d1000", "kh", "k", "d%", "+", "-", "kl", "3x", "#", "pilot", "adv", "(", "*")
    | shaped(("", *FIGURES), "dD", ("%", *FIGURES), ("", "kh2", " + 3", "-d4", "+100d6"))
)
@example("100d1000")
@example("101d6")
@example("d1001")
def test_any_roll_that_is_read_is_within_the_limits_and_can_be_rolled(text):
    with suppress(Refusal):
        roll = parse_roll(text, sheet_bonuses({}))
        formulas = [throw.formula for throw in roll.throws]
        assert 0 < roll.repeats * sum(formula.dice for formula in formulas) <= MAX_DICE
        assert all(0 < formula.sides <= MAX_SIDES for formula in formulas)
        free_roll("Ann", roll)


@fuzzer
@given(phrases(*PLACES, most=4) | shaped(("a", "Z", "az", "ZZ"), ("", " ", "-"), FIGURES))
@example("AZ52")
def test_any_square_that_is_read_reads_back_the_same(text):
    with suppress(Refusal):
        square = Square.parse(text)
        assert Square.parse(str(square)) == square


@fuzzer
@given(phrases(*PLACES, most=4) | shaped(("", "n", "South"), ("", " ", "-"), ("", "e", "West", "s")))
@example("north-east")
def test_any_facing_that_is_read_reads_back_the_same(text):
    with suppress(Refusal):
        facing = Facing.parse(text)
        assert Facing.parse(facing.name) is facing


@fuzzer
@given(phrases("x", "×", "by", "24x18", most=4) | shaped(FIGURES, ("x", " × ", " by "), FIGURES))
@example("52x52")
@example("53x12")
def test_any_board_that_is_read_is_at_most_52_squares_a_side(text):
    with suppress(Refusal):
        assert all(0 < side <= 52 for side in Size.parse(text))


@fuzzer
@given(phrases("h", "days", "a week", "and", "off", most=4) | shaped(FIGURES, ("", "m", "h", " days", " weeks")))
@example("365 days")
@example("366 days")
def test_any_deadline_that_is_read_is_off_or_from_a_minute_to_a_year(text):
    with suppress(Refusal):
        seconds = parse_deadline(text)
        assert seconds is None or 60 <= seconds <= 365 * 86400


@fuzzer
@given(
    st.sampled_from(["combined", "intrepid"]), phrases(*PLACES, most=8), st.sampled_from(["", "E", "up"]), st.booleans()
)
def test_no_path_leaves_the_board(rules, path, facing, stop):
    args = {name: text for name, text in (("to", path), ("facing", facing), ("stop", "yes" * stop)) if text}
    with suppress(Refusal):
        battle = play(rules, "Ann", GiveOrder("move", args))
        assert battle.size.holds(battle.units[0].square)


@pytest.mark.parametrize("rules", GAMES)
@fuzzer
@given(st.data())
def test_any_option_of_any_order_is_refused_or_can_be_stored(rules, data):
    action = data.draw(st.sampled_from(list(GAMES[rules].actions.values())))
    words = st.sampled_from(["Warden", "Kestrel", "yes", "1", "gunnery", "F9", "pilot"])
    typed = words | phrases("Warden", "Plasma Beam", "drive", "all", *PLACES, most=3)
    args = data.draw(st.fixed_dictionaries({}, optional={param.name: typed for param in action.params}))
    with suppress(Refusal):
        play(rules, "Ann", GiveOrder(action.id, args, now=data.draw(st.booleans())))


@pytest.mark.parametrize("rules", GAMES)
@fuzzer
@given(st.data())
def test_a_ship_that_took_any_edit_can_play_its_turn(rules, data):
    ship = duel(rules)["Kestrel"]
    field = data.draw(st.sampled_from(fields(GAMES[rules], ship))).value
    own = field.get(ship)
    odd = phrases(own, *own.split(), "none", "3d6", "AP", "x2", most=4)
    value = data.draw(st.sampled_from([own, "none", *FIGURES]) if data.draw(st.booleans()) else odd)
    try:
        battle = play(rules, GM, EditShip("Kestrel", field.name, value))
    except Refusal:
        return
    if not battle.cards:
        apply(dump(battle), Skip(), actor(GM), MONDAY)


@fuzzer
@given(st.sampled_from(["1", "?1", "", "-1", "9" * 5000]), st.sampled_from(TAGS), st.lists(phrases("KES", most=1)))
def test_any_button_id_that_is_read_reads_back_the_same(battle, tag, parts):
    with suppress(Refusal):
        custom_id = CustomId.parse(":".join([battle, tag, *parts]))
        assert CustomId.parse(str(custom_id)) == custom_id
