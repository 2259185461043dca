"""What the briefing does not mention. Any twist fits any kind of mission."""

from voidpost_rules.core.basics.grid import Square
from voidpost_rules.core.plugin.roster import Role
from voidpost_rules.core.state.missions import Cause, Goal
from voidpost_rules.core.state.stances import Aim
from voidpost_rules.core.state.units import Crew
from voidpost_rules.generator.board import CENTRE, HEIGHT
from voidpost_rules.generator.draft import USUAL_FORCE, CrewDraft
from voidpost_rules.generator.verge import verge
from voidpost_rules.scenarios.entries import ShipEntry, StanceEntry

TWIST_CHANCE = 75


def _on_a_flank(draft: CrewDraft) -> Square:
    edges = [square for square in draft.board.free_squares(0) if square.y in (1, HEIGHT - 2)]
    return min(edges or [CENTRE], key=lambda square: abs(square.x - CENTRE.x) + draft.pick.between(0, 4))


def _reinforcements(draft: CrewDraft) -> None:
    reserve = draft.escorts(0.2, _on_a_flank(draft), reserve=True, stance=Aim.ATTACK.value)
    text = "{commander} has kept something back, and calls for it now."
    draft.trigger(text, when=Cause.HALF_HP.value, ships=[draft.flagship], round=4, bring=[reserve])


def _old_enemy(draft: CrewDraft) -> None:
    name = draft.name(draft.faction.ships)
    target = draft.party[0].name
    draft.enemies(Role.FIGHTER, 0.2, _on_a_flank(draft), name, reserve=True, stance=Aim.ATTACK.value, target=target)
    grudge = draft.objective(Goal.DESTROY, f"Settle with the {name}", ships=[name], optional=True, hidden=True)
    text = f"The {name} drops in unasked. Its pilot lost a brother to {{ship}}, and has come a long way."
    draft.trigger(text, round=3, bring=[name], show=[grudge])


def _friend_in_need(draft: CrewDraft) -> None:
    force = USUAL_FORCE.times(0.25)
    design, _ = draft.design_for(Role.WARSHIP, force, most=1)
    name = draft.name(verge().ships)
    side = draft.add_side("Free Traders")
    edit = draft.yardstick.fit(design, force)
    entry = ShipEntry(design.hull, side, name, crew=Crew.MILITARY.value, edit=edit, reserve=True)
    draft.ships.append(draft.placed(entry, _on_a_flank(draft), CENTRE))
    text = f"The free trader {name} owes the {{ship}} a favor, and has picked this moment to repay it."
    draft.trigger(text, when=Cause.HALF_HP.value, of=draft.side, round=4, bring=[name])


def _bystander(draft: CrewDraft) -> None:
    side = draft.add_side("Pilgrims")
    name = draft.civilian(Role.TRANSPORT, side, _on_a_flank(draft), hp=0.25, reserve=True, stance=Aim.FLEE.value)
    duty = draft.objective(Goal.PROTECT, f"See {name} safe", ships=[name], optional=True, hidden=True)
    text = f"The ferry {name} drills in on a very old chart, straight into the fight."
    draft.trigger(text, round=2, bring=[name], show=[duty])


def _mutiny(draft: CrewDraft) -> None:
    name = draft.name(draft.faction.ships)
    draft.enemies(Role.WARSHIP, 0.2, _on_a_flank(draft), name, stance=Aim.ATTACK.value)
    text = f"The crew of the {name} have not been paid since spring. They tell {{commander}} so, and turn for home."
    leaving = [StanceEntry(Aim.FLEE.value, ship=name)]
    draft.trigger(text, when=Cause.HALF_HP.value, ships=[name, draft.flagship], stances=leaving)


def _vendetta(draft: CrewDraft) -> None:
    text = "{commander} forgets the plan, and orders every gun onto {ship}."
    orders = [StanceEntry(Aim.ATTACK.value, side=draft.foe, target=draft.party[0].name)]
    draft.trigger(text, when=Cause.HALF_HP.value, of=draft.foe, stances=orders)


def _mishap(draft: CrewDraft) -> None:
    text = draft.pick.one(list(draft.roster.mishaps))
    call = {**draft.roster.mishaps[text], "ship": draft.party[0].name}
    draft.trigger(text, round=draft.pick.between(2, 3), gm=[call])


def add_twist(draft: CrewDraft) -> None:
    twists = [_reinforcements, _old_enemy, _friend_in_need, _bystander, _mutiny, _vendetta]
    if draft.roster.mishaps:
        twists.append(_mishap)
    if draft.pick.chance(TWIST_CHANCE):
        draft.pick.one(twists)(draft)
