"""The subcommands of `/gm` that rule sets declare."""

import asyncio
from collections.abc import Iterable

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import packs
from voidpost.interactions.handlers.responses import submit_and_confirm
from voidpost.interactions.request import Request, handle_request
from voidpost.interactions.slash.builder import Given, Option, SlashCommand, slash_command
from voidpost.interactions.slash.completion import Completer, any_ship, completing
from voidpost_rules.api.basics import Choice, Refusal
from voidpost_rules.api.games import GAMES, RULE_SETS, GmOption, GmSubcommand, RuleSet


def commands() -> list[SlashCommand]:
    return [_command(rule_set, own) for rule_set in RULE_SETS for own in rule_set.gm_commands]


def _command(rule_set: RuleSet, subcommand: GmSubcommand) -> SlashCommand:
    def completing_option(option: GmOption) -> Completer | None:
        async def offered(request: Request) -> Iterable[Choice[object]]:
            view = await request.view()
            if not option.choices or view.game.space is not rule_set.ships:
                return ()
            return await asyncio.to_thread(option.choices, await packs.offering_all(request, view.battle))

        return completing(offered) if option.choices else None

    async def run(interaction: Interaction, given: Given) -> None:
        async with handle_request(interaction) as request:
            battle = (await request.as_gm()).battle
            game = GAMES[battle.game]
            if game.space is not rule_set.ships:
                raise Refusal(
                    f"/gm {subcommand.name} belongs to another game. This battle plays {game.title}: use /gm effect."
                )
            arguments = {option.identifier: given[option.name] for option in options if option.name in given}
            command = subcommand.command(**arguments)
            await submit_and_confirm(request, await packs.with_named_entries(request, battle, command, given.values()))

    options = [Option("ship", "The ship", str, required=True, complete=any_ship)]
    options += [Option(own.name, own.help, str, complete=completing_option(own)) for own in subcommand.options]
    return slash_command(subcommand.name, subcommand.help, options, run)
