"""The map in words: where each unit is, how it stands, and who is waited for."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.text.markup import bold, deadline, escape, joined, lines, small
from voidpost_rules.api.basics import counted, fold, listed
from voidpost_rules.api.events import headline
from voidpost_rules.api.games import GAMES
from voidpost_rules.api.queries import (
    CRASH_STOP_PENALTY,
    SHELTER,
    TERRAIN_RULES,
    Squad,
    condition,
    describe,
    in_nebula,
    left,
    owing,
    projected_unit,
)
from voidpost_rules.api.state import (
    ON_CALL,
    Battle,
    Effect,
    Person,
    Phase,
    Progress,
    Seat,
    Sight,
    Stat,
    Status,
    Unit,
    deadline_words,
)

_GONE = (Status.DESTROYED, Status.LEFT)
MAX_GONE = 30


def caption(battle: Battle) -> str:
    """Plain text."""
    if battle.phase is Phase.SETUP:
        return "Set-up"
    if battle.phase is Phase.ENDED:
        return headline(battle.conclusion)
    acting = f" · {battle.turn.name} to act" if battle.turn and battle.acting else ""
    return f"Round {battle.round}{acting}{' · paused' if battle.phase is Phase.PAUSED else ''}"


def health(view: BattleView, unit: Unit) -> str:
    if view.is_vague(unit):
        return condition(unit.hp, unit.max_hp)
    return f"{unit.hp}/{unit.max_hp} HP" + (f" +{unit.temporary_hp}" if unit.temporary_hp else "")


def _effect(battle: Battle, effect: Effect) -> str:
    other = battle.unit(effect.other)
    link = "by" if effect.stat is Stat.INCOMING else "against"
    scope = f" {link} {other.name}" if other else f" at {effect.seat}" if effect.seat else ""
    stat = "to attacks on it" if effect.stat is Stat.INCOMING else effect.stat
    return f"{effect.name} ({effect.amount:+} {stat}{scope})" if effect.amount else effect.name


def conditions(view: BattleView, unit: Unit) -> list[str]:
    battle = view.battle
    found = [f"crash stop (-{CRASH_STOP_PENALTY} defense)"] if unit.crash_stopped else []
    if unit.afloat and not isinstance(unit, Squad) and in_nebula(battle, unit.square):
        found.append(f"in a nebula ({SHELTER})")
    if unit.routed and unit.active:
        found.append(f"fleeing (gone after round {unit.routed + 1})")
    found += view.game.rules(unit).conditions(battle, unit)
    found += [_effect(battle, effect) for effect in unit.effects]
    return found + ([unit.sight.value] if unit.sight is not Sight.OPEN and not view.is_vague(unit) else [])


def summary(view: BattleView, unit: Unit, seen_from: Unit | None = None, with_hull: bool = True) -> str:
    """A line or two about one unit."""
    facts = [unit.hull] if with_hull and unit.hull not in unit.name else []
    facts.append(health(view, unit) if unit.afloat else "")
    if not (unit.active or unit.is_merged):
        is_due = view.battle.round < unit.arrives < ON_CALL
        facts.append(f"arrives in round {unit.arrives}" if is_due else unit.status)
    if isinstance(unit, Squad):
        facts.append(f"deck square {unit.square}" if unit.active else "")
    elif view.battle.size and unit.status is not Status.LEFT:
        facts.append(str(unit.pose))
        if seen_from and seen_from.id != unit.id and not isinstance(seen_from, Squad):
            gap = seen_from.square.distance(unit.square)
            facts.append(f"range {gap} {seen_from.square.bearing(unit.square).name}" if gap else "in your square")
    troubles = small(escape("; ".join(conditions(view, unit))))
    yours = " (yours)" if seen_from is unit else ""
    return lines(f"{bold(unit.name)}{yours} `{unit.callsign}` {escape(joined(', ', *facts))}", troubles)


def names(people: list[Person]) -> str:
    return escape(listed((person.name for person in people), "and"))


def crew(battle: Battle, unit: Unit) -> str:
    """Who sits where, as plain text."""
    held = {player: [seat.name for seat in unit.seats_of(player)] for player in unit.players}
    people = ((battle.people[player], seats) for player, seats in held.items())
    return "; ".join(f"{_with_player(person)}: {', '.join(seats)}" for person, seats in people)


def _with_player(person: Person) -> str:
    """Their name, with who plays the character and whether they are away."""
    notes = joined(", ", person.account_name, "away" if person.away else "")
    return f"{person.name} ({notes})" if notes else person.name


def seat_states(view: BattleView, unit: Unit, mine: list[Seat]) -> list[str]:
    """How each seat that a person holds or has ordered stands this turn, as plain text. Seats alike share a line."""
    game, battle = view.game, view.battle
    seats_by_state: dict[str, dict[str, list[str]]] = {}
    acting = battle.is_acting(unit)
    future = projected_unit(game, battle, unit, later=False, placed=False)
    for seat, future_seat in zip(unit.seats, future.seats, strict=True):
        states = [
            describe(game, battle, unit, order)
            + (" (awaits a ruling)" if order.card else " (next turn)" if order.later else " (waiting)")
            for order in unit.kept
            if order.seat == seat.name
        ]
        if seat.player is None and not states:
            continue
        if acting and seat.progress is Progress.OPEN and (unspent := left(game, future, future_seat)):
            states.append(f"{listed(unspent, 'and')} left")
        holder = "you" if seat in mine else "empty" if seat.player is None else battle.people[seat.player].name
        state = "; ".join(states) or ("done" if acting else "no order yet")
        seats_by_state.setdefault(state, {}).setdefault(holder, []).append(seat.name)
    return [f"{_holders(seats)}: {state}" for state, seats in seats_by_state.items()]


def _holders(seats: dict[str, list[str]]) -> str:
    text = ", ".join(f"{', '.join(held)} ({holder})" for holder, held in seats.items())
    return text[0].upper() + text[1:]


def details(view: BattleView, unit: Unit, seen_from: Unit | None = None) -> str:
    figures = [] if view.is_vague(unit) else view.game.rules(unit).figures(view.battle, unit)
    aboard = crew(view.battle, unit)
    commander = f"Commanded by {unit.commander.name}" if unit.commander and not unit.is_prize else ""
    facts = [commander, *figures, aboard]
    return lines(summary(view, unit, seen_from), *(f"- {escape(line)}" for line in facts if line))


def side_heading(battle: Battle, name: str) -> str:
    allies = sorted(battle.allied(name) - {name})
    standing = (
        " (neutral)" if battle.side(name).neutral else f" (allied with {listed(allies, 'and')})" if allies else ""
    )
    return f"### {escape(name + standing)}"


def _last_turn(battle: Battle, unit: Unit) -> str:
    """The path and the shots that the map draws for it."""
    stories = (battle.told, battle.untold)
    deeds = [f"flew from {t.squares[0]}" for story in stories for t in story.tracks if t.unit == unit.id]
    for flash in (flash for story in stories for flash in story.flashes if flash.unit == unit.id):
        if target := battle.unit(flash.target):
            harm = "" if flash.damage is None else f" for {flash.damage}"
            deeds.append(f"hit {target.callsign}{harm}" if flash.hit else f"missed {target.callsign}")
    return small(escape(f"Lately: {listed(deeds, 'and')}")) if deeds else ""


def roll_call(view: BattleView) -> list[str]:
    """Every unit and marker, with ranges from the reader's own ship."""
    battle, home = view.battle, next(iter(view.own), None)
    entries = []
    for side in battle.sides:
        units = sorted((unit for unit in battle.units if unit.side == side.name), key=lambda unit: unit is not home)
        gone = [unit for unit in units if unit.status in _GONE and not unit.is_merged]
        present = (unit for unit in units if unit.status not in _GONE or unit.is_merged)
        rows = [lines(summary(view, unit, home), _last_turn(battle, unit)) for unit in present]
        for status in _GONE:
            if lost := listed((unit.name for unit in gone if unit.status is status), "and", MAX_GONE):
                rows.append(small(escape(f"{status.capitalize()}: {lost}")))
        entries += [lines(side_heading(battle, side.name), *rows[:1]), *rows[1:]] if rows else []
    for marker in battle.markers:
        size = f", radius {marker.radius}" if marker.radius else ""
        kind = "" if fold(marker.name) == marker.terrain else f"{marker.terrain} "
        rule = f": {TERRAIN_RULES[marker.terrain]}" if marker.terrain in TERRAIN_RULES else ""
        effect = ", blocks movement" if marker.blocks else rule
        entries.append(f"📍 {bold(marker.name)} {kind}at {marker.square}{size}{effect}")
    return entries


