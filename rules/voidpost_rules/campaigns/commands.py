"""What can be asked of a campaign. Like a battle's engine it is a function, and a `Refusal` changes nothing."""

from dataclasses import dataclass, field

from msgspec import Struct

from voidpost_rules.campaigns.fleets import check_room, free_name
from voidpost_rules.campaigns.ledger import (
    Change,
    Entry,
    Revision,
    Undoable,
    changes_between,
    first_overtaken,
    with_changes,
)
from voidpost_rules.campaigns.state import MAX_CREDITS, Campaign, Member, Vessel
from voidpost_rules.core.basics.names import MAX_NAME, listed, tidy_name, tidy_words
from voidpost_rules.core.basics.refusals import Forbidden, Refusal
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.plugin.upkeep import Line
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.registry import DEFAULT_GAME, find_game
from voidpost_rules.snapshots import FORMAT


@dataclass
class CampaignContext:
    """One change in progress: a copy of the campaign, and the entry that will record it."""

    campaign: Campaign
    battle: Battle | None = None
    """The channel's, which is only read."""
    battle_id: int = 0
    entry: Entry = field(default_factory=lambda: Entry(0, "", 0, 0))

    def book(self, text: str, credits: int) -> None:
        """The one way to change the purse. A table that has turned money off pays and earns nothing."""
        if not (self.campaign.money and credits):
            return
        if abs(self.campaign.purse + credits) > MAX_CREDITS:
            raise Refusal(f"A purse holds at most {MAX_CREDITS:,}, and owes no more.")
        self.campaign.purse += credits
        self.entry.lines.append(Line(text, credits))

    def revision(self, before: Campaign, title: str) -> Revision:
        """Completes the entry, once the change has been made."""
        campaign, entry = self.campaign, self.entry
        campaign.revision = before.revision + 1
        entry.number = campaign.revision
        entry.title = title
        entry.day = campaign.today
        entry.balance = campaign.purse
        changes = changes_between(before, campaign)
        # A result is public whatever ships it changes, and an undo is as secret as what it takes back.
        if not (entry.battle or entry.undoes):
            entry.secret |= any(_concerns_a_secret(change) for change in changes)
        if not changes:
            # Such as a secret ship's figure that is set to what it was.
            entry.secret |= any(vessel.secret and vessel.name in title for vessel in campaign.ships.values())
        return Revision(campaign, entry, changes)


def _concerns_a_secret(change: Change) -> bool:
    return change.field == "ships" and (change.after or change.before).get("secret", False)


class CampaignCommand(Struct, frozen=True):
    def admit(self, campaign: Campaign, actor: Actor) -> None:
        check_running(campaign)
        require_tour_crew(campaign, actor.user)

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        """Returns the title of its entry."""
        raise NotImplementedError


class GmCampaignCommand(CampaignCommand, frozen=True):
    def admit(self, campaign: Campaign, actor: Actor) -> None:
        require_campaign_gm(campaign, actor.user)
        super().admit(campaign, actor)


def check_running(campaign: Campaign) -> None:
    if campaign.ended:
        opener = "/play opens a mission that can lead to" if campaign.tour else "/campaign new starts"
        raise Refusal(f"{campaign.name} has ended, and its record stays as it is. {opener} another.")


def require_tour_crew(campaign: Campaign, user: int) -> None:
    """Anyone can join a tour, so a newcomer has no say until they have flown."""
    member = campaign.member(user)
    if campaign.tour and not (member and campaign.tour.has_a_say(member.id)):
        raise Forbidden(f"Only the crew of {campaign.name} can do that. Join it, and fly a mission with them first.")


def is_gm(campaign: Campaign, user: int) -> bool:
    return any(gm.user == user for gm in campaign.gms)


def require_campaign_gm(campaign: Campaign, user: int) -> None:
    if not campaign.gms:
        raise Forbidden(f"{campaign.name} has no GM, so nobody can do that.")
    if not is_gm(campaign, user):
        raise Forbidden(
            f"Only the GM of {campaign.name} can do that. Ask {listed(gm.name for gm in campaign.gms)}. "
            "If they have gone, a moderator can name another with /campaign adjust what: gm."
        )


def enrol(campaign: Campaign, user: int, name: str) -> Member:
    """Their record in this campaign, new if need be."""
    member = campaign.member(user)
    if member is None:
        campaign.members.append(member := Member(len(campaign.members), user, ""))
    member.name = tidy_words(name[:MAX_NAME]) or "someone"
    return member


def new_campaign(gm: Actor | None, key: str, name: str, rules: str = "") -> Revision:
    game = find_game(rules) if rules else DEFAULT_GAME
    campaign = Campaign(format=FORMAT, key=key, name=tidy_name(name), game=game.id)
    campaign.money = bool(campaign.upkeep.currency)
    ctx = CampaignContext(campaign)
    if gm:
        member = enrol(campaign, gm.user, gm.name)
        member.gm = True
        ctx.entry.by = member.id
        ctx.book("Opening purse", campaign.upkeep.opening_purse)
    return ctx.revision(campaign, "The campaign begins")


