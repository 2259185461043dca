"""Generated missions: their variety, their fit to the players' ships, and their tuning."""

import pickle
from itertools import pairwise
from math import exp

import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from tests.support.campaigns import Saga
from tests.support.league import League
from tests.support.quick_table import QuickTable
from tests.support.table import GM, Table, actor
from voidpost.cli import main
from voidpost_rules.campaigns.deployment import update_set_up
from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.basics.refusals import Forbidden, Refusal, Stale
from voidpost_rules.core.commands.lifecycle import Start
from voidpost_rules.core.commands.quick_play import Launch
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.state.events import TurnOpened
from voidpost_rules.core.state.quick_play import Difficulty, Mode
from voidpost_rules.core.state.units import Crew
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.engine import apply
from voidpost_rules.generator import BANDS, generate, missions, tuning
from voidpost_rules.generator.mission import Mission, MissionSpec
from voidpost_rules.generator.picker import Picker
from voidpost_rules.generator.staging import StageMission, party_of
from voidpost_rules.generator.verge import verge
from voidpost_rules.hangar import Blueprint, BringShip
from voidpost_rules.registry import find_game
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.scenarios.entries import ShipEntry
from voidpost_rules.scenarios.writing import as_toml, scenario_of
from voidpost_rules.simulation import fight
from voidpost_rules.snapshots import dump

GAMES = ("combined", "swn", "intrepid")


def untuned(rules="combined", *arguments, **options):
    return generate(rules, *arguments, effort=0, **options)


def staged(scenario):
    return scenario.stage(actor(GM), "secret")


def enemy_hp(battle):
    return sum(unit.hp for unit in battle.units if unit.side in battle.hostile(battle.units[0].side))


@pytest.mark.parametrize("rules", GAMES)
def test_every_kind_is_a_scenario_file_that_plays_to_a_result(rules):
    for seed in range(len(missions())):
        scenario = untuned(rules, seed=seed)
        assert read_scenario(as_toml(scenario)) == scenario
        assert sum(bool(ship.commander) for ship in scenario.ships) == 1
        assert bool(scenario.markers) == (rules != "swn")
        battle = fight(staged(scenario), "dice").battle
        assert battle.round > 1
        assert battle.conclusion.winners or battle.round == scenario.round_limit


@pytest.mark.parametrize("rules", GAMES)
def test_the_players_act_before_any_enemy_whatever_the_dice_say(rules):
    for seed in range(len(missions())):
        scenario = untuned(rules, Difficulty.DEADLY, seed=seed)
        battle = scenario.stage(actor(GM), f"dice {seed}")
        battle.settings.round_limit = 1
        turns = [event for event in fight(battle, f"dice {seed}").events if isinstance(event, TurnOpened)]
        assert turns[0].name == scenario.ships[0].side


def test_a_gm_can_still_give_a_missions_first_turn_to_the_enemy_and_saves_it_as_it_was():
    battle = staged(untuned("swn", mission="hunt"))
    assert [side.name for side in scenario_of(battle, "Saved").sides if side.first] == [battle.units[0].side]
    started = apply(dump(battle), Start(first=battle.units[1].side), actor(GM), 0).battle
    assert max(started.initiative, key=lambda slot: slot.initiative).side == battle.units[1].side


@pytest.mark.parametrize("kind", [kind.key for kind in missions()])
def test_part_of_the_enemy_is_out_of_reach_for_the_first_round(kind):
    ships = untuned("swn", Difficulty.EASY, kind).ships
    assert any(ship.arrives > 1 or ship.hidden for ship in ships if ship.side == ships[1].side)


@pytest.mark.parametrize("rules", GAMES)
def test_a_rescues_ward_comes_through_the_first_round_with_most_of_its_hp(rules):
    for seed in range(4):
        battle = staged(untuned(rules, Difficulty.DEADLY, "rescue", seed))
        battle.settings.round_limit = 1
        for dice in "abc":
            ward = next(unit for unit in fight(battle, dice).battle.units if unit.side == "Castaways")
            assert ward.hp >= 0.7 * ward.max_hp


def test_the_first_turn_of_a_duel_leaves_the_other_ship_half_its_hp():
    battle = staged(generate("swn", mission="showdown", players=2, mode=Mode.DUEL))
    battle.settings.round_limit = 1
    for dice in range(30):
        assert all(2 * unit.hp >= unit.max_hp for unit in fight(battle, str(dice)).battle.units)


