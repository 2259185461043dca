import pytest

from tests.support.refusals import refused
from voidpost_rules.core.basics.names import Choice, find, tidy_name, whole_number
from voidpost_rules.core.basics.refusals import Ambiguous, Malformed

SHIPS = [
    Choice(name, sign, name, sign)
    for sign, name in {"VIP1": "Viper 1", "VIP12": "Viper 12", "KES": "Kestrel", "ORE": "O'Réilly"}.items()
]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("kestrel ", "Kestrel"),
        ("Kes.", "Kestrel"),
        ("The Kestrel", "Kestrel"),
        ("Kestrel · KES", "Kestrel"),
        ("viper1", "Viper 1"),
        ("12", "Viper 12"),
        ("o’reilly", "O'Réilly"),
    ],
)
def test_a_name_is_read_as_typed_on_a_phone(typed, meant):
    assert find(SHIPS, typed, "ship").value == meant


def test_a_name_that_fits_two_is_refused_with_both():
    with pytest.raises(Ambiguous, match=r"Viper 1 .* or Viper 12"):
        find(SHIPS, "viper", "ship")


@pytest.mark.parametrize("typed", ["Viper 2", "2", "", "Heron"])
def test_an_unknown_name_is_refused_with_what_would_work(typed):
    with refused("Try Viper 1, Viper 12, Kestrel"):
        find(SHIPS, typed, "ship")


def test_a_name_is_one_line_of_at_most_40_characters():
    assert tidy_name(" Star\u202e\n  Runner ") == "Star Runner"
    with pytest.raises(Malformed, match="40"):
        tidy_name("x" * 41)


@pytest.mark.parametrize(("typed", "number"), [("12. ", 12), ("− 3", -3), ("+4", 4), ("1,000", 1000)])
def test_a_number_is_read_as_typed_on_a_phone(typed, number):
    assert whole_number(typed, "HP", -5, 1000) == number


@pytest.mark.parametrize("typed", ["1,5", "1.5", "ten", "", "1001"])
def test_anything_else_is_refused_with_the_range(typed):
    with pytest.raises(Malformed, match="-5 to 1000"):
        whole_number(typed, "HP", -5, 1000)
