"""Dice that share out luck among a set of battles."""

from collections import Counter

from voidpost_rules.simulation.balanced_dice import SET, BalancedDice


def test_in_each_set_of_battles_a_die_falls_once_in_each_part_of_its_faces():
    for first in (0, SET):
        rolls = [BalancedDice("secret", first + place).faces("attack", 3, 2 * SET) for place in range(SET)]
        for faces in zip(*rolls, strict=True):
            assert sorted((face - 1) // 2 for face in faces) == list(range(SET))


def test_any_one_battles_dice_are_fair_and_do_not_follow_each_other():
    dice = BalancedDice("secret", 3)
    pairs = Counter(tuple(dice.faces(f"roll {number}", 2, 3)) for number in range(1800))
    assert set(pairs) == {(first, second) for first in (1, 2, 3) for second in (1, 2, 3)}
    assert all(160 < count < 240 for count in pairs.values())
