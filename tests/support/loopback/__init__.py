"""A Discord of our own on 127.0.0.1, for testing the bot's real process through crashes, retries, races and load.

It follows Discord's documentation and has never been compared with the live service.

    async with Loopback() as loopback:
        channel = loopback.add_guild().add_channel()
        gwen = loopback.member("Gwen", channel, permissions=Permissions(manage_guild=True))

        async with BotProcess(loopback, "run", database=tmp_path / "bot.db") as bot:
            reply = await gwen.slash("battle start", name="Ambush")
            board = await channel.wait_for(lambda message: "Ambush" in message.text, after=reply)

            post = loopback.faults.hold("POST", "/channels/*/messages", after=True)
            gwen.click(board, "End turn")
            await post.reached()
            await bot.kill()
            post.drop()
            await bot.start()

        assert not loopback.violations
"""

from .interactions import Interaction
from .members import Member
from .messages import Button, File, Message
from .places import Channel, Guild, Thread
from .process import BotProcess
from .server import Loopback
from .wire import TOKEN, User

__all__ = [
    "TOKEN",
    "BotProcess",
    "Button",
    "Channel",
    "File",
    "Guild",
    "Interaction",
    "Loopback",
    "Member",
    "Message",
    "Thread",
    "User",
]