@pytest.mark.parametrize("rules", GAMES)
def test_in_a_duel_only_the_side_that_has_yet_to_act_is_on_guard(rules):
    table = QuickTable(rules, "Ann", "Bob", mode=Mode.DUEL)
    table.do("Ann", Launch(staged(generate(rules, mission="showdown", players=2, mode=Mode.DUEL))))
    on_guard = []
    for _ in range(2):
        table.passes(table.owing[0])
        on_guard.append([unit.side for unit in table.battle.units if unit.effects])
    assert on_guard == [[table.battle.initiative[1].side], []]


@pytest.mark.parametrize("rules", ["combined", "intrepid"])
def test_a_supply_war_is_decided_and_not_by_who_goes_first(rules):
    leads = []
    for seed in range(14):
        set_up = staged(generate(rules, mission="supply-war", seed=seed, players=2, mode=Mode.DUEL))
        battle, events = fight(set_up, str(seed))
        first = next(event.name for event in events if isinstance(event, TurnOpened))
        leads += [winner == first for winner in battle.conclusion.winners]
    assert min(leads.count(True), leads.count(False)) >= 4


def test_twenty_in_a_row_differ_and_all_can_be_staged():
    scenarios = [untuned("intrepid", seed=seed, players=1 + seed % 8) for seed in range(100, 120)]
    commanders = [ship.commander.name for scenario in scenarios for ship in scenario.ships if ship.commander]
    assert len({scenario.summary for scenario in scenarios[:8]}) == 8
    assert len(set(commanders[:15])) == 15
    assert len({scenario.cues[0].text for scenario in scenarios}) >= 18
    for battle in map(staged, scenarios):
        blocked = {square for marker in battle.markers if marker.blocks for square in marker.squares()}
        assert not blocked & {unit.square for unit in battle.units}


def test_every_story_has_only_fields_that_its_kind_fills():
    for mode in Mode:
        for kind in missions(mode):
            told = {untuned("intrepid", mission=kind.key, seed=n, players=2, mode=mode).cues[0].text for n in range(9)}
            assert not any("{" in briefing for briefing in told)
            assert len(told) >= len(verge().stories[kind.key])


def test_a_storys_stakes_follow_its_briefing_and_those_on_the_card_stand_alone():
    hunt = untuned("intrepid", mission="hunt", seed=1)
    assert hunt.stakes == "Bring down one ship before it gets away."
    assert hunt.cues[0].text.endswith(tuple(story.stakes for story in verge().stories["hunt"]))


def test_a_hunt_names_its_quarry_before_she_arrives():
    battle = staged(untuned("intrepid", mission="hunt", seed=1))
    quarry = next(unit for unit in battle.units if unit.commander)
    known = visible_battle(find_game("intrepid"), battle, PUBLIC).objectives
    assert any(f"hunt down the {quarry.name}" in objective.label for objective in known)


def test_the_same_seed_gives_the_same_mission_in_any_process():
    def far_map(function, items):
        return [pickle.loads(pickle.dumps(pickle.loads(pickle.dumps(function))(item))) for item in items]

    shares = []
    near = generate("swn", seed=5, effort=1)
    assert generate("swn", seed=5, effort=1, mapper=far_map, report=shares.append) == near
    assert shares == [1]
    assert near.name != untuned("swn", seed=6).name


@pytest.mark.parametrize("rules", GAMES)
def test_a_harder_mission_is_the_same_story_with_stronger_enemies(rules):
    easy, deadly = (untuned(rules, level, "hunt", 3) for level in (Difficulty.EASY, Difficulty.DEADLY))
    assert easy.cues == deadly.cues
    assert enemy_hp(staged(easy)) < enemy_hp(staged(deadly))


def enemies_as_strength_rises(rules, kind, players):
    """For each strength, what each enemy would do to the first ship, its HP, and what that ship would do to it."""
    mission = Mission(MissionSpec(rules, Difficulty.HARD, kind, 1, players))
    space = Table(rules).game.space
    for step in range(-40, 41):
        battle = staged(mission.at(mission.guess + step / 25))
        ours = battle.units[0]

        def damage(ship, target, battle=battle):
            return sum(gun.damage for gun in space.guns(battle, ship, target))

        foes = [unit for unit in battle.units if unit.side in battle.hostile(ours.side)]
        yield [(damage(foe, ours), foe.hp, damage(ours, foe)) for foe in foes]


