"""What the reply says while a long job runs."""

from voidpost.common.jobs import Progress
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.text.markup import bar
from voidpost_rules.api.basics import counted


def progress_screen(doing: str, progress: Progress) -> Screen:
    if progress.ahead:
        return Screen([f"{doing}… waiting for {counted(progress.ahead, 'other simulation')}."])
    if progress.share is None:
        return Screen([f"{doing}… {progress.seconds:.0f} s" if progress.seconds else f"{doing}…"])
    return Screen([f"{doing}… {bar(progress.share)} {progress.share:.0%}"])
