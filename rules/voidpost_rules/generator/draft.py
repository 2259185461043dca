"""A mission whose story, board and ships are settled, and whose enemies' strength is not."""

from collections.abc import Iterable, Sequence
from itertools import islice
from math import log
from typing import Any, NamedTuple

from msgspec.structs import replace

from voidpost_rules.core.basics.grid import Square, Terrain
from voidpost_rules.core.basics.names import fold
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.objectives import ObjectiveOrder
from voidpost_rules.core.deployment.naming import unnumbered
from voidpost_rules.core.game import Game
from voidpost_rules.core.plugin.roster import Design, Role
from voidpost_rules.core.state.missions import Goal
from voidpost_rules.core.state.units import Crew
from voidpost_rules.generator.board import CENTRE, HEIGHT, Board, vee, wedge
from voidpost_rules.generator.forces import AUTHOR, Force, Yardstick
from voidpost_rules.generator.house_ships import with_house_ships
from voidpost_rules.generator.ladders import Ladders
from voidpost_rules.generator.picker import Picker
from voidpost_rules.generator.verge import Story, opponent, verge
from voidpost_rules.packs import HouseRules
from voidpost_rules.registry import roster_of
from voidpost_rules.scenarios.entries import CueEntry, ShipEntry, SideEntry, TriggerEntry
from voidpost_rules.scenarios.furnishing import furnished
from voidpost_rules.scenarios.scenario import Scenario

ROUND_LIMIT = 12
USUAL_FORCE = Force(toughness=4.5, firepower=0.2)
"""All of a mission's enemies together, at a strength of 0."""
_GOLDEN_STEP = 0.618
"""Any run of its multiples has fractions that are spread evenly."""


class Enemy(NamedTuple):
    entry: ShipEntry
    ladders: Ladders
    eagerness: float
    """Each enemy has another, so that they grow stronger one at a time."""


class Draft:
    """A kind of mission, and then a twist, fill it in."""

    def __init__(self, game: Game, seed: int, options: dict[str, str]) -> None:
        self.game = game
        self.pick = Picker(seed, "mission")
        self.roster = roster_of(game)
        self.options = {**self.roster.options, **options}
        self.board = Board(game.grid, self.pick.chance(30), self.pick.chance(50), self.pick.chance(35))
        self.place = self.pick.one(verge().places)
        self.sides: list[SideEntry] = []
        self.ships: list[ShipEntry] = []
        self.objectives: list[ObjectiveOrder] = []
        self.triggers: list[TriggerEntry] = []
        self.cues: list[CueEntry] = []
        self.fields = {"place": self.place}
        """What the stories' fields stand for."""
        self._names: set[str] = set()

    def name(self, names: Sequence[str]) -> str:
        """One that nothing else in the mission has."""
        name = self.pick.one([name for name in names if fold(name) not in self._names] or names)
        while fold(name) in self._names:
            name = f"New {name}"
        self.reserve_names([name])
        return name

    def reserve_names(self, names: Iterable[str]) -> None:
        """Wasp 1 reserves Wasp too, since a group of that name would be numbered."""
        for name in names:
            self._names |= {fold(name), fold(unnumbered(name))}

    def words(self, text: str) -> str:
        return text.format_map(self.fields)

    def party_designs(self, players: int) -> list[Design]:
        consorts = self.roster.ships_for(players) - 1
        return [self.pick.one(self.roster.leaders), *(self.pick.one(self.roster.consorts) for _ in range(consorts))]

    def players_ship(self, design: Design, side: str) -> ShipEntry:
        return ShipEntry(design.hull, side, self.name(verge().ships), crew=Crew.PLAYERS.value, edit=dict(design.edit))

    def placed(self, entry: ShipEntry, square: Square, towards: Square) -> ShipEntry:
        at, facing = self.board.place(square, towards)
        return replace(entry, at=at, facing=facing)

    def objective(self, kind: Goal, name: str, **parts: Any) -> str:
        self.objectives.append(ObjectiveOrder(kind.value, self.words(name), **parts))
        return self.objectives[-1].name

    def trigger(self, text: str, **parts: Any) -> None:
        self.triggers.append(TriggerEntry(text=self.words(text), **parts))

    def cue(self, round: int, text: str) -> None:
        self.cues.append(CueEntry(round, self.words(text)))

    def terrain(self, terrain: Terrain, square: Square, radius: int = 1) -> None:
        self.board.mark(self.name(verge().terrain[terrain.value]), terrain, square, radius)

    def scatter(self, *terrains: Terrain) -> None:
        """Wherever there is room, so it comes after the ships."""
        for terrain in terrains:
            radius = self.pick.between(1, 2) if terrain is Terrain.NEBULA else 1
            if free := self.board.free_squares(radius):
                self.terrain(terrain, self.pick.one(free), radius)

    def scenario(self, story: Story, summary: str, aim: str) -> Scenario:
        """The stakes are read before the start, so they are the plain `aim`. The story's own follow its briefing."""
        briefing = self.words(f"{story.briefing} {story.stakes}")
        return Scenario(
            name=self.words(story.name),
            summary=summary,
            rules=self.game.id,
            size=self.board.size,
            stakes=f"{aim}.",
            round_limit=ROUND_LIMIT,
            options=self.options,
            sides=self.sides,
            ships=self.board.cleared(self.ships),
            markers=self.board.markers,
            cues=sorted([CueEntry(1, briefing), *self.cues], key=lambda cue: cue.round),
            objectives=self.objectives,
            triggers=self.triggers,
        )


