"""`voidpost doctor`."""

import asyncio
from pathlib import Path

import click

from voidpost.cli.hosting import database_option, read_token


@click.command()
@click.option(
    "--channel",
    type=click.IntRange(1, 2**63 - 1),
    metavar="ID",
    help="Also post, edit and delete one of each kind of message in this channel or thread.",
)
@database_option
def doctor(channel: int | None, database: Path) -> None:
    """Check the database, the token, the slash commands and the bot's permissions. It changes no battle."""
    if failures := asyncio.run(_examine(database, channel)):
        raise click.ClickException(f"{failures} of these checks failed.")
    click.echo("Every check passed.")


async def _examine(database: Path, channel: int | None) -> int:
    """Prints each finding as it comes, and returns how many failed."""
    from voidpost.cli.checks.findings import Finding
    from voidpost.cli.checks.installation import check_database, check_discord

    failures = []

    def report(finding: Finding) -> None:
        click.echo(finding)
        if not finding.passed:
            failures.append(finding)

    for finding in check_database(database):
        report(finding)
    try:
        token = read_token()
    except click.ClickException as error:
        report(Finding(False, "Token", error.message))
        return len(failures)
    async for finding in check_discord(token, channel):
        # An error's text comes from outside, and could quote the request.
        report(finding._replace(text=finding.text.replace(token, "[token]")))
    return len(failures)
