"""What the buttons of campaigns mean. The rules of `button_ids` hold here too."""

from enum import IntEnum, auto

from voidpost.presentation.button_ids import BattleIndependent, ButtonId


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


class BeginningTour(ButtonId, frozen=True, tag="begin-tour"):
    pass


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
    public: bool = False
    """The table's copy of its chronicle, whoever asks."""


class DownloadingLedger(InCampaign, frozen=True, tag="csv"):
    pass


class OpeningNext(InCampaign, frozen=True, tag="next"):
    difficulty: str = ""
    scenario: str = ""


class BuildingNext(InCampaign, frozen=True, tag="build-next"):
    pass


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
