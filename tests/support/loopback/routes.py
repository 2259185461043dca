"""The REST routes. Each takes the loopback, the Request and the parts of its path, and returns JSON or None."""

from . import limits
from .interactions import THINK
from .wire import BOT, Refusal, User, snowflake

ROUTES = []
OWNER = User("Operator")
MESSAGES = r"/channels/{channel:\d+}/messages"
MESSAGE = MESSAGES + r"/{message:\d+}"
COMMANDS = ("/applications/{application}/commands", "/applications/{application}/guilds/{guild}/commands")
WEBHOOK = "/webhooks/{application}/{token}"


def route(method, *paths):
    def register(handler):
        ROUTES.extend((method, path, handler) for path in paths)
        return handler

    return register


@route("GET", "/users/@me")
def get_user(loopback, request):
    return BOT.payload()


@route("GET", "/oauth2/applications/@me", "/applications/@me")
def get_application(loopback, request):
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": OWNER.payload(),
        "verify_key": "",
        "interactions_endpoint_url": loopback.interactions_endpoint,
    }


@route("GET", "/users/@me/guilds")
def get_guilds(loopback, request):
    after, limit = int(request.query.get("after", 0)), int(request.query.get("limit", 200))
    guilds = [guild for guild in loopback.guilds if guild.joined and guild.id > after][:limit]
    return [{"id": str(guild.id), "name": guild.name, "permissions": str(guild.permissions.value)} for guild in guilds]


@route("GET", "/guilds/{guild}/members/{user}")
def get_member(loopback, request, guild, user):
    if int(user) not in loopback.users:
        raise Refusal(10007)
    return loopback.users[int(user)].membership()


@route("GET", "/gateway/bot", "/gateway")
def get_gateway(loopback, request):
    logins = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    return {"url": loopback.gateway.url, "shards": 1, "session_start_limit": logins}


@route("GET", *COMMANDS)
def get_commands(loopback, request, application, guild=None):
    return loopback.commands.get(guild and int(guild), [])


@route("PUT", *COMMANDS)
def sync_commands(loopback, request, application, guild=None):
    limits.check_commands(request.body)
    ids = {command["name"]: command["id"] for command in get_commands(loopback, request, application, guild)}
    owner = {"application_id": application, "description": ""} | ({"guild_id": guild} if guild else {})
    synced = [owner | command | {"id": ids.get(command["name"]) or str(snowflake())} for command in request.body]
    loopback.commands[guild and int(guild)] = synced
    return synced


@route("POST", "/users/@me/channels")
def open_dm(loopback, request):
    return loopback.dms[int(request.body["recipient_id"])].payload()


def visible_channel(loopback, channel_id):
    channel = loopback.channels.get(int(channel_id))
    if not channel:
        raise Refusal(10003)
    if not channel.is_visible:
        raise Refusal(50001)
    return channel


def public_message(loopback, channel_id, message_id):
    message = visible_channel(loopback, channel_id).find(int(message_id))
    if message.ephemeral:
        raise Refusal(10008)
    return message


@route("GET", "/channels/{channel}")
def get_channel(loopback, request, channel):
    return visible_channel(loopback, channel).payload()


@route("POST", MESSAGES)
def create_message(loopback, request, channel):
    channel, nonce = visible_channel(loopback, channel), request.body.get("nonce")
    limits.at_most(25, len(str(nonce)), "characters in a nonce")
    if request.files:
        channel.require("attach_files")
    channel.admit_post()
    # A nonce belongs to its author, so one reused in another channel swallows that post too.
    message = loopback.nonces.get(str(nonce)) if request.body.get("enforce_nonce") else None
    if not message:
        message = channel.post(request.body, request.files)
        message.nonce = nonce
        if nonce is not None:
            loopback.nonces[str(nonce)] = message
    return message.payload() | {"nonce": nonce}


@route("GET", MESSAGES)
def get_history(loopback, request, channel):
    channel, query = visible_channel(loopback, channel), request.query
    limit = int(query.get("limit", 50))
    limits.require(1 <= limit <= 100 and "around" not in query, f"unsupported history query {query}")
    after, before = int(query.get("after", 0)), int(query.get("before", 1 << 64))
    readable = channel.messages if channel.permissions.read_message_history else []
    found = [message for message in readable if after < message.id < before]
    return [message.payload() for message in reversed(found[:limit] if "after" in query else found[-limit:])]


@route("GET", MESSAGE)
def get_message(loopback, request, channel, message):
    visible_channel(loopback, channel).require("read_message_history")
    return public_message(loopback, channel, message).payload()


@route("PATCH", MESSAGE)
def edit_message(loopback, request, channel, message):
    message = public_message(loopback, channel, message)
    message.channel.admit_edit()
    if request.files:
        message.channel.require("attach_files")
    message.edit(request.body, request.files)
    return message.payload()


@route("DELETE", MESSAGE)
def delete_message(loopback, request, channel, message):
    message = public_message(loopback, channel, message)
    message.channel.delete_message(message)


@route("POST", "/interactions/{id}/{token}/callback")
def respond(loopback, request, id, token):
    interaction, kind = loopback.interactions.get(token), request.body["type"]
    if not interaction or interaction.id != int(id):
        raise Refusal(10062)
    interaction.respond(kind, request.body.get("data") or {}, request.files)
    about, resource = {"id": id, "type": interaction.payload["type"]}, {"type": kind}
    if original := interaction.original:
        about["response_message_id"] = str(original.id)
        about["response_message_loading"] = kind == THINK
        about["response_message_ephemeral"] = original.ephemeral
    if interaction.message:
        resource["message"] = interaction.message.payload()
    return {"interaction": about, "resource": resource}


def open_interaction(loopback, token):
    if token not in loopback.interactions:
        raise Refusal(10015)
    interaction = loopback.interactions[token]
    interaction.admit_followup()
    if interaction.channel.id not in loopback.channels:
        raise Refusal(10003)
    return interaction


@route("POST", WEBHOOK)
def follow_up(loopback, request, application, token):
    return open_interaction(loopback, token).follow_up(request.body, request.files).payload()


@route("GET", WEBHOOK + "/messages/{message}")
def get_reply(loopback, request, application, token, message):
    return open_interaction(loopback, token).find(message).payload()


@route("PATCH", WEBHOOK + "/messages/{message}")
def edit_reply(loopback, request, application, token, message):
    interaction = open_interaction(loopback, token)
    return interaction.edit(interaction.find(message), request.body, request.files).payload()


@route("DELETE", WEBHOOK + "/messages/{message}")
def delete_reply(loopback, request, application, token, message):
    interaction = open_interaction(loopback, token)
    interaction.delete(interaction.find(message))
