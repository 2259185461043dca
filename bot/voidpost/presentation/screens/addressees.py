"""Whom each public post pings. However many posts a command calls for, nobody is pinged by two of them."""

from itertools import takewhile

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.alerts import alerts
from voidpost.presentation.screens.cards import card_pings
from voidpost.presentation.screens.parts import Ping, ping, pinged
from voidpost.presentation.screens.post_selection import carrier, posts_for
from voidpost.storage.posts import Post, PostKind, rewind_in
from voidpost.storage.steps import Step
from voidpost_rules.api.events import Call, Called, CallReason
from voidpost_rules.api.queries import awaits_gm, owing
from voidpost_rules.api.state import Battle, Phase

_SUMMONSES = (CallReason.TURN, CallReason.RULING, CallReason.REMINDER, CallReason.STAKES)


def pings_for(step: Step, post: Post) -> list[Ping]:
    view = BattleView.at(step)
    wanted = _wanted(view, step, post)
    if not wanted or post.kind not in (PostKind.CARD, PostKind.CALL):
        return wanted
    earlier = takewhile(lambda other: other != post, posts_for(step.battle, step.events))
    reached = {user for other in earlier for sent in _wanted(view, step, other) for user in sent.users}
    fresh = (each._replace(users=[user for user in each.users if user not in reached]) for each in wanted)
    return [each for each in fresh if each.users]


def awaited_users(battle: Battle) -> list[int]:
    return pinged(owing(battle)) if battle.phase is Phase.RUNNING else []


def _wanted(view: BattleView, step: Step, post: Post) -> list[Ping]:
    battle = view.battle
    match post.kind:
        case PostKind.BOARD:
            owed = "The NPC turn is yours to run" if awaits_gm(battle) else f"Your turn, round {battle.round}"
            return ping(awaited_users(battle), owed, battle.turn.wait if battle.turn else None) + alerts(view)
        case PostKind.ACCOUNT | PostKind.REPORT:
            return alerts(view)
        case PostKind.CARD if rewind_in(step.events):
            # A card that opens again is edited where it stands, which notifies nobody. A call follows it.
            return []
        case PostKind.CARD if card := battle.card(post.subject):
            is_carrier = carrier(step.battle, step.events) == card.id
            return card_pings(view, card) + (alerts(view) if is_carrier else [])
        case PostKind.CALL if isinstance(call := view.events[post.subject], Called):
            users = pinged([battle.people[person] for person in call.people])
            is_news = not (isinstance(call, Call) and call.kind in _SUMMONSES)
            return [Ping(users, view.sentence(call), call.due, is_news)] if users else []
        case _:
            return []
