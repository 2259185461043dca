"""`voidpost play`."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import click
from platformdirs import user_data_path

from voidpost.cli.hosting import locked


@click.command()
@click.option("--fresh", is_flag=True, help="Begin afresh: delete the table's battles, ships and characters.")
@click.option(
    "--data",
    type=click.Path(file_okay=False, path_type=Path),
    default=lambda: user_data_path("voidpost") / "practice",
    show_default="practice, in your data folder",
    help="The folder in which the table keeps its games.",
)
@click.option("--scenario", default="", help="Open on this shipped scenario, with you as its GM.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port on 127.0.0.1. Any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def play(fresh: bool, data: Path, scenario: str, port: int | None, browser: bool) -> None:
    """Try the real bot at a practice table in your browser, with no token and no account."""
    if not find_spec("simcord"):
        raise click.ClickException("The practice table needs the play extra. From a checkout: pip install '.[play]'")
    from voidpost.runtime.practice.table import forget_games, host
    from voidpost_rules.api.basics import Refusal, find
    from voidpost_rules.api.scenarios import shipped

    database = data.expanduser().resolve() / "practice.db"
    try:
        scenario = scenario and find(shipped(), scenario, "scenario").key
        with locked(database), suppress(KeyboardInterrupt):
            if fresh:
                forget_games(database)
            asyncio.run(host(database, scenario, port, browser))
    except Refusal as refusal:
        raise click.ClickException(str(refusal)) from None
