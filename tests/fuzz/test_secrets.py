"""Over mixed play: secrets hold in every state, in what a player is shown, in their log and in their export."""

import json

from tests.support.exports import write_export
from tests.support.mixed_play import SECRET_NAME, SECRET_SIDE
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.undo import Rewind
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.views import PUBLIC, Audience, visible_battle, visible_events
from voidpost_rules.exports.document import BattleOrigin, ExportedEntry
from voidpost_rules.registry import GAMES
from voidpost_rules.snapshots import dump


def players(battle):
    return [person for person in battle.people if not person.gm]


def export(battle, events, audience):
    return write_export(battle, [ExportedEntry(0, events)], audience, BattleOrigin("1", 1)).full.decode()


def is_known(unit):
    return not unit.hidden or bool(unit.players)


def test_a_ship_or_side_that_has_never_been_in_sight_is_named_to_no_player(played):
    revealed, ships = set(), {}
    for change in played:
        battle = change.after
        ships |= {unit.name: unit for unit in battle.units if unit.name.startswith(f"{SECRET_NAME} ")}
        states = [battle, *(moment for _, moment in change.moments)]
        # The set-up card shows ships as they now stand, so one that is hidden before the start is a secret again.
        known = [unit for state in states for unit in state.units if is_known(unit)]
        in_sight = {word for unit in known for word in (unit.name, unit.side)}
        if battle.phase is not Phase.SETUP or any(unit.players for unit in known if unit.side == SECRET_SIDE):
            revealed |= in_sight
        secrets = {SECRET_SIDE, *ships} - revealed - in_sight
        for audience in [PUBLIC, *(Audience.of(battle, person.user) for person in players(battle))]:
            shown = dump(visible_battle(GAMES[battle.game], battle, audience)) + dump(
                visible_events(change.events, audience)
            )
            text = shown.decode() + export(battle, change.events, audience)
            assert [secret for secret in secrets if f"{secret} " in text or f'{secret}"' in text] == [], change


def test_a_player_sees_kept_orders_only_of_a_side_that_they_fly_for(played):
    for change in played:
        battle = change.after
        if not any(unit.kept for unit in battle.units):
            continue
        for person in players(battle):
            for_whom = {person.id, *(other.id for other in battle.people if other.deputy == person.id)}
            theirs = [unit for unit in battle.units if for_whom & set(unit.players)]
            sides = {unit.side for unit in theirs if unit.active} or {unit.side for unit in theirs}
            audience = Audience.of(battle, person.user)
            viewed = {unit.side for unit in visible_battle(GAMES[battle.game], battle, audience).units if unit.kept}
            units = json.loads(export(battle, [], audience))["battle"].get("units", [])
            exported = {unit["side"] for unit in units if unit.get("kept")}
            assert viewed | exported <= sides, (change, person.name)


def test_a_rewind_of_a_change_to_a_hidden_ship_shows_the_table_nothing(played):
    for change in played:
        if isinstance(change.command, Rewind) and change.back_to == change.number - 2:
            undone = played[change.back_to]
            if isinstance(undone.command, SetHp) and not visible_events(undone.events, PUBLIC):
                assert visible_events(change.events, PUBLIC) == [], change
