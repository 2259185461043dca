"""Strikes out the posts that a rewind undid, and puts back those that a later rewind restored.

Discord limits edits of old messages, so these run beside the channel's new posts and never hold one up.
"""

import asyncio
import logging

import discord

from voidpost.common.workers import run_in_worker
from voidpost.delivery.errors import REQUEST_ERRORS, is_blocked, is_rejected, may_be_about_files
from voidpost.delivery.layout import Layout
from voidpost.delivery.timeouts import without_waiting
from voidpost.presentation.screens.parts import Screen
from voidpost.presentation.screens.public import post_screen
from voidpost.presentation.screens.rewinds import UNDONE, struck_out
from voidpost.storage import battles, rewinds
from voidpost.storage.database import Database, DiskFull
from voidpost.storage.posts import PostKind
from voidpost.storage.rewinds import DueEdit
from voidpost_rules.api.events import CardClosed

log = logging.getLogger(__name__)

RETRY = 60


class StrikeoutQueue:
    def __init__(self, client: discord.Client, database: Database) -> None:
        self._client, self._database = client, database
        self._woken: set[int] = set()
        self._unfinished: set[int] = set()
        self.tasks: dict[int, asyncio.Task[None]] = {}

    def wake(self, channel: int) -> None:
        self._woken.add(channel)
        self._unfinished.add(channel)
        if channel not in self.tasks:
            self.tasks[channel] = asyncio.create_task(self._serve(channel), name=f"strikeouts {channel}")

    def retry(self, channel: int) -> None:
        """The channel has taken a post, so it may take the edits that it refused while it was closed."""
        if channel in self._unfinished:
            self.wake(channel)

    async def resume(self) -> None:
        for channel in await rewinds.channels_with_edits(self._database):
            self.wake(channel)

    async def _serve(self, channel: int) -> None:
        try:
            while channel in self._woken:
                self._woken.discard(channel)
                await self._edit_all(channel)
        except Exception:
            log.exception("Could not strike out a post in channel %s", channel)
        finally:
            del self.tasks[channel]

    async def _edit_all(self, channel: int) -> None:
        while edit := await rewinds.next_edit(self._database, channel):
            try:
                await self._edit(channel, edit)
                await rewinds.edited(self._database, edit)
            except (*REQUEST_ERRORS, DiskFull) as error:
                log.warning("Could not edit a post in %s (%r); trying again later", channel, error)
                if isinstance(error, discord.HTTPException) and is_blocked(error):
                    return
                await asyncio.sleep(getattr(error, "retry_after", 0) or RETRY)
        if channel not in self._woken:
            self._unfinished.discard(channel)

    async def _edit(self, channel: int, edit: DueEdit) -> None:
        """A message that is gone, or that Discord will never change, is left as it is."""
        if edit.post.kind is PostKind.CARD and await self._is_redrawn(channel, edit.post.subject):
            return
        screen = await self._screen(edit)
        message = self._client.get_partial_messageable(channel).get_partial_message(edit.message)
        quiet = discord.AllowedMentions.none()
        for uploads in (True, False):
            layout = Layout(screen, edit.battle_id, uploads=uploads)
            try:
                with without_waiting():
                    await message.edit(content=None, view=layout, attachments=layout.files(), allowed_mentions=quiet)
                return
            except discord.NotFound:
                return
            except discord.HTTPException as error:
                if layout.has_files and (is_rejected(error) or may_be_about_files(error)):
                    continue
                if is_rejected(error):
                    return
                raise

    async def _is_redrawn(self, channel: int, card: int) -> bool:
        """A card that is open, or that the rewind itself has closed, is edited as any card is."""
        step = await battles.latest(self._database, channel)
        if step is None:
            return False
        is_closing = any(isinstance(event, CardClosed) and event.card == card for event in step.events)
        return is_closing or step.battle.card(card) is not None

    async def _screen(self, edit: DueEdit) -> Screen:
        step = await battles.numbered(self._database, edit.battle_id, edit.step)
        if step is None or (
            edit.post.kind is PostKind.CARD and not edit.strike and step.battle.card(edit.post.subject)
        ):
            return Screen([UNDONE if edit.strike else "A rewind brought this post back. The log has what it said."])
        return await run_in_worker(struck_out if edit.strike else post_screen, step, edit.post)
