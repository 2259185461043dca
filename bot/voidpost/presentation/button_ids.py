"""What each button means. All of it is in the button's id, so buttons outlive a restart; none of it is trusted.

Posted buttons keep their ids for good. So a tag never changes, and a new field or enum member goes last.
"""

from enum import IntEnum, auto

from msgspec import Struct

from voidpost_rules.api.commands import Moment
from voidpost_rules.api.simulation import Lever
from voidpost_rules.api.state import Difficulty, Motion


class ButtonId(Struct, frozen=True, array_like=True):
    pass


class BattleIndependent(ButtonId, frozen=True):
    """A button that works whatever battle the channel has."""


# Setting up.


class OpeningBattle(BattleIndependent, frozen=True, tag="open"):
    as_gm: bool


class Joining(ButtonId, frozen=True, tag="join"):
    ship: str = ""
    seat: str = ""
    page: int = 0


class Leaving(ButtonId, frozen=True, tag="leave"):
    pass


class Accepting(ButtonId, frozen=True, tag="accept"):
    pass


class Starting(ButtonId, frozen=True, tag="start"):
    sure: bool = False
    """It starts though nobody has joined."""


class AddingShip(ButtonId, frozen=True, tag="add"):
    pass


class Staging(ButtonId, frozen=True, tag="stage"):
    scenario: str


class Generating(ButtonId, frozen=True, tag="generate"):
    """Only a GM's private messages have it, since the seed gives the mission's secrets away."""

    difficulty: Difficulty
    mission: str
    players: int
    seed: int


class Configuring(ButtonId, frozen=True, tag="settings"):
    pass


class ShowOdds(ButtonId, frozen=True, tag="odds"):
    pass


class Adjusting(ButtonId, frozen=True, tag="adjust"):
    step: int
    """The one that the odds were for."""
    lever: Lever
    harder: bool
    before: int
    """The players' chance then, in percent."""


# A table with no GM.


class Launching(ButtonId, frozen=True, tag="launch"):
    pass


class Pacing(ButtonId, frozen=True, tag="pace"):
    live: bool


class ShowTable(ButtonId, frozen=True, tag="table"):
    pass


class Proposing(ButtonId, frozen=True, tag="propose"):
    motion: Motion
    absentee: int = 0


class Voting(ButtonId, frozen=True, tag="vote"):
    card: int
    agree: bool


class PlayingAgain(ButtonId, frozen=True, tag="again"):
    harder_by: int


# The turn panel.


class MyTurn(ButtonId, frozen=True, tag="turn"):
    ship: str = ""
    seat: str = ""
    page: int = 0


class Pinged(MyTurn, frozen=True, tag="ping"):
    """My turn, on a ping's plain message. The mark finds that message in the channel's history."""

    mark: int = 0


class Timed(ButtonId, frozen=True):
    """A button that gives an order, and goes stale with its turn."""

    turn: int
    orders: int
    ship: str

    @property
    def moment(self) -> Moment:
        return Moment(self.turn, self.orders)


class Follow(Timed, frozen=True, tag="ok"):
    digest: str


class Passing(Timed, frozen=True, tag="pass"):
    later: bool


class Draft(Timed, frozen=True):
    later: bool
    seat: str
    action: str
    values: str
    """The keys of its parameters, in their declared order, between `|`."""


class Compose(Draft, frozen=True, tag="c"):
    page: int = 0


class Give(Draft, frozen=True, tag="g"):
    now: bool = False


class LookingOut(ButtonId, frozen=True, tag="look"):
    ship: str
    watch: str


class KeepDraft(ButtonId, frozen=True, tag="keep"):
    pass


class TakeBack(ButtonId, frozen=True, tag="undo"):
    order: int = 0


# The GM's desk, and cards.


class Desk(ButtonId, frozen=True, tag="desk"):
    page: int = 0
    orders: int = 0
    """Which page of the NPCs' orders."""


class Running(ButtonId, frozen=True, tag="run"):
    turn: int


class Skipping(ButtonId, frozen=True, tag="skip"):
    turn: int


class Pausing(ButtonId, frozen=True, tag="pause"):
    resume: bool


class Speaking(ButtonId, frozen=True, tag="speak"):
    pass


