"""People's prose keeps its emphasis and paragraphs, and is divided among messages without loss."""

import pytest

from voidpost.presentation.text.markup import length
from voidpost.presentation.text.paging import PAGE_ROOM, pages
from voidpost.presentation.text.prose import as_speech, emphasised, quoted
from voidpost.presentation.text.story_lines import Line, Voice, markdown
from voidpost_rules.core.state.events import Who
from voidpost_rules.core.state.units import Sight

KESTREL = Who(1, "Kestrel", Sight.OPEN)


@pytest.mark.parametrize("text", ["*soft*", "_soft_", "**loud**", "***both***", "*a **b** c*", "**a *b* c**", "*a\nb*"])
def test_closed_emphasis_is_kept(text):
    assert emphasised(f"So {text}, then.") == f"So {text}, then."


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("**open", r"\*\*open"),
        ("2 * 3 * 4", r"2 \* 3 \* 4"),
        ("snake_case_name", r"snake\_case\_name"),
        ("__Round 3__", r"\_\_Round 3\_\_"),
        (r"\*not\* this", r"\*not\* this"),
        ("*<@1> [a](b)*", r"*\<@1\> \[a\](b)*"),
        ("a\n-# 20 vs 10", "a\n-\\# 20 vs 10"),
        ("a\n- b", "a\n\\- b"),
        ("||```", r"\|\|\`\`\`"),
    ],
)
def test_all_else_stays_text(text, shown):
    assert emphasised(text) == shown


def test_no_line_leaves_the_quote_that_names_its_speaker():
    shown = quoted("Hm.\n\n💥 **Magpie** is destroyed.\n## Victory", "Ann").split("\n")
    assert shown[0] == "> **Ann**: Hm."
    assert [line[:2] for line in shown] == ["> "] * 4


def test_only_a_plain_line_is_given_quotation_marks():
    assert list(map(as_speech, ["Fire!", "*Nods.*", '"Go," she says.'])) == ["“Fire!”", "*Nods.*", '"Go," she says.']


def deed(name, words):
    return [Line(Voice.ACCOUNT, "acts.", name, KESTREL), Line(Voice.SPEECH, words, under=KESTREL, speaker=name)]


def test_words_share_a_page_with_their_deed():
    deeds = [deed(name, "word " * 399) for name in ("Ann", "Bob", "Cat")]
    assert pages([line for each in deeds for line in each], last_room=2600) == deeds


@pytest.mark.parametrize("letter", ["#", "🚀"])
def test_a_speech_that_outgrows_a_message_is_divided_and_not_cut(letter):
    told = [markdown(page) for page in pages(deed("Ann", letter * 2000), last_room=1100)]
    assert max(map(length, told)) <= PAGE_ROOM and length(told[-1]) <= 1100
    assert "".join(told).count(letter) == 2000
