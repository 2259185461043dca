import pytest

from voidpost_rules.core.basics.free_rolls import NeedsSheet, parse_roll
from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.swn.mechanics.characters import sheet_bonuses

SHEET = sheet_bonuses({"pilot": 2, "shoot": 1, "dex": 1, "int": -1, "attack": 3, "fix": 0, "specialist": 4})


def spelt(roll):
    dice = "".join(f"{'+' if throw.sign > 0 else '-'}{throw}" for throw in roll.throws).removeprefix("+")
    return dice + "".join(f"{amount:+}{name}" for name, amount in roll.modifiers)


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("2d6+1 to dodge the rocks", "2d6+1", "to dodge the rocks"),
        ("2d6 + 1 # vs 8, or 1d4 damage", "2d6+1", "vs 8, or 1d4 damage"),
        ("!r 1d20+5 Attack!", "d20+5", "Attack!"),
        ("/roll 2d6 ! notice", "2d6", "notice"),
        ("Pilot check: 2d6+2", "2d6+2", "Pilot check"),
        ("(stealth) 2d6-1", "2d6-1", "stealth"),
        ("2d6 - to hide", "2d6", "to hide"),
        ("2d6 dodge", "2d6", "dodge"),
        ("2d6+1 pilot", "2d6+1", "pilot"),
        ("2d6 vs 8", "2d6", "vs 8"),
        ("1d8[fire] + 1d6 cold + 2", "d8+d6+2", "fire cold"),
        ("2 d 6 − d4.", "2d6-d4", ""),
        ("4d6k3", "4d6kh3", ""),
        ("2d20kl1", "2d20kl1", ""),
        ("2d20kh", "2d20kh1", ""),
        ("4d6dl1", "4d6kh3", ""),
        ("4d6 d1", "4d6kh3", ""),
        ("3d6dh1", "3d6kl2", ""),
        ("d20+4 adv", "2d20kh1+4", "adv"),
        ("d20 with disadvantage", "2d20kl1", "with disadvantage"),
        ("d20 to hide, with an advantage", "2d20kh1", "to hide, with an advantage"),
        ("2d6+1 to press the advantage", "2d6+1", "to press the advantage"),
        ("d20 to gain an advantage", "d20", "to gain an advantage"),
        ("d20 taking full advantage of the gap", "d20", "taking full advantage of the gap"),
        ("2d6 dis-arming the bomb", "2d6", "dis-arming the bomb"),
    ],
)
def test_a_roll_is_read_as_other_dice_bots_take_it(typed, dice, label):
    roll = parse_roll(typed)
    assert (spelt(roll), roll.label, roll.repeats) == (dice, label, 1)


@pytest.mark.parametrize("typed", ["6#4d6kh3", "6x 4d6kh3", "6x4d6k3", "6 4d6 k3", "!rr 6 4d6kh3", "repeat(4d6k3, 6)"])
def test_a_roll_can_be_repeated(typed):
    roll = parse_roll(typed)
    assert (spelt(roll), roll.repeats) == ("4d6kh3", 6)


def test_a_total_counts_only_the_dice_that_are_kept():
    assert parse_roll("3d6kl2+1").total([[5, 1, 3]]) == 5
    assert parse_roll("3d6kh2-d4").total([[5, 1, 3], [2]]) == 6
    assert parse_roll("(2d6+1)*100").total([[2, 3]]) == 600


@pytest.mark.parametrize(
    ("typed", "dice", "label"),
    [
        ("pilot", "2d6+2Pilot+1Dex", ""),
        ("Pilot-1 to land", "2d6+2Pilot+1Dex-1", "to land"),
        ("int/pilot", "2d6-1Int+2Pilot", ""),
        ("fix", "3d6kh2+0Fix-1Int", ""),
        ("talk", "2d6-1Talk+0Cha", ""),
        ("d20+attack+shoot+dex", "d20+3attack+1Shoot+1Dex", ""),
    ],
)
def test_a_skill_comes_from_the_sheet_with_its_dice_and_attribute(typed, dice, label):
    roll = parse_roll(typed, SHEET)
    assert (spelt(roll), roll.label) == (dice, label)
    with pytest.raises(NeedsSheet):
        parse_roll(typed)


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        *((typed, "not understood") for typed in ("3d6!", "4d6r1", "5d10>=8", "2d6 1", "2d6 x3", "2d6/2", "d6+1*2")),
        ("d20 then 2d6", "not understood"),
        ("2d6+", "not a roll"),
        ("dex", "not a roll"),
        ("pilto", "Did you mean Pilot"),
        ("21x d6", "from 1 to 20"),
        ("20x 6d6", "100 dice"),
        ("2d6kh3", "keep 1 to 2"),
    ],
)
def test_what_is_not_understood_is_refused_and_never_taken_for_a_label(typed, message):
    with pytest.raises(Malformed, match=message):
        parse_roll(typed, SHEET)
