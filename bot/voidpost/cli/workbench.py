"""The commands of a GM who works on files."""

import io
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, TYPE_CHECKING

import click

if TYPE_CHECKING:
    from voidpost_rules.api.simulation import Tally
    from voidpost_rules.api.state import Battle


@contextmanager
def _refusing() -> Iterator[None]:
    from voidpost_rules.api.basics import Refusal

    try:
        yield
    except (Refusal, OSError) as refusal:
        raise click.ClickException(str(refusal)) from None


def _staged(scenario: str, rules: str) -> "Battle":
    from voidpost_rules.api.basics import find, text_of
    from voidpost_rules.api.commands import Actor
    from voidpost_rules.api.scenarios import read_scenario, shipped

    path = Path(scenario)
    if path.is_file() or path.suffix or path.name != scenario:
        plan = read_scenario(text_of(path.read_bytes()))
    else:
        plan = find(shipped(), scenario, "file or shipped scenario").value
    return plan.stage(Actor(1, "GM"), "", rules)


def _rereadable(path: Path) -> IO[bytes]:
    """A pipe can be read only once."""
    return path.open("rb") if path.is_file() else io.BytesIO(path.read_bytes())


@click.command()
@click.argument("scenario")
@click.option("-n", "--battles", type=click.IntRange(1, 100_000), default=200, show_default=True, help="How many.")
@click.option("--seed", default="0", show_default=True, help="The same seed gives the same battles.")
@click.option("--rules", default="", help="Play it by other rules than its own, which must have the same ships.")
@click.option("-j", "--jobs", type=click.IntRange(1, 61), help="How many processes.  [default: one for each core]")
@click.option(
    "--crew",
    type=click.Choice(["suggested", "routine", "thoughtful"]),
    default="suggested",
    show_default=True,
    help="The players follow the suggestions, repeat the best fixed action for each seat, or look ahead.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the figures as one JSON object.")
def simulate(scenario: str, battles: int, seed: str, rules: str, jobs: int | None, crew: str, as_json: bool) -> None:
    """Fight SCENARIO many times, with the autopilot against a stand-in for the players.

    SCENARIO is a TOML file, or the name of one that ships with Voidpost, such as first-contact.
    """
    import json
    from functools import partial
    from multiprocessing import Pool

    from voidpost.common.jobs import cores
    from voidpost.common.processes import prepare_worker
    from voidpost_rules.api.engine import dump
    from voidpost_rules.api.simulation import SUGGESTED, THOUGHTFUL, RoutineCrew, Tally, best_routine, sample

    tally, secrets = Tally(), (f"{seed}/{number}" for number in range(battles))
    with _refusing():
        set_up = _staged(scenario, rules)
        with Pool(min(jobs or cores(), battles), prepare_worker) as pool:
            if crew == "routine":
                click.echo("Finding the best routine…", err=True)
            players = {"suggested": SUGGESTED, "thoughtful": THOUGHTFUL}.get(crew) or best_routine(set_up, pool.map)
            results = pool.imap_unordered(partial(sample, dump(set_up), players), secrets)
            with click.progressbar(results, battles, "Fighting", show_pos=True, file=sys.stderr) as progress:
                for result in progress:
                    tally.add(result)
    routine = dict(players.actions) if isinstance(players, RoutineCrew) else {}
    if as_json:
        click.echo(json.dumps({"scenario": set_up.name, "crew": crew, "routine": routine, **tally.figures()}, indent=2))
        return
    click.echo("\n".join(_summary(set_up, tally)))
    for role, action in routine.items():
        click.echo(f"The {role} seat repeats /{action}.")


def _summary(set_up: "Battle", tally: "Tally") -> Iterator[str]:
    from voidpost_rules.api.queries import Fate

    columns = (Fate.LOST, Fate.CAPTURED, Fate.ESCAPED)
    battles, width = len(tally.rounds), max(len("No victor"), *(len(side.name) for side in set_up.sides))
    yield f"{set_up.name} ({set_up.game}), {battles} battles\n"
    yield f"{'Side':{width}}  Wins  Ships  Lost  Captured  Escaped"
    for side in set_up.sides:
        ships = sum(unit.side == side.name for unit in set_up.units)
        wins = "-" if side.neutral else f"{tally.wins[side.name] / battles:.0%}"
        lost, taken, escaped = (tally.fates[side.name, fate] / battles for fate in columns)
        yield f"{side.name:{width}}  {wins:>4}  {ships:5}  {lost:4.1f}  {taken:8.1f}  {escaped:7.1f}"
    yield f"{'No victor':{width}}  {tally.undecided / battles:4.0%}\n"
    short, usual, long = map(tally.rounds_at, (0.1, 0.5, 0.9))
    margin = min(100, 98 / battles**0.5)
    yield f"Rounds: {usual} (median); 8 battles in 10 take {short} to {long}."
    yield f"Chances are within {margin:.0f} points, 19 times in 20."
    yield "Lost, Captured and Escaped count its ships in an average battle."


