"""The moments that the rarer orders need. Each is a fork of a battle, taken as far as its game allows."""

from contextlib import contextmanager, suppress

from benchmarks.battles import OURS, THEIRS
from tests.support.table import GM, ScriptedDice, actor
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.overrides import Place, SetEffect, SetHp
from voidpost_rules.core.commands.seating import SetSheet
from voidpost_rules.core.commands.staging import EditShip, RemoveShip
from voidpost_rules.core.deployment.launching import MAX_UNITS
from voidpost_rules.intrepid.mechanics.masteries import Mastery
from voidpost_rules.swn.mechanics.crises import ImposeCrisis

ROOM = 10
"""For shuttles and squads, which count as units."""


def _with(table, *commands):
    """Each game takes those that it knows."""
    table = table.fork()
    for command in commands:
        with suppress(Refusal):
            table.gm(command)
    table.settle()
    return table


@contextmanager
def _rolling(table, face):
    """Every die shows this face, and afterwards 1."""
    table.rolls = ScriptedDice(table.battle.secret, rest=face)
    with suppress(Refusal):
        yield
    table.rolls = ScriptedDice(table.battle.secret, rest=1)
    table.settle()


def _alongside(table):
    """The Kestrel and the Warden share a square, each badly hurt and with troops and a way to board the other."""
    commands = [RemoveShip(unit.callsign) for unit in table.battle.units[MAX_UNITS - ROOM :]]
    edits = {"hp": "4000", "troops": "2", "fittings": "Boarding Tubes", "boarding-pods": "3"}
    edits |= {} if table.game.grid else {"drive": "0/1"}
    for ship in (OURS, THEIRS):
        commands += [EditShip(ship, field, value) for field, value in edits.items()]
    return _with(table, *commands, Place(THEIRS, str(table[OURS].square)))


def _in_trouble(table):
    """The Kestrel is in crisis with a gun out, and Ann knows every trick."""
    sheet = {trait.id: max(trait.values) for trait in table.game.space.traits}
    return _with(
        _alongside(table),
        ImposeCrisis(OURS, "target decalibration"),
        EditShip(OURS, "weapons", "Plasma Beam (disabled), Sandthrower"),
        SetEffect(THEIRS, Mastery.BATTLE_MEDITATION, "attack", 1),
        SetSheet(actor("Ann").user, {Mastery.BATTLE_MEDITATION.id: 3} if "meditate" in table.game.actions else sheet),
    )


def _launched(table):
    table = table.fork()
    with _rolling(table, 1):
        table.order("Ann", "board launch", ship=OURS, target=THEIRS, shuttles=1)
    return table


def _a_round_on(table):
    table = table.fork()
    with _rolling(table, 1):
        table.play_turn()
        table.play_turn()
    return table


def _boarding(table):
    table = table.fork()
    with _rolling(table, 12):
        table.order("Ann", "board attempt", target=THEIRS, ship=OURS, go=True)
    return _a_round_on(table)


def _after_the_wardens(table, action, /, **args):
    """The players' turn, once the Warden has had this order and the best of luck with it."""
    table = _with(_alongside(table), EditShip(OURS, "defenses", "Burst ECM Generator"))
    with _rolling(table, 20):
        table.order(GM, action, ship=THEIRS, now=True, **args)
    table.play_turn()
    return table


def rare_moments(moments):
    turn, npc_turn = moments["turn"], moments["NPC turn"]
    trouble = _in_trouble(turn)
    return {
        "trouble": trouble,
        "boarding": _boarding(trouble),
        "launched": _launched(trouble),
        "in flight": _a_round_on(_launched(_with(trouble, Place(THEIRS, "X1")))),
        "boarded": _after_the_wardens(npc_turn, "board attempt", target=OURS),
        "hit": _after_the_wardens(npc_turn, "gunnery fire-all", target=OURS),
        "outrun": _after_the_wardens(_with(npc_turn, EditShip(THEIRS, "speed", "20")), "bridge escape"),
        "ejected": _with(turn, SetHp("Wasp", "0")),
    }
