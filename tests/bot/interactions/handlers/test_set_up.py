"""What a GM has chosen in set-up is never replaced or dropped."""

import pytest
from click.testing import CliRunner

from voidpost.cli import main
from voidpost_rules.core.state.settings import HOUR
from voidpost_rules.core.state.units import Status


def upload(reply):
    return next(iter(reply.files.items()))


async def test_a_scenario_picked_on_the_card_keeps_the_gms_choices(server):
    gm = server.gm
    await gm.slash("battle new", rules="swn", name="Our Toll")
    await gm.slash("battle stakes", text="The cargo")
    await gm.slash("battle settings", deadline="12h", round_limit=30)
    await gm.slash("gm co-gm", member=server.cat)
    card = server.post("Our Toll")
    assert "Lantern Four" not in card.items
    await gm.pick(card, "First Contact")
    battle = await server.battle()
    assert (battle.game, battle.name, battle.stakes) == ("swn", "Our Toll", "The cargo")
    assert (battle.settings.deadline, battle.settings.round_limit) == (12 * HOUR, 30)
    assert [person.name for person in battle.gms] == ["Gwen", "Cat"] and battle.units


async def test_a_scenario_picked_on_the_card_keeps_the_gms_board_and_markers(server):
    await server.gm.slash("battle new", size="30x30")
    await server.gm.slash("gm marker", name="Buoy", at="AB28")
    await server.gm.pick(server.post("The battle"), "The Grain Run")
    battle = await server.battle()
    assert (battle.game, battle.name, tuple(battle.size)) == ("combined", "The Grain Run", (30, 30))
    assert [marker.name for marker in battle.markers] == ["Buoy"]


@pytest.mark.parametrize(("options", "game"), [({}, "swn"), ({"rules": "combined"}, "combined")])
async def test_a_scenario_brings_its_own_rules_unless_the_gm_named_some(server, options, game):
    await server.gm.slash("battle new", **options)
    await server.gm.pick(server.post("The battle"), "The Grain Run")
    assert (await server.battle()).game == game


async def test_narration_in_set_up_is_posted_once(server):
    await server.skirmish(start=False)
    await server.gm.slash("gm narrate", text="The convoy drops out of drill space.")
    await server.gm.slash("battle start")
    assert sum("drops out of drill space" in post for post in server.posts()) == 1


async def test_words_given_with_an_answer_that_asks_for_none_are_posted(server):
    await server.skirmish()
    await server.ann.slash("hail", target="Magpie", message="Heave to")
    await server.gm.slash("gm rule", answer="fight", words="Static is the only reply.")
    assert server.post("Static is the only reply")


@pytest.mark.parametrize(("rules", "hull"), [("combined", "Corvette"), ("swn", "Corvette"), ("intrepid", "cruiser")])
async def test_a_saved_set_up_keeps_statuses_effects_and_callsigns(server, rules, hull):
    gm = server.gm
    await gm.slash("battle new", rules=rules)
    for name in ("Kestrel", "Derelict", "Wreck", "Ghost"):
        await gm.slash("ship add", hull=hull, side="Blue" if name == "Kestrel" else "Red", name=name)
    await gm.slash("gm effect", ship="Derelict", name="Ion storm", stat="defense", amount=-2, turns=3)
    await gm.slash("gm status", ship="Derelict", status="disabled")
    await gm.slash("gm effect", ship="Kestrel", name="Haunted")
    await gm.slash("gm hp", ship="Wreck", value=0)
    await gm.slash("gm status", ship="Ghost", status="surrendered")
    await gm.slash("gm hide", ship="Ghost")
    await gm.slash("ship edit", ship="Kestrel", field="callsign", value="ACE")
    reply = await gm.slash("battle save", name="Graveyard")
    by_name, by_file = (server.guild.create_text_channel(name) for name in ("second", "third"))
    await gm.at(by_name).slash("battle new", scenario="Graveyard")
    await gm.at(by_file).slash("battle load", file=upload(reply))

    def states(battle):
        return [(unit.name, unit.status, unit.hp, unit.effects, unit.sight, unit.pose) for unit in battle.units]

    for channel in (by_name, by_file):
        battle = await server.battle(channel)
        assert states(battle) == states(await server.battle())
        assert battle.units[0].callsign == "ACE" and battle.units[1].effects


@pytest.mark.parametrize(("rules", "hull"), [("swn", "Corvette"), ("swn", "Strike Fighter"), ("intrepid", "cruiser")])
@pytest.mark.parametrize("wrecking", [{"value": 0}, {"status": "destroyed"}])
async def test_a_wreck_staged_in_set_up_loads_and_verifies(server, rules, hull, wrecking):
    gm = server.gm
    await gm.slash("battle new", rules=rules)
    for name, side in (("Kestrel", "Blue"), ("Wreck", "Blue"), ("Magpie", "Red")):
        await gm.slash("ship add", hull=hull, side=side, name=name)
    await server.ann.slash("join", ship="Wreck")
    await gm.slash("gm hp" if "value" in wrecking else "gm status", ship="Wreck", **wrecking)
    battle = await server.battle()
    assert battle.units[1].status in (Status.HULK, Status.DESTROYED) and not (battle.cards or battle.rolled)
    copy = server.guild.create_text_channel("copy")
    assert not (await gm.at(copy).slash("battle load", file=upload(await gm.slash("battle export")))).refused
    await gm.slash("battle start")
    await gm.slash("battle end")
    record = server.path.with_name("record.json")
    record.write_bytes(upload(await gm.slash("battle export"))[1])
    assert CliRunner().invoke(main, ["verify", str(record)]).exit_code == 0


@pytest.mark.parametrize("who", ["gm", "bob"])
async def test_whoever_was_known_to_the_battle_before_they_joined_brings_their_sheet(server, who):
    member = getattr(server, who)
    await member.slash("character", trait="pilot", value="2")
    await server.gm.slash("battle new", scenario="first-contact")
    await server.ann.slash("join", ship="Kestrel", seat="gunnery")
    await server.ann.slash("away", deputy=server.bob)
    await member.slash("join", ship="Kestrel", seat="bridge")
    assert (await server.battle()).person(member.id).sheet == {"pilot": 2}


async def test_join_on_an_ended_battle_says_that_it_is_over(server):
    await server.skirmish()
    board = server.board
    await server.gm.slash("battle end")
    reply = await server.member("Dee").press(board, "Join")
    assert "This battle is over" in reply and "/ship add" not in reply
