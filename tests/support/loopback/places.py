"""Servers, channels and threads: what they hold, what they refuse, and what can befall them."""

from collections import defaultdict
from itertools import takewhile

from discord import Permissions

from .messages import EPHEMERAL, SILENT, Message
from .waiting import PATIENCE, Watched
from .wire import BOT, Refusal, snowflake, timestamp

EVERYDAY = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    attach_files=True,
    embed_links=True,
    read_message_history=True,
    use_application_commands=True,
    connect=True,
)


class Guild:
    def __init__(self, name, gateway, attachments, directory):
        self.id = snowflake()
        self.name = name
        self.gateway = gateway
        self.attachments = attachments
        self.directory = directory
        self.joined = False
        self.available = True
        self.uploads_limited = False
        self.permissions = Permissions(EVERYDAY.value)
        """The bot's, before any channel's overwrites."""

    @property
    def channels(self):
        return [channel for channel in self.directory.values() if channel.guild is self]

    def add_channel(self, name="general"):
        return Channel(self, name).create()

    def add_voice_channel(self, name="lounge"):
        return VoiceChannel(self, name).create()

    def add_bot(self):
        self.joined = True
        self.gateway.dispatch("GUILD_CREATE", self.payload())

    def remove_bot(self):
        self.joined = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(self.id)})

    def begin_outage(self):
        self.available = False
        self.gateway.dispatch("GUILD_DELETE", {"id": str(self.id), "unavailable": True})

    def end_outage(self):
        self.available = True
        self.gateway.dispatch("GUILD_CREATE", self.payload() | {"unavailable": False})

    def payload(self):
        channels = self.channels
        return {
            "id": str(self.id),
            "name": self.name,
            "member_count": 1,
            "members": [BOT.membership()],
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(EVERYDAY.value)}],
            "channels": [each.payload() for each in channels if not isinstance(each, Thread)],
            "threads": [each.payload() for each in channels if isinstance(each, Thread) and not each.archived],
        }


class Channel(Watched):
    """A text channel. `permissions` are the bot's here: `channel.permissions.attach_files = False` takes one away."""

    EVENT = "CHANNEL"
    SEND = "send_messages"

    def __init__(self, guild, name):
        super().__init__()
        self.id = snowflake()
        self.guild = guild
        self.name = name
        self.permissions = Permissions(EVERYDAY.value)
        self.stored = {}
        self.notifications = defaultdict(list)
        """By person's id, what their phone has shown: the content with which each message that pings them was made."""

    def __repr__(self):
        return f"<#{self.name}, ending in {self.messages[-3:]}>"

    @property
    def messages(self):
        """What everybody can see, oldest first."""
        return [message for message in self.stored.values() if not message.ephemeral]

    async def wait_for(self, matches=lambda message: True, *, after=None, within=PATIENCE):
        """The newest public message that matches, once there is one. `after` is a message or an interaction."""

        def find():
            recent = takewhile(lambda message: not after or message.id > after.id, reversed(self.stored.values()))
            return next((message for message in recent if not message.ephemeral and matches(message)), None)

        return await self.until(find, within)

    @property
    def is_visible(self):
        """To the bot."""
        return self.guild.joined and self.permissions.view_channel

    def add_thread(self, name="thread"):
        return Thread(self, name).create()

    def add_private_thread(self, name="private thread"):
        return PrivateThread(self, name).create()

    def create(self):
        self.guild.directory[self.id] = self
        self.announce("CREATE")
        return self

    def delete(self):
        for channel in self.guild.channels:
            if channel is self or (isinstance(channel, Thread) and channel.parent is self):
                del self.guild.directory[channel.id]
        self.announce("DELETE")

    def announce(self, change):
        if self.guild.joined:
            self.guild.gateway.dispatch(f"{self.EVENT}_{change}", self.payload())

    def post(self, body, uploads):
        message = Message(self, body.get("flags", 0) & EPHEMERAL)
        message.write(body, uploads)
        if not message.flags & SILENT:
            for user in message.mentioned:
                self.notifications[user].append(message.content)
        return self.add(message)

    def add(self, message):
        self.stored[message.id] = message
        self.changed()
        return message

    def find(self, message_id):
        if message_id not in self.stored:
            raise Refusal(10008)
        return self.stored[message_id]

    def delete_message(self, message):
        del self.stored[self.find(message.id).id]
        self.changed()

    def require(self, permission):
        if not getattr(self.permissions, permission):
            raise Refusal(50013)

    def admit_uploads(self, uploads):
        if uploads and self.guild.uploads_limited:
            raise Refusal(400001)

    def admit_post(self):
        self.require(self.SEND)

    def admit_edit(self):
        """Only a thread ever refuses one."""

    def payload(self):
        denied = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str((EVERYDAY & ~self.permissions).value)}
        about = {"id": str(self.id), "guild_id": str(self.guild.id), "type": 0, "name": self.name, "position": 0}
        return about | {"permission_overwrites": [denied]}


class DirectMessages(Channel):
    """Between the bot and one person. It can be opened even while `closed`: only a post is refused."""

    is_visible = True

    def __init__(self, user):
        super().__init__(None, user.name)
        self.user = user
        self.closed = False

    def admit_uploads(self, uploads):
        """No server's limit applies."""

    def admit_post(self):
        if self.closed:
            raise Refusal(50007)

    def payload(self):
        return {"id": str(self.id), "type": 1, "recipients": [self.user.payload()]}


class VoiceChannel(Channel):
    """Its chat is open only to those who may connect."""

    @property
    def is_visible(self):
        return super().is_visible and self.permissions.connect

    def payload(self):
        return super().payload() | {"type": 2, "bitrate": 64000, "user_limit": 0}


class Thread(Channel):
    EVENT = "THREAD"
    SEND = "send_messages_in_threads"

    def __init__(self, parent, name):
        super().__init__(parent.guild, name)
        self.parent = parent
        self.archived = self.locked = False

    def archive(self, *, locked=False):
        self.archived, self.locked = True, locked
        self.announce("UPDATE")

    def lock(self):
        """Locked but not archived, so that a moderator can still use commands in it."""
        self.archived, self.locked = False, True
        self.announce("UPDATE")

    def reopen(self):
        self.archived = self.locked = False
        self.announce("UPDATE")

    def admit_post(self):
        super().admit_post()
        if self.locked and not self.permissions.manage_threads:
            raise Refusal(160005)
        if self.archived:
            self.reopen()

    def admit_edit(self):
        if self.archived:
            raise Refusal(50083)

    def payload(self):
        return super().payload() | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "owner_id": str(BOT.id),
            "message_count": len(self.stored),
            "member_count": 1,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": timestamp(self.id),
            },
        }


class PrivateThread(Thread):
    """Commands reach the bot from it, with the parent's permissions, but it is closed until the bot is mentioned."""

    has_bot = False

    @property
    def is_visible(self):
        return super().is_visible and self.has_bot

    def mention_bot(self):
        self.has_bot = True
        self.announce("CREATE")

    def announce(self, change):
        if self.has_bot:
            super().announce(change)

    def payload(self):
        return super().payload() | {"type": 12}
