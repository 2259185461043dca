"""A story that must be cut stays true, and keeps what the players did and what was done to them."""

import pytest

from tests.support.openings import duel
from tests.support.table import actor
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.pictures import scene
from voidpost.presentation.screens.recap import SHORT_RECAP, brief_recap, recap
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.story_lines import markdown
from voidpost.storage.steps import Step
from voidpost_rules.api.commands import AddObjective, End, Narrate, ObjectiveOrder, SetMarker, SetStatus
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.state.settings import Detail
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


def look_at(table, who=None):
    return BattleView.at(Step.of(1, table.step, table.battle, table.events), who and actor(who).user)


def story(table):
    return markdown(narrate(table.battle, table.events))


def shoot_kestrel(table, *damage):
    table.dice(20, *damage).order(
        "Gwen", "gunnery fire-one", ship="Warden", target="Kestrel", weapon="plasma", now=True
    )


def drawn_damage(table):
    return sum(shot.damage or 0 for shot in scene(look_at(table)).tracers)


def test_a_hit_that_is_traded_at_once_is_told_and_drawn_as_costing_no_hp():
    table = duel(first="Red", Ann="all").set_hp("Kestrel", 6)
    shoot_kestrel(table, 6, 6, 6)
    assert "damage is turned aside" in story(table) and "leaving" not in story(table)
    assert (table["Kestrel"].hp, drawn_damage(table)) == (6, 0)


def test_a_hit_that_is_traded_later_comes_off_the_map():
    table = duel(first="Red", Ann="all")
    shoot_kestrel(table, 1, 1, 1)
    assert drawn_damage(table) == 20 - table["Kestrel"].hp > 0
    table.order("Ann", "crisis trade")
    assert drawn_damage(table) == 0


def test_a_total_is_left_out_when_a_later_change_to_it_is_cut():
    table = duel(Ann="all")
    steps = [table.dice(20, 4).order("Ann", "gunnery fire-one", target="Warden", weapon="laser", now=True)]
    assert "leaving" in recap(look_at(table, "Ann"), steps)
    steps += [table.set_hp("Warden", hp).events for hp in range(1, 21)]
    text = recap(look_at(table, "Ann"), steps)
    assert "Multifocal Laser for" in text and "leaving" not in text


def test_a_ship_that_arrives_is_no_outcome_of_the_order_before_it():
    table = duel(first="Red", Ann="bridge", Bob="all")
    table.add("Patrol Boat", "Red", "Crow", arrives=2)
    table.next_turn()
    table.passes("Bob")
    table.order("Ann", "bridge escape")
    assert "▸ Ann: Escape Combat ❌\n" in story(table) and "\n**Crow** arrives." in story(table)


async def crowd(server, detail="full"):
    """More enemies, who hold their fire since Kestrel is too hard to hit."""
    await server.skirmish("swn", detail=detail)
    await server.gm.slash("ship edit", ship="Kestrel", field="ac", value="40")
    await server.gm.slash("ship add", hull="Free Merchant", side="Red", name="Crow", count=30)


async def test_a_recap_tells_of_a_missed_deadline_and_the_autopilot_in_my_seat_under_round_headings(server):
    await crowd(server)
    await server.wait(37)
    await server.gm.slash("gm npc")
    panel = await server.bob.slash("turn")
    assert "ran out of time" in panel and "Autopilot for you: Plasma Beam" in panel
    assert "__Round 1: Blue__" in panel


async def test_a_board_keeps_a_players_order_and_words_before_what_other_ships_did(server):
    await crowd(server)
    await server.gm.slash("battle settings", npc_turns="auto")
    await server.cat.slash("pass")
    await server.bob.slash("pass")
    await server.ann.slash("bridge evade", say="Hold on to something.")
    assert "Ann: Evasive Maneuvers" in server.board and "Hold on to something." in server.board
    assert "every-roll.txt" in server.board.files


async def test_a_board_of_nothing_but_routine_still_tells_some_of_it(server):
    await crowd(server)
    await server.gm.slash("gm skip")
    await server.gm.slash("gm npc")
    assert "**Crow 30**" in server.board and "every-roll.txt" in server.board.files


async def test_enemy_misses_come_before_other_routine_on_a_board_and_are_left_out_of_a_recap(server):
    await server.skirmish("swn", detail="full")
    await server.gm.slash("ship edit", ship="Kestrel", field="ac", value="20")
    await server.gm.slash("ship edit", ship="Kestrel", field="max-hp", value="500")
    await server.gm.slash("gm hp", ship="Kestrel", value=500)
    await server.gm.slash("ship add", hull="Patrol Boat", side="Red", name="Crow", count=10)
    await server.gm.slash("gm skip")
    await server.gm.slash("gm npc")
    assert "misses Kestrel" in server.board
    assert "misses Kestrel" not in await server.ann.slash("turn")


async def test_a_recap_is_still_there_after_move_and_back_and_goes_with_the_next_order(server):
    await server.skirmish()
    await server.gm.slash("gm effect", ship="Kestrel", name="Ion storm")
    panel = await server.ann.slash("turn")
    await server.cat.slash("engineering boost")
    await server.ann.press(panel, "Move")
    await server.restart()
    await server.ann.press(panel, "Back")
    assert "has Ion storm" in panel and "Kestrel's engines" in panel
    assert "has Ion storm" not in await server.ann.slash("bridge evade")


async def test_a_paused_desk_names_no_deadline(server):
    await server.skirmish("swn")
    assert "due" in await server.gm.slash("turn")
    await server.gm.slash("battle pause")
    assert ", due" not in await server.gm.slash("turn")


