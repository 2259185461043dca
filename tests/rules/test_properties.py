"""What holds in any battle of any game. `make fuzz` plays many more than `make test`."""

from contextlib import suppress
from copy import deepcopy
from itertools import pairwise
from random import Random

import pytest
from msgspec.structs import replace

from tests.fuzz.fuzzing import seeds_for
from tests.support.random_play import RandomPlay, as_command, offered
from tests.support.table import GM, Table, actor
from voidpost_rules.core.autopilot.planner import YES
from voidpost_rules.core.basics.dice import KeyedDice
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.execution import execute
from voidpost_rules.core.commands.lifecycle import Skip
from voidpost_rules.core.commands.overrides import SetSight
from voidpost_rules.core.commands.settings import Configure
from voidpost_rules.core.commands.staging import AddShips, EditShip
from voidpost_rules.core.commands.suggestions import FollowSuggestion, suggest
from voidpost_rules.core.commands.undo import Rewind, Undo
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.launching import Deployment
from voidpost_rules.core.flow.seats import commanded_units, orderable_seats, own_units
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.game.actions import ActionContext
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.progress import pending
from voidpost_rules.core.movement.moves import FACING, MOVE, STOP, TO
from voidpost_rules.core.projection import afford, projected_unit
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.deadlines import next_alarm
from voidpost_rules.core.state.events import Moved, Ordered, rolls
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, Audience, condition, visible_battle, visible_events
from voidpost_rules.engine import apply
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump, load, load_events


def battles(usual=None, games=GAMES, cost=2):
    """By default, as many battles of each game as it has hulls, so that players crew every one."""
    counts = {rules: usual or len(GAMES[rules].space.hulls) for rules in games}
    cases = [(rules, seed) for rules in games for seed in seeds_for(rules, counts[rules], cost)]
    return pytest.mark.parametrize(("rules", "seed"), cases)


def moments(rules, seed, count, every, meddling=0.25):
    """The table of a random battle, at every so many commands while it runs."""
    play = RandomPlay(rules, seed, meddling)
    for index, _ in enumerate(play.run(count)):
        if index % every == 0 and play.table.battle.phase is Phase.RUNNING:
            yield play.table


def stations(battle):
    """Each person with a ship that they can order."""
    return [(person, unit) for person in battle.people if person.accepted for unit in commanded_units(battle, person)]


def attempt(table, person, command):
    """What would come of it. The table is left as it is."""
    return apply(table.snapshot, command, actor(person.own_name), table.now)


def all_rolls(events):
    return {(roll.key, roll.formula.sides): roll.faces for event in events for roll in rolls(event)}


def known_to_players(game, battle, events):
    """All that the channel and each player are shown or offered."""
    players = [person for person in battle.people if not person.gm]
    audiences = [PUBLIC, *(Audience.of(battle, person.user) for person in players)]
    shown = [(visible_battle(game, battle, audience), visible_events(events, audience)) for audience in audiences]
    for person in players if battle.phase is Phase.RUNNING else []:
        for unit in own_units(battle, person):
            shown.append(suggest(game, battle, person, unit))
            for seat in orderable_seats(battle, person, unit):
                shown += [(worth, act.order(), act.odds) for worth, act in offered(game, battle, unit, seat)[1]]
    return shown


@battles(4)
def test_a_battle_never_gets_stuck_and_raises_nothing_but_refusals(rules, seed):
    for table in moments(rules, seed, 70, every=1):
        battle = table.battle
        assert owing(battle) or any(card.blocks for card in battle.cards)
        assert battle.settings.deadline is None or next_alarm(battle)
        assert all(order.later for unit in battle.units if not battle.is_acting(unit) for order in unit.kept)


@battles()
def test_every_offered_option_is_accepted(rules, seed):
    for table in moments(rules, seed, 30, every=14):
        for person, unit in stations(table.battle)[-2:]:
            for seat in orderable_seats(table.battle, person, unit)[seed % 2 :: 2]:
                later, found = offered(table.game, table.battle, unit, seat)
                for option in found:
                    attempt(table, person, as_command(option.act, keep=later))


