"""From a specification to a mission that can be written out at any strength. Nothing here simulates."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.names import Choice, find
from voidpost_rules.core.state.quick_play import Difficulty, Mode
from voidpost_rules.generator.calibration import estimate_for
from voidpost_rules.generator.draft import CrewDraft, Draft
from voidpost_rules.generator.duels import DUELS, deploy_sides
from voidpost_rules.generator.finales import FINALES
from voidpost_rules.generator.kinds import KINDS, Kind
from voidpost_rules.generator.picker import Picker
from voidpost_rules.generator.twists import add_twist
from voidpost_rules.generator.verge import Story, verge
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import find_game
from voidpost_rules.scenarios.entries import ShipEntry
from voidpost_rules.scenarios.furnishing import furnished
from voidpost_rules.scenarios.scenario import Scenario


class Band(NamedTuple):
    """How often the suggested crew wins."""

    least: float
    most: float

    @property
    def middle(self) -> float:
        return (self.least + self.most) / 2


BANDS = {
    Difficulty.EASY: Band(0.90, 1),
    Difficulty.FAIR: Band(0.70, 0.85),
    Difficulty.HARD: Band(0.45, 0.65),
    Difficulty.DEADLY: Band(0.15, 0.40),
}


def missions(mode: Mode = Mode.CREW) -> list[Choice[Kind[Any]]]:
    kinds: Sequence[Kind[Any]] = DUELS if mode is Mode.DUEL else KINDS
    return [Choice(kind, kind.id, kind.name, kind.summary) for kind in kinds]


def find_mission(text: str, mode: Mode = Mode.CREW) -> Kind[Any]:
    return find(missions(mode), text, "kind of duel" if mode is Mode.DUEL else "kind of mission").value


class MissionSpec(NamedTuple):
    rules: str
    difficulty: Difficulty
    mission: str
    seed: int
    players: int = 1
    ships: Sequence[ShipEntry] = ()
    options: dict[str, str] = {}
    house: HouseRules | None = None

    def kind(self, mode: Mode) -> Kind[Any]:
        """Left to the seed, a run of seeds goes through every kind. A finale comes only by its exact id."""
        for finale in FINALES:
            if finale.id == self.mission and mode is Mode.CREW:
                return finale
        kinds = missions(mode)
        return find_mission(self.mission, mode) if self.mission else kinds[self.seed % len(kinds)].value

    def story(self, kind: Kind[Any]) -> Story:
        return Picker(self.seed, "story").one(verge().stories[kind.id])


class Mission:
    """For a crew. It can be pickled, and so be sent to a worker."""

    def __init__(self, spec: MissionSpec, guess: float | None = None) -> None:
        """`guess` takes the place of the calibration's, while that is being fitted."""
        game = find_game(spec.rules)
        kind = spec.kind(Mode.CREW)
        house = spec.house or HouseRules(game.id)
        draft = CrewDraft(game, spec.seed, spec.options, spec.players, spec.ships, house)
        self.band = BANDS[spec.difficulty]
        self.seed = spec.seed
        self.estimate = estimate_for(game, kind.id).for_party(len(draft.party))
        self.guess = draft.guess = self.estimate.curve().strength_for(self.band.middle) if guess is None else guess
        kind.lay_out(draft)
        add_twist(draft)
        self.outline = draft.scenario(spec.story(kind), f"{kind.name}: {kind.summary.lower()}", kind.summary)
        """All of it but the enemies."""
        entries = draft.board.cleared([*draft.ships, *(foe.entry for foe in draft.foes)])[len(draft.ships) :]
        self._foes = [foe._replace(entry=entry) for foe, entry in zip(draft.foes, entries, strict=True)]
        self._house = draft.yardstick.house
        self._party = len(draft.party)
        self.ships = len(draft.ships) + len(draft.foes)

    def at(self, strength: float) -> Scenario:
        enemies = [foe.ladders.outfit(foe.entry, strength - self.guess, foe.eagerness) for foe in self._foes]
        # The enemy comes before any allies, so that it has the same colour on every map.
        party, others = self.outline.ships[: self._party], self.outline.ships[self._party :]
        return furnished(replace(self.outline, ships=[*party, *enemies, *others]), self._house)


def duel(spec: MissionSpec) -> Scenario:
    kind = spec.kind(Mode.DUEL)
    draft = Draft(find_game(spec.rules), spec.seed, spec.options)
    deploy_sides(draft, spec.players)
    kind.lay_out(draft)
    scenario = draft.scenario(spec.story(kind), summary=kind.summary, aim=kind.summary)
    return furnished(scenario, spec.house or HouseRules(draft.game.id))
