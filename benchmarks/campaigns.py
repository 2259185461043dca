"""A campaign at its limits: each command and button, a battle of 150 of its ships, its files, and the memory."""

import time
from itertools import cycle

from benchmarks.battles import LARGE, mobile_hulls
from benchmarks.figures import LARGE_REPLY, duration, markdown, memory, ms, progress
from benchmarks.rig import rigged
from tests.support.campaigns import Saga
from tests.support.table import GM, actor
from voidpost.storage import campaigns
from voidpost.storage.loaded_ledger import LoadedLedger
from voidpost_rules.campaigns.adjustments import Adjust
from voidpost_rules.campaigns.commands import enrol
from voidpost_rules.campaigns.fleets import new_vessel, store
from voidpost_rules.campaigns.ledger import Entry
from voidpost_rules.campaigns.state import MAX_BATTLES, MAX_SHIPS, Career, Chapter
from voidpost_rules.core.deployment.building import build_unit, checked_overlay
from voidpost_rules.core.plugin.upkeep import Line
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.state.sign_ups import SignUpSide
from voidpost_rules.core.state.units import Crew

GAMES = ("combined", "intrepid")
"""One has money and a shipyard, and the other sign-ups."""
PLAYERS = 40
SMALL_ENTRIES = 20
"""After each battle, besides one that has a line for every ship."""


def _ships(campaign, members):
    """All are damaged, and every second one has a house hull of its own."""
    game = campaign.rules
    hulls = cycle(mobile_hulls(game))
    # In an event, whoever signs up brings the last ship.
    for number, hull in zip(range(MAX_SHIPS - bool(campaign.sign_ups)), hulls, strict=False):
        house = {"name": f"Mark {number}", "based-on": hull, "edit": {"max-hp": 20 + number % 9}}
        overlay = checked_overlay(game, {game.space.catalogue.hull_section(): [house]}) if number % 2 else {}
        unit = build_unit(game, house["name"] if overlay else hull, overlay)
        unit.crew = Crew.PLAYERS if not campaign.sign_ups else unit.crew
        unit.hp = max(1, unit.hp - 1 - number % 7)
        vessel = new_vessel(campaign, str(number), unit)
        campaign.upkeep.come_home(unit, vessel.marks, 0)
        store(campaign, vessel, unit, f"Ship {number:03}")
        # The rest of the battle's room is for the enemy, and for whoever signs up.
        vessel.laid_up = number >= LARGE - 2
        if campaign.sign_ups:
            vessel.fleet = ("Blue", "Red")[number % 2]
        elif number < len(members):
            vessel.seats = {unit.helm: members[number].id}


def _ledger(campaign):
    lines = [Line(f"{vessel.name}: Repair 13 HP", -13_000) for vessel in campaign.ships.values()]
    repairs = [Line("Reward for the victory", 13_000 * len(lines)), *lines] if campaign.money else []
    yield Entry(1, "The campaign begins", 0, campaign.purse, [Line("Opening purse", campaign.purse)])
    for number in range(2, campaign.revision + 1):
        if number % (SMALL_ENTRIES + 1):
            yield Entry(number, f"Stores: ore from {number} to 0", 0, campaign.purse, reason="Sold at Gateway", by=0)
        else:
            yield Entry(number, "Repaired and rearmed the fleet", 0, campaign.purse, repairs, by=1)


def full_campaign(rules):
    """It has room for one more battle."""
    saga = Saga(rules)
    saga.do(GM, Adjust("stores", "+20 ore", ""))
    campaign = saga.campaign
    names = ["Ann", *(f"Pilot {number}" for number in range(1, PLAYERS))]
    members = [enrol(campaign, actor(name).user, name) for name in names]
    _ships(campaign, members)
    for member in members:
        career = Career(member.id, 0, MAX_BATTLES - 1, 300, 1497, ["Defeated the Warden at the Battle of Gateway"] * 10)
        campaign.careers[career.key] = career
    won = Conclusion(Finish.VICTORY, ["Blue"])
    for number in range(1, MAX_BATTLES):
        campaign.chapters[number] = Chapter(
            number, f"Battle {number}", 0, won, 5, lost=["Heron"], gained=["Warden"], credits=160_000, experience=3
        )
    campaign.sides = [SignUpSide("Blue"), SignUpSide("Red")] if campaign.sign_ups else []
    campaign.purse = 10**10 if campaign.money else 0
    campaign.revision = MAX_BATTLES * (SMALL_ENTRIES + 1)
    return campaign


