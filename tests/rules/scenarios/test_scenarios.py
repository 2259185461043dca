import re

import pytest
from click.testing import CliRunner

from tests.support.refusals import refused
from tests.support.table import GM, actor
from voidpost.cli import main
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Shot
from voidpost_rules.core.state.units import Crew
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import read_scenario, shipped
from voidpost_rules.scenarios.writing import as_toml, scenario_of
from voidpost_rules.simulation import fight

SHIPPED = {choice.key: choice.value for choice in shipped()}
RAID = """\
name = "Raid"
size = "12x10"
round-limit = 9
deadline = "2 days"

[[sides]]
name = "Blue"
ally = "Green"

[[sides]]
name = "Green"
ally = "Gold"
stance = "escort"
target = "Ann's Pride"

[[ships]]
hull = "Patrol Boat"
name = "Ann's Pride"
side = "Blue"
crew = "players"
at = "B2"
edit.max-hp = 30
edit.weapons = ["Plasma Beam", "Needle Gun (2d6, AP 5)"]

[[ships]]
hull = "Shuttle"
side = "Green"

[[ships]]
hull = "Shuttle"
side = "Gold"
stance = "hold"

[[ships]]
hull = "Strike Fighter"
name = "Viper"
side = "Red"
count = 2
hidden = true
vague = true
target = "Ann's Pride"

[[ships]]
hull = "Corvette"
side = "Red"
arrives = 3

[[markers]]
terrain = "asteroids"
at = "F9"
radius = 1

[[cues]]
round = 2
text = "Company."
"""


def staged(text, **options):
    return read_scenario(text).stage(actor(GM), "secret", **options)


def test_a_scenario_sets_up_all_that_it_says():
    battle = staged(RAID)
    pride, green, gold, viper, _, late = battle.units
    assert (battle.size, battle.settings.round_limit, battle.settings.deadline) == ((12, 10), 9, 48 * 3600)
    assert (str(pride.square), pride.max_hp, pride.weapons[1].ap) == ("B2", 30, 5)
    assert battle.allied("Blue") == {"Blue", "Green", "Gold"}
    assert (battle.stance_of(green).aim, battle.stance_of(green).other) == ("escort", pride.id)
    assert gold.stance.post == gold.square
    assert (viper.name, viper.hidden, viper.stance.other) == ("Viper 1", True, pride.id)
    assert (late.status, late.arrives, battle.markers[0].blocks, battle.cues[0].round) == ("in reserve", 3, True, 2)


VARIANTS = {
    "Windows": RAID.replace("\n", "\r\n"),
    "capitals": re.sub(r"^[\[\w.-]+", lambda key: key[0].upper(), RAID, flags=re.M),
    "underscores": RAID.replace("round-limit", "round_limit").replace("max-hp", "Max_HP"),
    "from a post": "```toml\n" + RAID.replace(" = ", "\u00a0= ") + "```\n",
    "singular": RAID.replace("[[ships]]", "[[ship]]"),
    "curly quotes": re.sub(r'= "(.*)"', r"= “\1”", RAID).replace("target = “Ann's", "target = “Ann’s"),
    "quoted numbers": re.sub(r"= (\d+|true)", r'= "\1"', RAID),
    "lower case": RAID.replace("Patrol Boat", "patrol boat").replace("B2", "b2").replace('y = "Gold', 'y = "GOLD'),
}


@pytest.mark.parametrize("text", VARIANTS.values(), ids=VARIANTS)
def test_a_scenario_reads_the_same_however_it_is_typed(text):
    assert staged(text) == staged(RAID)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('name = "Raid"', "name = Raid", "line 1"),
        ('name = "Raid"', "", "name is missing"),
        ("arrives", "arives", "ships #5: there is no field called “arives”"),
        ("count = 2", 'count = "two"', r"ships #4\.count: expected a whole number"),
        ("count = 2", "count = 200", r"ships #4 \(Viper\): .* 150 units"),
        ("arrives = 3", "arrives = -1", "ships #5 .*arrives"),
        ('"Corvette"', '"Dreadnought"', "ships #5 .* no hull called"),
        ("B2", "Z40", "ships #1 .* off the board"),
        ("max-hp", "shields", "ships #1 .* no field called “shields”"),
        ("max-hp = 30", "max-hp = 30\nedit.MAX_HP = 3", "given twice"),
        ('ally = "Gold"', 'ally = "Mauve"', "sides #2 .* no side called"),
        ('at = "F9"', 'at = ""', "markers #1"),
        ("round = 2", "round = 0", "cues #1"),
        ("round-limit = 9", "round-limit = 0", "round-limit"),
        pytest.param("9", "[" * 100_000, "nested", id="deep list"),
        pytest.param("round-limit", "a." * 500_000 + "a", "nested", id="deep key"),
    ],
)
def test_a_faulty_scenario_is_refused_by_its_field_or_line(old, new, message):
    with refused(message):
        staged(RAID.replace(old, new, 1))


