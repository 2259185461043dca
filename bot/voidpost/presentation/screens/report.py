"""The last post of a battle: its outcome, its losses and salvage, and the secret behind its dice."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Exporting,
    FullLog,
    PlayingAgain,
    Replay,
    SavingScenario,
    SavingShips,
    ShowChronicle,
)
from voidpost.presentation.campaign_button_ids import ShowCampaign
from voidpost.presentation.screens.alerts import alerts
from voidpost.presentation.screens.campaign.entries import result_lines
from voidpost.presentation.screens.campaign.tour import tour_blocks
from voidpost.presentation.screens.parts import GREEN, Block, Button, ButtonStyle, Form, FormField, Row, Screen
from voidpost.presentation.screens.pictures import picture
from voidpost.presentation.text.markup import bold, escape, joined, lines, mentions, small
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.ship_names import is_pod, way_out, with_hull
from voidpost.presentation.text.status import health
from voidpost_rules.api.basics import MAX_NAME, counted, listed, with_stop
from voidpost_rules.api.campaigns import MISSIONS, ResultApplied, can_begin_tour
from voidpost_rules.api.events import Ended, headline
from voidpost_rules.api.queries import victors
from voidpost_rules.api.state import Battle, Crew, Status, Unit

_ADRIFT = (Status.HULK, Status.DISABLED, Status.SURRENDERED)


def _fate(view: BattleView, unit: Unit) -> str:
    losses = listed(view.game.rules(unit).losses(unit), "and")
    if unit.is_merged:
        fate = joined(", ", *view.game.rules(unit).conditions(view.battle, unit))
    elif unit.active:
        fate = health(view, unit)
    else:
        fate = way_out(unit)
    fate = f"captured for {unit.side}; {fate}" if unit.is_prize else fate
    return "- " + escape(joined("; lost ", f"{unit.name}: {fate}", losses))


def _pods(view: BattleView, pods: list[Unit]) -> str:
    """A pod is known by who is in it."""
    entries = []
    for pod in pods:
        aboard = listed((view.battle.people[player].name for player in pod.players), "and") or pod.name
        entries.append(aboard if pod.active else f"{aboard} ({way_out(pod)})")
    return f"In escape pods: {escape(', '.join(entries))}" if pods else ""


def _side(view: BattleView, name: str) -> str:
    units = [unit for unit in view.ships if unit.first_side == name]
    ships = [unit for unit in units if not is_pod(unit)]
    pods = _pods(view, list(filter(is_pod, units)))
    lost = sum(unit.is_prize or unit.status in (Status.DESTROYED, *_ADRIFT) for unit in ships if unit.combatant)
    # A neutral may be a wreck that was there from the start.
    is_tallied = lost and not view.battle.side(name).neutral
    losses = f": {lost} of {counted(sum(unit.combatant for unit in ships), 'ship')} lost" if is_tallied else ""
    return lines(f"### {escape(name)}{losses}", *(_fate(view, unit) for unit in ships), pods) if units else ""


def _salvage_line(view: BattleView, unit: Unit) -> str:
    return joined(", with ", f"{with_hull(unit.name, unit.hull)}: {unit.status}", view.game.space.salvage(unit)) + "."


def _salvage(view: BattleView) -> str:
    """What is adrift falls to whoever holds the field, unless the rules say who claims it."""
    adrift = [u for u in view.ships if u.status in _ADRIFT and view.game.space.salvage(u) is not None]
    holders = listed(victors(view.battle), "and")
    unclaimed = "The GM says who takes what." if view.battle.has_gm else "No side holds the field to claim it."
    claim = f"What is adrift falls to {holders}." if holders else unclaimed
    undecided = [f"The GM has yet to rule on this: {with_stop(card.title)}" for card in view.battle.cards]
    entries = [
        *(_salvage_line(view, unit) for unit in adrift),
        *([claim] if adrift else []),
        *view.aftermath,
        *undecided,
    ]
    return lines(
        "### Salvage and aftermath", *(f"- {escape(entry)}" for entry in entries or ["Nothing is left adrift."])
    )


def result_sections(view: BattleView) -> list[str]:
    """The objectives, the fate of each side's ships, and the salvage."""
    sides = (_side(view, side.name) for side in view.battle.sides)
    return [*filter(None, (objective_list(view), *sides)), _salvage(view)]


def _tour_hint(battle: Battle, applied: ResultApplied | None) -> str:
    """For a crew whose mission could have led to a tour, had they kept their ship."""
    if battle.has_gm or battle.is_duel or applied or can_begin_tour(battle):
        return ""
    return f"Bring your ship through a mission, and you can **go on tour** in it: {MISSIONS} more, with refits."


def _again_buttons(battle: Battle) -> Row:
    if battle.quick_play is None:
        return []
    level, has_levels = battle.quick_play.difficulty, not battle.is_duel
    return [
        Button("Another", PlayingAgain(0), ButtonStyle.SUCCESS),
        Button("Easier", PlayingAgain(-1)).only_if(has_levels and level.shifted(-1)),
        Button("Harder", PlayingAgain(1)).only_if(has_levels and level.shifted(1)),
    ]


def report(view: BattleView, last_turn: list[Block]) -> Screen:
    battle = view.battle
    if not battle.round:
        return Screen([f"{bold(battle.name)} is called off before its start."])
    ended = next((event for event in view.events if isinstance(event, Ended)), None)
    applied = next((event for event in view.events if isinstance(event, ResultApplied)), None)
    crewed = any(unit.crew is Crew.PLAYERS and unit.status is not Status.DESTROYED for unit in view.ships)
    told = [user for ping in alerts(view) for user in ping.users]
    downloads = [
        Button("Chronicle", ShowChronicle(), ButtonStyle.PRIMARY),
        Button("Full log", FullLog()),
        Button("Replay", Replay()),
        Button("Export", Exporting()),
    ]
    return Screen(
        [
            *last_turn,
            lines(
                f"## {escape(headline(battle.conclusion))}",
                small(escape(f"{battle.name}, after {counted(battle.round, 'round')}")),
                f"> {escape(ended.epilogue)}" if ended and ended.epilogue else None,
            ),
            f"{mentions(told)}: The battle is over." if told else None,
            picture(view),
            lines(*result_sections(view)),
            result_lines(applied) if applied and not applied.tour else None,
            small(f"The dice's secret was `{ended.secret}`.") if ended else None,
            *tour_blocks(battle, applied),
            _tour_hint(battle, applied),
            _again_buttons(battle) if not (applied and applied.tour and not applied.tour.end) else None,
            downloads,
            [
                Button("Campaign", ShowCampaign(0), ButtonStyle.SUCCESS).only_if(applied and not applied.tour),
                Button("Save the players' ships", SavingShips()).only_if(crewed and (not applied or applied.aside)),
                Button("Save as scenario", SavingScenario(), opens_form=True).only_if(battle.has_gm),
            ],
        ],
        GREEN,
    )


def scenario_form(battle: Battle) -> Form:
    note = "The battle is saved as it was set up, for /battle new"
    return Form("Save as scenario", [FormField("name", "Name", note, True, battle.name, MAX_NAME)])
