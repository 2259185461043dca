"""Turns screens and forms into Discord's components, within Discord's limits."""

import io
import math
from collections.abc import Iterator
from itertools import count, pairwise

import discord
from discord import ui

from voidpost.presentation.custom_id import CustomId
from voidpost.presentation.screens.parts import (
    Attachment,
    Block,
    Button,
    ButtonStyle,
    Form,
    FormField,
    Menu,
    Picture,
    Screen,
    Thumbnail,
)
from voidpost.presentation.text.markup import MESSAGE_LIMIT, clip, escape, length, small

_STYLES = {
    ButtonStyle.SECONDARY: discord.ButtonStyle.secondary,
    ButtonStyle.PRIMARY: discord.ButtonStyle.primary,
    ButtonStyle.SUCCESS: discord.ButtonStyle.success,
    ButtonStyle.DANGER: discord.ButtonStyle.danger,
}
_ROW = 5
_MAX_FILES, _MAX_COMPONENTS = 10, 40
_OVERFLOW = "\n-# The rest is in the attached file."
_CUT = "\n-# The rest does not fit, and Discord would not let me attach it. /log and /status have it."
_SHORTEST_ALT = 40


def _fit(screen: Screen, uploads: bool) -> Screen:
    """Screens page their own long lists; this catches whatever is still too long, and loses none of it."""
    texts = [block for block in screen.blocks if isinstance(block, str)]
    excess = sum(map(length, texts)) - MESSAGE_LIMIT
    if excess <= 0:
        return screen
    note = _OVERFLOW if uploads else _CUT
    room = MESSAGE_LIMIT - len(note)
    while sum(min(length(text), room) for text in texts) > MESSAGE_LIMIT - len(note):
        room -= 50
    blocks = [clip(block, room) if isinstance(block, str) else block for block in screen.blocks]
    whole = Attachment("message.md", "\n\n".join(texts).encode())
    return screen._replace(blocks=[*blocks, note.strip(), whole if uploads else None])


def without_thumbnails(screen: Screen) -> list[Block]:
    """Its blocks, with decorations left out and shrunken pictures at their full size."""
    kept = (block for block in screen.blocks if not (isinstance(block, Thumbnail) and block.is_decoration))
    return [Picture(block.data, block.alt, block.name) if isinstance(block, Thumbnail) else block for block in kept]


def _without_files(screen: Screen) -> Screen:
    """Each file is named, and each picture becomes as much of its description as there is room for."""
    blocks = [
        small(f"Discord would not let me attach {escape(block.name)} to this message.")
        if isinstance(block, Attachment)
        else block
        for block in without_thumbnails(screen)
    ]
    for index, block in enumerate(blocks):
        if isinstance(block, Picture):
            room = MESSAGE_LIMIT - sum(length(text) for text in blocks if isinstance(text, str))
            words = small(f"Discord would not take the picture. {escape(block.alt)}")
            blocks[index] = clip(words, room) if room >= _SHORTEST_ALT else None
    return screen._replace(blocks=blocks)


def _without_repeats(screen: Screen) -> Screen:
    """Discord refuses a message in which two buttons have one id, so only the first of them stays."""
    seen = set()
    blocks: list[Block] = []
    for block in screen.blocks:
        if isinstance(block, list):
            row = []
            for button in filter(None, block):
                if (key := (button.button_id, button.opens_form)) not in seen:
                    seen.add(key)
                    row.append(button)
            block = [*row]
        blocks.append(block)
    return screen._replace(blocks=blocks)


def _components(block: Block) -> int:
    match block:
        case Menu():
            return 2 if block.items else 0
        case list():
            buttons = sum(1 for button in block if button)
            return buttons + math.ceil(buttons / _ROW)
    return 1 if block else 0


def _fit_thumbnails(screen: Screen) -> Screen:
    """Keeps the first thumbnails, as far as the rest of the screen leaves components and files to spare."""
    others = [block for block in screen.blocks if not isinstance(block, Thumbnail)]
    # The container is one component, and a thumbnail takes two: itself and its section.
    room = (_MAX_COMPONENTS - 1 - sum(map(_components, others))) // 2
    names = {block.name for block in others if isinstance(block, Picture | Attachment)}
    blocks: list[Block] = []
    for block in screen.blocks:
        if isinstance(block, Thumbnail):
            has_text = blocks and blocks[-1] and isinstance(blocks[-1], str)
            if not (has_text and room > 0 and len(names | {block.name}) <= _MAX_FILES):
                continue
            room -= 1
            names.add(block.name)
        blocks.append(block)
    return screen._replace(blocks=blocks)


