"""Downloading a battle's whole log or its export. Each is made from its reader's view."""

from voidpost.interactions.handlers import downloads
from voidpost.interactions.handlers.downloads import Download, file_name
from voidpost.interactions.request import Request
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.log_file import LogFile
from voidpost.presentation.screens.parts import Attachment, Block
from voidpost.presentation.text.markup import bold, lines, small
from voidpost.storage.places import channel_alias
from voidpost.storage.steps import LogEntry, Step
from voidpost_rules.api.basics import MAX_UPLOAD
from voidpost_rules.api.exports import BattleOrigin, ExportedEntry, ExportWriter
from voidpost_rules.api.queries import is_story
from voidpost_rules.api.state import Phase

_GM_ONLY = "⚠️ This is the GM's copy, with every hidden ship and kept order in it. Do not post it while they matter."


async def send_log(request: Request, step: Step) -> None:
    view = BattleView.at(step, request.user)
    told = lines(f"The whole log of {bold(view.battle.name)}.", _secrets_warning(view, step))
    await downloads.send(request, step, LogFile(view), file_name(view.battle.name, "md"), lambda _: [told])


def _secrets_warning(view: BattleView, step: Step) -> str:
    if not view.audience.gm:
        return ""
    is_public = view.battle.phase is Phase.ENDED and view.battle.units == BattleView.at(step).battle.units
    return "" if is_public else _GM_ONLY


class _ExportFile(ExportWriter):
    def body(self, entry: LogEntry) -> bytes:
        is_undone = entry.undone and any(map(is_story, entry.events))
        return self.entry(ExportedEntry(int(entry.at), entry.events, is_undone))


async def send_export(request: Request, step: Step) -> None:
    view, name = BattleView.at(step, request.user), step.battle.name
    origin = BattleOrigin(channel_alias(request.channel), step.battle_id)
    export = await request.run_in_worker(lambda: _ExportFile(step.battle, view.audience, origin))

    def caption(download: Download) -> list[Block]:
        is_large = download.is_compressed or download.size > MAX_UPLOAD
        is_over = step.battle.phase is Phase.ENDED
        files = "FILE..." if download.is_part else "FILE"
        told = lines(
            f"{bold(name)} as a file. /battle load continues it in another channel, with new dice.",
            f"`voidpost verify {files}` checks every roll in it against the hash posted at the start."
            if is_over
            else "",
            "It comes in parts: keep them all, to check its dice." if download.is_part else "",
            "Its log makes it large, so load the short file, which has none." if is_large else "",
            _secrets_warning(view, step) if view.audience.gm else small("It holds only what you can see."),
        )
        return [told, Attachment(file_name(name, "short.json"), export.without_log) if is_large else None]

    await downloads.send(request, step, export, file_name(name, "json"), caption)
