"""Times every slash command, autocomplete and kind of button, in each game at each size."""

from collections import defaultdict
from statistics import median
from typing import NamedTuple

from benchmarks.battles import LARGE, OURS, SIZES, USUAL, moments
from benchmarks.cases import TREE, cases
from benchmarks.figures import LARGE_REPLY, USUAL_REPLY, duration, markdown, memory, ms
from benchmarks.rig import Timing, rigged
from benchmarks.scrapes import scrapes
from tests.support.loopback.components import LABEL
from tests.support.table import GM, actor
from voidpost.presentation.button_ids import KINDS, Compose, CustomId, ShowSaved
from voidpost_rules.core.commands.lifecycle import NameGm
from voidpost_rules.registry import GAMES

KEYSTROKES = ("", "r")
DOWNLOADS = ("/battle log", "/battle export", "/battle replay", "FullLog button", "Exporting button", "Replay button")
SIMULATIONS = ("/battle odds", "/battle generate")
SIMULATIONS += tuple(f"{kind} button" for kind in ("ShowOdds", "Adjusting", "Generating", "Launching", "PlayingAgain"))
"""These and the downloads show their progress, and have no target for their reply."""


class Sample(NamedTuple):
    kind: str
    label: str
    game: str
    ships: int
    timing: Timing


def _completed(command):
    return {
        f"/{command} {o.display_name}: autocomplete": o.display_name for o in TREE[command].parameters if o.autocomplete
    }


def _named(custom_id):
    """Its kind, and what sets it apart from others of its kind that do much less or much more."""
    button_id = custom_id.button_id
    marks = ["the move picker"] if isinstance(button_id, Compose) and button_id.action == "move" else []
    marks += ["with a form"] if custom_id.opens_form else []
    marks += [field for field in ("whole", "sure") if getattr(button_id, field, False)]
    return f"{type(button_id).__name__} button", ", ".join(marks)


def _buttons(message):
    """The ids of its buttons, and of its menus' items, which are buttons folded up."""
    items = [option["value"] for menu in message.selects for option in menu.get("options", ())]
    return [*(button.custom_id for button in message.buttons if button.custom_id), *items]


def _filled(modal):
    fields = (row["component"] for row in modal["components"] if row["type"] == LABEL)
    return {
        field["custom_id"]: field["options"][0]["value"] if "options" in field else "With flair"
        for field in fields
        if field.get("required") and not field.get("value")
    }


class Tour:
    """One game at one size. Each command and press is made in a channel of its own, on a fresh copy of the battle."""

    def __init__(self, rig, game, ships, seed):
        self.rig, self.game, self.ships = rig, game, ships
        self.scrapes = scrapes(usual := moments(game, ships, seed))
        self.moments, self.samples, self.pressed = usual | self.scrapes, [], set()
        self.eve = f"Eve {game.id} {ships}"
        self.moments["with Eve"] = self.moments["turn"].fork()
        self.moments["with Eve"].do(GM, NameGm(actor(self.eve)))

    async def run(self):
        for case in cases(self.game, self.moments, self.scrapes):
            member = await self.rig.seat(self.eve if case.who == "Eve" else case.who, self.moments.get(case.moment))
            for kind, option in _completed(case.command).items() if not case.label else ():
                others = {name: value for name, value in case.options.items() if name != option}
                for typed in KEYSTROKES:
                    await self._time(kind, "", member.autocomplete(case.command, option, typed, **others))
            reply = member.slash(case.command, **case.options)
            await self._time(f"/{case.command}", case.label, reply)
            await self._explore(member, reply)
        await self._order_twice()
        # Only a hangar too long for one page shows this button.
        gm = await self.rig.seat(GM, None)
        await self._time(*_named(kind := CustomId(0, ShowSaved(scenarios=False))), gm.forge(str(kind)))
        return self.samples

    async def _time(self, kind, label, interaction):
        self.samples.append(Sample(kind, label, self.game.id, self.ships, await self.rig.time(interaction)))
        return self.samples[-1].timing

    async def _order_twice(self):
        """For the button under the refusal of a finished seat's order."""
        ann = await self.rig.seat("Ann", self.moments["turn"])
        await self.rig.time(ann.slash("pass"))
        await self.rig.time(reply := ann.slash("special", what="One more thing", ship=OURS))
        await self._explore(ann, reply)

    async def _explore(self, member, reply):
        """Presses each button on the reply and the posts that is of a kind which has not yet worked."""
        for message in filter(None, [reply.message, *member.channel.messages]):
            for custom_id in map(CustomId.parse, _buttons(message)):
                if _named(custom_id) not in self.pressed:
                    await self._press(member, message, custom_id)

    async def _press(self, viewer, message, custom_id):
        store = self.rig.store
        member = viewer.at(self.rig.channel(store.battle_in(viewer.channel.id)))
        name, copy = _named(custom_id), custom_id._replace(battle=store.battle_in(member.channel.id) or 0)
        reply = (
            member.click(message, message.buttons[0], forged=str(copy)) if message.buttons else member.forge(str(copy))
        )
        timing = await self._time(*name, reply)
        if reply.modal:
            reply = member.submit(reply, _filled(reply.modal))
            timing = await self._time(name[0], f"{name[1]} sent", reply)
        if not timing.refused:
            self.pressed.add(name)
            await self._explore(member, reply)


