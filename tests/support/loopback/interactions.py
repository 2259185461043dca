"""One interaction: what the bot may answer to it, and what it did answer."""

import time

from . import limits
from .messages import EPHEMERAL, LOADING, Message
from .waiting import PATIENCE, Watched
from .wire import Refusal, snowflake

COMMAND, COMPONENT, AUTOCOMPLETE, SUBMISSION = 2, 3, 4, 5
REPLY, THINK, DEFER, UPDATE, CHOICES, MODAL = 4, 5, 6, 7, 8, 9
ANSWERS = {
    COMMAND: {REPLY, THINK, MODAL},
    COMPONENT: {REPLY, THINK, DEFER, UPDATE, MODAL},
    AUTOCOMPLETE: {CHOICES},
    SUBMISSION: {REPLY, THINK, DEFER, UPDATE},
}
SECONDS_TO_ACKNOWLEDGE = 3
SECONDS_TO_FOLLOW_UP = 15 * 60


class Interaction(Watched):
    """Something a member did, already on its way. Awaiting it waits for an answer that is more than a deferral.

    `sent_at`, `acknowledged_at` and `replied_at` (the latest answer) are readings of `time.perf_counter()`.
    `refusals` lists the error codes that the bot's answers met.
    """

    def __init__(self, loopback, channel, payload, source=None):
        super().__init__()
        self.id = int(payload["id"])
        self.token = f"interaction-{snowflake()}"
        self.loopback, self.channel, self.source = loopback, channel, source
        self.payload = payload | {"token": self.token}
        self.original = self.message = self.modal = self.choices = None
        self.followups, self.refusals = [], []
        self.acknowledged_at = self.replied_at = None
        self.expired = False
        self.sent_at = time.perf_counter()
        loopback.interactions[self.token] = self
        loopback.gateway.dispatch("INTERACTION_CREATE", self.payload)

    def __repr__(self):
        state = "acknowledged" if self.acknowledged_at else "unacknowledged"
        return f"<Interaction {self.payload['data']}, {state}, reply {self.message}, refusals {self.refusals}>"

    def __await__(self):
        return self.replied().__await__()

    @property
    def text(self):
        """The text of `message`, which is the reply that the bot wrote last."""
        return self.message.text if self.message else ""

    @property
    def buttons(self):
        return self.message.buttons if self.message else []

    async def replied(self, within=PATIENCE):
        await self.until(lambda: self.replied_at, within)
        return self

    def expire(self):
        """Void the token now, whether or not the bot has acknowledged."""
        self.expired = True
        return self

    def resend(self):
        """Deliver the same id again, with a new token, so that it can be acknowledged again."""
        return Interaction(self.loopback, self.channel, self.payload, self.source)

    def respond(self, kind, data, uploads):
        if self.acknowledged_at:
            raise Refusal(40060)
        if self._older_than(SECONDS_TO_ACKNOWLEDGE):
            raise Refusal(10062)
        limits.require(kind in ANSWERS[self.payload["type"]], f"response type {kind} does not suit this interaction")
        if kind == REPLY:
            self.original = self.message = self.channel.post(data, uploads)
        elif kind == THINK:
            self.original = self.channel.add(Message(self.channel, data.get("flags", 0) & EPHEMERAL | LOADING))
        elif kind == DEFER:
            self.original = self.source
        elif kind == UPDATE:
            limits.require(self.source, "there is no message to update")
            self.original = self.edit(self.source.channel.find(self.source.id), data, uploads)
        elif kind == CHOICES:
            limits.check_choices(data["choices"])
            self.choices = data["choices"]
        else:
            limits.check_modal(data)
            self.modal = data
        self.acknowledged_at = time.perf_counter()
        if kind not in (THINK, DEFER):
            self.replied_at = self.acknowledged_at
        self.changed()

    def admit_followup(self):
        if not self.acknowledged_at:
            raise Refusal(10015)
        if self._older_than(SECONDS_TO_FOLLOW_UP):
            raise Refusal(50027)

    def follow_up(self, body, uploads):
        # The first followup fills in a "thinking" placeholder, and so cannot choose who sees it.
        if self.original and self.original.flags & LOADING and self.original.id in self.channel.stored:
            return self.edit(self.original, body, uploads)
        self.followups.append(self.channel.post(body, uploads))
        return self._note(self.followups[-1])

    def find(self, name):
        if name != "@original":
            return self.channel.find(int(name))
        if not self.original:
            raise Refusal(10008)
        return self.original.channel.find(self.original.id)

    def edit(self, message, body, uploads):
        message.channel.admit_edit()
        message.edit(body, uploads)
        return self._note(message)

    def delete(self, message):
        message.channel.delete_message(message)
        self._note(None if message is self.message else self.message)

    def _note(self, message):
        self.message, self.replied_at = message, time.perf_counter()
        self.changed()
        return message

    def _older_than(self, seconds):
        return self.expired or time.perf_counter() - self.sent_at > seconds
