"""A slash command for each declared action."""

import inspect
from collections.abc import Iterator
from typing import Any, NamedTuple

from discord import app_commands

from voidpost.interactions.bot import Interaction
from voidpost.interactions.handlers import orders
from voidpost.interactions.request import handle_request
from voidpost.interactions.slash.completion import Completer, Typed, completer, my_ship
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.text.markup import percent
from voidpost_rules.core.actions import Action, Param
from voidpost_rules.core.basics.names import MAX_WORDS, NOTE, Choice, plain
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import named_unit
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.game import Game
from voidpost_rules.core.movement.moves import PASS
from voidpost_rules.core.state.units import Unit
from voidpost_rules.registry import GAMES

_GROUPS = {
    "captain": "The captain's actions",
    "bridge": "The bridge's actions, and a fighter pilot's",
    "comms": "The comms officer's actions",
    "engineering": "The engineer's actions",
    "gunnery": "Fire the guns",
    "crew": "What anyone aboard may do instead of their own job",
    "crisis": "Deal with a crisis, or trade a hit for one",
    "board": "Board a ship, and fight inside it",
}
_COUNTERPARTS = {
    "attack": "gunnery fire-all",
    "repair": "engineering damage-control",
    "gunnery": "attack",
    "engineering": "repair",
    "crisis": "repair",
    "bridge": "move",
}
_YES_NO: dict[str | bool, str] = {True: "yes", False: "no"}
SAY = "A line in character, shown with your order"
SHIP = "Which ship, if you control more than one"
WITH_ODDS = 8


class _Option(NamedTuple):
    name: str
    help: str
    kind: Any = app_commands.Range[str, None, MAX_WORDS]
    required: bool = False
    complete: Completer | None = None

    @property
    def identifier(self) -> str:
        return self.name.replace("-", "_")


def _check_game(game: Game, action: str) -> None:
    if action not in game.actions:
        counterpart = _COUNTERPARTS.get(action.split()[0], "special")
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


def _option(action_id: str, param: Param[Any, Any], required: bool) -> _Option:
    if param.is_switch:
        return _Option(param.name, param.help, bool)
    return _Option(
        param.name, param.help, required=required, complete=param.choices and _choices(action_id, param.name)
    )


def _options(twins: list[Action[Any]]) -> list[_Option]:
    """Games that share a command share its options."""
    action = twins[0]
    params = {param.name: param for twin in reversed(twins) for param in twin.params}
    needed = set.intersection(*({param.name for param in twin.params if param.required} for twin in twins))
    options = [_option(action.id, param, param.name in needed) for param in params.values()]
    options += [_Option("say", SAY), _Option("ship", SHIP, complete=my_ship)]
    if any(twin.any_seat for twin in twins):
        options.append(_Option("seat", "Which seat, if you hold several", complete=completer(_my_seats)))
    if any(twin.shoots for twin in twins):
        options.append(_Option("now", "Fire at once, without waiting for the move and the crew", bool))
    if not action.free:
        options.append(_Option("keep", "Keep it for your next turn, though this one is still open", bool))
    return sorted(options, key=lambda option: not option.required)


def _command(twins: list[Action[Any]]) -> app_commands.Command[Any, ..., None]:
    action, options = twins[0], _options(twins)

    async def callback(interaction: Interaction, **given: str | bool | None) -> None:
        now, keep = (bool(given.pop(name, None)) for name in ("now", "keep"))
        texts = {
            o.name: _YES_NO.get(value, str(value)) for o in options if (value := given.get(o.identifier)) is not None
        }
        ship, seat, say = (texts.pop(name, "") for name in ("ship", "seat", "say"))
        async with handle_request(interaction) as request:
            try:
                await orders.order(request, GiveOrder(action.id, texts, ship, seat, say, now, keep), ship)
            except Refusal:
                _check_game((await request.view()).game, action.id)
                raise

    keyword, empty = inspect.Parameter.KEYWORD_ONLY, inspect.Parameter.empty
    parameters = [
        inspect.Parameter(o.identifier, keyword, annotation=o.kind, default=empty if o.required else None)
        for o in options
    ]
    first = inspect.Parameter("interaction", inspect.Parameter.POSITIONAL_OR_KEYWORD)
    callback.__signature__ = inspect.Signature([first, *parameters])  # type: ignore[attr-defined]
    app_commands.describe(**{o.identifier: o.help for o in options})(callback)
    app_commands.rename(**{o.identifier: o.name for o in options})(callback)
    app_commands.autocomplete(**{o.identifier: o.complete for o in options if o.complete})(callback)
    return app_commands.Command(name=action.id.split()[-1], description=action.help, callback=callback)


def _commands() -> list[app_commands.Command[Any, ..., None] | app_commands.Group]:
    declared: dict[str, list[Action[Any]]] = {}
    for rules in (rules for game in GAMES.values() for rules in (game.space, *game.others)):
        for action in rules.actions:
            declared.setdefault(action.id, []).append(action)
    del declared[PASS.id]
    groups: dict[str, app_commands.Group] = {}
    for action_id in (action_id for action_id in declared if " " in action_id):
        name = action_id.split()[0]
        groups.setdefault(name, app_commands.Group(name=name, description=_GROUPS[name])).add_command(
            _command(declared[action_id])
        )
    return [*(_command(twins) for action_id, twins in declared.items() if " " not in action_id), *groups.values()]


COMMANDS = _commands()
