"""A slash command for each declared action."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import orders
from voidpost.interactions.request import handle_request
from voidpost.interactions.slash.builder import Given, Option, SlashCommand, slash_command
from voidpost.interactions.slash.completion import Completer, Typed, completer, my_ship
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.text.markup import percent
from voidpost_rules.api.basics import MAX_PROSE, NOTE, Choice, Refusal, plain
from voidpost_rules.api.commands import GiveOrder, named_unit
from voidpost_rules.api.games import GAMES, RULE_SETS, SHARED_GROUPS, Action, Game, Param, rule_set_of
from voidpost_rules.api.queries import PASS
from voidpost_rules.api.state import Unit

_YES_NO: dict[str | bool, str] = {True: "yes", False: "no"}
SAY = "Your words in character, shown with your order"
SHIP = "Which ship, if you control more than one"
WITH_ODDS = 8


def _check_game(game: Game, action: str) -> None:
    if action not in game.actions:
        fallback = "special" if "special" in game.actions else "help"
        counterpart = rule_set_of(game).counterparts.get(action.split()[0], fallback)
        raise Refusal(f"/{action} belongs to another game. This battle plays {game.title}: use /{counterpart}.")


def _choices(action_id: str, name: str) -> Completer:
    def choices(view: BattleView, typed: Typed) -> Iterator[Choice[object]]:
        _check_game(view.game, action_id)
        act = view.draft(action_id, typed("ship"), typed("seat"), {})
        act.args = {param.name: typed(param.name) for param in act.action.params if param.name != name}
        offered = (param.choices(act) for param in act.action.params if param.name == name and param.choices)
        for index, choice in enumerate(next(offered, [])):
            if isinstance(choice.value, Unit) and index < WITH_ODDS:
                try:
                    odds = percent(act.with_choice(name, choice).best()[1].odds)
                except Refusal:
                    odds = "not now"
                choice = choice._replace(note=NOTE.join(filter(None, (choice.note, odds))))
            yield choice

    return completer(choices)


def _my_seats(view: BattleView, typed: Typed) -> list[Choice[str]]:
    units = [named_unit(view.battle, typed("ship"))] if typed("ship") else view.own
    return plain(dict.fromkeys(seat.name for unit in units for seat in unit.seats))


def _option(action_id: str, param: Param[Any, Any], required: bool) -> Option:
    if param.is_switch:
        return Option(param.name, param.help, bool)
    return Option(param.name, param.help, required=required, complete=param.choices and _choices(action_id, param.name))


def _options(twins: list[Action[Any]]) -> list[Option]:
    """Games that share a command share its options."""
    action = twins[0]
    params = {param.name: param for twin in reversed(twins) for param in twin.params}
    needed = set.intersection(*({param.name for param in twin.params if param.required} for twin in twins))
    options = [_option(action.id, param, param.name in needed) for param in params.values()]
    options += [Option("say", SAY, app_commands.Range[str, None, MAX_PROSE]), Option("ship", SHIP, complete=my_ship)]
    if any(twin.any_seat for twin in twins):
        options.append(Option("seat", "Which seat, if you hold several", complete=completer(_my_seats)))
    if any(twin.shoots for twin in twins):
        options.append(Option("now", "Fire at once, without waiting for the move and the crew", bool))
    if not action.free:
        options.append(Option("keep", "Keep it for your next turn, though this one is still open", bool))
    return sorted(options, key=lambda option: not option.required)


def _command(twins: list[Action[Any]]) -> SlashCommand:
    action = twins[0]

    async def run(interaction: Interaction, given: Given) -> None:
        now, keep = (bool(given.pop(name, None)) for name in ("now", "keep"))
        texts = {name: _YES_NO.get(value, str(value)) for name, value in given.items()}
        ship, seat, say = (texts.pop(name, "") for name in ("ship", "seat", "say"))
        async with handle_request(interaction) as request:
            try:
                await orders.order(request, GiveOrder(action.id, texts, ship, seat, say, now, keep), ship)
            except Refusal:
                _check_game((await request.view()).game, action.id)
                raise

    command = slash_command(action.id.split()[-1], action.help, _options(twins), run)
    command.extras["is_order"] = True
    return command


def commands() -> list[SlashCommand | app_commands.Group]:
    declared: dict[str, list[Action[Any]]] = {}
    for rules in (rules for game in GAMES.values() for rules in game.all_rules):
        for action in (action for action in rules.actions if action.has_command):
            declared.setdefault(action.id, []).append(action)
    del declared[PASS.id]
    described = SHARED_GROUPS | {name: words for rule_set in RULE_SETS for name, words in rule_set.groups.items()}
    groups: dict[str, app_commands.Group] = {}
    for action_id in (action_id for action_id in declared if " " in action_id):
        name = action_id.split()[0]
        groups.setdefault(name, app_commands.Group(name=name, description=described[name])).add_command(
            _command(declared[action_id])
        )
    return [*(_command(twins) for action_id, twins in declared.items() if " " not in action_id), *groups.values()]
