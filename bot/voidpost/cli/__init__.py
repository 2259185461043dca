"""The command line. Each command imports what it needs when it runs, so that `--help` is instant."""

import click

from voidpost.cli import doctor, hosting, play, workbench


@click.group(commands=[*hosting.COMMANDS, doctor.doctor, play.play, *workbench.COMMANDS])
@click.version_option(package_name="voidpost")
def main() -> None:
    """Voidpost referees play-by-post starship battles on Discord."""
