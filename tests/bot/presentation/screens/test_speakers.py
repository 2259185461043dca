import pytest

from tests.support.loopback.components import walk
from voidpost.delivery.layout import Layout
from voidpost.presentation.button_ids import MyTurn
from voidpost.presentation.screens.parts import Button, Picture, Screen
from voidpost.presentation.screens.speakers import thumbnail

THUMBNAIL = 11


def laid_out(portraits, buttons=0, **options):
    speeches = [block for portrait in portraits for block in ("Words", thumbnail("Vex", portrait))]
    screen = Screen([*speeches, Picture(b"map", "A map"), [Button("Go", MyTurn(page=n)) for n in range(buttons)]])
    layout = Layout(screen, 1, **options)
    components = list(walk(layout.to_components()))
    assert sum(component.get("content") == "Words" for component in components) == len(portraits)
    return sum(component["type"] == THUMBNAIL for component in components), len(layout.files())


async def test_a_portrait_is_sent_once_however_often_it_is_shown():
    assert laid_out([b"vex", None, b"vex"]) == (2, 2)


@pytest.mark.parametrize(("buttons", "shown"), [(0, 9), (15, 4)])
async def test_portraits_give_way_at_discords_limits_and_the_words_stay(buttons, shown):
    assert laid_out([bytes([n]) for n in range(12)], buttons) == (shown, shown + 1)


async def test_a_message_that_may_have_no_files_has_no_portraits():
    assert laid_out([b"vex"], uploads=False) == (0, 0)
