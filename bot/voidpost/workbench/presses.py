"""The workbench's buttons."""

from voidpost.presses import Press, Unbound


class FullLog(Press, frozen=True, tag="full-log"):
    pass


class Replay(Press, frozen=True, tag="replay"):
    pass


class Exporting(Press, frozen=True, tag="export"):
    pass


class SavingShips(Press, frozen=True, tag="save-ships"):
    pass


class ShowShelf(Unbound, frozen=True, tag="shelf"):
    scenarios: bool
    page: int = 0
