"""Whom each public post pings. However many posts a command calls for, nobody is pinged by two of them."""

from itertools import takewhile

from voidpost.delivery.posts import Post, PostKind, posts_for
from voidpost.look import Look
from voidpost.screens.alerts import alerts
from voidpost.screens.cards import card_pings
from voidpost.screens.parts import Ping, ping, pinged
from voidpost.storage.steps import Step
from voidpost_rules.core.battle import Battle, Phase
from voidpost_rules.core.events import Called
from voidpost_rules.core.waiting import awaits_gm, owing


def pings_for(step: Step, post: Post) -> list[Ping]:
    look = Look.at(step)
    wanted = _wanted(look, post)
    if not wanted or post.kind not in (PostKind.CARD, PostKind.CALL):
        return wanted
    earlier = takewhile(lambda other: other != post, posts_for(step.battle, step.events))
    reached = {user for other in earlier for sent in _wanted(look, other) for user in sent.users}
    fresh = (each._replace(users=[user for user in each.users if user not in reached]) for each in wanted)
    return [each for each in fresh if each.users]


def awaited_users(battle: Battle) -> list[int]:
    return pinged(owing(battle)) if battle.phase is Phase.RUNNING else []


def _wanted(look: Look, post: Post) -> list[Ping]:
    battle = look.battle
    match post.kind:
        case PostKind.BOARD:
            owed = "The NPC turn is yours to run" if awaits_gm(battle) else f"Your turn, round {battle.round}"
            return ping(awaited_users(battle), owed, battle.turn.wait if battle.turn else None) + alerts(look)
        case PostKind.ACCOUNT | PostKind.REPORT:
            return alerts(look)
        case PostKind.CARD if card := battle.card(post.subject):
            return card_pings(look, card)
        case PostKind.CALL if isinstance(call := look.events[post.subject], Called):
            users = pinged([battle.people[person] for person in call.people])
            return [Ping(users, call.text, call.due)] if users else []
        case _:
            return []
