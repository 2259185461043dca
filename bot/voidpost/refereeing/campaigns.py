"""What a battle's step does to its channel's campaign, and the reverse. The referee commits both together."""

import logging
from typing import NamedTuple

from voidpost.common.workers import run_in_worker
from voidpost.storage import campaigns
from voidpost.storage.campaigns import StoredCampaign, UnreadableCampaign
from voidpost.storage.database import Database
from voidpost.storage.steps import Step
from voidpost_rules.api.basics import Refusal
from voidpost_rules.api.campaigns import (
    Campaign,
    Revision,
    amend,
    announcement,
    check_bans,
    check_can_open,
    check_can_start,
    check_up_to_date,
    follow_sailing,
    is_mission_of,
    settle,
    settle_mission,
    tour_announcement,
    unsettle,
    update_set_up,
)
from voidpost_rules.api.engine import load
from voidpost_rules.api.events import Ended, Event, Rewound, SeatsTaken, SetUpChanged
from voidpost_rules.api.state import Battle, Phase

log = logging.getLogger(__name__)


class CampaignWrite(NamedTuple):
    id: int
    revision: Revision

    @property
    def stored(self) -> StoredCampaign:
        return StoredCampaign(self.id, self.revision.campaign)


class CampaignEffect(NamedTuple):
    events: list[Event] | None = None
    """To add to the step. Even an empty list means that its battle has been changed, and must be packed again."""
    write: CampaignWrite | None = None


async def prepare_set_up(database: Database, channel: int, battle: Battle, now: float) -> None:
    """Gives a battle that is about to be opened the campaign's own state of any of its ships."""
    if stored := await campaigns.running(database, channel):
        check_can_open(stored.campaign)
        await run_in_worker(update_set_up, stored.campaign, battle, now)
        check_bans(stored.campaign, battle)


async def effect_of(database: Database, channel: int, before: Step, step: Step, now: float) -> CampaignEffect:
    """An ordinary order has no effect, and costs no query. A campaign that cannot be read is left alone."""
    try:
        return await _effect_of(database, channel, before, step, now)
    except UnreadableCampaign:
        return CampaignEffect()


async def _effect_of(database: Database, channel: int, before: Step, step: Step, now: float) -> CampaignEffect:
    battle, kinds = step.battle, {type(event) for event in step.events}
    if Ended in kinds:
        return await _end(database, channel, step)
    if battle.phase is Phase.ENDED:
        return await _rule_afterwards(database, channel, before, step)
    if any(isinstance(event, Rewound) and event.notice for event in step.events):
        return await _rewind(database, channel, step, now)
    takes_seat = SeatsTaken in kinds and battle.has_owners
    if (SetUpChanged in kinds or takes_seat) and (stored := await campaigns.running(database, channel)):
        is_start = SetUpChanged in kinds and battle.phase is not Phase.SETUP
        if is_start:
            check_can_start(stored.campaign, battle)
        if stored.campaign.bans:
            await run_in_worker(lambda: check_bans(stored.campaign, battle, None if is_start else before.battle))
        return CampaignEffect(await run_in_worker(update_set_up, stored.campaign, battle, now))
    return CampaignEffect()


async def _end(database: Database, channel: int, step: Step) -> CampaignEffect:
    stored = await campaigns.running(database, channel)
    if not (stored and step.battle.round) or stored.campaign.has_counted(step.battle_id):
        return CampaignEffect()
    if stored.campaign.tour:
        return await _end_on_tour(stored, step)
    try:
        revision = await run_in_worker(settle, stored.campaign, step.battle, step.battle_id)
    except Refusal as refusal:
        # The battle still ends. The campaign's card offers to count it, and then gives the reason.
        log.warning("The campaign in channel %s cannot take a result: %s", channel, refusal)
        return CampaignEffect()
    return CampaignEffect([announcement(revision.campaign)], CampaignWrite(stored.id, revision))


async def _end_on_tour(stored: StoredCampaign, step: Step) -> CampaignEffect:
    """A tour takes no notice of the channel's other battles."""
    if not is_mission_of(stored.campaign, step.battle):
        return CampaignEffect()
    revision = await run_in_worker(settle_mission, stored.campaign, step.battle, step.battle_id)
    return CampaignEffect([tour_announcement(revision.campaign)], CampaignWrite(stored.id, revision))


async def _rule_afterwards(database: Database, channel: int, before: Step, step: Step) -> CampaignEffect:
    results = await campaigns.results_of(database, step.battle_id)
    stored = await campaigns.running(database, channel)
    if stored is None or stored.campaign.tour or not (applied := results.get(stored.id)):
        return CampaignEffect()
    revision = await run_in_worker(lambda: amend(stored.campaign, applied, before.battle, step.battle))
    return CampaignEffect(write=revision and CampaignWrite(stored.id, revision))


async def _rewind(database: Database, channel: int, step: Step, now: float) -> CampaignEffect:
    results = await campaigns.results_of(database, step.battle_id)
    # Of two campaigns that have the result, the earlier has ended, and so refuses.
    if stored := await campaigns.get(database, channel, min(results, default=0)):
        revision = await run_in_worker(unsettle, stored.campaign, results[stored.id])
        campaign, write = revision.campaign, CampaignWrite(stored.id, revision)
    elif stored := await campaigns.running(database, channel):
        campaign, write = stored.campaign, None
        if campaign.has_counted(step.battle_id):
            raise Refusal(f"This battle's result is part of {campaign.name}, and is too old to be taken out.")
    else:
        return CampaignEffect()
    events = await run_in_worker(update_set_up, campaign, step.battle, now)
    check_up_to_date(campaign, step.battle)
    return CampaignEffect(events, write)


def set_up_after_change(
    before: Campaign, campaign: Campaign, last: Step, now: float
) -> tuple[Battle, list[Event]] | None:
    """The channel's set-up, brought into line with a change to the campaign. None if that does not touch it."""
    if last.battle.phase is not Phase.SETUP:
        return None
    battle = load(last.snapshot)
    events = update_set_up(campaign, battle, now)
    if not follow_sailing(before, campaign, battle) and events is None:
        return None
    return battle, [*(events or []), SetUpChanged()]
