"""The gateway: one shard's websocket, with a session that outlives its connection."""

import asyncio
import json
from collections import deque
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from .waiting import Watched
from .wire import BOT, TOKEN, snowflake

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
AUTHENTICATION_FAILED = 4004


class Connection:
    """A websocket whose frames leave in the order in which they were given."""

    def __init__(self, socket, transport):
        self.socket = socket
        self.transport = transport
        self.frames = asyncio.Queue()

    def send(self, op, data=None):
        self.frames.put_nowait(json.dumps({"op": op, "d": data}))

    async def write(self):
        with suppress(ConnectionError):
            while True:
                await self.socket.send_str(await self.frames.get())


class Gateway(Watched):
    """Only the latest login receives events. `logins` and `resumes` count the bot's arrivals."""

    def __init__(self, url, guilds):
        super().__init__()
        self.url = url
        self.logins = self.resumes = 0
        self._guilds = guilds
        self._connection = self._session = None
        self._sequence = 0
        self._unconfirmed = deque()
        self._reachable = asyncio.Event()
        self._reachable.set()

    def dispatch(self, event, data):
        """Send an event, and keep it for a resume. A new login never sees what came before it."""
        if not self._session:
            return
        self._sequence += 1
        frame = json.dumps({"op": DISPATCH, "t": event, "s": self._sequence, "d": data})
        self._unconfirmed.append((self._sequence, frame))
        if self._connection:
            self._connection.frames.put_nowait(frame)

    def drop(self):
        """Cut the socket without a goodbye."""
        if self._connection:
            self._connection.transport.abort()
            self._connection = None

    def end_session(self):
        """As after a long outage: the bot cannot resume, and never gets the events that it has missed."""
        self._session = None

    @asynccontextmanager
    async def interrupted(self):
        """Cut the socket, keep the bot out for the length of the block, then wait for its return."""
        self._reachable.clear()
        self.drop()
        try:
            yield
        finally:
            self._reachable.set()
        await self.until(lambda: self._connection)

    async def serve(self, request):
        socket = web.WebSocketResponse(compress=False)
        await socket.prepare(request)
        connection = Connection(socket, request.transport)
        await self._reachable.wait()
        writer = asyncio.create_task(connection.write())
        connection.send(HELLO, {"heartbeat_interval": 41250})
        try:
            async for frame in socket:
                if frame.type is WSMsgType.TEXT:
                    await self._receive(connection, **json.loads(frame.data))
        finally:
            writer.cancel()
            if self._connection is connection:
                self._connection = None
        return socket

    async def _receive(self, connection, op, d):
        if op == HEARTBEAT:
            if connection is self._connection:
                self._confirm(d or 0)
            connection.send(HEARTBEAT_ACK)
        elif op in (IDENTIFY, RESUME) and d["token"] != TOKEN:
            await connection.socket.close(code=AUTHENTICATION_FAILED)
        elif op == IDENTIFY:
            self._identify(connection)
        elif op == RESUME and self._session and d["session_id"] == self._session:
            self._resume(connection, d["seq"])
        elif op == RESUME:
            connection.send(INVALID_SESSION, False)
        self.changed()

    def _confirm(self, sequence):
        while self._unconfirmed and self._unconfirmed[0][0] <= sequence:
            self._unconfirmed.popleft()

    def _identify(self, connection):
        self.logins += 1
        self._connection, self._session, self._sequence = connection, str(snowflake()), 0
        self._unconfirmed.clear()
        guilds = [guild for guild in self._guilds if guild.joined]
        ready = {
            "v": 10,
            "user": BOT.payload(),
            "application": {"id": str(BOT.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": self._session,
            "resume_gateway_url": self.url,
            "shard": [0, 1],
        }
        self.dispatch("READY", ready)
        for guild in guilds:
            if guild.available:
                self.dispatch("GUILD_CREATE", guild.payload() | {"unavailable": False})

    def _resume(self, connection, sequence):
        self.resumes += 1
        self._connection = connection
        self._confirm(sequence)
        for _, frame in self._unconfirmed:
            connection.frames.put_nowait(frame)
        self.dispatch("RESUMED", {})
