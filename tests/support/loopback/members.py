"""Acting as a person: commands, autocomplete, buttons, selects and forms."""

import re

from discord import AppCommandOptionType as Option

from . import limits
from .components import BUTTON, CHECKBOX, FILE_UPLOAD, LABEL, RADIO_GROUP, TEXT_INPUT, walk
from .interactions import AUTOCOMPLETE, COMMAND, COMPONENT, SUBMISSION, Interaction
from .messages import File, Message
from .places import EVERYDAY, Channel
from .wire import BOT, User, snowflake

PLAIN_TYPES = {Option.string: str, Option.integer: int, Option.boolean: bool, Option.number: int | float}
BRANCHES = (Option.subcommand.value, Option.subcommand_group.value)


class Member:
    """A user in a channel. Each action is sent at once and returns its Interaction, so that several can race.

    A command's default member permissions are not applied: a server's admins can override them.
    """

    def __init__(self, loopback, user, channel, permissions=EVERYDAY):
        self.loopback, self.user, self.channel = loopback, user, channel
        self.permissions = permissions
        self.id = user.id
        self.uses_own_install = False
        """They have added the app to their own account, and the server has not added it."""

    @property
    def dms(self):
        return self.loopback.dms[self.id]

    def at(self, channel, **permissions):
        """The same person in another channel, or with other permissions."""
        return Member(self.loopback, self.user, channel, **permissions)

    def slash(self, command, /, **options):
        """Run a command such as "battle start". An option takes a plain value, a Member, a Channel or a File."""
        return self._send(COMMAND, self._invocation(command, options))

    def autocomplete(self, command, option, typed="", /, **options):
        """Type into one option. The suggestions arrive in the interaction's `choices`."""
        return self._send(AUTOCOMPLETE, self._invocation(command, options | {option: typed}, focused=option))

    def use_on_own_post(self, command, text):
        """Run a command from the menu of a post of theirs, which has this text."""
        post = Message(self.channel)
        shown = post.payload() | {"author": self.user.payload(), "content": text, "mentions": []}
        synced = _one([each for each in self.loopback.commands[None] if each["name"] == command], command, "the menu")
        data = {"id": synced["id"], "name": command, "type": synced["type"], "target_id": shown["id"]}
        return self._send(COMMAND, data | {"resolved": {"messages": {shown["id"]: shown}}})

    def click(self, message, button, *, forged=None):
        """Press the button with this label or custom_id. `forged` swaps its custom_id, as a doctored client might."""
        live = [each for each in message.buttons if each.custom_id and not each.disabled]
        pressed = _one([each for each in live if button in (each, each.label, each.custom_id)], button, message)
        shown = message.payload()
        if forged:
            part = next(part for part in walk(shown["components"]) if part.get("custom_id") == pressed.custom_id)
            part["custom_id"] = forged
        data = {"component_type": BUTTON, "custom_id": forged or pressed.custom_id}
        return self._send(COMPONENT, data, message, shown)

    def forge(self, custom_id, answers=None):
        """Press a button that was never shown, or with `answers` send such a form, as a doctored client might."""
        if answers is None:
            return self._send(COMPONENT, {"component_type": BUTTON, "custom_id": custom_id})
        fields = ({"type": TEXT_INPUT, "custom_id": name, "value": value} for name, value in answers.items())
        rows = [{"type": LABEL, "component": field} for field in fields]
        return self._send(SUBMISSION, {"custom_id": custom_id, "components": rows})

    def submit(self, opener, answers=()):
        """Fill in the modal that `opener` got. Answers go by label or custom_id; other inputs keep their defaults."""
        answers, resolved, rows = dict(answers), {}, []
        for row in opener.modal["components"]:
            if row["type"] == LABEL:
                field = row["component"]
                answer = answers.pop(row["label"], answers.pop(field["custom_id"], None))
                filled = {"type": field["type"], "custom_id": field["custom_id"], **self._fill(field, answer, resolved)}
                rows.append({"type": LABEL, "component": filled})
        assert not answers, f"No {list(answers)} in {opener.modal}"
        data = {"custom_id": opener.modal["custom_id"], "components": rows, "resolved": resolved}
        return self._send(SUBMISSION, data, opener.source)

    def _fill(self, field, answer, resolved):
        if field["type"] == TEXT_INPUT:
            return {"value": field.get("value", "") if answer is None else answer}
        if field["type"] == CHECKBOX:
            return {"value": field.get("default", False) if answer is None else answer}
        if answer is None:
            answer = [option["value"] for option in field.get("options", ()) if option.get("default")]
        values = [self._pick(field, each, resolved) for each in (answer if isinstance(answer, list) else [answer])]
        return {"value": next(iter(values), None)} if field["type"] == RADIO_GROUP else {"values": values}

    def _pick(self, menu, value, resolved):
        if menu["type"] == FILE_UPLOAD or "options" not in menu:
            return self._resolve(value, resolved)
        return next((option["value"] for option in menu["options"] if option["label"] == value), value)

    def _invocation(self, command, values, focused=None):
        name, *path = command.split()
        synced = self.loopback.commands.get(self.channel.guild.id) or []
        known = {each["name"]: each for each in [*self.loopback.commands.get(None, ()), *synced]}
        assert name in known, f"No /{name} among the synced {list(known)}"
        node, resolved = known[name], {}
        data = level = {"id": node["id"], "name": name, "type": 1, "resolved": resolved}
        if "guild_id" in node:
            data["guild_id"] = node["guild_id"]
        for step in path:
            node = _option(node, step)
            level["options"] = [{"name": step, "type": node["type"]}]
            level = level["options"][0]
        for option in node.get("options", ()):
            assert option["type"] not in BRANCHES, f"/{command} needs a subcommand"
            assert focused or option["name"] in values or not option.get("required"), f"{option['name']} is required"
        level["options"] = [self._argument(_option(node, key), values[key], key == focused, resolved) for key in values]
        return data

    def _argument(self, option, value, focused, resolved):
        argument = {"name": option["name"], "type": option["type"]}
        if focused:
            assert option.get("autocomplete"), f"{option['name']} has no autocomplete"
            return argument | {"value": value, "focused": True}
        plain = PLAIN_TYPES.get(Option(option["type"]))
        if plain is None:
            return argument | {"value": self._resolve(value, resolved)}
        if choices := option.get("choices"):
            value = _one([each["value"] for each in choices if value in (each["name"], each["value"])], value, choices)
        assert isinstance(value, plain), f"{value!r} has the wrong type for {option['name']}"
        for mentioned in map(int, re.findall(r"<@!?(\d+)>", str(value))):
            if mentioned in self.loopback.users:
                self._resolve(self.loopback.users[mentioned], resolved)
        return argument | {"value": value}

    def _resolve(self, thing, resolved):
        """Describe a person, channel or file in `resolved`, and return the id that stands for it."""
        permissions = {"permissions": str(EVERYDAY.value)}
        match thing:
            case Member():
                return self._resolve(thing.user, resolved)
            case User():
                entries = {"users": thing.payload(), "members": thing.membership() | permissions}
            case Channel():
                entries = {"channels": thing.payload() | permissions}
            case File():
                entries = {"attachments": self.loopback.attachments.publish(thing)}
            case _:
                raise TypeError(f"Expected a Member, User, Channel or File, not {thing!r}")
        for kind, entry in entries.items():
            resolved.setdefault(kind, {})[str(thing.id)] = entry
        return str(thing.id)

    def _send(self, kind, data, source=None, shown=None):
        channel, guild_id = self.channel, str(self.channel.guild.id)
        payload = {
            "id": str(snowflake()),
            "application_id": str(BOT.id),
            "version": 1,
            "type": kind,
            "data": data,
            "guild_id": guild_id,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "member": self.user.membership() | {"permissions": str(self.permissions.value)},
            "app_permissions": str(channel.permissions.value),
            "attachment_size_limit": limits.FILE_SIZE,
            "authorizing_integration_owners": {"1": str(self.id)} if self.uses_own_install else {"0": guild_id},
            "context": 0,
            "locale": "en-US",
        }
        if source:
            payload["message"] = shown or source.payload()
        return Interaction(self.loopback, channel, payload, source)


def _option(node, name):
    return _one([option for option in node.get("options", ()) if option["name"] == name], name, node["name"])


def _one(matches, wanted, place):
    assert len(matches) == 1, f"Found {len(matches)} of {wanted!r} in {place}"
    return matches[0]
