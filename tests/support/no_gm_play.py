"""Random play at a table with no GM: people come and go, vote, hail, and try what only a GM could."""

from tests.support.mixed_play import SECRET_NAME, SECRET_SIDE
from tests.support.quick_table import QuickTable
from tests.support.random_play import PLAYERS, RandomPlay
from tests.support.table import GM, actor
from voidpost_rules.core.commands import lifecycle, quick_play, seating, timers
from voidpost_rules.core.commands.base import CLOCK
from voidpost_rules.core.commands.ordering import GiveOrder
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.quick_play import Mode, Motion


class NoGmPlay(RandomPlay):
    """Odd seeds are duels. Whatever the GM would do at another table, a player who is a moderator tries here."""

    def __init__(self, rules, seed, meddling=0.3):
        super().__init__(rules, seed, meddling)
        mode = Mode.DUEL if seed % 2 else Mode.CREW
        self.table = QuickTable(rules, *PLAYERS[: self.rng.randint(2, 3)], mode=mode, seed=seed)
        stage, hulls = self.table.stage, self.table.game.space.hulls
        stage.add("corvette", "Blue", "Alpha", crew="players")
        stage.add(self.rng.choice(hulls), "Blue", "Beta", crew="players")
        stage.add("corvette", "Red", "Omega", crew="players" if mode is Mode.DUEL else "military")
        stage.add(self.rng.choice(hulls), "Red", "Escort", vague=True)
        stage.add("corvette", SECRET_SIDE, f"{SECRET_NAME} 1", hidden=True)
        self.table.launch()

    def _opening(self):
        """The table pauses and goes on, and a latecomer joins, since chance may end the battle before any of that."""
        first, *others = (actor(person.own_name) for person in self.table.battle.players)
        yield first, quick_play.CallVote(Motion.PAUSE)
        for who in others:
            if card := self.table.card("vote"):
                yield who, quick_play.CastVote(card.id, agree=True)
        yield first, quick_play.ResumeTogether()
        yield actor(PLAYERS[-1]), quick_play.JoinTable()

    def commands(self, count):
        yield from self._opening()
        for who, command in super().commands(count):
            if self.table.battle.phase is Phase.ENDED:
                return
            yield (actor(PLAYERS[0], moderator=True) if who.name == GM else who), command

    def _anyone(self):
        return actor(self.rng.choice(PLAYERS))

    def _play(self):
        if self.table.battle.phase is Phase.PAUSED and self.rng.random() < 0.5:
            return self._anyone(), quick_play.ResumeTogether()
        if (card := self.table.card("vote")) and self.rng.random() < 0.6:
            is_final = card.task in (Motion.END, Motion.SURRENDER)
            return self._anyone(), quick_play.CastVote(card.id, self.rng.random() < (0.2 if is_final else 0.8))
        return super()._play()

    def _meddle(self):
        table, pick, roll = self.table, self.rng.choice, self.rng.random()
        if roll < 0.35:
            return super()._meddle()
        if roll < 0.42:
            table.now += 37 * 3600
            return CLOCK, pick([timers.Tick(), timers.Tick(), timers.Halt()])
        who, target = self._anyone(), pick(table.battle.units).callsign
        motion = pick([Motion.PAUSE, Motion.FREE_SEATS] * 4 + [Motion.END, Motion.SURRENDER])
        return who, pick(
            [
                *[quick_play.CallVote(motion, pick(table.battle.people).id)] * 3,
                *[quick_play.JoinTable()] * 2,
                pick([seating.Away(), seating.Leave()]),
                GiveOrder("hail", {"target": target}),
                GiveOrder("special", {"what": "a barrel roll"}),
                lifecycle.NameGm(who),
            ]
        )
