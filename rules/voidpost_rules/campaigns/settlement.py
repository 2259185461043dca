"""Applies a battle's result to its campaign, amends it after a late ruling, and takes it back after a rewind."""

from msgspec.structs import replace

from voidpost_rules.campaigns.commands import CampaignContext, GmCampaignCommand, enrol, is_gm, take_back
from voidpost_rules.campaigns.fleets import check_unchanged, free_name, new_vessel, store
from voidpost_rules.campaigns.ledger import Revision, Undoable, changes_between, rebased, with_changes
from voidpost_rules.campaigns.standing import Standing
from voidpost_rules.campaigns.state import MAX_BATTLES, MAX_SHIPS, Campaign, Career, Chapter, Vessel
from voidpost_rules.campaigns.wages import pay_wages
from voidpost_rules.core.basics.names import listed
from voidpost_rules.core.basics.refusals import Refusal, Stale
from voidpost_rules.core.boarding.squads import Squad
from voidpost_rules.core.commands.base import Actor
from voidpost_rules.core.flow.results import BattleResult, battle_result
from voidpost_rules.core.plugin.upkeep import PLAYERS_FLEET, players_sides
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import ResultApplied
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.units import Crew, Sight, Unit
from voidpost_rules.core.views import PUBLIC, visible_battle
from voidpost_rules.registry import GAMES

MAX_DEEDS = 10


def is_own(campaign: Campaign, battle: Battle) -> bool:
    """Whether the battle may move the campaign's ships and money. Any other is only a chapter of its story."""
    if GAMES[battle.game].space is not campaign.rules.space:
        return False
    if not campaign.gms:
        has_its_ships = any(unit.vessel in campaign.ships for unit in battle.units)
        return not battle.has_gm and (has_its_ships or not campaign.chapters)
    return any(person.user and is_gm(campaign, person.user) for person in battle.in_charge)


def follows_sailing(campaign: Campaign, battle: Battle) -> bool:
    """Whether it is a set-up that a ship joins when it is sent out, and leaves when it is laid up."""
    is_hosted = battle.phase is Phase.SETUP and battle.has_gm and not battle.sign_up
    return is_hosted and not campaign.ended and is_own(campaign, battle)


def settle(before: Campaign, battle: Battle, battle_id: int) -> Revision:
    """For a battle that has just ended."""
    ctx = CampaignContext(before.copy())
    apply_result(ctx, battle, battle_id)
    return ctx.revision(before, battle.name)


def apply_result(ctx: CampaignContext, battle: Battle, battle_id: int) -> None:
    """As part of a larger change."""
    _Settlement(ctx, battle, battle_id).apply()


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
    is_counted = campaign.has_counted(battle_id)
    has_room = len(campaign.chapters) < MAX_BATTLES
    return battle.phase is Phase.ENDED and battle.round > 0 and has_room and not is_counted and is_own(campaign, battle)


class CountBattle(GmCampaignCommand, frozen=True):
    """Applies the result of the channel's battle, which ended before the campaign began or has been undone."""

    battle_id: int

    def run(self, ctx: CampaignContext, actor: Actor) -> str:
        if not (ctx.battle and ctx.battle_id == self.battle_id and can_count(ctx.campaign, ctx.battle, ctx.battle_id)):
            raise Stale("That battle is counted already, or is no longer this channel's. Nothing was changed.")
        check_unchanged(ctx.campaign, ctx.battle.units)
        _Settlement(ctx, ctx.battle, self.battle_id).apply()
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
    title = f"A ruling after {battle.name}"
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


def _places(battle: Battle) -> dict[int, dict[str, Person]]:
    """By ship and seat, who belongs there. Those who are away with a boarding party keep the seats that they left."""
    places: dict[int, dict[str, Person]] = {}
    for unit in battle.units:
        for seat in unit.seats:
            if seat.player is not None and (person := battle.people[seat.player]).user:
                posts = unit.posts if isinstance(unit, Squad) else seat.posts
                ship = unit.mother if posts and unit.mother is not None else unit.id
                places.setdefault(ship, {}).update(dict.fromkeys(posts or [seat.name], person))
    return places


