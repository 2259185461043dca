"""With `detail: story`, a turn takes a line and a turning point another, and the dice are one tap away."""

import pytest

from tests.support import channel
from tests.support.openings import duel
from tests.support.table import GM, Table, actor
from tests.support.toy import SpringLeak
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.public import post_screen
from voidpost.presentation.screens.recap import recap
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.story_lines import Voice, markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import Post, PostKind
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.lifecycle import End
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import RemoveShip
from voidpost_rules.core.state.settings import Detail
from voidpost_rules.core.state.units import Sight
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.scenarios.writing import as_toml, scenario_of
from voidpost_rules.snapshots import dump, load
from voidpost_rules.swn.mechanics.ships import ThreatKind


def look_at(table, who=None):
    return BattleView.at(Step.of(1, table.step, table.battle, table.events), who and actor(who).user)


def story(table):
    view = look_at(table)
    return [line.plain for line in tell(view.battle, view.events)]


def fire(table, *dice, **more):
    table.dice(*dice).order("Ann", "gunnery fire-one", target="Warden", weapon="laser", now=True, **more)


def fleets(count=12):
    """Ann's ship and an escort face so many raiders, who are next to act."""
    table = duel(first="Red", Ann="all").edit("Kestrel", max_hp=500).set_hp("Kestrel", 500)
    table.add("Patrol Boat", "Red", "Crow", count=count)
    table.next_turn(2)
    return table


def test_the_detail_can_be_changed_in_mid_battle():
    table = duel(Ann="all", settings={"detail": "full"})
    table.dice(6, 6).order("Ann", "bridge evade")
    assert any("2d6 (6, 6)" in line for line in story(table))
    table.gm(Configure(detail="story"))
    table.dice(6, 6).order("Ann", "engineering boost")
    [line] = story(table)
    assert line.startswith("Ann ") and "Kestrel's engines" in line and "2d6" not in line


def test_an_unknown_detail_is_refused_with_the_choices():
    with pytest.raises(Refusal, match="story"):
        duel().gm(Configure(detail="epic"))


def test_a_scenario_keeps_a_detail_that_is_not_the_usual():
    table = duel(settings={"detail": "full"})
    saved = read_scenario(as_toml(scenario_of(table.battle, "Duel")))
    assert saved.stage(actor(GM), "secret").settings.detail is Detail.FULL
    assert "detail" not in as_toml(scenario_of(duel().battle, "Duel"))


def test_a_battle_stored_in_format_1_is_told_in_full_and_claims_no_first_blood():
    battle = duel().battle
    battle.format = 1
    upgraded = load(dump(battle))
    assert upgraded.settings.detail is Detail.FULL and upgraded.blooded


def test_only_the_first_shot_to_do_damage_is_first_blood():
    table = duel(Ann="all")
    fire(table, 1)
    assert "First blood" not in story(table)[0]
    table.next_turn(2)
    fire(table, 20, 4)
    assert story(table)[0].endswith("for 4, leaving 21 HP. First blood!")
    table.next_turn(2)
    fire(table, 20, 4)
    assert story(table)[0].endswith("for 4, leaving 17 HP.")


def test_a_kill_has_a_line_of_its_own_after_the_shot_and_its_words():
    table = duel(Ann="all").set_hp("Warden", 1)
    table.order(GM, "crisis policy", ship="Warden", policy="never")
    fire(table, 20, 4, say="Goodbye.")
    shot, words, kill = tell(table.battle, table.events)[:3]
    assert shot.subject == "Ann" and "0 HP" not in shot.text and "Goodbye." in words.text
    assert (kill.voice, kill.plain) == (Voice.TURNING_POINT, "☠️ Warden explodes!")


def test_a_threat_that_is_exploited_and_then_lands_is_told_as_two_paragraphs():
    table = duel(first="Red", settings={"options": {"tactics": "on"}}, Ann="all")
    table["Warden"].threat.kind = ThreatKind.LOCK
    table.snapshot = dump(table.battle)
    table.next_turn()
    table.order("Ann", "gunnery target-systems", target="Warden", system="weak spot", now=True)
    assert "finds the weak spot of Warden" in story(table)[0]
    table.next_turn()
    landing = next(line for line in markdown(tell(table.battle, table.events)).splitlines() if "🎯" in line)
    assert "Warden completes its lock on Kestrel" in landing and "Kestrel suffers a crisis: Hull Breach" in landing


def test_a_vague_ship_gives_away_no_damage_and_no_repair():
    table = duel(Ann="all")
    table.gm(SetSight("Warden", Sight.VAGUE))
    fire(table, 20, 4)
    told = story(table)
    table.next_turn()
    table.dice(6, 6).order(GM, "engineering damage-control", ship="Warden")
    told += story(table)
    assert len(told) == 2 and not any(character.isdigit() for character in "".join(told))


def test_the_wording_is_the_same_when_redrawn_and_differs_in_the_next_round():
    table = duel(Ann="all")
    table.dice(6, 6).order("Ann", "bridge evade")
    first = story(table)
    assert [line.plain for line in tell(load(table.snapshot), table.events)] == first
    table.next_turn(2)
    table.dice(6, 6).order("Ann", "bridge evade")
    assert story(table) != first


def test_a_fleets_shots_at_one_ship_are_one_line_with_their_sum():
    table = fleets()
    table.rolls.rest = 20
    table.skip()
    [line] = [line for line in story(table) if "Kestrel" in line]
    left = table["Kestrel"].hp
    assert f"for {500 - left}, leaving {left} HP" in line and "more" in line


