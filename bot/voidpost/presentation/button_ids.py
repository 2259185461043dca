"""What each button means. All of it is in the button's id, so buttons outlive a restart; none of it is trusted."""

from enum import IntEnum, auto
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import msgspec
from msgspec import Struct

from voidpost_rules.api.basics import Stale
from voidpost_rules.api.commands import Moment
from voidpost_rules.api.simulation import Lever
from voidpost_rules.api.state import Difficulty, Motion

FORM_PREFIX = "?"


class ButtonId(Struct, frozen=True, array_like=True):
    pass


class BattleIndependent(ButtonId, frozen=True):
    """A button that works whatever battle the channel has."""


class MyTurn(ButtonId, frozen=True, tag="turn"):
    ship: str = ""
    seat: str = ""
    page: int = 0


class Pinged(MyTurn, frozen=True, tag="ping"):
    """My turn, on a ping's plain message. The mark finds that message in the channel's history."""

    mark: int = 0


class Desk(ButtonId, frozen=True, tag="desk"):
    page: int = 0
    orders: int = 0
    """Which page of the NPCs' orders."""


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


class Joining(ButtonId, frozen=True, tag="join"):
    ship: str = ""
    seat: str = ""
    page: int = 0


class Leaving(ButtonId, frozen=True, tag="leave"):
    pass


class OnSignUp(ButtonId, frozen=True):
    pass


class SigningUp(OnSignUp, frozen=True, tag="sign"):
    side: int
    page: int = 0


class SigningUpWith(OnSignUp, frozen=True, tag="sign-with"):
    side: int
    vessel: str = ""
    hull: str = ""
    """For a new ship."""


class SigningUpAboard(OnSignUp, frozen=True, tag="sign-aboard"):
    side: int
    ship: str
    seat: str = ""


class RetiringShip(OnSignUp, frozen=True, tag="retire"):
    side: int
    vessel: str
    sure: bool = False


class Balancing(OnSignUp, frozen=True, tag="balance"):
    pass


class Accepting(ButtonId, frozen=True, tag="accept"):
    pass


class Starting(ButtonId, frozen=True, tag="start"):
    sure: bool = False
    """It starts though nobody has joined."""


class OpeningBattle(BattleIndependent, frozen=True, tag="open"):
    as_gm: bool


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


class BeginningTour(ButtonId, frozen=True, tag="begin-tour"):
    pass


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


class Correcting(BattleIndependent, frozen=True, tag="meant"):
    """Runs a refused command again, corrected. The bot holds the command under the token, for a while."""

    token: str
    choice: int


class ShowSaved(BattleIndependent, frozen=True, tag="shelf"):
    scenarios: bool
    page: int = 0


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


class ShowPack(BattleIndependent, frozen=True, tag="pack"):
    number: int = 0
    """Its place in the server's list, from 1. With none, the button shows the list."""
    page: int = 0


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


class InCampaign(BattleIndependent, frozen=True):
    campaign: int
    """0 for the channel's newest."""


class CampaignPage(IntEnum):
    CARD = auto()
    SHIPS = auto()
    CREW = auto()
    STORY = auto()
    STORES = auto()
    LEDGER = auto()


class ShowCampaign(InCampaign, frozen=True, tag="campaign"):
    page: CampaignPage = CampaignPage.CARD
    number: int = 0


class ShowVessel(InCampaign, frozen=True, tag="vessel"):
    vessel: str


class RefittingVessel(InCampaign, frozen=True, tag="refit-vessel"):
    vessel: str


class Purchase(InCampaign, frozen=True):
    revision: int
    """Of the campaign whose prices were shown."""


class BuyingJob(Purchase, frozen=True, tag="job"):
    vessel: str
    job: str


class RepairingAll(Purchase, frozen=True, tag="repair-all"):
    vessel: str = ""


class BuyingRefit(Purchase, frozen=True, tag="buy-refit"):
    design: int
    """Its revision, among the designs of whoever presses."""


class ShipOrder(IntEnum):
    SAIL = auto()
    LAY_UP = auto()
    PAY = auto()
    ASK_TO_SELL = auto()
    SELL = auto()


class OrderingShip(Purchase, frozen=True, tag="ship-order"):
    vessel: str
    order: ShipOrder


class ShowChapter(InCampaign, frozen=True, tag="chapter"):
    number: int


class DownloadingLedger(InCampaign, frozen=True, tag="csv"):
    pass


class OpeningNext(InCampaign, frozen=True, tag="next"):
    difficulty: str = ""
    scenario: str = ""


class UndoingEntry(InCampaign, frozen=True, tag="undo-entry"):
    number: int


class CountingBattle(InCampaign, frozen=True, tag="count"):
    battle: int


class EndingCampaign(InCampaign, frozen=True, tag="end-campaign"):
    pass


class TourAction(IntEnum):
    SHOW_REFIT = auto()
    SHOW_MISSION = auto()
    FLY = auto()
    """After the suggested repairs and upgrades."""
    FLY_AS_IT_IS = auto()
    REPAIR = auto()
    UPGRADE = auto()
    UNDO = auto()
    JOIN = auto()
    LEAVE = auto()
    PACE = auto()


class OnTour(InCampaign, frozen=True, tag="tour"):
    revision: int
    action: TourAction
    key: str = ""
    """Which offer, upgrade or pace."""


KINDS: list[type[ButtonId]] = [
    kind
    for kind in globals().values()
    if isinstance(kind, type) and issubclass(kind, ButtonId) and kind.__struct_config__.tag
]
_ANY_KIND: Any = reduce(or_, KINDS)


class UnknownButton(Stale):
    def __init__(self) -> None:
        super().__init__("That button is out of date. Use /turn.")


class CustomId(NamedTuple):
    """A button's whole id."""

    battle: int
    button_id: ButtonId
    opens_form: bool = False
    """The button first opens a form, whose own id is this one without the flag."""

    def __str__(self) -> str:
        fields = (int(field) if isinstance(field, bool) else field for field in msgspec.to_builtins(self.button_id))
        return FORM_PREFIX * self.opens_form + ":".join(map(str, (self.battle, *fields)))

    @classmethod
    def parse(cls, text: str) -> "CustomId":
        battle, *fields = text.removeprefix(FORM_PREFIX).split(":")
        try:
            return cls(int(battle), msgspec.convert(fields, _ANY_KIND, strict=False), text.startswith(FORM_PREFIX))
        except (ValueError, msgspec.ValidationError):
            raise UnknownButton from None
