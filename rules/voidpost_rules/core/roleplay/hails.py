"""Hailing another ship, which may lead to a ceasefire or a surrender."""

from typing import Any

from voidpost_rules.core.actions import Act, Action, Param, words
from voidpost_rules.core.battle import Battle, Card, Phase
from voidpost_rules.core.cards import Answer, CardKind, close, reword
from voidpost_rules.core.game import Game
from voidpost_rules.core.names import Choice
from voidpost_rules.core.play import Play
from voidpost_rules.core.refusals import Refusal
from voidpost_rules.core.targets import read_unit
from voidpost_rules.core.units import Status, Unit
from voidpost_rules.core.waiting import pause, resume

ANSWERED, CEASEFIRE = -1, 1
"""How far the talks have come, as the card's subject."""


def _surrender(unit: Unit) -> Answer:
    former_ids = tuple(f"surrender-{callsign}" for callsign in unit.former_callsigns)
    return Answer(f"surrender-{unit.callsign}", f"{unit.name} surrenders", former_ids=former_ids)


class Parley(CardKind):
    id = "hail"

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        ships = (unit for unit in (battle.unit(card.unit), battle.unit(card.other)) if unit and unit.active)
        surrenders = [_surrender(unit) for unit in ships]
        ceasefire = [] if card.subject == CEASEFIRE else [Answer("ceasefire", "Ceasefire")]
        return [Answer("reply", "Reply…", "What do they answer?"), *ceasefire, *surrenders, Answer("fight", "Fight on")]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        """A ceasefire lasts for as long as the battle is paused, whatever becomes of those who talk."""
        return battle.phase is not Phase.PAUSED if card.subject == CEASEFIRE else super().is_moot(battle, card)

    def settle(self, play: Play, card: Card, answer: Answer, words: str) -> None:
        hailed, is_ceasefire = play.battle.unit(card.other), card.subject == CEASEFIRE
        if answer.id == "reply":
            play.note(hailed, f"answers: “{words}”" if words else "gives no answer.")
            card.subject = card.subject or ANSWERED
            return
        if answer.id == "fight" and hailed and not is_ceasefire:
            play.note(play.battle.unit(card.unit), f"comes to no terms with {hailed.name}.", other=hailed)
        if answer.id == "ceasefire":
            card.subject = CEASEFIRE
            reword(play, card, f"{card.text} The guns are silent while they talk.")
            pause(play, "Ceasefire. The clock is stopped, and all orders are held until the GM ends the talks.")
            return
        close(play, card, answer.label)
        for unit in play.battle.units:
            if answer.id == _surrender(unit).id:
                play.take_out(unit, Status.SURRENDERED, "surrenders.")
        if is_ceasefire and play.battle.paused_at is not None:
            resume(play)
            play.note(None, "The ceasefire is over.")


def _listeners(act: Act[Any]) -> list[Choice[Unit]]:
    """Enemies first, then every other ship in sight."""
    ships = {unit.id: unit for unit in (*act.enemies, *act.battle.fellows(act.unit))}
    return [unit.choice for unit in ships.values()]


PARLEY = Parley()
HAILED: Param[Any, Unit] = Param("target", "The ship to hail", _listeners, read_unit, lacking="No ship is in sight.")
MESSAGE = words("message", "What you say to them")


class Hail(Action[Any]):
    id = "hail"
    label = "Hail"
    help = "Talk to another ship, at any time and for free. The GM can call a ceasefire or a surrender."
    params = (HAILED, MESSAGE)
    free = True

    def check(self, act: Act[Any]) -> None:
        if act[HAILED].id == act.unit.id:
            raise Refusal(f"{act.unit.name} is your own ship. Hail another.")

    def run(self, play: Play, act: Act[Any]) -> None:
        """One card serves a pair of ships. Once the GM has replied on it, the next hail brings a new one."""
        pair = {act.unit.id, act[HAILED].id}
        talks = next((c for c in play.battle.cards if c.kind == PARLEY.id and {c.unit, c.other} == pair), None)
        if talks and talks.subject == ANSWERED:
            close(play, talks, "Answered")
        if not talks or talks.subject == ANSWERED:
            text = f"“{act[MESSAGE]}”" if act.given(MESSAGE) else "They want to talk."
            PARLEY.ask(play, f"{act.unit.name} hails {act[HAILED].name}", text, act.unit, act[HAILED])


HAIL = Hail()