def _slowest(samples, most):
    groups = defaultdict(list)
    for sample in samples:
        groups[sample.kind, sample.label].append(sample)
    rows = []
    for (kind, label), group in sorted(groups.items(), key=lambda item: -max(s.timing.replied for s in item[1]))[:most]:
        worst = max(group, key=lambda sample: sample.timing.replied)
        by_size = ([sample.timing.replied for sample in group if sample.ships == size] for size in SIZES)
        acknowledged = ms(max(sample.timing.acknowledged for sample in group))
        replies = (ms(max(times)) if times else "-" for times in by_size)
        rows.append((f"{kind} ({label})" if label else kind, acknowledged, *replies, worst.game))
    headings = ("What", "Acknowledged", *(f"Reply, {size} ships" for size in SIZES), "Slowest in")
    return (
        f"{markdown(headings, rows)}\n\nThe slowest {len(rows)} of {len(groups)}, from {len(samples):,} interactions."
    )


def _left_out(samples):
    every = [
        *(f"/{name}" for name in TREE),
        *(kind for name in TREE for kind in _completed(name)),
        *(f"{kind.__name__} button" for kind in KINDS),
    ]
    tried, worked = {s.kind for s in samples}, {s.kind for s in samples if not s.timing.refused}
    return (
        f"Not exercised: {', '.join(kind for kind in every if kind not in tried) or 'nothing'}.\n\n"
        f"Timed only as a refusal: {', '.join(kind for kind in every if kind in tried - worked) or 'nothing'}."
    )


def _slowest_reply(samples, ships, target):
    samples = [sample for sample in samples if sample.ships == ships and sample.kind not in DOWNLOADS + SIMULATIONS]
    times = [sample.timing.replied for sample in samples]
    worst = max(samples, key=lambda sample: sample.timing.replied)
    note = f", {worst.kind} in `{worst.game}`; median {ms(median(times))} of {len(times)}"
    return duration(f"The slowest reply, {ships} ships", max(times), target, note)


async def measure(options):
    samples = []
    async with rigged() as rig:
        for ships in SIZES:
            for game in GAMES.values():
                rig.guild = rig.loopback.add_guild()
                samples += await Tour(rig, game, ships, options.seed).run()
        peak = rig.peak_memory
    print(_slowest(samples, options.slowest), _left_out(samples), sep="\n\n", end="\n\n")
    return [
        _slowest_reply(samples, USUAL, USUAL_REPLY),
        _slowest_reply(samples, LARGE, LARGE_REPLY),
        memory("Memory at its peak, over every command", peak),
    ]
