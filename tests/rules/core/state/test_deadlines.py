import pytest

from voidpost_rules.core.basics.refusals import Malformed
from voidpost_rules.core.state.deadlines import deadline_words, parse_deadline


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("36", "36 hours"),
        ("36 Hrs. ", "36 hours"),
        ("1,5 days", "36 hours"),
        ("1d 12h", "36 hours"),
        ("A day and 12 hours", "36 hours"),
        ("1 week", "7 days"),
        ("90m", "90 minutes"),
        ("Off.", "off"),
    ],
)
def test_a_deadline_is_read_as_typed_on_a_phone(typed, words):
    assert deadline_words(parse_deadline(typed)) == words


@pytest.mark.parametrize("typed", ["soon", "-3h", "0h", "400 days", "2 months", "."])
def test_any_other_deadline_is_refused_with_examples(typed):
    with pytest.raises(Malformed, match="such as 36h"):
        parse_deadline(typed)
