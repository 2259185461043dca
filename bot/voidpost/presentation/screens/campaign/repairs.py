"""The offer to repair and rearm everything."""

from collections.abc import Sequence

from voidpost.presentation.campaign_button_ids import RepairingAll
from voidpost.presentation.campaign_view import CampaignView, price_and_days
from voidpost.presentation.screens.parts import Block, Button, ButtonStyle
from voidpost.presentation.text.markup import joined, lines, small
from voidpost_rules.api.campaigns import Estimate, estimate, in_port, may_spend
from voidpost_rules.api.state import Battle


def repair_button(view: CampaignView, work: Estimate, vessel: str = "") -> Button | None:
    extent = "Repair and rearm everything" if work.price == work.full_price else "Repair what we can afford"
    label = joined(" · ", extent, price_and_days(work.price, work.days))
    pressed = RepairingAll(view.id, view.campaign.revision, vessel)
    return Button(label, pressed, ButtonStyle.PRIMARY).only_if(work.orders)


def repair_offer(view: CampaignView, battle: Battle | None) -> Sequence[Block]:
    """For the campaign's card. `battle` is the channel's."""
    campaign = view.campaign
    if campaign.ended or not campaign.upkeep.currency:
        return []
    work = estimate(campaign, in_port(campaign, battle))
    is_short = work.price < work.full_price
    notes = lines(
        small(f"All the repairs would cost {view.credits(work.full_price)}.") if is_short else None,
        small(f"Wages owed: {view.credits(work.wages)}, due when the next battle ends.") if work.wages else None,
        small(f"The days of the repairs would add {work.more_wages:,} in wages.") if work.more_wages else None,
    )
    return [notes, [repair_button(view, work)] if may_spend(campaign, view.user or 0, battle) else None]
