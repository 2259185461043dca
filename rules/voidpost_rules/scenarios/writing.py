"""From a battle back to a scenario, and from a scenario to its file."""

import msgspec
import tomlkit
from msgspec.structs import replace

from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.overrides import GM_STATS
from voidpost_rules.core.game import Game
from voidpost_rules.core.state.battle import Battle, Marker, Side
from voidpost_rules.core.state.commanders import Commander
from voidpost_rules.core.state.deadlines import deadline_words
from voidpost_rules.core.state.effects import Effect, Until
from voidpost_rules.core.state.settings import Settings
from voidpost_rules.core.state.stances import Stance
from voidpost_rules.core.state.units import Sight, Status, Unit
from voidpost_rules.hangar import edits_of
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios.entries import CommanderEntry, CueEntry, EffectEntry, MarkerEntry, ShipEntry, SideEntry
from voidpost_rules.scenarios.missions import objective_entry, trigger_entries
from voidpost_rules.scenarios.scenario import Scenario


def scenario_of(battle: Battle, name: str) -> Scenario:
    """Its ships, sides, markers and settings, without its people."""
    game, chosen, usual = GAMES[battle.game], battle.settings, Settings()
    ships = game.ships(battle)
    if not ships:
        raise Refusal("There is nothing to save yet. Add ships with /ship add.")
    sides = [side for side in battle.sides if any(unit.side == side.name for unit in ships)]
    entries = (_side(side, sides, ships) for side in sides)
    return Scenario(
        name=name,
        rules=game.id,
        size="{}x{}".format(*battle.size) if battle.size else "",
        stakes=battle.stakes,
        background=battle.background,
        round_limit=chosen.round_limit,
        deadline=deadline_words(chosen.deadline) if chosen.deadline != usual.deadline else "",
        npc_turns=chosen.npc_turns if chosen.npc_turns is not usual.npc_turns else "",
        turn_order=chosen.turn_order if chosen.turn_order is not usual.turn_order else "",
        rulings=chosen.rulings if chosen.rulings is not usual.rulings else "",
        detail=chosen.detail if chosen.detail is not usual.detail else "",
        skip_weekends=chosen.skip_weekends or None,
        options={own.id: own.of(battle) for own, default in game.settings.items() if own.of(battle) != default},
        sides=[entry for entry in entries if entry != SideEntry(entry.name)],
        ships=[_ship(game, unit, ships) for unit in ships],
        markers=[marker_entry(marker) for marker in battle.markers],
        cues=[CueEntry(cue.round, cue.text, cue.advice) for cue in battle.cues],
        objectives=[objective_entry(battle, objective) for objective in battle.objectives],
        triggers=trigger_entries(battle),
    )


def _stance(stance: Stance | None, ships: list[Unit], holder: Unit | None = None) -> tuple[str, str]:
    """A square to hold is known by the ship that starts on it."""
    if stance is None:
        return "", ""
    others = (unit for unit in ships if not (holder and holder.square == stance.post))
    target = next((unit.name for unit in others if unit.id == stance.other or unit.square == stance.post), "")
    return (stance.aim.value, target) if target or stance.other is None else ("", "")


def _side(side: Side, sides: list[Side], ships: list[Unit]) -> SideEntry:
    leader = next(other for other in sides if other.team == side.team)
    ally = leader.name if leader is not side else ""
    return SideEntry(side.name, ally, side.neutral, *_stance(side.stance, ships), first=side.first)


def _ship(game: Game, unit: Unit, ships: list[Unit]) -> ShipEntry:
    edit = edits_of(game, replace(unit, hp=unit.hp or unit.max_hp))
    is_reserve = unit.status is Status.RESERVE
    stance, target = _stance(unit.stance, ships, unit)
    return ShipEntry(
        unit.hull,
        unit.side,
        unit.name,
        at=str(unit.square) if game.grid else "",
        facing=unit.pose.facing.name if game.grid else "",
        crew=str(edit.pop("crew", "" if unit.joinable else unit.crew.value)),
        hidden=unit.hidden and not is_reserve,
        vague=unit.sight is Sight.VAGUE or unit.stays_vague,
        arrives=unit.arrives if is_reserve and not unit.is_on_call else 0,
        reserve=unit.is_on_call,
        edit=edit,
        overlay=unit.overlay or None,
        stance=stance,
        target=target,
        callsign=unit.chosen_callsign,
        art=unit.art,
        status="" if unit.active or is_reserve else unit.status.value,
        effects=[_effect(effect) for effect in unit.effects if _is_gms(effect)],
        commander=_commander(unit.commander) if unit.commander else None,
    )


def _commander(commander: Commander) -> CommanderEntry:
    lines = {occasion.value: texts for occasion, texts in commander.lines.items()}
    return CommanderEntry(commander.name, commander.portrait, **lines)


def _is_gms(effect: Effect) -> bool:
    """A battle that was loaded in the middle of play has no set-up, and also holds effects that only orders make."""
    return effect.stat in GM_STATS and effect.until is not Until.TURN_OPENS and not (effect.other or effect.seat)


def _effect(effect: Effect) -> EffectEntry:
    turns = None if effect.until is Until.ENDED else effect.turns
    return EffectEntry(effect.name, effect.stat.value, effect.amount, turns)


def marker_entry(marker: Marker) -> MarkerEntry:
    name = marker.name if marker.name != marker.terrain.title() else ""
    return MarkerEntry(str(marker.square), name, marker.terrain.value, marker.radius, marker.blocks)


def as_toml(scenario: Scenario) -> str:
    """Not `msgspec.toml`, which writes a short list inline, so that a GM could add no `[[ships]]` to the file."""
    table = msgspec.to_builtins(scenario)
    options = table.pop("options", {})
    return tomlkit.dumps(table | options)
