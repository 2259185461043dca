"""NPC commanders say their lines when events give them occasion, and the GM can speak as them."""

import pytest

from tests.support.quick_table import QuickTable
from tests.support.table import GM, Table, actor
from voidpost_rules.core.basics.refusals import Forbidden, Malformed, Refusal
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.commanders import SetCommander, Speak
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.overrides import SetSight, SetStatus
from voidpost_rules.core.commands.timers import Recover
from voidpost_rules.core.roleplay.voices import with_voices
from voidpost_rules.core.state.commanders import Commander, Occasion
from voidpost_rules.core.state.events import Ended, Note, Spoke, Who
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.scenarios.reading import read_scenario
from voidpost_rules.scenarios.writing import as_toml, scenario_of

LINES = {occasion: [f"I am {occasion}."] for occasion in Occasion}


def set_up(lines=LINES, **deployment):
    table = Table("swn")
    table.add("Patrol Boat", "Blue", "Kestrel")
    table.add("Free Merchant", "Red", "Magpie", **deployment)
    table.add("Free Merchant", "Red", "Wasp")
    table.gm(SetCommander("Magpie", "Captain Vex", lines=lines))
    table.join("Ann", "Kestrel", "all")
    return table


def started(**deployment):
    table = set_up(**deployment)
    table.start(first="Blue")
    return table


def said(table):
    return [event.text for event in table.every(Spoke)]


def hit(table):
    table.dice(20, 2, 2, 2).order("Ann", "gunnery fire-one", target="Magpie", now=True)


def test_a_commander_who_is_there_from_the_start_speaks_as_the_battle_begins():
    table = set_up()
    assert not any(isinstance(event, Spoke) for event in table.log)
    table.start(first="Blue")
    assert [(event.name, event.text) for event in table.every(Spoke)] == [("Captain Vex", "I am arriving.")]


def test_a_reserve_speaks_when_it_arrives():
    table = started(arrives=2)
    assert not said(table)
    table.next_turn(2)
    assert [event.text for event in table.log if isinstance(event, Spoke)] == ["I am arriving."]


def test_a_hidden_ship_is_silent_and_keeps_its_lines_for_when_it_is_seen():
    table = started(hidden=True)
    assert not said(table)
    with pytest.raises(Refusal, match="would give it away"):
        table.gm(Speak("Vex", "Boo."))
    table.gm(SetSight("Magpie", Sight.VAGUE))
    assert said(table) == ["I am arriving."]
    table.gm(SetSight("Magpie", Sight.HIDDEN))
    table.set_hp("Magpie", 0)
    assert not said(table)


def test_only_the_first_hurt_is_spoken_of_unless_a_rewind_undoes_it():
    table = started()
    before = table.step
    hit(table)
    assert said(table) == ["I am hurt."]
    table.rewind(before)
    hit(table)
    assert said(table) == ["I am hurt."]
    table.next_turn(2)
    hit(table)
    assert table.shot.lost and not said(table)


def test_a_killing_blow_draws_the_dying_words_alone():
    table = started().edit("Magpie", armor=0).set_hp("Magpie", 1)
    hit(table)
    table.set_hp("Magpie", 0)
    assert not table["Magpie"].afloat
    assert [event.text for event in table.log if isinstance(event, Spoke)][-1] == "I am dying."


def test_a_surrender_is_breaking():
    table = started()
    table.gm(SetStatus("Magpie", "surrendered"))
    assert said(table) == ["I am breaking."]


@pytest.mark.parametrize(("winner", "lines"), [("Red", ["I am winning."]), ("Blue", [])])
def test_only_a_victor_has_the_last_word(winner, lines):
    table = started()
    table.gm(End(winner=winner))
    told = table.every(Spoke | Ended)
    assert [event.text for event in told[:-1]] == lines


def test_threats_go_round_their_lines():
    class Threat(Note):
        occasion = Occasion.THREATENING

    table = set_up({Occasion.THREATENING: ["One.", "Two."]})
    threat = Threat(who=Who.of(table["Magpie"]))
    spoken = [with_voices(table.battle, [threat], has_begun=False)[-1].text for _ in range(3)]
    assert spoken == ["One.", "Two.", "One."]


def test_the_table_knows_the_name_but_not_the_lines():
    table = started()
    assert visible_battle(table.game, table.battle, PUBLIC).unit(table["Magpie"].id).commander == Commander(
        "Captain Vex"
    )


@pytest.mark.parametrize("speaker", ["vex", "Magpie", "Captain Vex · Magpie"])
def test_the_gm_speaks_as_a_commander_by_any_name(speaker):
    table = started()
    table.gm(Speak(speaker, "*Coughs.*\n\nStand down."))
    assert said(table) == ["*Coughs.*\n\nStand down."]
    with pytest.raises(Forbidden):
        table.do("Ann", Speak(speaker, "I give up."))
    with pytest.raises(Refusal, match="Wasp has no commander"):
        table.gm(Speak("Wasp", "Me too."))


def test_a_change_leaves_the_rest_as_it_was():
    table = set_up()
    table.gm(SetCommander("Magpie", lines={Occasion.HURT: [], Occasion.DYING: ["Oh."]}))
    commander = table["Magpie"].commander
    assert (commander.name, commander.lines[Occasion.DYING]) == ("Captain Vex", ["Oh."])
    assert commander.lines.keys() == set(Occasion) - {Occasion.HURT}
    table.gm(SetCommander("Magpie", remove=True))
    assert table["Magpie"].commander is None


def test_a_scenario_keeps_its_commanders():
    table = set_up()
    table.gm(SetCommander("Magpie", portrait="image-" + "a" * 24))
    again = read_scenario(as_toml(scenario_of(table.battle, "Ambush"))).stage(actor(GM), "secret")
    assert [unit.commander for unit in again.units] == [unit.commander for unit in table.battle.units]


def test_a_scenario_takes_one_line_or_several_and_names_what_is_wrong():
    text = 'name = "A"\n[[ships]]\nhull = "Shuttle"\nside = "Red"\ncount = 2\ncommander.name = "Vex"\n'
    first, second = read_scenario(text + 'commander.dying = "Oh."').stage(actor(GM), "secret").units
    assert (first.commander, second.commander) == (Commander("Vex", lines={Occasion.DYING: ["Oh."]}), None)
    with pytest.raises(Malformed, match="sulking"):
        read_scenario(text + 'commander.sulking = "Hm."')
    with pytest.raises(Malformed, match=r"ships #1.*at most 5 lines"):
        read_scenario(text + f"commander.hurt = {['Ow.'] * 6}").stage(actor(GM), "secret")


def test_a_commander_speaks_as_a_mission_with_no_gm_is_launched():
    table = QuickTable("swn", "Ann")
    table.stage.add("Patrol Boat", "Blue", "Kestrel", crew="players")
    table.stage.add("Free Merchant", "Red", "Magpie")
    table.stage.gm(SetCommander("Magpie", "Captain Vex", lines=LINES))
    assert said(table.launch()) == ["I am arriving."]


def test_a_set_up_that_is_restored_from_a_backup_prompts_no_line():
    table = set_up()
    table.do(CLOCK, Recover("a fresh secret"))
    assert not said(table)