def test_a_scenario_can_be_played_without_its_grid_but_not_with_other_ships():
    assert staged(RAID, rules="swn").size is None
    with refused("written for combined"):
        staged(RAID, rules="intrepid")


@pytest.mark.parametrize("key", ["raid", *SHIPPED])
def test_a_saved_set_up_stages_as_it_was(key):
    battle = SHIPPED.get(key, read_scenario(RAID)).stage(actor(GM), "secret")
    again = staged(as_toml(scenario_of(battle, battle.name)))
    for unit in battle.units:
        # The file names every square, so none is left to the bot.
        unit.default_square = None
    assert (again.units, again.markers, again.cues) == (battle.units, battle.markers, battle.cues)
    assert (again.settings, again.stakes) == (battle.settings, battle.stakes)
    assert [(again.allied(s.name), s.neutral, s.stance) for s in again.sides] == [
        (battle.allied(s.name), s.neutral, s.stance) for s in battle.sides
    ]


def test_the_shipped_scenarios_cover_every_game_and_seat_a_table():
    assert {scenario.rules for scenario in SHIPPED.values()} == set(GAMES)
    for key, scenario in SHIPPED.items():
        ships = [unit for unit in scenario.stage(actor(GM), "").units if unit.crew is Crew.PLAYERS]
        seats = sum(len(ship.seats) + getattr(ship, "gunners", 0) for ship in ships)
        assert seats >= 5 and scenario.stakes and 0 < len(scenario.summary) <= 100, key
    crews = [unit.crew is Crew.PLAYERS for unit in SHIPPED["last-lantern"].stage(actor(GM), "").units]
    assert (crews.count(True), crews.count(False)) == (15, 25)


@pytest.mark.parametrize("key", SHIPPED)
def test_a_shipped_scenario_plays_out(key):
    battle, events = fight(SHIPPED[key].stage(actor(GM), ""), "seed")
    assert battle.phase is Phase.ENDED
    assert any(isinstance(event, Shot) and event.hit for event in events)


def test_simulate_tells_a_rout_from_an_escape(tmp_path):
    path = tmp_path / "rout.toml"
    ships = (("Battleship", "Navy", ""), ("Shuttle", "Prey", ""), ("Strike Fighter", "Coward", "flee"))
    entries = "".join(
        f'[[ships]]\nhull="{h}"\nside="{s}"\nstance="{aim}"\nedit.speed={9 * bool(aim)}\n' for h, s, aim in ships
    )
    path.write_text(f'name="Rout"\nrules="swn"\n{entries}edit.max-hp=900\n', "utf-8-sig")
    first, second = (CliRunner().invoke(main, ["simulate", str(path), "-n", "4", "-j", jobs]) for jobs in "12")
    assert first.exit_code == 0 and first.stdout == second.stdout
    rows = {line.split()[0]: line.split()[1:] for line in first.stdout.splitlines() if line}
    assert rows["Navy"] == ["100%", "1", "0.0", "0.0", "0.0"]
    assert rows["Prey"] == ["0%", "1", "1.0", "0.0", "0.0"]
    assert rows["Coward"] == ["0%", "1", "0.0", "0.0", "1.0"]


@pytest.mark.parametrize(("name", "message"), [("nowhere.toml", "No such file"), ("nonesuch", "First Contact")])
def test_simulate_says_what_it_cannot_find(name, message):
    result = CliRunner().invoke(main, ["simulate", name])
    assert result.exit_code == 1 and message in result.stderr
