"""Who may take a channel for a new battle, or for a campaign."""

import math
from contextlib import suppress

from voidpost.storage import battles, campaigns
from voidpost.storage.campaigns import StoredCampaign
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Forbidden, Refusal, counted
from voidpost_rules.api.campaigns import fighting
from voidpost_rules.api.commands import Actor
from voidpost_rules.api.engine import Unreadable
from voidpost_rules.api.state import HOUR, Battle, Phase

REWIND_GRACE = 36 * HOUR
"""For this long after a battle has ended, its channel is kept for its GM."""
LOBBY_GRACE = 36 * HOUR
"""For this long a mission that waits for its launch holds its channel."""
TOUR_GRACE = 36 * HOUR
"""For this long a tour that waits between missions keeps other campaigns out. It never keeps out a battle."""


async def check_replaceable(database: Database, old: Step, opener: Actor, now: float) -> None:
    """A new battle replaces only one that nobody could miss."""
    if not _is_replaceable(old, opener, now):
        raise Refusal(_channel_taken(old.battle))
    if not opener.moderator:
        await _protect_rewind(database, old, opener.user, now)


async def check_gives_way(database: Database, old: StoredCampaign, battle: Battle | None, now: float) -> None:
    """Of running campaigns, only a tour that nobody goes on with makes way for another."""
    campaign = old.campaign
    refusal = f"This channel already has a campaign, {campaign.name}."
    if not campaign.tour or fighting(campaign, battle):
        raise Refusal(f"{refusal} Close it with /campaign end, or begin yours in a thread.")
    [last] = await campaigns.entries(database, old.id, campaign.revision, campaign.revision)
    if now < last.at + TOUR_GRACE:
        hours = counted(math.ceil((last.at + TOUR_GRACE - now) / HOUR), "more hour")
        raise Refusal(
            f"{refusal} Its crew or a moderator can close it with /campaign end, and it gives way if it is left "
            f"for {hours}. Or begin yours in a thread."
        )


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
    advice = "Its GM" if old.has_gm else "Anyone can press Join on its board. Its players, or a moderator,"
    return (
        f"This channel already has a battle, {old.name}. {advice} can close it with /battle end; "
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