@pytest.mark.parametrize(("rules", "kind", "players"), [("intrepid", "convoy", 4), ("swn", "ambush", 1)])
def test_as_strength_rises_no_enemy_grows_weaker_in_any_way_and_their_fire_never_leaps(rules, kind, players):
    fleets = list(enemies_as_strength_rises(rules, kind, players))
    for weaker, stronger in pairwise(fleets):
        for (fire, hp, harm), (next_fire, next_hp, next_harm) in zip(weaker, stronger, strict=True):
            assert next_fire >= fire and next_hp >= hp and next_harm <= harm
    fire = [sum(foe[0] for foe in fleet) for fleet in fleets]
    assert max(more / less for less, more in pairwise(fire)) < 1.3
    assert fire[-1] > 4 * fire[0]


def test_the_ships_of_a_group_gain_their_guns_one_at_a_time():
    mission = Mission(MissionSpec("intrepid", Difficulty.FAIR, "convoy", 1, 4))
    fleets = (mission.at(mission.guess + step / 50).ships for step in range(60))
    guns = [[ship.edit["weapons"] for ship in fleet if ship.name.startswith("Usher")] for fleet in fleets]
    assert len(guns[0]) == 4
    assert max(sum(map(str.__ne__, before, after)) for before, after in pairwise(guns)) == 1


@pytest.mark.parametrize("difficulty", Difficulty)
def test_tuning_finds_the_band_from_a_first_guess_that_is_wrong(difficulty, monkeypatch):
    mission = Mission(MissionSpec("intrepid", difficulty, "convoy", 1))
    midpoint = mission.estimate.midpoint - 0.9

    def chance(strength):
        return 1 / (1 + exp(4 * (strength - midpoint)))

    def trial(mission, strength, numbers):
        wins = sum(Picker(number, "battle").chance(round(100 * chance(strength))) for number in numbers)
        return tuning.Trial(wins, [1] * len(numbers))

    monkeypatch.setattr(tuning, "_trial_at", trial)
    band = BANDS[difficulty]
    assert chance(mission.guess) < band.least - 0.05
    assert band.least - 0.05 <= chance(tuning.tuned_strength(mission, map, print, tuning.EFFORT)) <= band.most + 0.05


def test_a_mission_that_the_players_ships_cannot_win_is_refused():
    """Threats do the same damage however weak the enemy is."""
    fighter = ShipEntry("Strike Fighter", "Blue", "Gnat", crew="players")
    with pytest.raises(Refusal, match="won 0% of"):
        generate("swn", mission="blockade-run", seed=4, ships=[fighter])


def test_a_battle_too_large_to_be_fought_often_is_not_refused_for_a_few_defeats(monkeypatch):
    mission = Mission(MissionSpec("intrepid", Difficulty.FAIR, "convoy", 1, 12))
    monkeypatch.setattr(tuning, "_trial_at", lambda mission, strength, numbers: tuning.Trial(0, [5] * len(numbers)))
    assert tuning.tuned_strength(mission, map, print, tuning.EFFORT) < mission.guess


@pytest.mark.parametrize(("rules", "players", "ships"), [("combined", 5, 1), ("swn", 6, 2), ("intrepid", 8, 8)])
def test_each_player_has_a_fixed_seat(rules, players, ships):
    crewed = [unit for unit in staged(untuned(rules, players=players)).units if unit.crew is Crew.PLAYERS]
    assert len(crewed) == ships
    assert sum(not seat.spare for unit in crewed for seat in unit.seats) >= players


@pytest.mark.parametrize("rules", GAMES)
@pytest.mark.parametrize("kind", [kind.key for kind in missions(Mode.DUEL)])
def test_a_duels_sides_are_mirror_images(rules, kind):
    scenario = generate(rules, mission=kind, seed=4, players=7, mode=Mode.DUEL)
    battle = staged(scenario)
    width, height = battle.size or (1, 1)

    def opposite(square):
        return Square(width - 1 - square.x, height - 1 - square.y)

    ours, theirs = ([unit for unit in battle.units if unit.side == side.name] for side in battle.sides)
    assert [(u.hull, u.hp, u.crew, u.square) for u in ours] == [
        (u.hull, u.hp, u.crew, opposite(u.square)) for u in theirs
    ]
    terrain = {(marker.terrain, marker.square) for marker in battle.markers}
    assert terrain == {(kind, opposite(square)) for kind, square in terrain}


def test_a_battleship_meets_guns_that_can_hurt_it():
    battle = staged(untuned("swn", mission="hunt", ships=[ShipEntry("Battleship", "Blue", "Anvil", crew="players")]))
    anvil, *others = battle.units
    quarry = next(unit for unit in others if unit.commander)
    assert sum(gun.damage for gun in Table("swn").game.space.guns(battle, quarry, anvil)) > anvil.hp / 20


