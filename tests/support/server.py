"""A simulated Discord server with the real bot on it. This is the only test module that knows simcord."""

import itertools
import json
import os
import re
from contextlib import asynccontextmanager
from functools import cache
from pathlib import Path
from unittest.mock import patch

import jsonschema
import simcord
from discord import ChannelType, ComponentType

from tests.support.database import new_database
from tests.support.loopback.components import BUTTON, GALLERY, STRING_SELECT, TEXT, walk
from voidpost.presentation.screens.parts import RED
from voidpost.runtime.client import Voidpost
from voidpost.storage import battles
from voidpost_rules.core.flow.waiting import owing

THUMBNAIL = ComponentType.thumbnail.value


class Shown:
    """A message as it stands now, or as it stood when it was last there."""

    def __init__(self, server, channel_id, message_id):
        self.server, self.channel_id, self.id = server, channel_id, message_id

    @property
    def stored(self):
        return self.server.env.backend.get_message(self.channel_id, self.id)

    def _all(self, kind):
        return [component for component in walk(self.stored.components) if component["type"] == kind]

    @property
    def text(self):
        return "\n".join(component["content"] for component in self._all(TEXT))

    @property
    def buttons(self):
        return [button["label"] for button in self._all(BUTTON)]

    @property
    def items(self):
        return [option["label"] for menu in self._all(STRING_SELECT) for option in menu["options"]]

    @property
    def alt(self):
        """Of its pictures, and of a map that is shrunk to a thumbnail."""
        pictures = [item for gallery in self._all(GALLERY) for item in gallery["items"]]
        maps = [thumbnail for thumbnail in self._all(THUMBNAIL) if "map.jpg" in thumbnail["media"]["url"]]
        return " ".join(item["description"] for item in pictures + maps)

    @property
    def files(self):
        cdn = self.server.env.backend.cdn
        return {file["filename"]: cdn.get(file["url"]) for file in self.stored.attachments}

    @property
    def private(self):
        return not self.stored.visible_to(None)

    @property
    def refused(self):
        return self.stored.components[0].get("accent_color") == RED

    @property
    def message(self):
        return simcord.ResponseMessage(self.server.env, self.stored)

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"<{self.text!r} {self.buttons} {self.items}>"


class Member:
    def __init__(self, server, actor, channel):
        self.server, self.actor, self.channel, self.id = server, actor, channel, actor.id

    def at(self, channel):
        return Member(self.server, self.actor, channel)

    @property
    def dms(self):
        """What the bot has sent them by itself."""
        return self.server.posts(self.actor.user.dm_channel)

    async def slash_in_dm(self, command):
        return self._reply(await self.actor.user.slash(command))

    def _reply(self, result, pressed=None):
        assert result.acknowledged
        reply = (result.followups or [result.response])[-1]
        return Shown(self.server, reply.channel_id, reply.id) if reply else pressed

    async def slash(self, command, /, **options):
        """Options are written with `_` for `-`."""
        options = {name.replace("_", "-"): getattr(value, "actor", value) for name, value in options.items()}
        return self._reply(await self.actor.slash(self.channel, command, **options))

    async def slash_with_form(self, command, /, **form):
        """For a command that opens a form at once."""
        result = await self.actor.slash(self.channel, command)
        assert result.modal
        return await self._finish(result, None, form)

    async def attach(self, message):
        return self._reply(await self.actor.context_menu(self.channel, "Add to my turn", message))

    async def complete(self, command, option, typed="", /, **filled):
        choices = await self.actor.autocomplete(self.channel, command, option, typed, **filled)
        assert len(choices) <= 25
        return {choice["name"]: choice["value"] for choice in choices}

    async def press(self, shown, label, **form):
        """The first button whose label starts so. If it opens a form, that is filled in and sent."""
        button = next((b for b in shown._all(BUTTON) if b["label"].startswith(label)), None)
        assert button, f"No button {label!r} on {shown}"
        return await self._finish(await self.actor.click(shown.message, custom_id=button["custom_id"]), shown, form)

    async def pick(self, shown, label, **form):
        """The first menu item whose label starts so."""
        found = [(m, o) for m in shown._all(STRING_SELECT) for o in m["options"] if o["label"].startswith(label)]
        assert found, f"No item {label!r} on {shown}"
        menu, option = found[0]
        result = await self.actor.select(shown.message, [option["value"]], custom_id=menu["custom_id"])
        return await self._finish(result, shown, form)

    async def _finish(self, result, shown, form):
        if result.modal:
            fields = [label["component"] for label in result.modal["components"]]
            ready = {b["custom_id"]: b["value"] for b in fields if b.get("value")}
            menus = {b["custom_id"] for b in fields if b["type"] == STRING_SELECT}
            filled = {name: [value] if name in menus else value for name, value in form.items()}
            result = await self.actor.submit_modal(result, {**ready, **filled})
        return self._reply(result, shown)