def test_ships_that_arrive_together_share_a_line():
    table = duel(Ann="all")
    table.add("Patrol Boat", "Red", "Crow", count=3, arrives=2)
    table.next_turn(2)
    assert "📡 Crow 1, Crow 2 and Crow 3 come into view." in story(table)


def test_a_recap_credits_the_autopilot_only_with_what_it_did_in_my_seat():
    table = duel(Ann="gunnery", Bob="bridge")
    events = table.skip()
    [mine] = [line for line in recap(look_at(table, "Ann"), [events]).splitlines() if "Autopilot for you" in line]
    assert "Warden" in mine and "lock" not in mine and "jamming" not in mine


@pytest.mark.parametrize("detail", Detail)
def test_the_extra_action_that_a_lone_player_gives_themselves_is_told_as_their_own(detail):
    table = duel(Ann="all", settings={"detail": detail})
    events = table.dice(6, 6).follow("Ann", "Kestrel")
    assert "gunnery" in table.orders_run and "gunnery Ann" in table.orders_run
    assert "utopilot" not in recap(look_at(table, "Ann"), [events], 5000)


def test_no_words_are_cut_to_make_room():
    table = fleets()
    speech = "We hold the line, whatever comes. " * 40
    table.order("Ann", "bridge evade", say=speech, keep=True)
    table.skip()
    screen = post_screen(Step.of(1, table.step, table.battle, table.events), Post(PostKind.BOARD))
    assert any(speech.strip() in block for block in screen.blocks if isinstance(block, str))


def test_a_rule_set_with_no_story_wording_is_told_all_the_same(whalers):
    table = Table("pond")
    table.add("Whaler", "Blue", "Rachel")
    table.add("Whaler", "Red", "Pequod")
    table.join("Ann", "Rachel")
    table.start(first="Blue")
    table.gm(SpringLeak("Pequod"))
    assert story(table) == ["Pequod springs a leak (1 in all)."]
    table.dice(6).order("Ann", "harpoon throw", target="Pequod", now=True)
    assert "Pequod with Rachel's Harpoon for" in story(table)[0]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_story_wording_names_only_notes_that_the_game_has(game):
    kinds = {key[0] if isinstance(key, tuple) else key for key in game.story.notes}
    assert kinds | {deed.outcome for deed in game.story.deeds.values() if deed.outcome} <= set(game.wording)
    assert set(game.space.story.deeds) <= set(game.actions)


@pytest.mark.parametrize("seed", range(6))
def test_a_round_of_first_contact_takes_at_most_twenty_lines(seed):
    assert max(size.lines for size in channel.round_sizes("first-contact", seed=seed)) <= 20


def test_a_round_of_the_largest_scenario_stays_within_two_screens():
    assert max(size.rows for size in channel.round_sizes("last-lantern", rounds=3)) <= 2 * channel.SCREEN_ROWS


async def test_the_dice_of_a_fleets_turn_are_shown_privately_and_by_the_page(server):
    await server.skirmish("swn", first="Red")
    await server.gm.slash("ship edit", ship="Kestrel", field="ac", value="40")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Red", name="Crow", count=30)
    await server.gm.slash("gm npc")
    await server.gm.slash("gm skip")
    await server.gm.slash("gm npc")
    assert "2d6" not in server.board and "every-roll.txt" not in server.board.files
    dice = await server.dice(server.board)
    text = dice.text
    while any(label.startswith("More") for label in dice.buttons):
        text += (await server.ann.press(dice, "More")).text
    assert dice.private and "2d6" in text and all(f"**Crow {number}**" in text for number in range(1, 31))


def channel_text(scenario, seed=0, rounds=30):
    posts = channel.messages(channel.steps(channel.seated(scenario, seed=seed), rounds))
    return "\n".join(post.text for post in posts)


@pytest.mark.parametrize("seed", range(4))
def test_a_commanders_last_words_follow_their_ships_end_and_nothing_more_is_said_of_it(seed):
    lines = [line for line in channel_text("first-contact", seed).splitlines() if line]
    end = next(place for place, line in enumerate(lines) if "Magpie explodes" in line or "Magpie is a burnt" in line)
    assert "haulage" in lines[end + 1]
    assert not any("Magpie** will not" in line or "runs, and flees" in line for line in lines[end:])


def test_shuttles_that_leave_together_share_a_sentence():
    text = channel_text("tithe-barge", rounds=1)
    assert text.count("bound for Arrears") == 1 and "shuttle 3 are launched, bound for Arrears" in text


def test_the_report_says_why_an_objective_that_was_never_finished_is_met():
    table = channel.seated("grain-run")
    table.start()
    for ship in [unit for unit in table.battle.units if unit.side == "Gleaners"]:
        table.gm(RemoveShip(ship.callsign))
    table.gm(End())
    assert "Two freighters away (met, with no enemy left to prevent it)" in objective_list(look_at(table))


def test_a_hail_is_told_as_a_deed():
    table = duel(Ann="all")
    table.order("Ann", "hail", target="Warden", message="Heave to.")
    assert story(table)[0] in ("Ann opens a channel to Warden.", "Ann calls up Warden.")


def test_a_second_try_that_works_is_told_as_coming_after_the_first():
    table = duel(Ann="all")
    table.dice(1, 1).order("Ann", "engineering boost")
    first = table.events
    table.next_turn(2)
    table.dice(6, 6).order("Ann", "engineering boost")
    [line] = tell(table.battle, [*first, *table.events])
    assert "and then " in line.text


def test_an_objectives_count_never_seems_to_follow_from_a_line_that_did_not_cause_it():
    counts = [line for line in channel_text("grain-run", rounds=6).splitlines() if "away: 1 of" in line]
    assert counts and all(line.startswith(("Two freighters", "All three", "💨")) for line in counts)