async def test_the_map_in_words_tells_a_hulk_and_a_disabled_ship_for_what_they_are(server):
    await server.skirmish("swn")
    await server.gm.slash("gm status", ship="Magpie", status="disabled")
    assert "disabled" in server.board.alt and "surrendered" not in server.board.alt
    await server.gm.slash("gm status", ship="Magpie", status="hulk")
    assert "a hulk" in (await server.ann.slash("map")).alt


async def test_every_word_that_a_player_says_in_the_largest_scenario_reaches_the_channel(server):
    await server.gm.slash("battle new", scenario="last-lantern")
    await server.gm.slash("battle settings", npc_turns="auto", rulings="standard", detail="full")
    ship = next(unit for unit in (await server.battle()).units if unit.crew == "players")
    await server.ann.slash("join", ship=ship.name, seat="all")
    await server.gm.slash("battle start")
    said = []
    while await server.owing() and len(said) < 8:
        panel = await server.ann.slash("turn")
        said.append(f"For the lantern, {len(said)}!")
        await server.ann.press(panel, "…with words", say=said[-1])
    cut = [post for post in server.posts() if "every-roll.txt" in post.files]
    assert any(words in post for post in cut for words in said)
    assert all(server.post(words) for words in said)


def test_a_kill_by_my_own_ship_outlasts_its_older_news():
    table = duel(Ann="bridge")
    table.add("Free Merchant", "Red", "Crow")
    steps = [table.set_hp("Kestrel", hp).events for hp in range(1, 21)]
    table.set_hp("Crow", 1).order("Gwen", "crisis policy", ship="Crow", policy="never")
    steps.append(
        table.dice(20, 4).order("Gwen", "gunnery fire-one", ship="Kestrel", target="Crow", weapon="laser", now=True)
    )
    assert not table["Crow"].active
    assert "Crow explodes!" in recap(look_at(table, "Ann"), steps)


def sturdy_duel(detail):
    table = duel(first="Red", Ann="all")
    table.gm(Configure(detail=detail))
    table.gm(EditShip("Kestrel", "max-hp", "500"))
    table.gm(EditShip("Kestrel", "ac", "1"))
    return table.set_hp("Kestrel", 500)


@pytest.mark.parametrize("detail", Detail)
def test_a_short_recap_tells_an_enemys_hit_before_my_own_later_deeds(detail):
    table = sturdy_duel(detail)
    shoot_kestrel(table, 1, 1, 1)
    steps = [table.events]
    table.next_turn()
    steps += [table.order("Ann", "bridge evade", now=True)] * 12
    text = recap(look_at(table, "Ann"), steps, SHORT_RECAP)
    assert "💥" in text or "🩸" in text
    assert "Warden" in text and "In short" in text


@pytest.mark.parametrize("detail", Detail)
def test_a_long_absence_is_summed_up_in_hits_taken_the_autopilots_orders_and_new_enemies(detail):
    table = sturdy_duel(detail)
    table.add("Free Merchant", "Red", "Crow")
    steps = [table.events]
    shoot_kestrel(table, 1, 1, 1)
    steps.append(table.events)
    table.next_turn().wait(37)
    steps.append(table.events)
    steps += [table.set_hp("Kestrel", hp).events for hp in range(400, 420)]
    summary = recap(look_at(table, "Ann"), steps, SHORT_RECAP).splitlines()[0]
    assert "Kestrel took" in summary and "from Warden" in summary
    assert "The autopilot gave" in summary and "New in the fight: Crow." in summary


def test_a_summary_has_what_was_lost_to_mines_the_ships_that_are_out_and_the_objectives():
    table = duel("combined", Ann="all").edit("Kestrel", max_hp=500).set_hp("Kestrel", 500)
    table.add("Free Merchant", "Red", "Crow")
    table.gm(SetMarker("Field", "mines", "G9", 1))
    table.gm(AddObjective(ObjectiveOrder("destroy", "Sink the Crow", ships="Crow", optional=True)))
    steps = [table.order("Ann", "move", to="G9"), table.gm(SetStatus("Crow", "destroyed"))]
    lost = 500 - table["Kestrel"].hp
    steps += [table.set_hp("Kestrel", hp).events for hp in range(400, 420)]
    summary = recap(look_at(table, "Ann"), steps, SHORT_RECAP).splitlines()[0]
    assert lost and f"Kestrel lost {lost} HP to hazards." in summary
    assert "Out of the fight: Crow (destroyed)." in summary and "met for Blue: Sink the Crow." in summary


def test_a_summary_names_the_friends_that_were_hit():
    table = duel(first="Red", Ann="all")
    table.add("Free Merchant", "Blue", "Dove")
    table.dice(20, 1, 1, 2).order("Gwen", "gunnery fire-one", ship="Warden", target="Dove", weapon="plasma", now=True)
    assert "Friends hit: Dove." in brief_recap(look_at(table, "Ann"), [table.events, table.skip()])


def test_a_recap_leaves_the_outcome_to_the_heading_above_it():
    table = duel(Ann="all")
    events = table.gm(End(winner="Blue"))
    assert "Victory" not in recap(look_at(table, "Ann"), [events])


def test_a_long_line_is_cut_between_words():
    table = duel(Ann="all")
    events = table.gm(Narrate("Interminable " * 40))
    assert "Interminable…" in recap(look_at(table, "Ann"), [events], SHORT_RECAP)


def test_a_summary_has_what_a_crisis_cost():
    table = duel(Ann="all").edit("Kestrel", max_hp=500).set_hp("Kestrel", 500)
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    table.next_turn(5)
    lost = 500 - table["Kestrel"].hp
    assert lost and f"lost {lost} HP to hazards" in brief_recap(look_at(table, "Ann"), table.steps)