class TimedChannel:
    """Gives commands and presses buttons in the campaign's channel. Each must do its work."""

    def __init__(self, rig, channel):
        self.rig, self.channel = rig, channel
        self.timings = {}

    async def _time(self, name, reply):
        timing = await self.rig.time(reply)
        if not timing.worked:
            raise RuntimeError(f"{name} was refused: {reply.text}")
        self.timings[name] = max(timing, self.timings.get(name, timing), key=lambda each: each.replied)
        return reply.message

    async def give(self, command, note="", who=GM, **options):
        name = f"`/{command}`" + (f" ({note})" if note else "")
        return await self._time(name, self.rig.member(who, self.channel).slash(command, **options))

    async def press(self, message, label, note="", who=GM, form=False):
        """The first button or item of a menu whose label starts so. With `form`, it is sending that which is timed."""
        ids = [(button.label, button.custom_id) for button in message.buttons]
        ids += [(item["label"], item["value"]) for menu in message.selects for item in menu.get("options", ())]
        custom_id = next(custom_id for text, custom_id in ids if text.startswith(label))
        reply = self.rig.member(who, self.channel).click(message, message.buttons[0], forged=custom_id)
        name = f"**{label}**" + (f" ({note})" if note else "")
        if form:
            reply = self.rig.member(who, self.channel).submit(await reply, {})
        return await self._time(name, reply)

    async def page(self, label):
        return await self.press(await self.give("campaign show"), label)

    async def complete(self, option):
        typing = self.rig.member(GM, self.channel).autocomplete("campaign adjust", option, "", what="add-ship")
        await self._time(f"`/campaign adjust {option}` (autocomplete)", typing)


async def _look_around(timed):
    await timed.give("campaign show", who="Ann")
    for label in ("Crew", "Story", "Ships", "Ledger"):
        await timed.press(await timed.page(label), "More")
    for option in ("value", "ship"):
        await timed.complete(option)
    receipt = await timed.give("campaign adjust", what="hp", value="1", ship="Ship 001")
    await timed.press(receipt, "Undo")


async def _shop(timed):
    """With a set-up open, which follows every purchase."""
    ship = await timed.press(await timed.page("Ships"), "Ship 001", "a ship's page")
    await timed.press(await timed.press(ship, "Repair 2 HP", "one job"), "Refit")
    await timed.press(await timed.give("campaign show"), "Repair and rearm everything")
    await timed.press(await timed.page("Ledger"), "Repaired and rearmed Ship", "undoing it")


async def _fight(timed, campaign):
    if campaign.sign_ups:
        await timed.give("campaign next")
        card = timed.channel.messages[-1]
        await timed.press(await timed.press(card, "Join Blue", who="Ann"), "Fighter", "signing up", "Ann", form=True)
    else:
        await timed.give("campaign next", scenario="Wide")
        await _shop(timed)
    await timed.give("campaign adjust", "in set-up", what="days", value="400")
    await timed.give("battle start", first="Blue")
    await timed.give("campaign show", "in battle")
    await timed.give("battle end", winner="Blue")
    await timed.give("gm rewind", "the ending")
    await timed.give("battle end", winner="Blue")


async def _move(timed):
    """Returns the timings, which have no target for their reply."""
    files = TimedChannel(timed.rig, timed.channel)
    await files.press(await timed.page("Ledger"), "Download CSV")
    export = await files.give("campaign export")
    files.channel = timed.rig.channel()
    await files.give("campaign load", file=export.files[0])
    return files.timings


async def _save_scenario(rig):
    gm = await rig.seat(GM, None)
    await rig.ask(gm, "battle new", size="52x52")
    await rig.ask(gm, "ship add", hull="corvette", side="Blue", name="Ship 000", crew="players")
    await rig.ask(gm, "ship add", hull="corvette", side="Red", count=2)
    await rig.ask(gm, "battle save", name="Wide")


async def measure(options):
    replies, files = {}, {}
    async with rigged() as rig:
        await _save_scenario(rig)
        for rules in (rules for rules in GAMES if rules in options.games):
            campaign, timed = full_campaign(rules), TimedChannel(rig, rig.channel())
            ledger = LoadedLedger((int(time.time()), entry) for entry in _ledger(campaign))
            async with rig.store.database.transaction() as connection:
                campaign_id = await campaigns.create(connection, rig.guild.id, timed.channel.id)
                await ledger.store(connection, campaign_id)
                await campaigns.save(connection, campaign_id, campaign)
            await _look_around(timed)
            await _fight(timed, campaign)
            files |= {f"{name} in {rules}": timing for name, timing in (await _move(timed)).items()}
            await timed.press(await timed.give("campaign end"), "End the campaign")
            replies |= {f"{name} in {rules}": timing for name, timing in timed.timings.items()}
        peak = rig.peak_memory
    slowest = sorted(replies.items(), key=lambda each: -each[1].replied)
    rows = [(name, ms(timing.replied), ms(timing.cpu)) for name, timing in slowest[: options.slowest]]
    print(markdown(("In a full campaign", "Reply", "The bot's CPU"), rows), end="\n\n", flush=True)
    size = f"a campaign of {MAX_SHIPS} ships and {MAX_BATTLES} battles"
    return [
        duration(f"Slowest reply in {size}", slowest[0][1].replied, LARGE_REPLY, f", {slowest[0][0]}"),
        progress("Its CSV, export and loading", list(files.items())),
        memory("Memory, with that campaign", peak),
    ]
