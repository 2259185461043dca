"""Runs a bot with discord.py turned towards the loopback, and unable to look up any other host.

python -m tests.support.loopback.launcher PORT [--target MODULE:FUNCTION] [ARGUMENT ...]
"""

import pkgutil
import socket
import sys

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from .wire import HOST, READY


def redirect(port):
    # Webhooks and interactions share this Route. Resume and attachment addresses come from the server.
    Route.BASE = f"http://{HOST}:{port}/api/v10"
    discord.Asset.BASE = f"http://{HOST}:{port}"
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    look_up = socket.getaddrinfo

    def look_up_loopback(host, *args, **kwargs):
        if host != HOST:
            raise socket.gaierror(f"A bot under test may not look up {host}")
        return look_up(host, *args, **kwargs)

    socket.getaddrinfo = look_up_loopback


def hurry():
    """Skip the library's 2 s wait for more guilds before on_ready, and its 5 s pause before a second login."""
    build = discord.Client.__init__

    def build_hurried(self, **options):
        build(self, **options | {"guild_ready_timeout": 0.05})

    async def identify_at_once(self, shard_id, *, initial=False):
        pass

    discord.Client.__init__ = build_hurried
    discord.Client.before_identify_hook = identify_at_once


def announce_ready():
    handle_ready = discord.Client._handle_ready

    def handle_and_announce(self):
        handle_ready(self)
        print(READY, flush=True)

    discord.Client._handle_ready = handle_and_announce


def main(port, *arguments):
    target = "voidpost.cli:main"
    if arguments[:1] == ("--target",):
        _, target, *arguments = arguments
    redirect(int(port))
    hurry()
    announce_ready()
    sys.argv = [target, *arguments]
    sys.exit(pkgutil.resolve_name(target)())


if __name__ == "__main__":
    main(*sys.argv[1:])