class _Settlement:
    def __init__(self, ctx: CampaignContext, battle: Battle, battle_id: int) -> None:
        self.ctx, self.campaign, self.battle = ctx, ctx.campaign, battle
        game = GAMES[battle.game]
        self.result = battle_result(game, battle)
        self.seen = visible_battle(game, battle, PUBLIC)
        self.public: BattleResult = battle_result(game, self.seen)
        self.places = _places(battle)
        self.kept: dict[str, Unit] = {}
        """By vessel."""
        number = max(self.campaign.chapters, default=0) + 1
        today = self.campaign.today
        self.chapter = Chapter(number, battle.name, battle_id, self.public.conclusion, battle.round, today)

    def apply(self) -> None:
        campaign, chapter = self.campaign, self.chapter
        chapter.aside = not is_own(campaign, self.battle)
        campaign.chapters[chapter.number] = chapter
        self.ctx.entry.battle = chapter.battle
        if chapter.aside:
            return
        campaign.day = campaign.today
        if self.battle.has_gm or not campaign.gms:
            # A battle from before a setting existed has no value stored for it, and does not play by today's default.
            options = {setting.id: setting.of(self.battle) for setting in GAMES[self.battle.game].settings}
            campaign.settings = replace(self.battle.settings, options=options)
        for gm in (gm for gm in self.battle.gms if gm.user):
            enrol(campaign, gm.user, gm.own_name).gm = True
        ships = [entry.ship for entry in self.result.ships if entry.ship.combatant and entry.ship.mother is None]
        if rules := campaign.sign_ups:
            standing = Standing(campaign, rules, self.battle, self.result)
            chapter.unbarred = standing.update_bans(ships)
            self._keep_ships(standing.keep_own_ships(ships, f"{chapter.number}/{chapter.battle}"))
            standing.mend_fleets(self.kept)
        else:
            self._keep_ships(ships)
        self._record_careers()
        for line in [] if campaign.tour else campaign.upkeep.earnings(self.seen, self.public):
            self.ctx.book(*line)
        chapter.credits = self.ctx.entry.credits

    def _keep_ships(self, ships: list[Unit]) -> None:
        campaign = self.campaign
        old = {ship.id: campaign.ships[ship.vessel] for ship in ships if ship.vessel in campaign.ships}
        # Ships that the players flew in place of the campaign's own do not sail with those unless they are asked to.
        stood_in = bool(campaign.sailing) and not old
        # The campaign's own come first, so that their losses make room for prizes.
        for ship in sorted(ships, key=lambda ship: ship.id not in old):
            self._keep(ship, old.get(ship.id), stood_in)

    def _keep(self, ship: Unit, vessel: Vessel | None, stood_in: bool) -> None:
        campaign, upkeep = self.campaign, self.campaign.upkeep
        if vessel:
            pay_wages(self.ctx, vessel, campaign.today)
        holder = upkeep.holder(self.battle, self.result, ship)
        is_taken = holder not in (None, ship.hold.taken_from or ship.side)
        if holder is None:
            fleet = None
        elif vessel and not is_taken:
            fleet = vessel.fleet
        elif campaign.sign_ups:
            fleet = holder
        else:
            is_ours = holder in players_sides(self.battle) if is_taken else ship.crew is Crew.PLAYERS
            fleet = PLAYERS_FLEET if is_ours else None
        # Room was set aside at the start only for the players' ships.
        is_extra = not vessel and (is_taken or fleet != PLAYERS_FLEET)
        if fleet is None or (is_extra and len(campaign.ships) >= MAX_SHIPS):
            if (vessel or ship.crew is Crew.PLAYERS) and not ship.hidden:
                self.chapter.lost.append(ship.name)
            campaign.ships.pop(ship.vessel, None)
            return
        copy = ship.copy()
        copy.crew = Crew.PLAYERS if fleet == PLAYERS_FLEET else copy.crew
        if vessel is None:
            vessel = new_vessel(campaign, f"{self.chapter.number}/{self.chapter.battle}/{ship.id}", copy)
            vessel.laid_up = fleet == PLAYERS_FLEET and stood_in
            vessel.secret = not is_taken and ship.sight is not Sight.OPEN
        upkeep.come_home(copy, vessel.marks, campaign.today)
        store(campaign, vessel, copy, free_name(campaign, ship.name, vessel))
        self.kept[vessel.id] = ship
        vessel.fleet = fleet
        vessel.battles += 1
        vessel.prize |= is_taken
        vessel.secret &= ship.sight is not Sight.OPEN and not is_taken
        seats = self.places.get(ship.id, {})
        if is_taken:
            vessel.seats, vessel.laid_up = {}, fleet == PLAYERS_FLEET
            self.chapter.gained += [f"{vessel.name} for {fleet}" if fleet else vessel.name] if not ship.hidden else []
        else:
            held = {seat: enrol(campaign, who.user, who.own_name).id for seat, who in seats.items()}
            vessel.seats = self._absentees(vessel) | held

    def _absentees(self, vessel: Vessel) -> dict[str, int]:
        """Whoever was never in the battle keeps their seat, as when the GM has built it by hand."""
        if self.campaign.tour or self.campaign.sign_ups or vessel.fleet != PLAYERS_FLEET:
            return {}
        came = {person.user for person in self.battle.people if person.user}
        return {seat: member for seat, member in vessel.seats.items() if self.campaign.members[member].user not in came}

    def _record_careers(self) -> None:
        campaign, winners = self.campaign, self.public.conclusion.winners
        allies = {ally for side in winners for ally in self.battle.allied(side)}
        self.chapter.experience = campaign.upkeep.experience
        for person in (person for person in self.battle.players if person.user):
            member = enrol(campaign, person.user, person.own_name)
            if person.account_name:
                member.characters[person.character] = person.name
            blank = Career(member.id, person.character, experience=campaign.upkeep.experience_of(person.sheet))
            career = campaign.careers.setdefault(blank.key, blank)
            career.battles += 1
            career.experience += self.chapter.experience
            if person.side in allies:
                career.victories += 1
            career.deeds = [*career.deeds, *self._deeds(person)][-MAX_DEEDS:]

    def _deeds(self, person: Person) -> list[str]:
        flown = (entry for entry in self.public.ships if person in self.places.get(entry.ship.id, {}).values())
        defeated = [name for entry in flown for name in entry.deeds.defeated]
        return [f"Defeated {listed(defeated, 'and', most=3)} at {self.battle.name}"] if defeated else []
