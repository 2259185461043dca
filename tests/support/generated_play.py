"""Random play in a generated mission, which is built around whatever ships the players have joined."""

from contextlib import suppress

from tests.support.random_play import RandomPlay
from tests.support.table import GM, actor
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.generator import generate
from voidpost_rules.generator.staging import StageMission, party_of


class GeneratedPlay(RandomPlay):
    def _set_up(self, seed):
        super()._set_up(seed)
        party = party_of(self.table.battle)
        # Players whose ships have no guns get no mission.
        with suppress(Refusal):
            mission = generate(self.table.game.id, seed=self.rng.randrange(1000), ships=party, effort=0)
            self.table.gm(StageMission(mission.stage(actor(GM), ""), party))