@click.command()
@click.option("--rules", default="", help="The game, as for /battle new.")
@click.option("--difficulty", default="fair", show_default=True, help="easy, fair, hard or deadly.")
@click.option("--mission", default="", help="Its kind, such as ambush or convoy.  [default: by the seed]")
@click.option("--seed", type=int, help="The same seed gives the same mission.  [default: a new one]")
@click.option("--players", type=int, default=4, show_default=True, help="How many people it has seats for.")
@click.option("--duel", is_flag=True, help="Players against players, on even sides.")
def generate(rules: str, difficulty: str, mission: str, seed: int | None, players: int, duel: bool) -> None:
    """Make up a mission, tune it by simulation, and print it as a scenario file."""
    import secrets
    from contextlib import closing

    from voidpost.common.jobs import MAX_WORKERS, Job, cores
    from voidpost_rules.api.basics import find, members
    from voidpost_rules.api.games import DEFAULT_GAME, find_game
    from voidpost_rules.api.scenarios import as_toml
    from voidpost_rules.api.simulation import find_mission
    from voidpost_rules.api.simulation import generate as generate_mission
    from voidpost_rules.api.state import Difficulty, Mode

    seed = secrets.randbelow(10**9) if seed is None else seed
    with _refusing(), closing(Job(min(cores(), MAX_WORKERS), low_priority=False)) as job:
        game = find_game(rules) if rules else DEFAULT_GAME
        level = find(members(Difficulty), difficulty, "difficulty").value
        mode = Mode.DUEL if duel else Mode.CREW
        kind = find_mission(mission, mode).id if mission else ""
        with click.progressbar(length=100, label="Tuning", file=sys.stderr, hidden=not sys.stderr.isatty()) as bar:

            def report(share: float) -> None:
                bar.update(round(100 * share) - bar.pos)

            scenario = generate_mission(game.id, level, kind, seed, players, mode, mapper=job.map, report=report)
    extras = (f" --mission {kind}" if kind else "") + (" --duel" if duel else "")
    click.echo(f"# voidpost generate --rules {game.id} --difficulty {level} --seed {seed} --players {players}{extras}")
    click.echo(as_toml(scenario), nl=False)


@click.command()
@click.argument(
    "files", nargs=-1, required=True, metavar="EXPORT...", type=click.Path(exists=True, dir_okay=False, path_type=Path)
)
@click.option(
    "--seal", "posted", multiple=True, metavar="HASH", help="A hash that the bot posted, which must be there."
)
def verify(files: tuple[Path, ...], posted: tuple[str, ...]) -> None:
    """Check every roll of an ended battle against the hash posted at its start.

    EXPORT is a file from /battle export, compressed or not, or all its parts in order.
    The exit status is 1 if anything was altered.
    """
    from voidpost_rules.api.basics import counted
    from voidpost_rules.api.exports import verify as verify_export

    with _refusing(), ExitStack() as opened:
        verdict = verify_export([(path.name, opened.enter_context(_rereadable(path))) for path in files])
    wanted = [seal.strip().lower() for seal in posted]
    for seal in wanted:
        if seal not in verdict.sound:
            verdict.add_fault(f"The file has no hash {seal}.")
    if verdict.faults:
        more = [f"…and {verdict.more_faults} more."] if verdict.more_faults else []
        raise click.ClickException("\n".join(["This record fails the check.", *verdict.faults, *more]))
    for seal, rolls in verdict.sound.items():
        click.echo(f"{counted(rolls, 'roll')} under the hash {seal}")
    click.echo(f"Verified: {counted(sum(verdict.sound.values()), 'roll')} checked, and none was altered.")
    if not verdict.whole:
        click.echo("This is a player's export, so it lacks the rolls of hidden and vague ships.")
    if set(verdict.sound) - set(wanted):
        click.echo("Compare each hash with the one in the channel, or pass that one with --seal.")


COMMANDS: list[click.Command] = [generate, simulate, verify]
