"""Measures a table's pace and effort, with default settings, on the simulator's virtual clock.

Five players and a GM each visit once a day, at an hour of their own, and do what the bot suggests.
Run it from the checkout: python -m scripts.pace
"""

import asyncio
import random
import re
import statistics
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import click

from tests.support.server import open_server
from voidpost_rules.core.flow.waiting import awaits_gm, owing

ROUNDS = 5
TABLES = {
    "combined": ("Corvette", "Patrol Boat", ["captain", "engineering", "comms", "bridge", "gunnery"]),
    "swn": ("Corvette", "Patrol Boat", ["captain", "engineering", "comms", "bridge", "gunnery"]),
    "intrepid": ("fighter", "fighter", ["pilot"] * 5),
}


class DailyTable:
    """Five rounds at one table."""

    def __init__(self, server, chance):
        self.server, self.chance = server, chance
        self.players = [server.member(f"Player {number}") for number in range(1, 6)]
        self.taps = {"player": [], "gm": []}
        self.calls = Counter()
        """How often each person was waited for in each round, when they came by."""

    async def set_up(self, rules):
        gm, (ours, theirs, seats) = self.server.gm, TABLES[rules]
        ships = seats.count(seats[0])
        await gm.slash("battle new", rules=rules)
        await gm.slash("ship add", hull=ours, side="Blue", count=ships, crew="players")
        await gm.slash("ship add", hull=theirs, side="Red", count=max(2, ships), crew="military")
        units = (await self.server.battle()).units
        for unit in units:
            # Tough enough that the battle lasts its five rounds, with everyone still in it.
            await gm.slash("ship edit", ship=unit.callsign, field="max-hp", value=str(unit.max_hp * 8))
        for number, (player, seat) in enumerate(zip(self.players, seats, strict=True)):
            await player.slash("join", ship=units[number % ships].callsign, seat=seat)
        await gm.slash("battle start")

    async def player_visits(self, player):
        battle = await self.server.battle()
        owed = any(person.user == player.id for person in owing(battle))
        self.calls[player.id, battle.round] += owed
        panel, taps = await player.press(self.server.board, "My turn"), 1
        while panel.buttons[0].startswith("Do") or (taps == 1 and panel.buttons[0].startswith("Keep")):
            await player.press(panel, panel.buttons[0])
            taps += 1
            if (await self.server.battle()).turn.id != battle.turn.id:
                break
        if owed:
            self.taps["player"].append(taps)

    async def gm_visits(self):
        server, gm, ran = self.server, self.server.gm, False
        while True:
            battle = await server.battle()
            if ruling := next((card for card in battle.cards if card.blocks), None):
                await gm.press(server.post("With no answer"), "Standard" if ruling.kind == "ruling" else "")
            elif awaits_gm(battle) and not ran:
                desk, taps = await gm.press(server.board, "My turn"), 1
                while (await server.battle()).turn.id == battle.turn.id:
                    await gm.press(desk, desk.buttons[0])
                    taps += 1
                self.taps["gm"].append(taps)
                self.calls[gm.id, battle.round] += 1
                ran = True
            else:
                return

    async def play(self):
        """The days from the start to the end of the fifth round."""
        server, now = self.server, 0
        hours = {member: self.chance.uniform(0, 24) for member in (server.gm, *self.players)}
        for day in range(40):
            for member in sorted(hours, key=hours.get):
                await server.wait(24 * day + hours[member] - now)
                now = 24 * day + hours[member]
                await (self.gm_visits() if member is server.gm else self.player_visits(member))
                if (await server.battle()).round > ROUNDS:
                    return now / 24
        raise RuntimeError("Five rounds took over 40 days")

    def most_pings(self):
        """That any player got in one round: of turns, and of reminders."""
        players, round_number, pings = {player.id for player in self.players}, "", Counter()
        for post, pinged in zip(self.server.posts(), self.server.pings, strict=True):
            if heading := re.search(r"(?:## |\*\*)Round (\d+)", post.text):
                round_number = heading[1]
            pings.update((user, round_number, "still your turn" in post) for user in pinged if user in players)
        return [max((n for key, n in pings.items() if key[2] is kind), default=0) for kind in (False, True)]


async def measure(rules, tables):
    """Each table's days, and the worst of every other figure."""
    days, worst = [], Counter()
    for seed in range(tables):
        with TemporaryDirectory() as folder:
            async with open_server(Path(folder), seed=seed) as server:
                table = DailyTable(server, random.Random(seed))
                await table.set_up(rules)
                days.append(await table.play())
                pings, reminders = table.most_pings()
        taps = {f"{who} taps": max(counts, default=0) for who, counts in table.taps.items()}
        worst |= Counter(visits=max(table.calls.values()), pings=pings, reminders=reminders, **taps)
    return days, worst


@click.command(help=__doc__)
@click.option("--tables", default=15, show_default=True, help="Tables for each game.")
@click.argument("games", nargs=-1, type=click.Choice(list(TABLES)))
def main(tables, games):
    columns = ("visits", "player taps", "gm taps", "pings", "reminders")
    print("| Game | Median days | Longest | Most " + " | Most ".join(columns) + " |\n|" + "---|" * 8)
    for rules in games or TABLES:
        days, worst = asyncio.run(measure(rules, tables))
        figures = " | ".join(str(worst[column]) for column in columns)
        print(f"| `{rules}` | {statistics.median(days):.1f} | {max(days):.1f} | {figures} |")


if __name__ == "__main__":
    main()
