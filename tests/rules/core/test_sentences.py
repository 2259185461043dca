"""Every table of wording, against the kinds of event that it words."""

from itertools import product

import pytest
from msgspec import inspect

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.sentences import sentence
from voidpost_rules.core.state.events import Note, Who, Worded
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, visible_events
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load_events

WORDING = {kind: entry for game in GAMES.values() for kind, entry in game.wording.items()}
SECRETIVE = [kind for kind in WORDING if issubclass(kind, Note) and kind.secret_fields]
SECRET = 7919


def descendants(kind):
    return {found for child in kind.__subclasses__() for found in (child, *descendants(child))}


def values(shape, figure):
    """A value of that type for each case that a sentence may tell apart."""
    match shape:
        case inspect.LiteralType():
            return shape.values
        case inspect.EnumType():
            return list(shape.cls)
        case inspect.BoolType():
            return [False, True]
        case inspect.IntType() | inspect.FloatType():
            return [figure]
        case inspect.StrType():
            return [f"text {figure}"]
        case inspect.ListType():
            return [list(values(shape.item_type, figure)[:1])]
        case inspect.DictType():
            return [{values(shape.key_type, figure)[0]: values(shape.value_type, figure)[0]}]
        case inspect.UnionType():
            return [value for option in shape.types for value in values(option, figure)]
        case inspect.NamedTupleType() if shape.cls is Square:
            return [Square(2, 3)]
        case inspect.NamedTupleType() | inspect.StructType():
            return [
                shape.cls(**{field.name: values(field.type, figure)[0] for field in shape.fields if field.required})
            ]
        case inspect.NoneType():
            return [None]
    pytest.fail(f"Teach this test to make a {shape}.")


def examples(kind, sight=Sight.OPEN):
    """Events of that kind. Only their secret fields hold SECRET."""
    secrets = getattr(kind, "secret_fields", ())
    shared = Note.__struct_fields__
    cases = {
        field.name: values(field.type, SECRET if field.name in secrets else 2)
        for field in inspect.type_info(kind).fields
        if field.required or field.name not in shared
    }
    units = {"who": Who(1, "Kestrel", sight), "other": Who(2, "Mule", Sight.OPEN)}
    return [kind(**units, **dict(zip(cases, case, strict=True))) for case in product(*cases.values())]


def test_every_worded_kind_has_an_entry_unless_it_is_only_a_base():
    ours = {kind for kind in descendants(Worded) if kind.__module__.startswith("voidpost")}
    assert {kind for kind in ours if not kind.__subclasses__()} - set(WORDING) == set()


@pytest.mark.parametrize("kind", WORDING)
def test_every_case_of_a_kind_is_worded_from_its_own_fields_and_can_be_stored(kind):
    events = examples(kind)
    for event in events:
        assert "{" not in sentence(WORDING, event).with_figures
    assert load_events(dump(events)) == events


@pytest.mark.parametrize("kind", SECRETIVE)
def test_secret_figures_vanish_where_the_subject_is_vague(kind):
    for event in examples(kind, Sight.VAGUE):
        [seen] = visible_events([event], PUBLIC)
        assert str(SECRET) not in repr(seen)
        # A blanked field must not change the sentence, which would then be false.
        assert sentence(WORDING, seen) == (sentence(WORDING, event).text, "")