def waiting_for(battle: Battle, with_deadline: bool = False) -> str:
    """Names those whom the battle waits for, without a ping."""
    if battle.phase is not Phase.RUNNING:
        return ""
    if people := owing(battle):
        waiting = f"Waiting for {names(people)}"
        return joined(", ", waiting, due(battle) if with_deadline else "") + "."
    return "Waiting for the GM's ruling." if any(card.blocks for card in battle.cards) else ""


def due(battle: Battle) -> str:
    """Empty while the clock is stopped, or runs for nobody."""
    wait = battle.turn.wait if battle.turn and battle.phase is Phase.RUNNING else None
    return f"due {deadline(wait.due)}" if wait and owing(battle) else ""


def settings(battle: Battle) -> list[str]:
    """The deadline comes first."""
    chosen = battle.settings
    return [
        f"Deadline {deadline_words(chosen.deadline)}{', weekends off' if chosen.skip_weekends else ''}",
        f"NPC turns: {chosen.npc_turns}",
        f"Turn order: {chosen.turn_order}",
        f"Rulings: {chosen.rulings}",
        f"Detail: {chosen.detail}",
        f"Up to {counted(chosen.round_limit, 'round')}",
        *(f"{own.label}: {own.of(battle)}" for own in GAMES[battle.game].settings),
    ]


def stakes(view: BattleView) -> str:
    """The GM's, and then what the rules put at risk."""
    own = view.battle.stakes
    return lines(own and f"**Stakes:** {escape(own)}", small(escape(" ".join(view.loss_rules))))
