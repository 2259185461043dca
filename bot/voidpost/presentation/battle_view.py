"""A stored battle as one person, or the whole channel, may see it. Every screen starts from this."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from voidpost.presentation.map.emblems import draw_emblem, is_emblem
from voidpost.storage.steps import Step
from voidpost_rules.api.campaigns import strengths
from voidpost_rules.api.commands import Actor, Suggestion, choose_seat, seated, suggest
from voidpost_rules.api.events import Event, Worded, sentence
from voidpost_rules.api.games import GAMES, ActionContext, Game, Threat
from voidpost_rules.api.queries import (
    PUBLIC,
    Audience,
    BattleResult,
    Orders,
    battle_result,
    commanded_units,
    is_rival,
    npc_orders,
    own_units,
    projected_action,
    visible_battle,
    visible_events,
)
from voidpost_rules.api.state import Battle, Person, Seat, Sight, Unit, find_unit


@dataclass(frozen=True)
class BattleView:
    game: Game
    battle: Battle
    audience: Audience
    _step: Step

    @classmethod
    def at(cls, step: Step, user: int | None = None) -> "BattleView":
        game = GAMES[step.battle.game]
        audience = PUBLIC if user is None else Audience.of(step.battle, user)
        return cls(game, visible_battle(game, step.battle, audience), audience, step)

    @property
    def step_number(self) -> int:
        return self._step.number

    @property
    def person(self) -> Person | None:
        return None if self.audience.person is None else self.battle.people[self.audience.person]

    @property
    def ships(self) -> list[Unit]:
        """The units that are out in space."""
        return self.game.ships(self.battle)

    @property
    def own(self) -> list[Unit]:
        return own_units(self.battle, self.person) if self.person else []

    @property
    def events(self) -> list[Event]:
        """The last command's events, as far as this audience sees them."""
        return visible_events(self._step.events, self.audience)

    def sentence(self, event: Worded) -> str:
        return sentence(self.game.wording, event).text

    @property
    def loss_rules(self) -> list[str]:
        """What the rules put at risk. An exception is declared even if its unit is hidden."""
        return self.game.space.stakes(self._step.battle)

    @property
    def strengths(self) -> dict[str, float]:
        """By side, from what everyone can see, whoever asks."""
        return strengths(self._step.battle)

    @property
    def result(self) -> BattleResult:
        return battle_result(self.game, self.battle)

    @property
    def threats(self) -> list[Threat]:
        return self.game.space.threats(self.battle)

    @property
    def aftermath(self) -> list[str]:
        return self.game.space.aftermath(self._step.battle)

    def images(self, keys: Iterable[str]) -> dict[str, bytes]:
        """By key, each a WebP. Take the keys from this view, which has none of what its audience may not see."""
        wanted = set(keys)
        emblems = {key: draw_emblem(key) for key in wanted if is_emblem(key)}
        return emblems | self._step.images(wanted - emblems.keys())

    def is_vague(self, unit: Unit) -> bool:
        return self.audience.sight(unit) is Sight.VAGUE

    def _actor(self) -> Actor:
        return Actor(self.person.user, self.person.name) if self.person else Actor(-1, "")

    def commanded(self, ship: str) -> Unit:
        units = commanded_units(self.battle, seated(self.battle, self._actor()))
        return find_unit(units, ship, "ship of yours")

    def suggestion(self, unit: Unit) -> Suggestion:
        """The engine plans it on the side's own view, exactly as it will when the button is pressed."""
        whole = self._step.battle
        real = whole.unit(unit.id)
        assert real
        return suggest(self.game, whole, seated(whole, self._actor()), real)

    def npc_orders(self, most: int) -> Orders:
        return npc_orders(self._step.snapshot, self._actor(), most)

    def draft(self, action: str, ship: str, seat: str, args: dict[str, str], later: bool = False) -> ActionContext[Any]:
        """An order as it is being put together, on the unit as it will stand when the order runs."""
        game, battle = self.game, self.battle
        unit, chair, declared = choose_seat(game, battle, seated(battle, self._actor()), action, ship, seat, later)
        later = not declared.free and (later or not battle.is_acting(unit))
        standing = unit if declared.free else self.reopened(unit, chair, declared.moves)
        return projected_action(game, battle, standing, chair, declared, args, later)

    def reopened(self, unit: Unit, seat: Seat, moves: bool) -> Unit:
        """The unit without the seat's kept move, or without its kept actions, since a new order may replace them."""
        return replace(unit, kept=[old for old in unit.kept if not is_rival(self.game, old, seat, moves)])
