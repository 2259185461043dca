"""The commands of whoever hosts the bot."""

import asyncio
import os
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click
from platformdirs import user_data_path

from voidpost.storage import backups, checks
from voidpost.storage.health import check_health

TOKEN_HELP = """\
To get one: open https://discord.com/developers/applications, choose New Application, then Bot, then Reset Token.
Then run it again with the token set, for example: DISCORD_TOKEN=... voidpost run
To try Voidpost with no token at all: voidpost play"""

database_option = click.option(
    "--database",
    envvar="VOIDPOST_DATABASE",
    show_envvar=True,
    type=click.Path(dir_okay=False, path_type=Path),
    callback=lambda _context, _option, path: path.expanduser().resolve(),
    # Found only when it is needed, since a container's user may have no home.
    default=lambda: user_data_path("voidpost") / "voidpost.db",
    show_default="voidpost.db in your data folder",
    help="The SQLite file.",
)


@contextmanager
def _using(database: Path) -> Iterator[None]:
    """Trouble with files is told in one line."""
    try:
        yield
    except checks.Unusable as error:
        raise click.ClickException(str(error)) from None
    except (OSError, sqlite3.Error) as error:
        raise click.ClickException(f"Could not work with {database}: {error}") from None


@contextmanager
def locked(database: Path) -> Iterator[None]:
    """Two bots on one database would each post everything. The system frees the lock of one that was killed."""
    from filelock import FileLock, Timeout

    with _using(database):
        checks.check_write_access(database)
        try:
            lock = FileLock(f"{database}.lock", blocking=False).acquire()
        except Timeout:
            raise click.ClickException(f"Another Voidpost is running on {database}. Stop it first.") from None
        with lock:
            yield


def _require(database: Path) -> None:
    if not database.exists():
        raise click.ClickException(f"There is no database at {database}. Set VOIDPOST_DATABASE as for voidpost run.")


def read_token() -> str:
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise click.ClickException(f"DISCORD_TOKEN is not set. The bot needs a token to log in.\n{TOKEN_HELP}")
    if not (token.isascii() and token.isprintable()):
        raise click.ClickException(f"DISCORD_TOKEN holds characters that no token has.\n{TOKEN_HELP}")
    return token


@click.command()
@database_option
def run(database: Path) -> None:
    """Run the bot. Its token is read from DISCORD_TOKEN."""
    token = read_token()
    from voidpost.runtime.serving import TokenRejected, serve

    try:
        with locked(database), suppress(KeyboardInterrupt):
            asyncio.run(serve(token, database))
    except TokenRejected:
        raise click.ClickException(f"Discord rejected DISCORD_TOKEN. The bot needs a new one.\n{TOKEN_HELP}") from None


@click.command()
@click.argument("file", type=click.Path(dir_okay=False, path_type=Path))
@database_option
def backup(file: Path, database: Path) -> None:
    """Copy the database to FILE. The bot may be running."""
    _require(database)
    with _using(database):
        backups.back_up(database, file)
    click.echo(f"Backed up {database} to {file}.")


@click.command()
@click.argument("file", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@database_option
def restore(file: Path, database: Path) -> None:
    """Put the backup FILE in the database's place. The bot must be stopped."""
    from voidpost.storage.upgrades import version

    with locked(database):
        checks.check_integrity(file, "Name another backup.")
        version(file)  # Refuses one from a newer Voidpost.
        replaced = backups.restore(file, database, time.time())
    click.echo(f"Restored {database}." + (f" What it replaced is now {replaced}." if replaced else ""))
    click.echo("When the bot next starts, it gives running battles new dice and repeats any erasures asked for since.")


@click.command()
@database_option
def health(database: Path) -> None:
    """Succeed if the bot is connected to Discord, its posts are going out and its database is sound."""
    _require(database)
    with _using(database):
        check_health(database, time.time())
    click.echo("Healthy.")


COMMANDS = [run, backup, restore, health]