@battles(3, games=[rules for rules, game in GAMES.items() if game.grid])
def test_every_offered_move_is_accepted(rules, seed):
    for table in moments(rules, seed, 30, every=15):
        game, battle = table.game, table.battle
        for person, unit in stations(battle)[-2:]:
            later = not battle.is_acting(unit) or unit.played
            seen = visible_battle(game, battle, Audience.side(battle, unit.side))
            future = projected_unit(game, seen, unit, later)
            move = ActionContext(game, seen, future, future.seat(unit.helm), MOVE)
            try:
                afford(move)
            except Refusal:
                continue
            squares = TO.choices(move) if unit.seat(unit.helm) in orderable_seats(battle, person, unit) else []
            for square in squares[seed % 7 :: 7] + squares[-1:]:
                there = move.with_choice(TO.name, square)
                # The last facings offered may take a crash stop, which must be confirmed.
                turned = there.with_choice(FACING.name, FACING.choices(there)[-1]).with_choice(STOP.name, YES)
                for act in (there, turned):
                    attempt(table, person, as_command(act, keep=later))


@battles(3)
def test_every_suggestion_is_accepted_and_finishes_its_seats(rules, seed):
    for table in moments(rules, seed, 35, every=7):
        for person, unit in stations(table.battle):
            suggestion = suggest(table.game, table.battle, person, unit)
            if not suggestion.steps:
                continue
            after, events = attempt(table, person, FollowSuggestion(unit.callsign, suggestion.digest))
            unit_after = after.unit(unit.id)
            if after.turn and after.turn.id == table.battle.turn.id and not events and unit_after.active:
                assert len(unit_after.kept) >= len(suggestion.steps)
                again = suggest(table.game, after, after.people[person.id], unit_after)
                assert again.later != suggestion.later or not again.steps


@battles(1)
def test_a_battle_reloaded_after_each_command_matches_one_kept_in_memory(rules, seed):
    play = RandomPlay(rules, seed)
    table, kept = play.table, load(play.table.snapshot)
    for who, command in play.commands(60):
        twin = deepcopy(command)
        try:
            table.do(who, command)
        except Refusal:
            continue
        memory = CommandContext(table.game, kept, table.rolls, table.now)
        execute(memory, twin, who)
        kept = memory.battle
        assert kept == load(table.snapshot)
        assert memory.events == load_events(dump(table.steps[-1]))


def hangs_on_a_hidden_ship(haunted, plain):
    """An objective stands otherwise because a hidden ship could still achieve it, or holds the field at the end."""
    pairs = zip(haunted.objectives, plain.objectives, strict=False)
    differing = [objective for objective, other in pairs if objective.state is not other.state]
    if haunted.phase is plain.phase is Phase.ENDED:
        return bool(differing)
    return any(ship.hidden for objective in differing for ship in pending(haunted, objective))


@battles(2)
def test_hidden_units_change_nothing_that_players_see(rules, seed):
    play = RandomPlay(rules, seed, meddling=0)
    table, haunted = play.table, RandomPlay(rules, seed).table
    for side in ("Blue", "Red", "Lurkers"):
        haunted.gm(AddShips(Deployment(play.rng.choice(table.game.space.hulls), side, hidden=True)))
    for who, command in play.commands(30):
        if isinstance(command, Undo | Rewind):
            continue
        refusals = []
        for each in (table, haunted):
            try:
                each.do(who, command)
            except Refusal as refusal:
                refusals.append(who.name == GM or str(refusal))
        if sum(unit.hidden and unit.active for unit in haunted.battle.units) < 3:
            break
        if hangs_on_a_hidden_ship(haunted.battle, table.battle):
            break
        if refusals:
            assert refusals == [refusals[0]] * 2
        else:
            assert known_to_players(table.game, haunted.battle, haunted.events) == known_to_players(
                table.game, table.battle, table.events
            )


