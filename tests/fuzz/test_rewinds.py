"""Over mixed play: a rewind keeps seats and orders, and any sequence of rewinds leaves the stored log true."""

from tests.fuzz.test_orders import gone, has_run
from voidpost.storage import battles
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost.storage.upgrades import migrate
from voidpost_rules.core.commands.overrides import SetHp
from voidpost_rules.core.commands.quick_play import JoinTable
from voidpost_rules.core.commands.seating import Assign, Join, Leave
from voidpost_rules.core.commands.undo import Rewind
from voidpost_rules.core.state.events import Told, TurnOpened


def rewinds(played):
    """Each, with the changes since the step that it goes back to."""
    for change in played:
        if isinstance(change.command, Rewind):
            yield change, played[change.back_to : change.number - 1]


def ships_of(battle, user):
    person = battle.person(user)
    return {unit.id for unit in battle.units if person and person.id in unit.players}


def is_for_anothers_seat(battle, order):
    return battle.unit(order.unit).seat(order.seat).player not in (None, order.by)


def test_a_rewind_of_a_typo_keeps_every_order_that_was_kept_since(played):
    for change, since in rewinds(played):
        is_typo = since and isinstance(since[0].command, SetHp)
        fleets = [[(unit.id, unit.status) for unit in each.before.units] for each in (*since, change)]
        is_quiet = not any(each.back_to or each.moments or TurnOpened in map(type, each.events) for each in since)
        if is_typo and is_quiet and fleets[0] == fleets[-1]:
            lost = [order for order in gone(change) if not has_run(change, order)]
            assert [order for order in lost if not is_for_anothers_seat(change.before, order)] == [], change


def test_a_rewind_reseats_nobody_who_has_left(played):
    left = set()
    for change in played:
        if isinstance(change.command, Leave):
            left.add(change.who.user)
        elif isinstance(change.command, Join | JoinTable | Assign):
            left = set()
        assert not any(ships_of(change.after, user) for user in left), change


def test_a_rewind_keeps_a_newcomers_seat_or_tells_them(played):
    for change, since in rewinds(played):
        for join in [each for each in since if isinstance(each.command, Join)]:
            user = join.who.user
            joined = ships_of(join.after, user) - ships_of(join.before, user)
            lost = (joined & ships_of(change.before, user)) - ships_of(change.after, user)
            person = change.after.person(user)
            is_told = any(isinstance(event, Told) and event.person == person.id for event in change.events)
            assert not lost or is_told, (change, join)


async def test_the_stored_log_marks_as_undone_just_the_steps_that_do_not_lead_to_the_present(played, tmp_path):
    migrate(tmp_path / "voidpost.db")
    database = Database(tmp_path / "voidpost.db")
    story_at = {0: []}
    try:
        async with database.transaction() as connection:
            battle_id = await battles.create(connection, guild=1, channel=2)
        for change in played:
            async with database.transaction() as connection:
                await battles.append(connection, Step.of(battle_id, change.number, change.after, change.events), 0)
            if change.back_to is None:
                story_at[change.number] = [*story_at[change.number - 1], change.number]
                continue
            story_at[change.number] = story_at[change.back_to]
            log = await battles.log(database, battle_id, 1, change.number)
            standing = [entry.number for entry in log if not entry.undone and played[entry.number - 1].back_to is None]
            assert standing == story_at[change.number], change
    finally:
        await database.close()