def apply_to_campaign(
    before: Campaign, command: CampaignCommand, actor: Actor, battle: Battle | None = None, battle_id: int = 0
) -> Revision:
    """`battle` is the channel's. A ship that is fighting in it cannot be changed, since its result would undo that."""
    command.admit(before, actor)
    ctx = CampaignContext(before.copy(), battle, battle_id)
    title = command.run(ctx, actor)
    ctx.entry.by = enrol(ctx.campaign, actor.user, actor.name).id
    revision = ctx.revision(before, title)
    changed = {change.key for change in revision.changes if change.field == "ships"}
    for vessel in fighting(before, battle):
        if vessel.id in changed:
            raise Refusal(f"{vessel.name} is in a battle. That can be done when the battle is over.")
    return revision


def fighting(campaign: Campaign, battle: Battle | None) -> list[Vessel]:
    """The campaign's ships that are in a battle which is under way."""
    if battle is None or battle.phase in (Phase.SETUP, Phase.ENDED):
        return []
    return [campaign.ships[unit.vessel] for unit in battle.units if unit.vessel in campaign.ships]


def take_back(ctx: CampaignContext, undone: Undoable) -> None:
    """Refuses if something that the entry changed has been changed again. Its credits go back by a new line."""
    entry, changes = undone
    if change := first_overtaken(ctx.campaign, changes):
        raise Refusal(f"{_subject(ctx.campaign, change)} has changed since. Undo that first, in the campaign's ledger.")
    restored = with_changes(ctx.campaign, [change.reversed() for change in changes])
    if not entry.battle and any(_is_built_on(restored, entry, change) for change in changes):
        raise Refusal("Work, wages or a new ship have been dated by those days. Undo that first, in the ledger.")
    check_room(ctx.campaign, max(0, len(restored.ships) - len(ctx.campaign.ships)))
    _check_names(restored, changes)
    ctx.campaign = restored
    if entry.credits:
        # Even where money has been turned off since, so that the ledger adds up when it is turned on again.
        ctx.campaign.purse -= entry.credits
        ctx.entry.lines.append(Line(f"Undone: {entry.title}", -entry.credits))
    ctx.entry.undoes.append(entry.number)
    ctx.entry.secret |= entry.secret


def _check_names(restored: Campaign, changes: list[Change]) -> None:
    """No ship comes back, or takes back its old name, while another has that name."""
    for vessel in (restored.ships[change.key] for change in changes if change.key in restored.ships):
        if not vessel.secret and free_name(restored, vessel.name, vessel) != vessel.name:
            raise Refusal(f"Another ship is now called {vessel.name}. Rename that one first.")


def _is_built_on(restored: Campaign, entry: Entry, change: Change) -> bool:
    """The change moved the date on, and some ship's work or wages would stay in the days that are taken back."""
    ships = restored.ships.values()
    # A ship that comes back from a sale brings the days of the work on it, so none are taken back.
    if change.field != "day" or any(vessel.ready_on == change.after for vessel in ships):
        return False
    wages_from = [restored.money_since, *(vessel.paid_until for vessel in ships)]
    return restored.today > entry.day or max(wages_from) >= entry.day > restored.today


def _subject(campaign: Campaign, change: Change) -> str:
    match change.field:
        case "ships":
            return str((change.after or change.before)["ship"]["name"])
        case "stores":
            return f"The store of {change.key}"
        case "careers":
            return "A character's record"
        case "bans":
            return "A player's ban"
        case "day":
            return "The date"
    return "The campaign"


class UndoEntry(CampaignCommand, frozen=True):
    """The GM can undo any entry, and anyone else only their own."""

    entries: list[Undoable]
    """The one entry; or a battle's result and the rulings that amended it, the latest first."""

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        member, first = ctx.campaign.member(actor.user), self.entries[-1].entry
        if ctx.campaign.tour and first.number <= ctx.campaign.tour.settled_through:
            raise Refusal("On a tour, only what has been done since the last mission can be undone.")
        if not (member and member.id == first.by and not first.battle):
            require_campaign_gm(ctx.campaign, actor.user)
        had_ships = bool(ctx.campaign.sailing)
        for entry in self.entries:
            take_back(ctx, entry)
        if not is_gm(ctx.campaign, actor.user):
            if first.credits > 0 > ctx.campaign.purse:
                raise Refusal("That money has been spent. Undo what it bought first.")
            if had_ships and not ctx.campaign.sailing:
                raise Refusal("That would leave no ship to sail. Have another sail first.")
        return f"Undone: {first.title}"


class EndCampaign(CampaignCommand, frozen=True):
    def admit(self, campaign: Campaign, actor: Actor) -> None:
        """By its GM or a moderator; a tour, by any of its crew."""
        if not actor.moderator:
            require = require_tour_crew if campaign.tour else require_campaign_gm
            require(campaign, actor.user)
        check_running(campaign)

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        campaign = ctx.campaign
        if fighting(campaign, ctx.battle):
            raise Refusal("Its ships are in a battle. Finish that first, or close it with /battle end.")
        campaign.close()
        return "The campaign ends"