class Server:
    def __init__(self, env, bot, path):
        self.env, self.bot, self.path = env, bot, path
        self.guild = env.create_guild("The table")
        self.channel = self.guild.create_text_channel("battle")
        self.gm, self.ann, self.bob, self.cat = map(self.member, ("Gwen", "Ann", "Bob", "Cat"))

    def member(self, name, **options):
        return Member(self, self.guild.add_member(self.env.create_user(name), **options), self.channel)

    async def thread(self, name):
        with self.env.time_context():
            made = await self.bot.get_channel(self.channel.id).create_thread(name=name, type=ChannelType.public_thread)
        return next(thread for thread in self.channel.threads if thread.id == made.id)

    async def forum_post(self, name):
        forum = self.guild.create_forum_channel("battles")
        await self.env.settle()
        with self.env.time_context():
            await self.bot.get_channel(forum.id).create_thread(name=name, content="Welcome")
        return forum.threads[0]

    def posts(self, channel=None):
        channel = channel or self.channel
        shown = (Shown(self, channel.id, message.id) for message in channel.history())
        return [message for message in shown if not message.private]

    def post(self, text):
        """The latest public post that holds this text."""
        found = [post for post in self.posts() if text in post]
        assert found, f"No post holds {text!r}: {self.posts()}"
        return found[-1]

    @property
    def board(self):
        return [post for post in self.posts() if "My turn" in post.buttons and post.alt][-1]

    @property
    def pings(self):
        """The users whom each new post was allowed to ping."""
        sent = (r.json for r in self.env.http_requests if r.method == "POST" and r.path.endswith("/messages"))
        return [[int(user) for user in body["allowed_mentions"].get("users", [])] for body in sent]

    async def step(self, channel=None):
        return await battles.latest(self.bot.database, (channel or self.channel).id)

    async def battle(self, channel=None):
        return (await self.step(channel)).battle

    async def unit(self, name):
        return next(unit for unit in (await self.battle()).units if unit.name == name)

    async def owing(self):
        users = [person.user for person in owing(await self.battle())]
        return [member for member in (self.gm, self.ann, self.bob, self.cat) if member.id in users]

    async def restart(self):
        old, self.bot = self.bot, Voidpost(self.path, real_time=False)
        await self.env.restart_bot(self.bot)
        await old.release_resources()

    async def remove_bot(self):
        with self.env.time_context():
            await self.bot.get_guild(self.guild.id).leave()
        await self.env.settle()

    async def wait(self, hours):
        await self.env.advance_time(hours * 3600)
        with self.env.time_context():
            await self.bot.scheduler.run_due(self.bot.now())
            await self.bot.delivery.idle()

    async def dice(self, post=None):
        """What the post's Dice button shows Ann. By default, the last post that has one."""
        post = post or [each for each in self.posts() if "Dice" in each.buttons][-1]
        return await self.ann.press(post, "Dice")

    async def skirmish(self, rules="combined", first="Blue", start=True, detail=""):
        """Ann flies the Kestrel, Bob is at its guns and Cat in engineering; the Magpie is three squares ahead."""
        place = (lambda at, facing: {"at": at, "facing": facing}) if rules != "swn" else (lambda at, facing: {})
        await self.gm.slash("battle new", rules=rules)
        await self.gm.slash("ship add", hull="Patrol Boat", side="Blue", name="Kestrel", **place("H8", "E"))
        await self.gm.slash("ship add", hull="Free Merchant", side="Red", name="Magpie", **place("L8", "W"))
        for member, seat in ((self.ann, "bridge"), (self.bob, "gunnery"), (self.cat, "engineering")):
            await member.slash("join", ship="Kestrel", seat=seat)
        if detail:
            await self.gm.slash("battle settings", detail=detail)
        if start:
            await self.gm.slash("battle start", first=first)


@cache
def _api():
    """Discord's own description of its API, where DISCORD_OPENAPI names a copy."""
    return json.loads(Path(os.environ["DISCORD_OPENAPI"]).read_text()) if os.environ.get("DISCORD_OPENAPI") else None


@cache
def _validator(method, route):
    operation = _api()["paths"][route][method.lower()]
    schema = operation.get("requestBody", {}).get("content", {}).get("application/json", {}).get("schema")
    return schema and jsonschema.Draft202012Validator({**schema, "components": _api()["components"]})


def _with_string_ids(value, path=()):
    if isinstance(value, dict):
        return {name: _with_string_ids(item, (*path, name)) for name, item in value.items()}
    if isinstance(value, list):
        return [_with_string_ids(item, path) for item in value]
    return str(value) if path[-2:] in (("allowed_mentions", "users"), ("attachments", "id")) else value


def check_against_discords_api(requests):
    routes = sorted(_api()["paths"], key=lambda route: route.count("{"))
    for request in (request for request in requests if request.json is not None):
        route = next(route for route in routes if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", route), request.path))
        if validator := _validator(request.method, route):
            validator.validate(_with_string_ids(request.json))


@asynccontextmanager
async def open_server(folder, check_api=False, seed=0, path=None, guild_id=None):
    """The battles' secrets are fixed, so that a test rolls the same dice each time.

    The simulator numbers things in order, the bot's commands first. `guild_id` starts the count again from there.
    """
    path = path or new_database(folder)
    secrets = (f"secret-{seed}-{number}" for number in itertools.count())
    bot = Voidpost(path, real_time=False)
    # Not `simcord.run`, which cannot be entered and left in different tasks, as a fixture is.
    env = simcord.Env(bot, shard_count=1, settle_timeout=60)
    await env.start()
    if guild_id:
        env.backend.snowflake = itertools.count(guild_id).__next__
    server = Server(env, bot, path)
    vars(env.backend).pop("snowflake", None)
    try:
        with (
            patch("voidpost.interactions.handlers.opening.new_secret", lambda: next(secrets)),
            patch("voidpost.interactions.handlers.odds.MOST_FIGHTS", 10),
        ):
            yield server
    finally:
        await env.shutdown()
        await server.bot.release_resources()
    env.raise_errors()
    if check_api and _api():
        check_against_discords_api(env.http_requests)
