"""Over mixed play: a chronicle can be told of any battle and keeps its secrets, and the inbox agrees with the pings."""

from tests.support.mixed_play import SECRET_NAME
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.chronicle.chronicler import Chronicler
from voidpost.presentation.chronicle.markdown import as_markdown
from voidpost.presentation.chronicle.page import as_page
from voidpost.presentation.screens.addressees import awaited_users
from voidpost.presentation.screens.inbox import what_is_owed
from voidpost.storage.steps import LogEntry, Step, pack
from voidpost_rules.core.flow.duties import duties
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.registry import GAMES


def undone_steps(played):
    undone, number = set(), played[-1].number
    by_number = {change.number: change for change in played}
    while number in by_number:
        back_to = by_number[number].back_to or number - 1
        undone.update(range(back_to + 1, number))
        number = back_to
    return undone


def test_a_players_chronicle_names_no_ship_that_was_never_in_sight(played):
    last, undone = played[-1], undone_steps(played)
    entries = [LogEntry(change.number, 0, change.number in undone, pack(change.events)) for change in played]
    under_way = [change for change in played if change.after.phase is not Phase.SETUP]
    states = [state for change in under_way for state in (change.after, *(moment for _, moment in change.moments))]
    units = [unit for state in states for unit in state.units if unit.name.startswith(f"{SECRET_NAME} ")]
    secrets = {unit.name for unit in units} - {unit.name for unit in units if not unit.hidden or unit.players}
    player = next(person for person in last.after.people if not person.gm)
    chronicler = Chronicler(Step.of(1, last.number, last.after, last.events), player.user)
    chronicler.read(entries)
    chronicle = chronicler.chronicle()
    text = (as_page(chronicle) + as_markdown(chronicle)).decode()
    assert [name for name in secrets if f"{name} " in text or f"{name}<" in text] == []
    assert max((chapter.round for chapter in chronicle.chapters), default=0) <= last.after.round


def test_whoever_a_board_would_ping_is_told_by_their_inbox_what_they_owe(played):
    for change in played[::3]:
        battle = change.after
        listed = {duty.person.user for duty in duties(GAMES[battle.game], battle)}
        assert listed >= set(awaited_users(battle)), change
        step = Step(1, change.number, b"", b"")
        step.battle = battle
        assert all(what_is_owed(BattleView.at(step, user)) for user in listed), change
