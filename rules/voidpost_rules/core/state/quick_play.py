"""What a battle that was opened with `/play`, and so has no GM, has to remember."""

from enum import StrEnum

from voidpost_rules.core.state.record import Record


class Mode(StrEnum):
    CREW = "crew"
    """One player or several against the autopilot."""
    DUEL = "duel"
    """Players against players, on even sides."""


class Difficulty(StrEnum):
    """From the easiest to the hardest."""

    EASY = "easy"
    FAIR = "fair"
    HARD = "hard"
    DEADLY = "deadly"

    def shifted(self, steps: int) -> "Difficulty | None":
        """The one that is so many steps harder, if there is one."""
        levels = list(Difficulty)
        index = levels.index(self) + steps
        return levels[index] if 0 <= index < len(levels) else None


class Motion(StrEnum):
    """What the players can vote for."""

    PAUSE = "pause"
    END = "end"
    SURRENDER = "surrender"
    FREE_SEATS = "free"
    ADMIT = "admit"
    """A latecomer to a duel, who would see that side's orders."""


class QuickPlay(Record):
    mode: Mode = Mode.CREW
    difficulty: Difficulty = Difficulty.FAIR
    mission: str = ""
    """The kind that was asked for, if any."""
    tour_mission: int = 0
    """Its number, if it is one of a tour's."""
    opened_at: float = 0
    joined: list[int] = []
    """The people who are to be seated at the launch, in the order in which they came."""
    stunts: dict[int, int] = {}
    """For each unit, the round of its last stunt."""
    demands: dict[int, int] = {}
    """For each NPC ship, how many reasons it had to give up when a hail last made it roll."""
    rejected: dict[str, int] = {}
    """For each vote that was lost, the round in which that happened."""
