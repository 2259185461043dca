"""Hailing another ship, which may lead to a ceasefire or a surrender."""

from typing import Any

from voidpost_rules.core.basics.names import Choice
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.flow.alerts import alert
from voidpost_rules.core.flow.routs import answer_demand
from voidpost_rules.core.flow.waiting import pause, resume
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.actions import Action, ActionContext, Param, words
from voidpost_rules.core.game.cards import Answer, CardKind, close, reword
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card, Phase
from voidpost_rules.core.state.events import Ordered, Spoke, Who
from voidpost_rules.core.state.messages import Alert, AlertReason
from voidpost_rules.core.state.notes import Announced, HailAnswered, News
from voidpost_rules.core.state.units import Crew, Status, Unit
from voidpost_rules.core.targets import read_unit

ANSWERED, CEASEFIRE = -1, 1
"""How far the talks have come, as the card's subject."""


def _surrender(unit: Unit) -> Answer:
    former_ids = tuple(f"surrender-{callsign}" for callsign in unit.former_callsigns)
    return Answer(f"surrender-{unit.callsign}", f"{unit.name} surrenders", former_ids=former_ids)


def _speaker_and_listener(battle: Battle, card: Card) -> tuple[Unit | None, Unit | None]:
    """The GM replies for the ship that was hailed, unless only that one has players to speak for it."""
    hailer, hailed = battle.unit(card.unit), battle.unit(card.other)
    if hailed and hailed.players and not (hailer and hailer.players):
        return hailer, hailed
    return hailed, hailer


def _askers(battle: Battle, card: Card) -> list[int]:
    """Those who hailed, or failing them the crew to whom the GM replies."""
    _, listener = _speaker_and_listener(battle, card)
    return card.askers or (listener.players if listener else [])


class Parley(CardKind):
    id = "hail"

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        ships = (unit for unit in (battle.unit(card.unit), battle.unit(card.other)) if unit and unit.active)
        surrenders = [_surrender(unit) for unit in ships]
        ceasefire = [] if card.subject == CEASEFIRE else [Answer("ceasefire", "Ceasefire")]
        speaker, _ = _speaker_and_listener(battle, card)
        reply = [Answer("reply", "Reply…", "What do they answer?")] if speaker else []
        return [*reply, *ceasefire, *surrenders, Answer("fight", "Fight on")]

    def only_quotes(self, card: Card, order: Ordered) -> bool:
        is_its_hail = order.action == Hail.id and order.who is not None and order.who.id == card.unit
        return is_its_hail and bool(order.words) and card.subject != CEASEFIRE

    def is_moot(self, battle: Battle, card: Card) -> bool:
        """A ceasefire lasts for as long as the battle is paused, whatever becomes of those who talk."""
        if card.subject == CEASEFIRE:
            return battle.phase is not Phase.PAUSED
        return battle.unit(card.other) is None or super().is_moot(battle, card)

    def rule_without_gm(self, ctx: CommandContext, card: Card) -> None:
        """Nobody reads the words, so a hail to an enemy is a call to surrender. Players answer for themselves."""
        battle = ctx.battle
        hailer, hailed = battle.unit(card.unit), battle.unit(card.other)
        close(ctx, card, "Answered")
        if not (battle.quick_play and hailer and hailed) or hailed.crew is Crew.PLAYERS:
            return
        if hailed.active and hailed.side in battle.hostile(hailer.side):
            answer_demand(ctx, hailed, battle.quick_play.demands)
        else:
            ctx.record(hailed, Announced(News.HAIL_ACKNOWLEDGED), other=hailer)

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        hailed = ctx.battle.unit(card.other)
        is_ceasefire = card.subject == CEASEFIRE
        speaker, listener = _speaker_and_listener(ctx.battle, card)
        askers = _askers(ctx.battle, card)
        if answer.id == "reply" and speaker:
            if words and speaker.commander:
                ctx.emit(Spoke.of(Who.of(speaker), speaker.commander, words))
            else:
                ctx.record(speaker, HailAnswered(words), other=listener)
            alert(ctx, askers, Alert(AlertReason.ANSWERED if words else AlertReason.UNANSWERED), speaker)
            card.subject = card.subject or ANSWERED
            return
        if answer.id == "fight" and hailed and not is_ceasefire:
            ctx.record(ctx.battle.unit(card.unit), Announced(News.NO_TERMS), other=hailed)
            if card.subject != ANSWERED:
                alert(ctx, askers, Alert(AlertReason.NO_TERMS), speaker)
        if answer.id == "ceasefire":
            card.subject = CEASEFIRE
            reword(ctx, card, f"{card.text} The guns are silent while they talk.")
            pause(ctx, Announced(News.CEASEFIRE))
            alert(ctx, askers, Alert(AlertReason.CEASEFIRE), speaker)
            return
        close(ctx, card, answer.label)
        for unit in ctx.battle.units:
            if answer.id == _surrender(unit).id:
                ctx.take_out(unit, Status.SURRENDERED, Announced(News.SURRENDERED))
                winners = (asker for asker in askers if asker not in unit.players)
                alert(ctx, winners, Alert(AlertReason.SURRENDER), unit)
        if is_ceasefire and ctx.battle.paused_at is not None:
            resume(ctx)
            ctx.record(None, Announced(News.CEASEFIRE_OVER))


def _listeners(act: ActionContext[Any]) -> list[Choice[Unit]]:
    """Enemies first, then every other ship in sight."""
    ships = {unit.id: unit for unit in (*act.enemies, *act.battle.fellows(act.unit))}
    return [unit.choice for unit in ships.values()]


PARLEY = Parley()
HAILED: Param[Any, Unit] = Param("target", "The ship to hail", _listeners, read_unit, lacking="No ship is in sight.")
MESSAGE = words("message", "What you say to them")


class Hail(Action[Any]):
    id = "hail"
    label = "Hail"
    help = "Talk to another ship, at any time and for free. One that is beaten may surrender."
    params = (HAILED, MESSAGE)
    free = True

    def check(self, act: ActionContext[Any]) -> None:
        if act[HAILED].id == act.unit.id:
            raise Refusal(f"{act.unit.name} is your own ship. Hail another.")

    def run(self, ctx: CommandContext, act: ActionContext[Any]) -> None:
        """One card serves a pair of ships. Once the GM has replied on it, the next hail brings a new one."""
        pair = {act.unit.id, act[HAILED].id}
        talks = next((c for c in ctx.battle.cards if c.kind == PARLEY.id and {c.unit, c.other} == pair), None)
        if talks and talks.subject == ANSWERED:
            close(ctx, talks, "Answered")
        if not talks or talks.subject == ANSWERED:
            text = f"“{act[MESSAGE]}”" if act.given(MESSAGE) else "They want to talk."
            talks = PARLEY.ask(ctx, f"{act.unit.name} hails {act[HAILED].name}", text, act.unit, act[HAILED])
        if act.player and act.player.id not in talks.askers:
            talks.askers.append(act.player.id)
        hailed = (player for player in act[HAILED].players if player not in act.unit.players)
        alert(ctx, hailed, Alert(AlertReason.HAILED), act.unit)


HAIL = Hail()
