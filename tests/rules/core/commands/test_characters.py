import pytest

from tests.support.table import GM, Table, actor
from voidpost_rules.core.basics.impostors import character_name
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.art import SetArt, SetBackground
from voidpost_rules.core.commands.base import Character
from voidpost_rules.core.commands.characters import PlayAs, Veto
from voidpost_rules.core.commands.lifecycle import NameGm
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.seating import Away, Join, Leave
from voidpost_rules.core.state.notes import NameChanged
from voidpost_rules.snapshots import dump

VEX, ZED = Character(1, "Vex", "vex's face"), Character(2, "Zed")


@pytest.fixture
def table():
    table = Table()
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Free Merchant", "Red", "Magpie")
    table.do(actor("Ann", character=VEX, sheet={"pilot": 2}), Join("Kestrel", "bridge"))
    table.join("Bob", "Kestrel", "gunnery")
    table.start("Blue")
    return table


def ann(table):
    return table.battle.person(actor("Ann").user)


@pytest.mark.parametrize(
    "name",
    [
        "GM",
        "the gm",
        "Gwen (GM)",
        "G.M.",
        "Gаme Мaster",
        "V0idpost",
        "Narrator",
        "Ｒｅｆｅｒｅｅ",
        "Hal",
        "\u3164",
        "…",
    ],
)
def test_a_name_cannot_pass_for_the_bot_or_the_gm(name):
    with pytest.raises(Refusal):
        character_name(name, "HAL")


@pytest.mark.parametrize("name", ["Sigmund", "Bot Wrangler", "Мария", "李娜", "R2"])
def test_ordinary_names_are_taken_as_typed(name):
    assert character_name(name) == name


def test_a_battle_keeps_the_character_who_first_sat_down(table):
    table.do("Ann", Leave())
    table.do(actor("Ann", character=ZED, sheet={"pilot": 0})._replace(name="Annie"), Join("Kestrel", "bridge"))
    assert (ann(table).name, ann(table).own_name, ann(table).sheet) == ("Vex", "Annie", {"pilot": 2})


def test_a_co_gm_does_not_bring_a_character(table):
    table.gm(NameGm(actor("Cat", character=ZED)))
    assert [gm.name for gm in table.battle.gms] == [GM, "Cat"]


@pytest.mark.parametrize("name", ["vex", "Vеx", "Ann", GM])
def test_a_name_cannot_pass_for_another_persons(table, name):
    with pytest.raises(Forbidden, match="someone else"):
        table.do("Bob", PlayAs(Character(5, name)))
    table.do(actor("Cat", character=Character(5, name)), Join("Kestrel", "engineering"))
    assert table.battle.people[-1].name == "Cat"


def test_a_character_gives_up_the_name_of_someone_who_comes_later(table):
    table.do(actor("Cat")._replace(name="Vex"), Join("Kestrel", "engineering"))
    assert [person.name for person in table.battle.people] == [GM, "Ann", "Bob", "Vex"]


def test_whoever_has_rolled_can_rename_their_character_but_not_switch(table):
    ann(table).has_rolled = True
    table.snapshot = dump(table.battle)
    with pytest.raises(Forbidden, match="rolled as Vex"):
        table.do("Ann", PlayAs(ZED))
    table.do("Ann", PlayAs(VEX._replace(name="Vexa")))
    assert (ann(table).name, table.said(table.last(NameChanged))) == ("Vexa", "is the new name of Vex.")


def test_what_the_gm_removes_comes_back_neither_by_asking_nor_by_a_rewind(table):
    before = table.step
    table.gm(SetHp("Magpie", "-1"))
    with pytest.raises(Forbidden):
        table.do("Bob", Veto(ann(table).id, name=True))
    for name in (True, False):
        table.gm(Veto(ann(table).id, name))
    table.rewind(before)
    table.do("Ann", Away(back=True))
    with pytest.raises(Forbidden, match="removed"):
        table.do("Ann", PlayAs(VEX))
    assert (ann(table).name, ann(table).portrait) == ("Ann", "")
    table.do("Ann", PlayAs(VEX._replace(name="Kit")))
    assert (ann(table).name, ann(table).portrait) == ("Kit", "")


def test_only_the_crew_and_the_gm_change_a_ships_art_and_only_the_gm_the_background(table):
    for who, command in (("Ann", SetArt("Magpie", "a")), ("Cat", SetArt("Kestrel", "a")), ("Ann", SetBackground("a"))):
        with pytest.raises(Forbidden):
            table.do(who, command)
    table.do("Ann", SetArt("Kestrel", "ours"))
    table.gm(SetArt("Magpie", "theirs"))
    assert [unit.art for unit in table.battle.units] == ["ours", "theirs"]


def test_a_rewind_keeps_the_present_images_and_the_crew_cannot_put_back_what_the_gm_took_off(table):
    table.do("Ann", SetArt("Kestrel", "rude"))
    before = table.step
    table.gm(SetHp("Magpie", "-1"))
    table.gm(SetArt("Kestrel"))
    table.gm(SetBackground("sky"))
    table.rewind(before)
    with pytest.raises(Forbidden, match="removed"):
        table.do("Bob", SetArt("Kestrel", "rude"))
    assert (table["Kestrel"].art, table.battle.background) == ("", "sky")
