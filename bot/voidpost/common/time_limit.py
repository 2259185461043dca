"""A time limit that can be sent to a worker process."""

import time
from typing import NamedTuple


class TimeLimit(NamedTuple):
    """By the wall clock, which is the only one that all processes are sure to share."""

    start: float
    seconds: float

    @classmethod
    def of(cls, seconds: float) -> "TimeLimit":
        return cls(time.time(), seconds)

    def share_used(self) -> float:
        """A clock that has been put back uses it up as surely as one that has been put forward."""
        return abs(time.time() - self.start) / self.seconds

    def is_over(self) -> bool:
        return self.share_used() >= 1