class CrewDraft(Draft):
    """Players against the autopilot."""

    def __init__(
        self,
        game: Game,
        seed: int,
        options: dict[str, str],
        players: int,
        ships: Sequence[ShipEntry],
        house: HouseRules,
    ) -> None:
        super().__init__(game, seed, options)
        self.roster = with_house_ships(game, self.roster, house, seed)
        self.party = list(ships) or [self.players_ship(design, verge().side) for design in self.party_designs(players)]
        self.side, *allies = dict.fromkeys(ship.side for ship in self.party)
        self.reserve_names([self.side, *allies, *(ship.name for ship in self.party)])
        # The players go first, so that nothing is lost before they have acted.
        self.sides.append(SideEntry(self.side, first=True))
        self.sides += [SideEntry(ally, ally=self.side, first=True) for ally in allies]
        alone = Scenario(name=self.place, rules=game.id, options=self.options, ships=self.party)
        hulls = [design.hull for designs in self.roster.npcs.values() for design in designs]
        house = house.narrowed(*hulls, *(text for ship in self.party for text in (ship.hull, *ship.edit.values())))
        party = furnished(alone, house).stage(AUTHOR, "")
        self.yardstick = Yardstick(party, self.roster.aims, self.roster.defenses, house)

        factions = [faction for faction in verge().factions if fold(faction.side) not in self._names]
        self.faction, self.commander = opponent(seed, factions or verge().factions)
        self.foe = self.name([self.faction.side])
        self.flagship = self.name(self.faction.ships)
        people = self.faction.people
        self.fields |= {"ship": self.party[0].name, "commander": self.commander.name, "flagship": self.flagship}
        self.fields |= {"foes": people, "Foes": people[0].upper() + people[1:]}
        self.foes: list[Enemy] = []
        self.start = CENTRE
        self.guess = 0.0
        """The strength by which the enemies' hulls, numbers and guns are chosen."""

    def near(self, x: int, y: int) -> Square:
        return Square(x, min(max(y + self.pick.between(-1, 1), 0), HEIGHT - 1))

    def deploy_party(self, lead: Square) -> None:
        self.start = lead
        for ship, square in zip(self.party, wedge(lead), strict=False):
            self.ships.append(self.placed(ship, square, Square(square.x + 1, square.y)))

    def add_side(self, name: str, neutral: bool = False) -> str:
        """One that is neutral, or else on the players' team."""
        side = self.name([name])
        self.sides.append(SideEntry(side, neutral=True) if neutral else SideEntry(side, ally=self.side))
        return side

    def civilian(self, role: Role, side: str, square: Square, hp: float, **parts: Any) -> str:
        """`hp` is a share of the players' own. Stories know the first civilian as the ward."""
        design = self.pick.one(self.roster.npcs[role])
        name = self.name(verge().civilians)
        edit = {**design.edit, "max-hp": max(2, round(hp * self.yardstick.hp))}
        entry = ShipEntry(design.hull, side, name, crew=Crew.CIVILIAN.value, edit=edit, **parts)
        self.ships.append(self.placed(entry, square, Square(square.x + 1, square.y)))
        self.fields.setdefault("ward", name)
        return name

    def design_for(self, role: Role, force: Force, most: int) -> tuple[Design, int]:
        """A design that makes up the force in no more than so many ships, with little editing, and their number."""
        designs = [design for design in self.roster.npcs[role] if self.yardstick.can_hurt(design)]
        if not designs:
            raise Refusal("The players' ships could hurt nobody. Give one of them a gun with /ship edit.")
        options = []
        for design in designs:
            natural = self.yardstick.natural_count(design, force)
            count = min(max(1, round(natural)), most)
            misfit = abs(log(natural / count)) + self.pick.between(0, 30) / 100
            options.append((misfit, design, count))
        return min(options, key=lambda option: option[0])[1:]

    def enemies(self, role: Role, share: float, square: Square, name: str = "", bulk: float = 1, **parts: Any) -> str:
        """Adds that share of the enemy's force, and returns its name. One that is given a name is a single ship.

        `bulk` trades guns for HP.
        """
        force = USUAL_FORCE.times(share)
        force = Force(force.toughness * bulk, force.firepower / bulk).at(self.guess)
        is_wing = role is Role.FIGHTER
        most = 1 if name else 2 + len(self.party) // (2 if is_wing else 4)
        design, count = self.design_for(role, force, most)
        name = name or self.name(self.faction.wings if is_wing else self.faction.ships)
        ladders = Ladders(self.yardstick, design, force.times(1 / count))
        parts.setdefault("crew", Crew.MILITARY.value)
        for index, place in enumerate(islice(vee(square), count)):
            entry = ShipEntry(design.hull, self.foe, f"{name} {index + 1}" if count > 1 else name, **parts)
            eagerness = (0.5 + len(self.foes) * _GOLDEN_STEP) % 1
            self.foes.append(Enemy(self.placed(entry, place, self.start), ladders, eagerness))
        return name

    def leader(self, share: float, square: Square, role: Role = Role.WARSHIP, **parts: Any) -> str:
        """The commander's own ship."""
        parts |= {"crew": Crew.VETERAN.value, "commander": self.commander}
        return self.enemies(role, share, square, self.flagship, **parts)

    def escorts(self, share: float, square: Square, **parts: Any) -> str:
        return self.enemies(self.pick.one((Role.WARSHIP, Role.FIGHTER)), share, square, **parts)
