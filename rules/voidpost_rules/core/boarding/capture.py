"""How a boarding ends: thrown back, lost with the ship, or by the GM's Capture or Disable."""

from voidpost_rules.core.basics.grid import Pose
from voidpost_rules.core.boarding.notes import BoardingEnded, BoardingScene, PlayerDisplaced, SquadOut
from voidpost_rules.core.boarding.parties import stand_down
from voidpost_rules.core.boarding.squads import Deck, Makeup, Squad, active_squads, deck_of, decks
from voidpost_rules.core.deployment.sides import change_side
from voidpost_rules.core.flow.seats import unseat
from voidpost_rules.core.flow.waiting import pause, resume
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close, reword
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.battle import Battle, Card
from voidpost_rules.core.state.units import Crew, Sight, Status, Unit

CAPTURE, DISABLE, FIGHT_ON = Answer("capture", "Capture"), Answer("disable", "Disable"), Answer("fight", "Fight on")
REPELLED, PLAY_IT_OUT = Answer("repel", "Boarders thrown back"), Answer("play", "Play it out")
_HOW_IT_IS_WON = "They take the ship by holding its bridge for a round, or by beating every defender."


def _captor(battle: Battle, card: Card) -> Unit | None:
    """A boarder; or failing one, the ship that has docked."""
    ship, docked = battle.unit(card.unit), battle.unit(card.other)
    deck = deck_of(battle, ship)
    if deck and deck.boarders:
        return deck.boarders[0]
    return docked if ship and docked and docked.active and not ship.active else None


def _conclude(ctx: CommandContext, card: Card, answer: Answer) -> None:
    battle = ctx.battle
    ship = battle.unit(card.unit)
    captor = _captor(battle, card)
    close(ctx, card, answer.label)
    if not (ship and captor) or answer.id == FIGHT_ON.id:
        return
    deck = deck_of(battle, ship)
    side = ship.side
    defenders = deck.defenders if deck else []
    beaten = dict.fromkeys(player for unit in (ship, *defenders) for player in unit.players if ship.active)
    if answer.id == CAPTURE.id:
        for squad in defenders:
            ctx.take_out(squad, Status.LEFT, SquadOut(kind="surrendered"))
        _take_prize(ctx, ship, captor.side)
    elif answer.id == DISABLE.id:
        ctx.take_out(ship, Status.DISABLED, BoardingEnded(kind="disabled"))
    else:
        ctx.record(ship, BoardingEnded(kind="repelled"))
    for squad in deck.squads if deck else []:
        if squad.active:
            stand_down(ctx, squad)
    if answer.id != REPELLED.id:
        for player in beaten:
            ctx.game.space.boarding_rules.cast_off(ctx, ship, battle.people[player], side)


def _take_prize(ctx: CommandContext, ship: Unit, side: str) -> None:
    for player in ship.players:
        ctx.record(ship, PlayerDisplaced(kind="ship taken", people=[player]))
    unseat(ship, list(ship.seats))
    ship.hold.taken_from_players = ship.came_as_players
    ship.hold.taken_from = ship.first_side
    ship.status = Status.ACTIVE
    ship.crew = Crew.MILITARY
    ship.troops = 0
    ship.alarm = ""
    ship.temporary_hp = 0
    ship.joinable = any(unit.crew is Crew.PLAYERS and unit.side == side for unit in ctx.battle.units)
    if ship.joinable and not ship.hidden:
        ship.sight = Sight.OPEN
    change_side(ctx, ship, side)
    ctx.record(ship, BoardingEnded(kind="captured", captors=side, fate=True))


class CaptureCard(CardKind):
    """Boarders have the upper hand on an NPC ship."""

    id = "capture"
    default = CAPTURE.id

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [CAPTURE, DISABLE, FIGHT_ON]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return super().is_moot(battle, card) or _captor(battle, card) is None

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        _conclude(ctx, card, answer)


class PlayersCaptureCard(CaptureCard):
    """A players' ship is captured only by the GM's own press."""

    id = "capture players"
    default = DISABLE.id


