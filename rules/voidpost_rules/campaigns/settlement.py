"""Applies a battle's result to its campaign, amends it after a late ruling, and takes it back after a rewind."""

from msgspec.structs import replace

from voidpost_rules.campaigns.careers import record_battle
from voidpost_rules.campaigns.commands import CampaignContext, GmCampaignCommand, take_back
from voidpost_rules.campaigns.fleets import check_unchanged
from voidpost_rules.campaigns.homecoming import Homecoming, players_sides
from voidpost_rules.campaigns.ledger import Revision, Undoable, changes_between, rebased, with_changes
from voidpost_rules.campaigns.own_battles import is_aside
from voidpost_rules.campaigns.standing import Standing
from voidpost_rules.campaigns.state import MAX_BATTLES, Campaign, Chapter
from voidpost_rules.core.basics.refusals import Refusal, Stale
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.flow.results import battle_result
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import ResultApplied
from voidpost_rules.core.state.units import Sight
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.registry import GAMES


def settle(before: Campaign, battle: Battle, battle_id: int) -> Revision:
    """For a battle that has just ended."""
    ctx = CampaignContext(before.copy())
    apply_result(ctx, battle, battle_id)
    return ctx.revision(before, battle.name)


def apply_result(ctx: CampaignContext, battle: Battle, battle_id: int) -> None:
    """Makes the battle the campaign's next chapter, as part of a larger change."""
    campaign, game = ctx.campaign, GAMES[battle.game]
    aside = is_aside(campaign, battle)
    seen = visible_battle(game, battle if aside else _with_prizes_in_sight(campaign, battle), PUBLIC)
    public = battle_result(game, seen)
    chapter = Chapter(campaign.next_chapter, battle.name, battle_id, public.conclusion, battle.round, campaign.today)
    chapter.aside = aside
    campaign.chapters[chapter.number] = chapter
    ctx.entry.battle = battle_id
    if aside:
        return
    campaign.day = campaign.today
    _keep_settings(campaign, battle)
    # Before the ships come home, since a ship that is lost no longer shows whose side it was on.
    earnings = [] if campaign.tour else campaign.upkeep.earnings(seen, public, players_sides(campaign, seen))
    _keep_ships(ctx, battle, chapter)
    record_battle(campaign, battle, public)
    for line in earnings:
        ctx.book(*line)
    chapter.experience = campaign.upkeep.experience
    chapter.credits = ctx.entry.credits


def _with_prizes_in_sight(campaign: Campaign, battle: Battle) -> Battle:
    """A vague ship that falls to the players is vague no longer, since the campaign shows all of it."""
    result, ours = battle_result(GAMES[battle.game], battle), players_sides(campaign, battle)
    vague = (entry.ship for entry in result.ships if entry.ship.sight is Sight.VAGUE)
    taken = {ship.id for ship in vague if campaign.upkeep.holder(battle, result, ship) in ours - {ship.first_side}}
    return replace(battle, units=[replace(u, sight=Sight.OPEN) if u.id in taken else u for u in battle.units])


def _keep_settings(campaign: Campaign, battle: Battle) -> None:
    """A GM's table does not take its settings from a mission that had no GM."""
    if battle.has_gm or not campaign.gms:
        # A battle from before a setting existed has no value stored for it, and does not play by today's default.
        options = {setting.id: setting.of(battle) for setting in GAMES[battle.game].settings}
        campaign.settings = replace(battle.settings, options=options)


def _keep_ships(ctx: CampaignContext, battle: Battle, chapter: Chapter) -> None:
    result = battle_result(GAMES[battle.game], battle)
    ships = [entry.ship for entry in result.ships if entry.ship.combatant and entry.ship.mother is None]
    homecoming = Homecoming(ctx, battle, result, chapter)
    if rules := ctx.campaign.sign_ups:
        standing = Standing(ctx.campaign, rules, battle, result)
        chapter.unbarred = standing.update_bans(ships)
        others = standing.keep_own_ships(ships, chapter)
        standing.mend_fleets(homecoming.bring_home(others))
    else:
        homecoming.bring_home(ships)


def announcement(campaign: Campaign) -> ResultApplied:
    """Of its latest chapter, for the battle's report."""
    chapter = campaign.chapters[max(campaign.chapters)]
    return ResultApplied(
        campaign=campaign.name,
        chapter=chapter.number,
        lost=chapter.lost,
        gained=chapter.gained,
        unbarred=chapter.unbarred,
        credits=chapter.credits,
        purse=campaign.purse if campaign.money else None,
        experience=chapter.experience,
        aside=chapter.aside,
    )


def can_count(campaign: Campaign, battle: Battle, battle_id: int) -> bool:
    """The battle is over, and could be the campaign's next chapter though it is not yet."""
    was_fought = battle.phase is Phase.ENDED and battle.round > 0
    has_room = len(campaign.chapters) < MAX_BATTLES
    return was_fought and has_room and not (campaign.has_counted(battle_id) or is_aside(campaign, battle))


class CountBattle(GmCampaignCommand, frozen=True):
    """Applies the result of the channel's battle, which ended before the campaign began or has been undone."""

    battle_id: int

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        if not (ctx.battle and ctx.battle_id == self.battle_id and can_count(ctx.campaign, ctx.battle, ctx.battle_id)):
            raise Stale("That battle is counted already, or is no longer this channel's. Nothing was changed.")
        check_unchanged(ctx.campaign, ctx.battle.units)
        apply_result(ctx, ctx.battle, self.battle_id)
        return ctx.battle.name


def amend(campaign: Campaign, applied: list[Undoable], was: Battle, battle: Battle) -> Revision | None:
    """The GM has ruled on something after the end. What that changes in the result is changed, and nothing else.

    `applied` is the result's entry and any earlier amendments, the latest first.
    """
    battle_id = applied[0].entry.battle
    before = with_changes(campaign, [change.reversed() for entry in applied for change in entry.changes])
    old, new = settle(before, was, battle_id), settle(before, battle, battle_id)
    changes = rebased(campaign, changes_between(old.campaign, new.campaign))
    if not changes:
        return None
    ctx = CampaignContext(with_changes(replace(campaign, members=new.campaign.members), changes))
    ctx.entry.battle = battle_id
    ctx.entry.amends = True
    title = f"Amended: {battle.name}"
    ctx.book(title, new.entry.credits - old.entry.credits)
    return ctx.revision(campaign, title)


def unsettle(campaign: Campaign, applied: list[Undoable]) -> Revision:
    """The battle's ending is being rewound. `applied` is as for `amend`."""
    ctx = CampaignContext(campaign.copy())
    refusal = f"This battle's result is part of {campaign.name}, and cannot be taken out:"
    if campaign.ended:
        raise Refusal(f"{refusal} the campaign has ended.")
    try:
        for entry in applied:
            take_back(ctx, entry)
    except Refusal as reason:
        raise Refusal(f"{refusal} {reason}") from None
    return ctx.revision(campaign, f"Rewound: {applied[-1].entry.title}")
