import hmac

import pytest

from tests.support.openings import duel
from voidpost_rules.core.basics.dice import Formula, KeyedDice, Modifier, Roll, chance, chance_against, parse_dice
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.state.events import Shot


@pytest.mark.parametrize(
    ("typed", "formula"),
    [("D20", "1d20"), ("2 d 6 + 1.", "2d6+1"), ("2d6 – 1", "2d6-1"), ("3d6 kh 2", "3d6kh2"), ("d%", "1d100")],
)
def test_dice_are_read_as_typed_on_a_phone(typed, formula):
    assert str(Formula.parse(typed)) == formula


@pytest.mark.parametrize("typed", ["9999999d999999999", "1d0", "0d6", "60d6+41d4", "1d1001"])
def test_dice_past_the_limit_are_refused_with_the_limit(typed):
    with pytest.raises(Malformed, match="100 dice of 1 to 1,000 sides"):
        parse_dice(typed)


@pytest.mark.parametrize("typed", ["", "7", "2d", "2d6+", "2d6 1", "fireball"])
def test_what_is_no_roll_is_refused_with_an_example(typed):
    with pytest.raises(Malformed, match="Try d20"):
        parse_dice(typed)


def test_a_total_counts_the_kept_dice_and_the_modifiers():
    assert Roll("key", Formula(3, 6, 1, keep=2), [2, 6, 5], [Modifier("Pilot", 2)]).total == 14


def test_anyone_with_the_secret_can_check_a_die():
    digest = hmac.new(b"secret", b"1/2/save/0#0", "sha256").hexdigest()
    assert KeyedDice("secret").faces("1/2/save/0", 1, 1000) == [int(digest, 16) % 1000 + 1]


def test_odds_are_exact():
    assert chance(Formula(2, 6), 9) == pytest.approx(10 / 36)
    assert chance_against(Formula(1, 6), Formula(1, 6), 0) == pytest.approx(21 / 36)


def test_neither_target_nor_modifiers_change_a_die():
    rolls = []
    for target, action in (("Warden", "gunnery fire-one"), ("Mule", "gunnery target-systems")):
        table = duel(seed=1, Ann="all")
        table.add("Corvette", "Red", "Mule")
        table.order("Ann", action, target=target, weapon="laser", now=True)
        rolls.append((table.last(Shot).roll.key, table.last(Shot).roll.faces))
    assert rolls[0] == rolls[1]
