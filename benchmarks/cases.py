"""How each slash command is given so that it does its work: by whom, at which moment, and with which options."""

from typing import NamedTuple

from discord import app_commands

from benchmarks.battles import OURS, THEIRS, legal_order
from tests.support.exports import write_export
from tests.support.loopback import File
from tests.support.table import GM
from voidpost.interactions.slash import COMMANDS
from voidpost_rules.core.views import Audience
from voidpost_rules.exports.document import BattleOrigin
from voidpost_rules.registry import GAMES

TREE = {
    leaf.qualified_name: leaf
    for command in COMMANDS
    for leaf in (command.walk_commands() if isinstance(command, app_commands.Group) else [command])
}
ORDERS = {action for game in GAMES.values() for action in game.actions} - {"pass"}
DESK = "the GM's desk, with the NPC plan"
STAT_BLOCK = "Gannet\nHP: 44 AC: 15 Armor: 8 Speed: 3 Hull Class: Frigate\nWeapons: Plasma Beam (+5/3d6, AP 10)"


class Case(NamedTuple):
    command: str
    who: str = GM
    moment: str | None = "turn"
    """None for a channel with no battle."""
    options: dict = {}
    label: str = ""


def _gm(command, moment="turn", /, **options):
    return Case(command, GM, moment, options)


def _ann(command, moment="turn", /, **options):
    return Case(command, "Ann", moment, options)


def _listed(game, moments):
    """A battle that is full has no room for another ship, so those are added to an empty one."""
    export = write_export(moments["turn"].battle, [], Audience(gm=True), BattleOrigin("1", 1)).full
    yield from (
        _gm("battle new", None, rules=game.id),
        _gm("battle new", None, scenario="first-contact")._replace(label="a scenario"),
        _gm("battle load", None, file=File("battle.json", export)),
        _gm("battle start", "set-up", first="Blue"),
        _gm("battle stakes", "set-up", text="The losers pay for the paint."),
        _gm("battle settings", deadline="2 days"),
        _gm("battle save", "set-up", name="Saved"),
        _gm("battle odds", "set-up"),
        _gm("battle generate", "empty"),
        _gm("battle resume", "paused"),
        _gm("battle report", "ended"),
        _gm("ship add", "empty", hull="corvette", side="Red", count=len(moments["set-up"].battle.units)),
        _gm("ship edit", ship=THEIRS, field="max-hp", value="500"),
        _gm("ship remove", "set-up", ship=THEIRS),
        _gm("ship import", "empty", text=STAT_BLOCK),
        _gm("ship save", ship=OURS, name="Spare"),
        _gm("ship bring", "empty", ship="Spare")._replace(who="Cy"),
        _gm("gm npc", "NPC turn"),
        _gm("gm stance", stance="hold", side="Red"),
        _gm("gm rule", "stunt", answer=game.cards[moments["stunt"].battle.cards[-1].kind].default),
        _gm("gm crisis", ship=OURS),
        _gm("gm hp", ship=THEIRS, value=5),
        _gm("gm status", ship=THEIRS, status="surrendered"),
        _gm("gm effect", ship=THEIRS, name="Ion storm", stat="speed", amount=-1),
        _gm("gm place", ship=THEIRS, at="H2"),
        _gm("gm hide", ship=THEIRS),
        _gm("gm reveal", ship=THEIRS, vague=True),
        _gm("gm marker", kind="planet", at="T3", radius=1),
        _gm("gm side", side="Red", neutral=True),
        _gm("gm assign", ship=OURS, seat="all"),
        _gm("gm narrate", text="The stars wheel."),
        Case("join", "Cy", "set-up", {"ship": THEIRS}),
        Case("rescue", "Bob", "ejected"),
        _ann("accept", "new stakes"),
        _ann("undo", "kept"),
        _ann("roll", dice="2d6+1"),
        _ann("turn"),
        _ann("turn", "NPC turn"),
        _ann("turn", "trouble"),
        _ann("turn", "new stakes")._replace(label="new stakes to accept"),
        _ann("withdraw", "at the edge", confirm=True),
        _gm("turn", "NPC turn")._replace(label=DESK),
        _ann("turn", follow=True)._replace(label="follow"),
        _ann("map"),
        _ann("map", whole=True)._replace(label="whole"),
        Case("privacy", "Eve", "with Eve"),
        *map(_ann, ("leave", "character", "away", "pass", "status", "log", "help")),
    )


def _order(action, moments, scrapes):
    """At the first moment when someone may give it. One that nobody may is given all the same, to be refused."""
    for moment in ("turn", *scrapes):
        if found := legal_order(moments[moment], action):
            return Case(action, found[0], moment, {"ship": found[1].ship, **found[1].args})
    return _ann(action, **{option.display_name: THEIRS for option in TREE[action].parameters if option.required})


def cases(game, moments, scrapes):
    """A command that is neither an order nor listed above is given by the GM, if it requires no option."""
    listed = [case for case in _listed(game, moments) if case.command in game.actions or case.command not in ORDERS]
    yield from listed
    for name, command in TREE.items():
        if any(case.command == name for case in listed):
            continue
        if name in ORDERS:
            if name in game.actions:
                yield _order(name, moments, scrapes)
        elif not any(each.required for each in command.parameters):
            yield _gm(name)
