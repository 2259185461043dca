"""Who may take a channel for a new battle, or for a campaign."""

import math
from contextlib import suppress

from voidpost.storage import battles
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Forbidden, Refusal, counted
from voidpost_rules.api.commands import Actor
from voidpost_rules.api.engine import Unreadable
from voidpost_rules.api.state import HOUR, Battle, Phase

REWIND_GRACE = 36 * HOUR
"""For this long after a battle has ended, its channel is kept for its GM."""
LOBBY_GRACE = 36 * HOUR
"""For this long a mission that waits for its launch holds its channel."""


async def check_replaceable(database: Database, old: Step, opener: Actor, now: float) -> None:
    """A new battle replaces only one that nobody could miss."""
    if not _is_replaceable(old, opener, now):
        raise Refusal(_channel_taken(old.battle))
    if not opener.moderator:
        await _protect_rewind(database, old, opener.user, now)


def check_can_begin_campaign(battle: Battle | None, founder: Actor) -> None:
    """The channel's battle will be its first, so it must be the founder's own."""
    if battle is None or battle.phase is Phase.ENDED or founder.moderator:
        return
    if not any(person.user == founder.user for person in battle.in_charge):
        raise Forbidden(f"{battle.name} is being played here, and is not yours. Begin your campaign in a thread.")


async def _protect_rewind(database: Database, old: Step, user: int, now: float) -> None:
    """Only a channel's newest battle can be rewound, so its GM has time to take back an ending first."""
    ended_at = await battles.ended_at(database, old.battle_id)
    if ended_at is None or now >= ended_at + REWIND_GRACE:
        return
    with suppress(Unreadable):
        gms = {gm.user for gm in old.battle.gms if gm.user}
        if old.battle.round and gms and user not in gms:
            hours = counted(math.ceil((ended_at + REWIND_GRACE - now) / HOUR), "more hour")
            raise Refusal(
                f"{old.battle.name} has only just ended, and its GM may yet rewind it. For {hours}, only they "
                "or a member with Manage Channels can open a battle here. Open yours in a thread."
            )


def _channel_taken(old: Battle) -> str:
    if old.phase is Phase.SETUP and not old.has_gm:
        return "A mission here waits for its launch. Press Join on its card, or open yours in a thread."
    closers = "Its GM" if old.has_gm else "Its players, or a moderator,"
    return (
        f"This channel already has a battle, {old.name}. {closers} can close it with /battle end; "
        "or open yours in a thread."
    )


def _is_replaceable(step: Step, opener: Actor, now: float) -> bool:
    """Whether the old battle is over, unreadable, or a set-up that is abandoned, or empty and the opener's own."""
    try:
        old = step.battle
    except Unreadable:
        return True
    if old.quick_play:
        is_own = all(person.user == opener.user for person in old.players)
        abandoned = is_own or now >= old.quick_play.opened_at + LOBBY_GRACE
    else:
        gms = {gm.user for gm in old.gms if gm.user}
        abandoned = not gms or (opener.user in gms and not old.units)
    return old.phase is Phase.ENDED or (old.phase is Phase.SETUP and abandoned)
