"""What is said of a campaign's export, and of one that has been loaded."""

from typing import NamedTuple

from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.parts import GREEN, Attachment, Screen
from voidpost.presentation.text.markup import bold, clip, escape, lines, small
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.campaigns import GIVE_RECORD, Campaign, unclaimed_records

_LONGEST_KEY = 1200
_GM_ONLY = "⚠️ This is the GM's copy, with every secret ship and entry in it. Do not post it while they matter."
_STAYS = (
    "People, art and chronicles come along only if one of its GMs loads it on this server. "
    "Otherwise, download the chronicles first, from /campaign show."
)


class PackOutcome(NamedTuple):
    """The names of a file's packs that the server did not already have as they are."""

    added: list[str]
    left: list[str]


def export_screen(view: CampaignView, file: Attachment, is_fighting: bool) -> Screen:
    told = lines(
        f"{bold(view.campaign.name)} as a file. /campaign load continues it in another channel or server.",
        _GM_ONLY if view.is_gm else "It holds only what you can see.",
        None if view.campaign.gms else "Whoever loads it becomes the GM of an ordinary campaign: a tour does not move.",
        "It has the ships as they were before this battle, which /battle export moves." if is_fighting else None,
        small(_STAYS),
    )
    return Screen([told, file])


def records_notice(view: CampaignView) -> str:
    """For the GM, until every record that came in a file has been given to someone."""
    if not (view.is_gm and not view.campaign.ended and (records := unclaimed_records(view.campaign))):
        return ""
    waiting = (
        "1 record is unclaimed. Give it" if len(records) == 1 else f"{len(records)} records are unclaimed. Give each"
    )
    return (
        f"{waiting}, with its seats and ships, to its player: "
        f"`/campaign adjust what: {GIVE_RECORD} value: {records[0].key} player: @someone`"
    )


def loaded_screen(
    view: CampaignView, is_whole: bool, original: Campaign | None, strangers: dict[str, list[str]], packs: PackOutcome
) -> Screen:
    """It has no buttons, since a press would replace the one message that says who the strangers were."""
    campaign = view.campaign
    contents = f"{counted(len(campaign.ships), 'ship')} and {counted(len(campaign.chapters), 'battle')}"
    waiting = {campaign.members[choice.value.member].name for choice in unclaimed_records(campaign)}
    key = "; ".join(f"{new} was {' / '.join(names)}" for new, names in strangers.items() if new in waiting)
    return Screen(
        [
            lines(
                f"You are the GM of {bold(campaign.name)}, with {contents}. /campaign show has its card.",
                None if is_whole else "⚠️ This is a player's export, without the GM's secrets.",
                "Its people keep their records and seats."
                if original
                else "Its people, art and chronicles stay behind: only its own GM can bring them, on its server.",
                "The original goes on until it is ended." if original and not original.ended else None,
            ),
            lines(records_notice(view), key and small(escape(clip(f"In the file, {key}.", _LONGEST_KEY)))),
            _packs(packs),
        ],
        GREEN,
    )


def _packs(packs: PackOutcome) -> str:
    added, left = (escape(listed(names, "and", most=6)) for names in packs)
    return lines(
        added and f"Packs added to this server: {added}.",
        left
        and f"Packs that this server lacks or has otherwise: {left}. The campaign's ships work without them. "
        "A member with Manage Channels can add or replace them by giving the same file to /pack.",
    )
