"""Continues an exported battle with new dice. Only people whom the bot's own records confirm keep their seats."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec import json
from msgspec.structs import asdict, replace

from voidpost_rules.core.basics.dice import KeyedDice, seal
from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.basics.refusals import Malformed, Refusal
from voidpost_rules.core.commands.base import Actor, add_person
from voidpost_rules.core.commands.lifecycle import AnswerCard, Resume, Skip, Start
from voidpost_rules.core.flow.seats import unseat
from voidpost_rules.core.flow.votes import VOTE
from voidpost_rules.core.projection import describe
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.deadlines import restart_waits
from voidpost_rules.core.state.events import CardOpened, Event, Sealed, SetUpChanged, TurnOpened, Who
from voidpost_rules.core.state.notes import Imported
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.trails import Trail
from voidpost_rules.engine import Outcome, apply
from voidpost_rules.exports.document import Export
from voidpost_rules.exports.validation import validated_battle
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump

_CHECKED = {"id", "name", "callsign", "hp", "shots_fired", "shots_landed", "last_hit_by"}


def resume(export: Export, gm: Actor, secret: str, now: float, roster: Sequence[Person] = ()) -> Outcome:
    """`roster` is the people of the battle that it came from, by the bot's own records. Nobody else keeps a seat."""
    battle = validated_battle(export.battle)
    seats_freed = _reseat(battle, gm, roster)
    battle.secret = secret
    battle.rolled = {}
    battle.told, battle.untold = Trail(), Trail()
    battle.undoable_by = None
    battle.sign_up = None
    # Whoever loads a battle that had no GM is the GM of their copy, which holds only what they could see.
    battle.quick_play = None
    battle.cards = [card for card in battle.cards if card.kind != VOTE.id]
    battle.downtime_until = now
    battle.heard_round = battle.round
    battle.conclusion = None
    battle.winner = ""
    battle.units_added = max([battle.units_added, *(unit.id for unit in battle.units)])
    battle.hidden_units_added = max([battle.hidden_units_added, *(-unit.id for unit in battle.units)])
    if not battle.round:
        battle.phase = Phase.SETUP
    elif seats_freed or battle.phase is Phase.ENDED or not (battle.turn or battle.cards):
        battle.phase = Phase.PAUSED
    battle.paused_at = now if battle.phase is Phase.PAUSED else None
    restart_waits(battle, now)
    try:
        _trial_run(battle, gm, now)
    except Exception as error:
        raise Malformed("That battle cannot be played: its parts do not fit together. Export it again.") from error
    return Outcome(battle, _opening_events(battle))


def _reseat(battle: Battle, gm: Actor, roster: Sequence[Person]) -> bool:
    """True if anyone lost a seat. Those who are not known lose their names too, since no erasure could find them."""
    for person in battle.people:
        known = roster[person.id] if person.id < len(roster) else Person(person.id, 0, "Someone")
        person.take_identity(known)
        person.gm = person.only_named = known.gm
        if not person.user:
            person.sheet = None
            person.say = ""
    for person in battle.people:
        if person.deputy is not None and not battle.people[person.deputy].user:
            person.deputy = None
    freed = False
    for unit in battle.units:
        seats = [seat for seat in unit.seats if seat.player is not None and not battle.people[seat.player].user]
        unseat(unit, seats)
        freed |= bool(seats)
    loader = add_person(battle, gm)
    loader.gm = True
    loader.away = loader.only_named = False
    return freed


def _opening_events(battle: Battle) -> list[Event]:
    if battle.phase is Phase.SETUP:
        return [SetUpChanged()]
    imported = Imported(battle.name, battle.round, paused=battle.phase is Phase.PAUSED)
    events: list[Event] = [imported, Sealed(seal=seal(battle.secret))]
    if battle.turn and not battle.turn.is_secret:
        events.append(TurnOpened(round=battle.round, name=battle.turn.name))
    return events + [CardOpened(who=Who.of(battle.unit(card.unit)), card=card.id) for card in battle.cards]


def _twins(battle: Battle) -> set[int]:
    """The units that repeat an earlier one, in all but where they are and the fields that validation fully checks."""
    first_by_likeness: dict[bytes, int] = {}
    for unit in battle.units:
        fields = asdict(unit).items()
        likeness = {name: value for name, value in fields if name not in _CHECKED and not _is_placing(battle, value)}
        first_by_likeness.setdefault(json.encode(likeness), unit.id)
    return {unit.id for unit in battle.units} - set(first_by_likeness.values())


def _is_placing(battle: Battle, value: object) -> bool:
    """It is a pose on the board, or a list of nothing else."""
    if isinstance(value, list):
        return all(_is_placing(battle, part) for part in value)
    return isinstance(value, Pose) and (battle.size is None or battle.size.holds(value.square))


def _resting(battle: Battle, ids: set[int]) -> bytes:
    """A snapshot in which these units are still there to be fought, but do nothing more in the open turn."""
    return dump(replace(battle, units=[replace(u, played=True) if u.id in ids else u for u in battle.units]))


def _trial_run(battle: Battle, gm: Actor, now: float) -> None:
    """Only a rule set knows all that it relies on, so a copy is described and played for a round, with other dice.

    Of units that are alike, only the first is played.
    """
    game = GAMES[battle.game]
    twins = _twins(battle)
    snapshot = _resting(battle, twins)
    dice = KeyedDice("rehearsal")
    game.space.stakes(battle)
    game.space.aftermath(battle)
    for unit in battle.units:
        rules = game.rules(unit)
        for account in (rules.figures, rules.conditions, rules.badges, rules.prompts):
            account(battle, unit)
        for order in unit.kept:
            describe(game, battle, unit, order)
    for card in battle.cards:
        for answer in game.cards[card.kind].answers(game, battle, card) if len(battle.cards) < 20 else []:
            with suppress(Refusal):
                apply(snapshot, AnswerCard(card.id, answer.id), gm, now, dice)
    trial = battle
    openings = 0 if battle.phase is Phase.RUNNING else 1
    with suppress(Refusal):
        for _ in range(openings + len(battle.sides)):
            command = {Phase.SETUP: Start(), Phase.PAUSED: Resume()}.get(trial.phase, Skip())
            trial = apply(_resting(trial, twins), command, gm, now, dice).battle