def test_the_players_own_names_are_not_used_again():
    ships = [
        ShipEntry("corvette", "Gleaners", "Rook", crew="players"),
        ShipEntry("fighter", "Convoy", "{x}", crew="players"),
    ]
    for seed in range(8):
        battle = staged(untuned("intrepid", seed=seed, ships=ships[:: (-1) ** seed]))
        assert {unit.name for unit in battle.units if unit.side in ("Gleaners", "Convoy")} == {"Rook", "{x}"}
        assert "Convoy" in battle.allied("Gleaners")


def test_no_wing_takes_the_name_of_the_players_numbered_ships():
    wings = verge().factions[0].wings
    ships = [ShipEntry("fighter", "Blue", f"{wing} 1", crew="players") for wing in wings]
    battle = staged(untuned("intrepid", mission="ambush", ships=ships))
    assert not any(unit.name.startswith(tuple(wings)) for unit in battle.units if unit.side != "Blue")


@pytest.mark.parametrize(
    ("options", "why"),
    [
        ({"mission": "picnic"}, "no kind of mission"),
        ({"players": 21}, "1 to 20 players"),
        ({"mode": Mode.DUEL}, "two players"),
        ({"ships": [ShipEntry("Shuttle", "Blue", "Dove", crew="players")]}, "could hurt nobody"),
    ],
)
def test_what_cannot_be_generated_is_refused(options, why):
    with pytest.raises(Refusal, match=why):
        untuned(**options)


def mission_for(table, seed=1):
    party = party_of(table.battle)
    return StageMission(staged(untuned(table.game.id, seed=seed, ships=party)), party)


@pytest.fixture
def set_up():
    table = Table(seed=1)
    table.add("Shuttle", "Red", "Old Enemy")
    table.add("Patrol Boat", "Blue", "Heron", edit={"max-hp": 44, "hp": 30}, hidden=False)
    table.join("Ann", "Heron", "gunnery")
    table.gm(Configure(deadline="12h"))
    return table


def test_a_mission_keeps_the_players_ships_seats_and_settings(set_up):
    for seed in (1, 2):
        set_up.gm(mission_for(set_up, seed))
        assert (set_up["Heron"].hp, set_up["Heron"].max_hp) == (30, 44)
        assert [seat.name for seat in set_up["Heron"].seats if seat.player is not None] == ["gunnery"]
        assert set_up.battle.settings.deadline == 12 * 3600
        assert sum(bool(unit.commander) for unit in set_up.battle.units) == 1
    assert "Old Enemy" not in [unit.name for unit in set_up.battle.units]
    assert not set_up.person("Ann").accepted


def test_a_ship_that_a_player_brought_to_a_campaign_is_still_theirs_after_a_generated_mission():
    league = League(fleets=False)
    table = league.new_table()
    update_set_up(league.campaign, table.battle, 0)
    table.snapshot = dump(table.battle)
    table.do("Ann", BringShip(Blueprint("corvette", "Kestrel")))
    table.gm(mission_for(table))
    assert table["Kestrel"].owned_by == table.person("Ann").id


def test_a_mission_does_not_undo_what_the_gm_did_to_a_campaigns_ship():
    saga = Saga()
    saga.adjust("add-ship", "Corvette", "Kestrel")
    table = saga.next(untuned())
    table.edit("Kestrel", max_hp=90)
    table.gm(mission_for(table))
    update_set_up(saga.campaign, table.battle, 0)
    assert (table["Kestrel"].max_hp, table["Kestrel"].vessel) == (90, saga["Kestrel"].id)


def test_a_sign_up_is_not_replaced_by_a_mission():
    league = League()
    table = league.open()
    league.sign("Ann", "corvette", "Kestrel")
    with pytest.raises(Refusal, match="/campaign next with a difficulty"):
        table.gm(mission_for(table))


def test_a_mission_is_refused_if_the_ships_have_changed_or_to_a_player(set_up):
    command = mission_for(set_up)
    with pytest.raises(Forbidden):
        set_up.do("Ann", command)
    set_up.edit("Heron", max_hp=90)
    with pytest.raises(Stale):
        set_up.gm(command)
    with pytest.raises(Stale):
        set_up.gm(replace(command, party=[]))


def test_the_command_line_prints_a_scenario_and_how_to_get_it_again():
    first = CliRunner().invoke(main, ["generate", "--rules", "intrepid", "--duel"]).stdout
    assert read_scenario(first).rules == "intrepid"
    assert CliRunner().invoke(main, first.splitlines()[0].split()[2:]).stdout == first
    refused = CliRunner().invoke(main, ["generate", "--difficulty", "brutal"])
    assert refused.exit_code == 1 and "deadly" in refused.stderr
