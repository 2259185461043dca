"""Freezes the stored format: battles at every kind of open question, campaigns, their exports, and their JSON's shape.

    python -m scripts.freeze_battles

Run it after raising `FORMAT`. The files of a released format are never made again: every later version must open them.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.bot.storage.stored_format import FROZEN, questions, shape, wanted
from tests.support.campaign_files import example_saga, write_campaign
from tests.support.table import GM, MONDAY, Table, actor
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.storage import backups, battles, campaigns, outbox, people
from voidpost.storage.characters import Roster
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.upgrades import migrate
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Character
from voidpost_rules.core.commands.lifecycle import End, Pause
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.commands.overrides import SetHp, SetStatus
from voidpost_rules.core.commands.quick_play import CallVote, JoinTable, Launch
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import EditShip
from voidpost_rules.core.state.events import Event, SetUpChanged
from voidpost_rules.core.state.quick_play import Motion, QuickPlay
from voidpost_rules.engine import new_lobby
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import FORMAT, dump, load
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

SEEDS = 20
GUILD = 1


class Recorded(Table):
    """Ann commands Blue's Kestrel, and Red's Warden lies just ahead."""

    def __init__(self, rules: str, seed: int) -> None:
        super().__init__(rules, seed=seed)
        self.told: list[list[Event]] = [[SetUpChanged()]]
        self.crewed = "crisis deal" in self.game.actions

    def do(self, who, command):
        self.told.append(super().do(who, command))
        return self.events

    def begin(self, blue: str = "", red: str = "", first: str = "Blue", **edit: int) -> None:
        for hull, side, name, at, facing in ((blue, "Blue", "Kestrel", "E9", "E"), (red, "Red", "Warden", "G9", "W")):
            place = {"at": at, "facing": facing} if self.game.grid else {}
            self.add(hull or "corvette", side, name, edit=edit, **place)
        self.join("Ann", "Kestrel", "all")
        self.gm(Configure(round_limit=2))
        self.start(first)


def talks(table: Recorded) -> None:
    table.begin()
    table.order("Ann", "hail", target="Warden", message="Stand down")
    table.answer("hail", "ceasefire")


def stunt(table: Recorded) -> None:
    table.begin()
    table.order("Ann", "special", what="Vent the holds", target="Warden")
    table.answer("stunt", "works")


def early_order(table: Recorded) -> None:
    table.begin(first="Red")
    table.follow("Ann", "Kestrel")
    table.gm(Pause())


def crisis(table: Recorded) -> None:
    table.begin()
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    table.order("Ann", "crisis deal")


def under_fire(table: Recorded) -> None:
    table.begin(first="Red")
    table.skip()


def wreck(table: Recorded) -> None:
    table.begin(first="Red")
    table.add("fighter", "Blue", "Escort")
    table.gm(SetHp("Kestrel", "0"))
    table.skip()


def victory(table: Recorded) -> None:
    table.begin(red="" if table.crewed else "frigate")
    table.gm(SetStatus("Warden", "hulk"))
    table.gm(End())


def rout(table: Recorded) -> None:
    table.gm(Configure(options={"morale": "on"}))
    table.begin()
    table.gm(SetHp("Warden", "1"))
    table.passes("Ann")


def vote(table: Recorded) -> None:
    stage = Table(table.game.id)
    stage.add("corvette", "Blue", "Kestrel", crew="players")
    stage.add("corvette", "Red", "Warden")
    table.snapshot = dump(new_lobby(actor("Ann"), table.battle.secret, QuickPlay(), table.game.id))
    table.history = [table.snapshot]
    table.do("Bob", JoinTable())
    table.do("Ann", Launch(stage.battle))
    table.do("Ann", CallVote(Motion.END))


def _board(table: Recorded, who: str, ship: str, target: str) -> None:
    table.gm(SetHp(target, "3"))
    if not table.game.grid:
        table.gm(EditShip(target, "drive", "0"))
        table.gm(EditShip(ship, "fittings", "Boarding Tubes"))
    table.order(who, "board attempt", ship=ship, target=target, **{"stop": True} if table.game.grid else {})
    for squad in [unit for unit in table.battle.units if unit.side == table[target].side and unit.name != target]:
        table.gm(SetHp(squad.callsign, "0"))


def boarding(table: Recorded) -> None:
    table.begin(blue="shuttle", troops=1)
    _board(table, "Ann", "Kestrel", "Warden")


def boarded(table: Recorded) -> None:
    table.begin(red="shuttle", first="Red", troops=1)
    _board(table, GM, "Warden", "Kestrel")


def boarding_without_troops(table: Recorded) -> None:
    table.begin(blue="shuttle", troops=0)
    table.order("Ann", "board attempt", target="Warden", go=True, stop=True)


STORIES = (
    talks,
    stunt,
    early_order,
    crisis,
    under_fire,
    wreck,
    victory,
    boarding,
    boarded,
    boarding_without_troops,
    rout,
    vote,
)


def histories(rules: str) -> Iterator[list[Step]]:
    """A battle for each question of this game, stopped where that question is open."""
    missing = wanted(GAMES[rules])
    for seed in range(SEEDS):
        for story in STORIES:
            table = Recorded(rules, seed)
            # Not every story suits every game, or every roll.
            with suppress(Refusal):
                story(table)
            steps = [Step.of(0, n, load(s), e) for n, s, e in zip(count(1), table.history, table.told, strict=False)]
            for step in steps:
                if found := questions(step.battle) & missing:
                    missing -= found
                    yield steps[: step.number]
        if not missing:
            return
    raise click.ClickException(f"No story here reaches {sorted(missing)} in {rules}. Add one.")


async def fill(path: Path) -> int:
    """The posts of each battle's last step are still undelivered."""
    migrate(path)
    database = Database(path)
    chosen = [steps for rules in GAMES for steps in histories(rules)]
    try:
        for channel, steps in enumerate(chosen, 1):
            async with database.transaction() as connection:
                battle_id = await battles.create(connection, GUILD, channel)
                for step in steps:
                    step.battle_id = battle_id
                    posts = posts_for(step.battle, step.events) if step is steps[-1] else []
                    await battles.append(connection, step, MONDAY)
                    await outbox.add(connection, channel, step, posts, MONDAY)
            await people.save_draft(database, battle_id, actor("Ann").user, GiveOrder("pass", say="Later", keep=True))
        for channel, rules in enumerate(GAMES, len(chosen) + 1):
            async with database.transaction() as connection:
                campaign_id = await campaigns.create(connection, GUILD, channel)
                for revision in example_saga(rules, first_battle=len(chosen) + channel).revisions:
                    await campaigns.append(connection, campaign_id, revision, MONDAY)
        for game in GAMES.values():
            traits = {trait.id: trait.default for trait in game.space.traits}
            await Roster(database, GUILD, actor("Ann").user).save_sheet(Character(), game, traits)
    finally:
        await database.close()
    return len(chosen)


@click.command(help=__doc__)
@click.option("--unreleased", is_flag=True, help="Replace this format's files, since no release has used it.")
def main(unreleased: bool) -> None:
    target = FROZEN / f"format-{FORMAT}.sqlite"
    if target.exists() and not unreleased:
        raise click.ClickException(f"Format {FORMAT} is frozen already. Raise FORMAT, or pass --unreleased.")
    with TemporaryDirectory() as folder:
        total = asyncio.run(fill(Path(folder) / "frozen.db"))
        backups.copy(Path(folder) / "frozen.db", target)
    target.chmod(0o644)
    target.with_suffix(".json").write_text(shape())
    for rules in GAMES:
        target.with_suffix(f".{rules}.campaign.json").write_bytes(write_campaign(example_saga(rules)))
    click.echo(f"Froze {total} battles and {len(GAMES)} campaigns in {target}.")


if __name__ == "__main__":
    main()
