"""Gives every case in one game at one size, with its autocompletes, and presses each kind of button that comes up."""

from typing import NamedTuple

from benchmarks.battles import moments, quick_moments
from benchmarks.cases import ANSWERS, cases
from benchmarks.inputs import SCALES
from benchmarks.kinds import SIMULATIONS, TREE, autocompletes, button_kind, command_kind, form_kind, is_among, variant
from benchmarks.rare_moments import rare_moments
from benchmarks.rig import Timing
from tests.support.loopback import File
from tests.support.loopback.components import LABEL
from tests.support.table import actor
from voidpost.presentation.button_ids import ButtonId
from voidpost.presentation.custom_id import CustomId
from voidpost_rules.core.commands.lifecycle import NameGm

KEYSTROKES = ("", "r")


class Sample(NamedTuple):
    kind: str
    label: str
    game: str
    ships: int
    timing: Timing
    has_image: bool


def _buttons(message):
    """The ids of its buttons, and of its menus' items, which are buttons folded up."""
    items = [option["value"] for menu in message.selects for option in menu.get("options", ())]
    return [*(button.custom_id for button in message.buttons if button.custom_id), *items]


def _on_offer(member, reply):
    for message in filter(None, [reply.message, *member.channel.messages]):
        yield from ((message, CustomId.parse(text)) for text in _buttons(message))


def _click(member, message, custom_id):
    buttons = [button for button in message.buttons if button.custom_id]
    return member.click(message, buttons[0], forged=str(custom_id)) if buttons else member.forge(str(custom_id))


def _filled(modal):
    answers = {}
    for field in (row["component"] for row in modal["components"] if row["type"] == LABEL):
        name = field["custom_id"]
        if field.get("required"):
            answers[name] = field["options"][0]["value"] if "options" in field else ANSWERS.get(name, "With flair")
    return answers


def _has_image(case):
    return any(isinstance(value, File) and value.name.endswith(".jpg") for value in case.options.values())


def _is_slow(case):
    return is_among(SIMULATIONS, command_kind(case.command), case.label) or _has_image(case)


class Sweep:
    """Each case and each press has a channel of its own, with a fresh copy of the battle."""

    def __init__(self, rig, game, ships, seed, whole):
        """Unless it is `whole`, it leaves out the simulations and the images, which take seconds in any game."""
        self.rig, self.game, self.ships, self.seed, self.whole = rig, game, ships, seed, whole
        self.scale = SCALES[ships]
        self.leaver = f"Eve {game.id} {ships}"
        usual = moments(game, ships, seed)
        self.rare_moments = rare_moments(usual)
        self.moments = usual | self.rare_moments | quick_moments(game, ships, seed)
        self.moments["with a leaver"] = usual["turn"].after(NameGm(actor(self.leaver)))
        self._samples, self._worked, self._tried = [], set(), set()

    async def run(self):
        for case in cases(self):
            if self.whole or not any(map(_is_slow, (case, *case.following))):
                channel = (await self.rig.seat(case.who, self.moments[case.moment] if case.moment else None)).channel
                for each in (case, *case.following):
                    member = self.rig.member(each.who, channel)
                    await self._type(member, each)
                    reply = await self._give(member, each)
                    if each.presses is None:
                        await self._explore(member, reply, case)
                    else:
                        await self._press_in_turn(member, reply, each.presses)
        return self._samples

    async def _time(self, kind, label, interaction, has_image=False):
        timing = await self.rig.time(interaction)
        self._samples.append(Sample(kind, label, self.game.id, self.ships, timing, has_image))
        if timing.worked:
            self._worked.add((kind, label))

    async def _type(self, member, case):
        for kind, option in autocompletes(case.command).items():
            others = {name: value for name, value in case.options.items() if name != option}
            for typed in KEYSTROKES if (kind, "") not in self._worked else ():
                await self._time(kind, "", member.autocomplete(case.command, option, typed, **others))

    async def _give(self, member, case):
        if isinstance(case.command, ButtonId):
            reply = member.forge(str(CustomId(self.rig.store.battle_in(member.channel.id) or 0, case.command)))
        elif case.command in TREE:
            reply = member.slash(case.command, **case.options)
        else:
            reply = member.use_on_own_post(case.command, **case.options)
        await self._time(command_kind(case.command), case.label, reply, _has_image(case))
        return reply

    async def _press_in_turn(self, member, reply, names):
        """Each is looked for on the latest reply, and then on the posts. One that is not there is passed over."""
        for name in names:
            for message, custom_id in _on_offer(member, reply):
                kind, label = type(custom_id.button_id), variant(custom_id)
                if name == f"{kind.__name__} {label}".strip():
                    reply = _click(member, message, custom_id)
                    await self._time(button_kind(kind), label, reply)
                    break

    async def _explore(self, member, reply, case):
        """Presses each button on the reply and the posts that is of a kind which has not yet worked."""
        for message, custom_id in _on_offer(member, reply):
            kind, label = button_kind(type(custom_id.button_id)), variant(custom_id)
            attempt = kind, label, member.id, member.channel.id if case.in_place else case.moment
            is_done = (kind, label) in self._worked or attempt in self._tried
            if not is_done and (self.whole or not is_among(SIMULATIONS, kind, label)):
                self._tried.add(attempt)
                await self._press(member, message, custom_id, case)

    async def _press(self, member, message, custom_id, case):
        store, kind, label = self.rig.store, type(custom_id.button_id), variant(custom_id)
        if not case.in_place:
            member = self.rig.member(member.user.name, self.rig.channel(store.battle_in(member.channel.id)))
            custom_id = custom_id._replace(battle=store.battle_in(member.channel.id) or 0)
        reply = _click(member, message, custom_id)
        await self._time(button_kind(kind), label, reply)
        if reply.modal:
            reply = member.submit(reply, _filled(reply.modal))
            await self._time(form_kind(kind), label.removesuffix("with a form").rstrip(", "), reply)
            if not self._samples[-1].timing.worked:
                self._worked.discard((button_kind(kind), label))
        if self._samples[-1].timing.worked:
            await self._explore(member, reply, case)
