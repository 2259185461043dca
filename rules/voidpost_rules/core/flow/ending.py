"""When a battle is over, and who has won it."""

from voidpost_rules.core.basics.names import tidy_words
from voidpost_rules.core.deployment.launching import reveal
from voidpost_rules.core.deployment.sides import show_side
from voidpost_rules.core.game import Game
from voidpost_rules.core.game.cards import Answer, CardKind, close
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.missions.winners import final_objectives, winners_by
from voidpost_rules.core.state.battle import Battle, Card, Phase
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.state.deadlines import restart_waits
from voidpost_rules.core.state.events import Ended
from voidpost_rules.core.state.missions import Objective
from voidpost_rules.core.state.units import Status, Unit
from voidpost_rules.core.wording import headline

MAX_EPILOGUE = 1500
EXTRA_ROUNDS = 10


def teams(battle: Battle, units: list[Unit]) -> set[str]:
    """The teams, neutrals aside, that have a combatant among these units, active or in reserve."""
    fighting = (Status.ACTIVE, Status.RESERVE)
    sides = set()
    for unit in units:
        if unit.side not in sides and unit.combatant and unit.status in fighting and not unit.is_on_call:
            sides.add(unit.side)
    return {side.team for side in battle.sides if side.name in sides and not side.neutral}


def victors(battle: Battle) -> list[str]:
    """The sides that hold the field, or to which the GM has given it; none while it is contested."""
    left = {battle.side(battle.winner).team} if battle.winner else teams(battle, battle.units)
    return [side.name for side in battle.sides if side.team in left and side.shown] if len(left) == 1 else []


def closing_objectives(battle: Battle) -> list[Objective]:
    """The objectives as they would stand if the battle ended now."""
    if battle.phase is Phase.ENDED or not battle.round:
        return battle.objectives
    return final_objectives(battle, teams(battle, battle.units), _is_at_limit(battle))


def conclude(battle: Battle) -> Conclusion:
    """How the battle would end if it ended now."""
    if battle.winner:
        return Conclusion(Finish.VICTORY, [battle.winner])
    if not battle.round:
        return Conclusion(Finish.CALLED_OFF)
    winners = winners_by(battle, closing_objectives(battle))
    if winners is None:
        winners = victors(battle)
    if winners:
        return Conclusion(Finish.VICTORY, winners)
    return Conclusion(Finish.UNDECIDED if teams(battle, battle.units) else Finish.NO_SIDE_LEFT)


def end(ctx: CommandContext, epilogue: str = "", winner: str = "") -> None:
    battle = ctx.battle
    for card in [card for card in battle.cards if not ctx.game.cards[card.kind].outlasts_battle]:
        ctx.game.cards[card.kind].lapse(ctx, card, "The battle is over.")
    battle.winner = winner
    if winner:
        show_side(battle, winner)
    battle.conclusion = conclude(battle)
    battle.objectives = closing_objectives(battle)
    battle.phase = Phase.ENDED
    battle.turn = None
    battle.paused_at = None
    for unit in battle.units:
        unit.temporary_hp = 0
        unit.crash_stopped = False
        unit.alarm = ""
        unit.kept = []
        unit.effects = []
        ctx.game.rules(unit).end(ctx, unit)
    ctx.emit(Ended(conclusion=battle.conclusion, secret=battle.secret, epilogue=tidy_words(epilogue, MAX_EPILOGUE)))


class Ending(CardKind):
    id = "ending"
    default = "end"

    def answers(self, game: Game, battle: Battle, card: Card) -> list[Answer]:
        return [
            Answer("end", "End"),
            Answer("epilogue", "End with an epilogue", "How does it end?"),
            Answer("continue", "Keep going"),
        ]

    def is_moot(self, battle: Battle, card: Card) -> bool:
        return len(teams(battle, battle.units)) > 1 and not (_is_at_limit(battle) or _is_decided(battle))

    def settle(self, ctx: CommandContext, card: Card, answer: Answer, words: str) -> None:
        battle = ctx.battle
        close(ctx, card, answer.label)
        if answer.id != "continue":
            end(ctx, words)
            return
        if _is_at_limit(battle):
            battle.settings.round_limit = battle.round + EXTRA_ROUNDS
        battle.fight_on_through = battle.round + 1
        battle.fight_on_past = winners_by(battle, battle.objectives)
        restart_waits(battle, ctx.now)


ENDING = Ending()


def is_ending(battle: Battle) -> bool:
    return any(card.kind == ENDING.id for card in battle.cards)


def _is_at_limit(battle: Battle) -> bool:
    return battle.round >= battle.settings.round_limit and not (battle.turn or battle.upcoming)


def _is_decided(battle: Battle) -> bool:
    """The objectives give a result that the GM has not already chosen to fight on past."""
    if not (battle.objectives and battle.round):
        return False
    return winners_by(battle, battle.objectives) not in (None, battle.fight_on_past)


def ask_if_over(ctx: CommandContext) -> bool:
    """Asks the GM whether to end the battle, or reveals the last enemies if they are hidden. True if it did either."""
    battle = ctx.battle
    if _is_at_limit(battle):
        ENDING.ask(ctx, "Is the battle over?", f"Round {battle.round} was the last. {headline(conclude(battle))}")
        return True
    if _is_decided(battle):
        ENDING.ask(ctx, "Is the battle over?", f"The objectives decide it. {headline(conclude(battle))}")
        return True
    known = teams(battle, [unit for unit in battle.units if not (unit.hidden and unit.active)])
    if len(known) > 1:
        battle.fight_on_through = 0
        return False
    lurking = [unit for unit in battle.units if unit.hidden and unit.active and teams(battle, [unit]) - known]
    if len(known | teams(battle, lurking)) > 1:
        for unit in lurking:
            reveal(ctx, unit)
        return True
    last_finished_round = battle.round - 1 if battle.turn or battle.upcoming else battle.round
    if last_finished_round < battle.fight_on_through:
        return False
    ENDING.ask(ctx, "Is the battle over?", f"No hostile sides are left. {headline(conclude(battle))}")
    return True
