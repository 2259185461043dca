"""Puts one post in its channel, as one message.

A phone's notification shows only a message's `content`, which a Components V2 message cannot have. So a post that
pings is sent as one plain line, and that message is then edited into the post.
"""

from collections.abc import Sequence
from datetime import UTC, datetime

import discord
from discord import ui

from voidpost.delivery.errors import is_filtered, is_rejected
from voidpost.delivery.layout import Layout
from voidpost.delivery.timeouts import time_limit
from voidpost.presentation.button_ids import Pinged, ShowInbox
from voidpost.presentation.custom_id import CustomId
from voidpost.presentation.screens.parts import Ping
from voidpost.presentation.screens.pings import ping_text, within_limit

SEND_TIMEOUT = 60
"""The library's own retries rely on the nonce, which Discord remembers for "a few minutes"."""
CLOCK_SKEW = 600
NEWS = "There is news for you"


class Sender:
    def __init__(
        self,
        client: discord.Client,
        channel: int,
        nonce: str,
        battle_id: int,
        at: float,
        delay: float = 0,
        link: str = "",
    ) -> None:
        """`at` is when the post was queued. Its deadlines have since been put off by `delay`.

        A DM has a `link` to the battle, where its channel would have My turn.
        """
        self._client, self._nonce, self._at, self._delay = client, nonce, at, delay
        self._channel = client.get_partial_messageable(channel)
        self.mark = 1000 + int(nonce[:7], 16)
        """Stands for the nonce, which history does not show. It is above the component ids that Discord hands out."""
        self._link = link
        self._ping_button = str(CustomId(battle_id, ShowInbox(mark=self.mark) if link else Pinged(mark=self.mark)))
        self.ping: int | None = None
        """The id of the ping's plain message, once it is sent."""

    async def find(self) -> int | None:
        """The post's message, if an earlier try sent it. A ping that went out without its post is kept in `ping`."""
        since = datetime.fromtimestamp(self._at - CLOCK_SKEW, UTC)
        async for message in self._channel.history(after=since, limit=None):
            if message.author != self._client.user:
                continue
            for part in message.components:
                if isinstance(part, discord.ActionRow):
                    if any(child.custom_id == self._ping_button for child in part.children):
                        self.ping = message.id
                elif getattr(part, "id", None) == self.mark:
                    return message.id
        return None

    async def send(self, layout: Layout, battle_name: str = "") -> int:
        """Returns the message's id. The name is for a ping, which a second call with a plainer layout leaves out."""
        pings = within_limit(layout.screen.pings)
        if pings and self.ping is None:
            self.ping = await self.send_ping(pings, battle_name)
        if self.ping is not None and await self.edit(self.ping, layout):
            return self.ping
        nonce = self._nonce if self.ping is None else f"{self._nonce}+"
        async with time_limit(self._client, SEND_TIMEOUT):
            message = await self._channel.send(
                view=layout, files=layout.files(), nonce=nonce, allowed_mentions=_allow([]), silent=True
            )
        return message.id

    async def edit(self, message: int, layout: Layout) -> bool:
        """False if the message is gone or takes no edit, as in an archived thread. An edit notifies nobody."""
        mentions = _allow(within_limit(layout.screen.pings) if message == self.ping else [])
        try:
            async with time_limit(self._client, SEND_TIMEOUT):
                await self._channel.get_partial_message(message).edit(
                    content=None, view=layout, attachments=layout.files(), allowed_mentions=mentions
                )
        except discord.RateLimited:
            # Edits of old messages have a cap of their own, which must not hold up the next board.
            return False
        except discord.HTTPException as error:
            if error.status in (400, 404) and not is_filtered(error):
                return False
            raise
        return True

    async def send_ping(self, pings: Sequence[Ping], battle_name: str) -> int:
        """Sends the plain line alone, and returns its id."""
        try:
            return await self._send_line(pings, battle_name)
        except discord.HTTPException as error:
            if not is_rejected(error):
                raise
        # People wrote the battle's name, and may have written part of a reason.
        return await self._send_line([ping._replace(reason=NEWS) for ping in pings], "Your battle")

    async def _send_line(self, pings: Sequence[Ping], battle_name: str) -> int:
        view = ui.View(timeout=None)
        if self._link:
            view.add_item(ui.Button(label="Go to the battle", url=self._link))
            view.add_item(ui.Button(label="Inbox", custom_id=self._ping_button))
        else:
            view.add_item(ui.Button(label="My turn", custom_id=self._ping_button, style=discord.ButtonStyle.primary))
        view.stop()
        put_off = [ping._replace(due=ping.due and ping.due + self._delay) for ping in pings]
        text = ping_text(battle_name, put_off, self._at + self._delay)
        async with time_limit(self._client, SEND_TIMEOUT):
            message = await self._channel.send(text, view=view, nonce=self._nonce, allowed_mentions=_allow(pings))
        return message.id


def _allow(pings: Sequence[Ping]) -> discord.AllowedMentions:
    users = dict.fromkeys(user for ping in pings for user in ping.users)
    return discord.AllowedMentions(everyone=False, roles=False, users=[discord.Object(user) for user in users])
