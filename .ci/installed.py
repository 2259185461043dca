"""Tries an installed Voidpost as its users would. Run it with that environment's Python, outside the checkout."""

import asyncio
import os
import subprocess
import sys
import urllib.request
from pathlib import Path
from tempfile import TemporaryDirectory

import voidpost
from tests.support.loopback import BotProcess, Loopback

COMMAND = Path(sys.executable).with_name("voidpost")


def run_without_a_token():
    environment = {name: value for name, value in os.environ.items() if name != "DISCORD_TOKEN"}
    result = subprocess.run([COMMAND, "run"], capture_output=True, text=True, env=environment, timeout=60)
    assert result.returncode and "DISCORD_TOKEN" in result.stderr, result


def play(folder):
    with subprocess.Popen(
        [COMMAND, "play", "--no-browser", "--data", folder], stdout=subprocess.PIPE, text=True
    ) as table:
        try:
            url = table.stdout.readline().split()[-1]
            assert url.startswith("http://127.0.0.1:"), url
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url, timeout=60) as page:
                assert page.status == 200
        finally:
            table.terminate()


async def run_on_a_new_database(folder):
    async with Loopback() as discord:
        channel = discord.add_guild().add_channel()
        gm = discord.member("GM", channel)
        async with BotProcess(discord, "run", database=folder / "new" / "voidpost.db") as bot:
            await gm.slash("battle new", scenario="first-contact")
            card = await channel.wait_for(lambda message: "First Contact" in message.text)
            assert card.files, "the set-up card has no map"
            assert "oauth2/authorize" in bot.log


assert Path(sys.prefix) in Path(voidpost.__file__).parents, f"{voidpost.__file__} is not the installed copy"
run_without_a_token()
with TemporaryDirectory() as scratch:
    play(Path(scratch) / "practice")
    asyncio.run(run_on_a_new_database(Path(scratch)))
print("The installed copy refuses to run with no token, opens the practice table, and migrates a new database.")
