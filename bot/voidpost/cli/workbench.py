"""The commands of a GM who works on files."""

import click

COMMANDS: list[click.Command] = []
