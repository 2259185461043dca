"""`voidpost play`."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec

import click


@click.command()
@click.option("--scenario", default="first-contact", show_default=True, help="The shipped scenario to open on.")
@click.option("--port", type=click.IntRange(1, 65535), help="The port on 127.0.0.1. Any free one by default.")
@click.option("--browser/--no-browser", default=True, help="Open the page in your browser.")
def play(scenario: str, port: int | None, browser: bool) -> None:
    """Try the real bot at a practice table in your browser, with no token and no account."""
    if not find_spec("simcord"):
        raise click.ClickException("The practice table needs the play extra. From a checkout: pip install '.[play]'")
    from voidpost.runtime.practice import host

    with suppress(KeyboardInterrupt):
        asyncio.run(host(scenario, port, browser))
