"""The commands of whoever hosts the bot."""

import asyncio
import os
import signal
from contextlib import suppress
from pathlib import Path

import click
from platformdirs import user_data_path

TOKEN_HELP = """\
To get one: open https://discord.com/developers/applications, choose New Application, then Bot, then Reset Token.
Then run it again with the token set, for example: DISCORD_TOKEN=... voidpost run
To try Voidpost with no token at all: voidpost play"""

database_option = click.option(
    "--database",
    envvar="VOIDPOST_DATABASE",
    show_envvar=True,
    type=click.Path(dir_okay=False, path_type=Path),
    default=user_data_path("voidpost") / "voidpost.db",
    show_default=True,
    help="The SQLite file.",
)


@click.command()
@database_option
def run(database: Path) -> None:
    """Run the bot. Its token is read from DISCORD_TOKEN."""
    token = os.environ.get("DISCORD_TOKEN", "").strip()
    if not token:
        raise click.ClickException(f"DISCORD_TOKEN is not set. The bot needs a token to log in.\n{TOKEN_HELP}")
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(token, database.expanduser()))


async def _serve(token: str, database: Path) -> None:
    import aiohttp
    import discord

    from voidpost.client import Voidpost

    discord.utils.setup_logging()
    bot = Voidpost(database)
    stop = asyncio.current_task()
    assert stop
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.cancel)
    try:
        async with bot:
            await bot.login(token)
            click.echo(f"Logged in as {bot.user}. Battles are kept in {database}.")
            click.echo(f"Invite the bot to a server: {bot.invite_link}")
            await bot.connect()
    except discord.LoginFailure:
        raise click.ClickException(f"Discord rejected DISCORD_TOKEN. The bot needs a new one.\n{TOKEN_HELP}") from None
    except aiohttp.ClientConnectionError as error:
        raise click.ClickException(f"Could not reach Discord: {error}") from None
    except asyncio.CancelledError:
        click.echo("Stopped.")
    finally:
        await bot.put_away()


COMMANDS = [run]
