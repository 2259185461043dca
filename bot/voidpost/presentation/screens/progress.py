"""What the reply says while a long job runs."""

from voidpost.common.jobs import Progress
from voidpost.presentation.screens.parts import Screen
from voidpost_rules.api.basics import counted

_BAR = 10


def progress_screen(doing: str, progress: Progress) -> Screen:
    if progress.ahead:
        return Screen([f"{doing}… waiting for {counted(progress.ahead, 'other simulation')}."])
    if progress.share is None:
        return Screen([f"{doing}… {progress.seconds:.0f} s"])
    filled = round(progress.share * _BAR)
    return Screen([f"{doing}… {'▰' * filled}{'▱' * (_BAR - filled)} {progress.share:.0%}"])