class Scene(CardKind):
    """Stays open through a boarding, in case the GM would rather run it as a scene of their own.

    Its card's `subject` is 1 while that scene is being played.
    """

    id = "boarding"
    pings = False
    moot_outcome = "The fight on its deck is over."

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [CAPTURE, DISABLE, REPELLED, FIGHT_ON] if card.subject else [PLAY_IT_OUT]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return _captor(battle, card) is None

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        if answer.id == PLAY_IT_OUT.id:
            card.subject = 1
            reword(ctx, card, "The GM plays the boarding out. How does it end?")
            pause(ctx, BoardingScene(kind="begun"))
            return
        if answer.id == FIGHT_ON.id:
            card.subject = 0
            reword(ctx, card, "The fight goes on by the ground rules.")
        else:
            _conclude(ctx, card, answer)
        if ctx.battle.paused_at is not None:
            resume(ctx)
            ctx.record(None, BoardingScene(kind="over"))


VERDICT, PLAYERS_VERDICT, SCENE = CaptureCard(), PlayersCaptureCard(), Scene()


def ask_verdict(ctx: CommandContext, ship: Unit, why: str, docked: Unit | None = None) -> None:
    """Asks the GM whether the ship is taken, at most once a round."""
    battle = ctx.battle
    pending = any(card.unit == ship.id and card.kind in (VERDICT.id, PLAYERS_VERDICT.id) for card in battle.cards)
    if ship.hold.asked < battle.round and not pending:
        ship.hold.asked = battle.round
        kind = PLAYERS_VERDICT if ship.crew is Crew.PLAYERS else VERDICT
        kind.ask(ctx, f"Is {ship.name} taken?", why, ship, docked)


def settle_effects(ctx: CommandContext) -> None:
    battle = ctx.battle
    squads = active_squads(battle)
    for squad in squads:
        _follow_host(ctx, squad)
    fights = [deck for deck in decks(battle) if _settle_fight(ctx, deck)] if squads else []
    for ship in battle.units:
        if ship.hold.boarded and all(deck.ship is not ship for deck in fights):
            ship.hold.boarded = False
            ship.hold.bridge_lost = 0


def _follow_host(ctx: CommandContext, squad: Squad) -> None:
    """A squad shares the fate of the ship that it is in."""
    host = ctx.battle.unit(squad.host)
    if host is None or (host.status is Status.HULK and not squad.is_at_home):
        stand_down(ctx, squad)
    elif host.status is Status.LEFT:
        ctx.take_out(squad, Status.LEFT, SquadOut(kind="carried off", host=host.name))
        if not squad.is_at_home:
            for player in squad.players:
                ctx.game.space.boarding_rules.cast_off(ctx, host, ctx.battle.people[player], squad.side)
    elif not host.afloat:
        lost = host.status is Status.DESTROYED and squad.makeup is not Makeup.CHARACTER
        if lost:
            squad.hp = 0
        ctx.take_out(squad, Status.DESTROYED if lost else Status.LEFT, SquadOut(kind="lost", host=host.name))
        for player in squad.players:
            ctx.game.space.boarding_rules.strand(ctx, host, ctx.battle.people[player], squad.side)
    elif squad.is_at_home and not host.active:
        stand_down(ctx, squad)
    else:
        if squad.is_at_home and squad.side != host.side:
            change_side(ctx, squad, host.side)
        if squad.square not in squad.plan.floor:
            squad.pose = Pose(min(sorted(squad.plan.floor), key=squad.square.distance), squad.pose.facing)


def _settle_fight(ctx: CommandContext, deck: Deck) -> bool:
    """Ends the fight, or asks the GM whatever is due. False when no boarder is left."""
    battle, ship, hold = ctx.battle, deck.ship, deck.ship.hold
    if not deck.boarders:
        ctx.record(ship, BoardingEnded(kind="cleared"))
        for squad in deck.defenders:
            stand_down(ctx, squad)
        return False
    if not hold.boarded and deck.defenders:
        SCENE.ask(ctx, f"Boarders on {ship.name}", _HOW_IT_IS_WON, ship)
    hold.boarded = True
    hold.bridge_lost = (hold.bridge_lost or battle.round) if deck.bridge_is_lost else 0
    if len({battle.side(squad.side).team for squad in deck.boarders}) == 1:
        if not deck.defenders:
            ask_verdict(ctx, ship, "No defender stands.")
        elif 0 < hold.bridge_lost < battle.round and any(map(battle.is_acting, deck.boarders)):
            ask_verdict(ctx, ship, "The boarders have held the bridge for a full round.")
    return True
