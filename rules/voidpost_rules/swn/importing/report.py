"""What a reader tells its user besides the result."""

from dataclasses import dataclass, field

from voidpost_rules.core.basics.names import shortened, tidy_words

_LONGEST = 160


@dataclass
class ImportReport:
    assumed: list[str] = field(default_factory=list)
    """What the file did not say, or did not say plainly."""
    left_out: list[str] = field(default_factory=list)

    def assume(self, what: str) -> None:
        self.assumed.append(_tidy(what))

    def leave_out(self, what: str) -> None:
        self.left_out.append(_tidy(what))


def _tidy(text: str) -> str:
    return shortened(tidy_words(text[: 2 * _LONGEST]), _LONGEST)