class Layout(ui.LayoutView):
    """A screen as a Discord view, with no state and no callbacks: `buttons.router` reads clicks from their ids."""

    def __init__(self, screen: Screen, battle: int, mark: int | None = None, uploads: bool = True) -> None:
        """Without `uploads`, the message has text in place of its files."""
        super().__init__(timeout=None)
        screen = _without_repeats(screen)
        self.screen = _fit_thumbnails(_fit(screen if uploads else _without_files(screen), uploads))
        self._battle = battle
        self._menu_numbers = count()
        self.add_item(ui.Container(*self._items(), accent_colour=screen.accent, id=mark))
        self.stop()

    @property
    def has_files(self) -> bool:
        return any(isinstance(block, Picture | Thumbnail | Attachment) for block in self.screen.blocks)

    def files(self) -> list[discord.File]:
        """Makes new file objects each time, since a file is good for one request."""
        files = (block for block in self.screen.blocks if isinstance(block, Picture | Thumbnail | Attachment))
        by_name = {file.name: file.data for file in files}
        return [discord.File(io.BytesIO(data), name) for name, data in by_name.items()]

    def _items(self) -> Iterator[ui.Item["Layout"]]:
        for block, following in pairwise([*filter(None, self.screen.blocks), None]):
            match block:
                case str() if isinstance(following, Thumbnail):
                    thumbnail = ui.Thumbnail["Layout"](
                        f"attachment://{following.name}", description=clip(following.alt, 256)
                    )
                    yield ui.Section(block, accessory=thumbnail)
                case str():
                    yield ui.TextDisplay(block)
                case Picture():
                    alt = clip(block.alt, 1024)
                    yield ui.MediaGallery(discord.MediaGalleryItem(f"attachment://{block.name}", description=alt))
                case Attachment():
                    yield ui.File(f"attachment://{block.name}")
                case Menu():
                    if block.items:
                        yield ui.ActionRow(self._select(block))
                case list():
                    buttons = [self._button(button) for button in block if button]
                    for start in range(0, len(buttons), _ROW):
                        yield ui.ActionRow(*buttons[start : start + _ROW])

    def _custom_id(self, button: Button) -> str:
        return str(CustomId(self._battle, button.button_id, button.opens_form))

    def _button(self, button: Button) -> ui.Button["Layout"]:
        return ui.Button(label=clip(button.label, 80), custom_id=self._custom_id(button), style=_STYLES[button.style])

    def _select(self, menu: Menu) -> ui.Select["Layout"]:
        """Each option's value is a button's id, so a menu is only buttons folded up."""
        options = [
            discord.SelectOption(
                label=clip(item.label, 100),
                value=self._custom_id(item),
                description=clip(item.note, 100) or None,
                default=item.chosen,
            )
            for item in menu.items
        ]
        return ui.Select(
            custom_id=f"menu {next(self._menu_numbers)}", placeholder=clip(menu.title, 150), options=options
        )


def modal(form: Form, custom_id: str) -> ui.Modal:
    window = ui.Modal(title=clip(form.title, 45), custom_id=custom_id, timeout=None)
    for field in form.fields:
        window.add_item(
            ui.Label(text=clip(field.label, 45), description=clip(field.note, 100) or None, component=_input(field))
        )
    window.stop()
    return window


def _input(field: FormField) -> ui.Item[ui.Modal]:
    if field.choices:
        options = [discord.SelectOption(label=choice, default=choice == field.value) for choice in field.choices]
        return ui.Select(
            custom_id=field.name,
            options=options,
            required=field.required,
            min_values=1 if field.required else 0,
            max_values=field.max_picks,
        )
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.limit > 100 else discord.TextStyle.short,
        default=field.value or None,
        required=field.required,
        max_length=field.limit,
    )
