"""Discord's limits on what a bot may send. Each check raises a Violation."""

from .components import CLASSIC, LABEL, ROW, TEXT, media, walk
from .wire import Violation

FILE_SIZE = 10 * 1024 * 1024
UPLOAD_SIZE = 25 * 1024 * 1024


def require(condition, problem, code=50035):
    if not condition:
        raise Violation(code, problem)


def at_most(limit, amount, what, code=50035):
    require(amount <= limit, f"{amount} {what}, over the limit of {limit}", code)


def check_lengths(thing, **limits):
    for key, limit in limits.items():
        at_most(limit, len(thing.get(key) or ""), f"in the length of {key}")


def check_uploads(files):
    for file in files:
        at_most(FILE_SIZE, len(file.data), f"bytes in {file.name}", 40005)
    at_most(UPLOAD_SIZE, sum(len(file.data) for file in files), "bytes in a request", 40005)


def check_components(parts):
    ids = [part["custom_id"] for part in parts if "custom_id" in part]
    require(all(ids) and len(ids) == len(set(ids)), f"an empty or repeated custom_id among {ids}")
    for part in parts:
        if part["type"] == LABEL:
            check_lengths(part, label=45, description=100)
        elif part["type"] == ROW:
            require(1 <= len(part["components"]) <= 5, "a row must hold 1 to 5 components")
        elif part["type"] == TEXT:
            require(part["content"], "an empty text")
        check_lengths(part, custom_id=100, label=80, placeholder=150, options=25, items=10)
        require(part.get("options") != [], "a select without options")
        for option in part.get("options", ()):
            check_lengths(option, label=100, value=100, description=100)


def check_message(message):
    parts = list(walk(message.components))
    require(message.content or message.embeds or parts or message.files, "an empty message", 50006)
    at_most(2000, len(message.content), "characters of content")
    at_most(10, len(message.files), "files")
    check_components(parts)
    if message.v2:
        require(not message.content and not message.embeds, "content or embeds in a V2 message")
        at_most(40, len(parts), "components")
        at_most(4000, sum(len(part["content"]) for part in parts if part["type"] == TEXT), "characters of text")
    else:
        require(all(part["type"] in CLASSIC for part in parts), "V2 components without the V2 flag")
        at_most(5, len(message.components), "rows")
    attached = {f"attachment://{file.name}" for file in message.files}
    for url in (item["url"] for part in parts for item in media(part)):
        require(url in attached or not url.startswith("attachment://"), f"{url} is not attached")


def check_modal(modal):
    check_lengths(modal, title=45, custom_id=100)
    require(1 <= len(modal["components"]) <= 5, "a modal must hold 1 to 5 components")
    check_components(list(walk(modal["components"])))


def check_choices(choices):
    at_most(25, len(choices), "choices")
    for choice in choices:
        require(1 <= len(choice["name"]) <= 100, f"a choice's name must have 1 to 100 characters: {choice}")
        at_most(100, len(str(choice["value"])), "characters in a choice's value")


def check_commands(commands):
    at_most(100, sum(command.get("type", 1) == 1 for command in commands), "slash commands")
    for command in commands:
        nodes = list(_nodes(command))
        choices = [choice for node in nodes for choice in node.get("choices", ())]
        for node in nodes:
            at_most(25, len(node.get("options", ())), f"subcommands or options in {node['name']}")
            check_lengths(node, name=32, description=100)
            check_choices(node.get("choices", ()))
        size = sum(
            len(str(entry.get(key, ""))) for entry in nodes + choices for key in ("name", "description", "value")
        )
        at_most(8000, size, f"characters in /{command['name']}")


def _nodes(command):
    yield command
    for option in command.get("options", ()):
        yield from _nodes(option)
