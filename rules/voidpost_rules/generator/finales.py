"""The two ways in which a tour can end. Both are against one commander, who fights to the last."""

from voidpost_rules.core.basics.grid import Terrain
from voidpost_rules.core.plugin.roster import Role
from voidpost_rules.core.state.missions import Cause, Goal
from voidpost_rules.generator.draft import CrewDraft
from voidpost_rules.generator.kinds import ATTACK, STEADFAST, Kind


def _reckoning(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(4, 7))
    draft.escorts(0.25, draft.near(12, draft.pick.one((4, 10))), bulk=0.7, stance=ATTACK)
    flagship = draft.leader(0.65, draft.near(15, 7), bulk=0.8, arrives=2, edit=STEADFAST)
    guard = draft.enemies(Role.FIGHTER, 0.2, draft.near(17, 11), bulk=0.7, stance=ATTACK, reserve=True)
    draft.objective(Goal.DESTROY, "Bring down the {flagship}", ships=[flagship])
    # That objective names a ship that has yet to arrive, so this one must say what the players are there for.
    draft.objective(Goal.SURVIVE, "Stay flying, and bring down the {flagship}")
    draft.cue(2, "The {flagship} comes out from behind {place} with every gun run out. There will be no parley.")
    text = "The {flagship} is burning, and does not turn away. {commander} calls in the last of the guard."
    draft.trigger(text, when=Cause.HALF_HP.value, ships=[flagship], bring=[guard])
    draft.scatter(Terrain.PLANET, Terrain.ASTEROIDS, Terrain.NEBULA)


def _last_battle(draft: CrewDraft) -> None:
    draft.deploy_party(draft.near(5, 7))
    draft.enemies(Role.WARSHIP, 0.3, draft.near(13, 7), draft.name(draft.faction.ships), bulk=0.6, stance=ATTACK)
    draft.enemies(Role.FIGHTER, 0.3, draft.near(12, draft.pick.one((2, 12))), bulk=0.6, stance=ATTACK, arrives=2)
    draft.leader(0.6, draft.near(14, 7), bulk=0.65, arrives=3, stance=ATTACK, edit=STEADFAST)
    draft.objective(Goal.DESTROY, "Break the whole fleet", of=draft.foe)
    draft.cue(2, "Every radio in the Verge is tuned to {place}. The second wave comes in.")
    draft.cue(3, "Last of all comes the {flagship}. {commander} has nothing else left to send.")
    draft.scatter(Terrain.PLANET, Terrain.MINES, Terrain.ASTEROIDS, Terrain.NEBULA)


FINALES: tuple[Kind[CrewDraft], Kind[CrewDraft]] = (
    Kind("reckoning", "Bring down their flagship", _reckoning),
    Kind("last-battle", "Break their whole fleet", _last_battle),
)