class Answering(ButtonId, frozen=True, tag="card"):
    card: int
    answer: str = ""
    """With no answer, the button shows the card."""


class TakingUp(ButtonId, frozen=True, tag="offer"):
    card: int
    offer: int


# Looking things up.


class ShowStatus(ButtonId, frozen=True, tag="status"):
    ship: str = ""
    page: int = 0


class ShowMap(ButtonId, frozen=True, tag="map"):
    ship: str = ""
    whole: bool = False


class ShowLog(ButtonId, frozen=True, tag="log"):
    last: int = 0


class ShowDice(ButtonId, frozen=True, tag="dice"):
    step: int
    page: int = 0


class ShowHelp(BattleIndependent, frozen=True, tag="help"):
    topic: str = ""
    page: int = 0


class ShowSaved(BattleIndependent, frozen=True, tag="shelf"):
    scenarios: bool
    page: int = 0


class ShowPack(BattleIndependent, frozen=True, tag="pack"):
    number: int = 0
    """Its place in the server's list, from 1. With none, the button shows the list."""
    page: int = 0


# The report.


class FullLog(ButtonId, frozen=True, tag="full-log"):
    pass


class Replay(ButtonId, frozen=True, tag="replay"):
    pass


class ShowChronicle(ButtonId, frozen=True, tag="chronicle"):
    public: bool = False
    """It tells only what the channel saw, whoever asks."""


class Exporting(ButtonId, frozen=True, tag="export"):
    pass


class SavingShips(ButtonId, frozen=True, tag="save-ships"):
    pass


class SavingScenario(ButtonId, frozen=True, tag="save-scenario"):
    pass


# Characters.


class Sheet(BattleIndependent, frozen=True, tag="sheet"):
    rules: str
    user: int = 0
    """Someone else's, for the GM."""
    page: int = 0
    trait: str = ""
    value: int = 0
    clear: bool = False
    character: int = -1
    """By default, the one whom the user plays in this channel."""


class CharacterAction(IntEnum):
    SHOW = auto()
    PLAY = auto()
    NEW = auto()
    RENAME = auto()
    REMOVE_PORTRAIT = auto()
    ASK_TO_DELETE = auto()
    DELETE = auto()


class Characters(BattleIndependent, frozen=True, tag="characters"):
    """Acts on one of the characters of whoever presses it."""

    rules: str
    character: int
    action: CharacterAction = CharacterAction.SHOW


class Vetoing(ButtonId, frozen=True, tag="veto"):
    person: int
    name: bool
    """It removes their character's name, and not their portrait."""


# The shipyard.


class YardMenu(IntEnum):
    HULLS = auto()
    BATTLE = auto()
    HANGAR = auto()
    CAMPAIGN = auto()


class ShowYard(BattleIndependent, frozen=True, tag="yard"):
    menu: YardMenu = YardMenu.HULLS
    key: str = ""
    """What is picked from that menu. With none, the button turns the menu to its page."""
    page: int = 0


class Refitting(ButtonId, frozen=True, tag="refit"):
    unit: int


class DesignStep(IntEnum):
    SHOW = auto()
    ADD = auto()
    REMOVE = auto()
    HULL = auto()
    FIGURE = auto()
    RENAME = auto()
    STOCK = auto()
    SAVE = auto()
    USE = auto()


class Designing(BattleIndependent, frozen=True, tag="design"):
    """Acts on a design of whoever presses it."""

    revision: int
    step: DesignStep = DesignStep.SHOW
    section: int = 0
    key: str = ""
    page: int = 0


# A person's own affairs.


class Correcting(BattleIndependent, frozen=True, tag="meant"):
    """Runs a refused command again, corrected. The bot holds the command under the token, for a while."""

    token: str
    choice: int


class ShowInbox(BattleIndependent, frozen=True, tag="inbox"):
    page: int = 0
    mark: int = 0
    """On a DM reminder, it finds that message in the channel's history."""


class SetDirectMessages(BattleIndependent, frozen=True, tag="dms"):
    wanted: bool


class SetQuietHours(BattleIndependent, frozen=True, tag="quiet"):
    off: bool = False


class Erasing(BattleIndependent, frozen=True, tag="erase"):
    """The id names nobody: the button erases whoever presses it."""

    sure: bool = False