@battles(1, cost=4)
def test_a_vague_units_figures_change_nothing_that_players_see(rules, seed):
    for table in moments(rules, seed, 24, every=12, meddling=0):
        # A side's own autopilot plans with its ships' true figures.
        crewed = {"Blue", *(unit.side for unit in table.battle.units if unit.players)}
        for unit in [unit for unit in table.battle.units if unit.side not in crewed][:1]:
            vague = apply(table.snapshot, SetSight(unit.callsign, Sight.VAGUE), actor(GM), table.now).battle
            for field in (choice.value for choice in fields(table.game, unit) if choice.value.get(unit).isdigit()):
                if field.name == "range-inside" and unit.hold.boarded:
                    # The boarders on its deck fight by it.
                    continue
                seen = []
                for change in (0, 1):
                    edit = EditShip(unit.callsign, field.name, str(int(field.get(unit)) + change))
                    with suppress(Refusal):
                        battle, events = apply(dump(vague), edit, actor(GM), table.now)
                        twin = battle.unit(unit.id)
                        if condition(twin.hp, twin.max_hp) == condition(unit.hp, unit.max_hp):
                            seen.append(known_to_players(table.game, battle, events))
                assert seen[1:] in ([], seen[:1]), field.name


@battles(2)
def test_no_rewind_changes_a_roll(rules, seed):
    play = RandomPlay(rules, seed, meddling=0)
    table = play.table
    table.gm(Configure(npc_turns="approve", rulings="ask"))
    table.start()
    if table.card("ending"):
        table.answer("ending", "continue")
    step, before = len(table.history) - 1, len(table.log)

    def skip_ahead():
        events = []
        for _ in range(4):
            with suppress(Refusal):
                events += table.gm(Skip())
        return all_rolls(events)

    first = skip_ahead()
    table.rewind(step)
    for who, command in play.commands(12):
        if table.card("ending"):
            break
        with suppress(Refusal):
            table.do(who, command)
    rewind = table.rewinding(step)
    # Orders that the rewind carried forward would have other dice rolled in place of the autopilot's.
    rewind.interval.choices.clear()
    table.gm(rewind)
    assert skip_ahead() == first
    dice = KeyedDice(table.battle.secret)
    for (key, sides), faces in all_rolls(table.log[before:]).items():
        assert faces == dice.faces(key, len(faces), sides)


def three_against_one(rules, seed):
    """Each player has a ship and an enemy within reach, which outlasts their turn."""
    table = Table(rules, seed=seed)
    hulls, grid = table.game.space.hulls, table.game.grid
    table.add("corvette", "Red", "Omega", at="H9" * grid, edit={"max-hp": 5000})
    fleet = (("Ann", hulls[seed % len(hulls)], "F9"), ("Bob", "corvette", "F8"), ("Cy", "corvette", "F10"))
    for who, hull, at in fleet:
        table.add(hull, "Blue", f"{who}'s ship", at=at * grid, facing="E" * grid)
        table.join(who, f"{who}'s ship", "all")
    table.start("Blue")
    return table


@battles()
def test_no_reordering_of_orders_changes_a_roll(rules, seed):
    table = three_against_one(rules, seed)
    rng, battle, orders = Random(seed), table.battle, {}
    for person, unit in stations(battle):
        for seat in orderable_seats(battle, person, unit) if battle.is_acting(unit) else []:
            rolling = [option.act for option in offered(table.game, battle, unit, seat)[1] if option.act.odds]
            if rolling:
                orders[unit.id, seat.name] = person, replace(as_command(rng.choice(rolling)), now=True)

    def rolled(sequence):
        """Each order's first roll, by whose it was, and not by its key."""
        snapshot, found = table.snapshot, {}
        for person, command in sequence:
            with suppress(Refusal):
                after, events = apply(snapshot, command, actor(person.own_name), table.now)
                snapshot = dump(after)
                # A pilot's attack flies its path between the order and the roll.
                for event, result in pairwise(event for event in events if not isinstance(event, Moved)):
                    if isinstance(event, Ordered) and event.by is not None and rolls(result):
                        found[event.who.id, event.seat, event.title] = rolls(result)[0].faces
        return found

    forwards, backwards = rolled(orders.values()), rolled(reversed(orders.values()))
    both = forwards.keys() & backwards.keys()
    assert len(both) > 1
    assert {order: forwards[order] for order in both} == {order: backwards[order] for order in both}
