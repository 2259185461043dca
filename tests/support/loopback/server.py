"""The server: holds the whole pretend Discord, and carries each HTTP request through faults and limits to its route."""

import json
import re
import socket
import traceback
from functools import partial

from aiohttp import web

from . import limits
from .faults import Dropped, Failed, Faults
from .gateway import Gateway
from .members import Member
from .messages import Attachments, File
from .places import DirectMessages, Guild
from .routes import ROUTES
from .waiting import Watched
from .wire import HOST, TOKEN, Refusal, Request, User, Violation

API = "/api/v10"
# Without rate limit headers, discord.py sends a route's requests one at a time. Without Via, it takes a 429 for a ban.
HEADERS = {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", "X-RateLimit-Reset-After": "1", "Via": "1.1 lo"}


class Loopback(Watched):
    """Discord, on a free port for the length of an `async with`.

    `requests` lists every REST call, and `until` wakes after each. `violations` lists each limit that the bot broke,
    each route that it called and that is missing here, and any crash of the loopback itself.
    """

    def __init__(self):
        super().__init__()
        self.guilds, self.requests, self.violations = [], [], []
        self.channels, self.commands, self.interactions, self.nonces = {}, {}, {}, {}
        self.users, self.dms = {}, {}
        self.interactions_endpoint = None
        self.faults = Faults()

    def __repr__(self):
        return f"<Loopback, last asked {[(each.method, each.path, each.status) for each in self.requests[-3:]]}>"

    async def __aenter__(self):
        listener = socket.create_server((HOST, 0))
        self.port = listener.getsockname()[1]
        self.gateway = Gateway(f"ws://{HOST}:{self.port}/gateway", self.guilds)
        self.attachments = Attachments(f"http://{HOST}:{self.port}")
        app = web.Application(client_max_size=4 * limits.UPLOAD_SIZE)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get(r"/attachments/{id:\d+}", self._download)
        for method, path, handler in [*ROUTES, ("*", "/{path:.*}", _missing)]:
            app.router.add_route(method, API + path, partial(self._serve, handler))
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.SockSite(self._runner, listener, backlog=1024).start()
        return self

    async def __aexit__(self, *error):
        self.faults.clear()
        self.gateway.drop()
        await self._runner.cleanup()

    def add_guild(self, name="Test server"):
        guild = Guild(name, self.gateway, self.attachments, self.channels)
        self.guilds.append(guild)
        guild.add_bot()
        return guild

    def member(self, name, channel, **permissions):
        """A new person in a channel. See Member for the permissions."""
        return Member(self, self.add_user(User(name)), channel, **permissions)

    def add_user(self, user):
        if user.id not in self.users:
            self.users[user.id] = user
            self.dms[user.id] = dms = DirectMessages(user)
            self.channels[dms.id] = dms
        return self.users[user.id]

    def forget_nonces(self):
        """As after an outage longer than the few minutes for which Discord remembers them."""
        self.nonces.clear()

    async def _download(self, http):
        file = self.attachments.files.get(int(http.match_info["id"]))
        return web.Response(body=file.data) if file else web.Response(status=404)

    async def _serve(self, handler, http):
        try:
            request = await _read(http)
        except ConnectionError:
            return web.Response(status=400)  # The bot died in the middle of sending it.
        self.requests.append(request)
        headers = HEADERS
        try:
            await self.faults.inflict(request, after=False)
            status, body = self._answer(handler, http, request)
            await self.faults.inflict(request, after=True)
        except Failed as failed:
            failure = failed.failure
            status, body = failure.status, {"code": failure.code, "message": "A fault set by the test"}
            headers = {} if failure.cloudflare else headers
            if status == 429:
                body |= {"retry_after": failure.retry_after, "global": failure.is_global}
        except Dropped:
            if http.transport:
                http.transport.abort()
            return web.Response(status=500)
        finally:
            self.changed()
        request.status = status
        if body is None:
            return web.Response(status=status, headers=headers)
        # Bytes, because text would add a charset, and discord.py would then not read it as JSON.
        return web.Response(
            status=status, body=json.dumps(body).encode(), content_type="application/json", headers=headers
        )

    def _answer(self, handler, http, request):
        token = http.match_info.get("token")
        try:
            if not token and http.headers.get("Authorization") != f"Bot {TOKEN}" and handler is not _missing:
                raise Refusal(0)
            limits.check_uploads(request.files)
            body = handler(self, request, **http.match_info)
        except Refusal as refusal:
            request.code = refusal.code
            if isinstance(refusal, Violation):
                self.violations.append(f"{request.method} {request.path}: {refusal}")
            if interaction := self.interactions.get(token):
                interaction.refusals.append(refusal.code)
                interaction.changed()
            return refusal.status, {"code": refusal.code, "message": str(refusal)}
        except Exception:
            self.violations.append(f"{request.method} {request.path} crashed the loopback: {traceback.format_exc()}")
            return 501, {"code": 0, "message": "The loopback crashed"}
        return (204 if body is None else 200), body


async def _read(http):
    body, files = await http.read(), []
    if boundary := http.headers.get("Content-Type", "").partition("boundary=")[2].strip('"'):
        body, files = _split_form(body, boundary)
    return Request(http.method, http.path.removeprefix(API), dict(http.query), json.loads(body or "null"), files)


def _split_form(form, boundary):
    """The JSON and the files in a multipart body. aiohttp's own reader took half of the loopback's time."""
    body, files = None, []
    for part in (b"\r\n" + form).split(f"\r\n--{boundary}".encode())[1:-1]:
        headers, _, data = part.partition(b"\r\n\r\n")
        if name := re.search(rb'filename="(.*)"', headers):
            files.append(File(name[1].decode(), data))
        else:
            body = data
    return body, files


def _missing(loopback, request, path):
    raise Violation(50035, "the loopback has no such route")
