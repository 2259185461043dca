"""The pings that go with a story: what has befallen whom, and what they can do now."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Joining
from voidpost.presentation.campaign_button_ids import SigningUp
from voidpost.presentation.screens.parts import MY_TURN, Button, ButtonStyle, Ping, Row, pinged
from voidpost.presentation.text.markup import escape, joined, lines, mentions
from voidpost_rules.api.basics import Refusal, listed
from voidpost_rules.api.commands import lookouts, would_seat
from voidpost_rules.api.events import Alerted
from voidpost_rules.api.queries import is_ending, own_units, share_for
from voidpost_rules.api.state import Person, Phase, Unit


def joinable(view: BattleView, person: Person | None) -> list[Unit]:
    """The units on which /join would find this person a seat. With no person, any newcomer."""
    person = person or Person(-1, 0, "")
    if not view.battle.has_gm:
        try:
            return [share_for(view.game, view.battle, person)[0]]
        except Refusal:
            return []
    return [unit for unit in view.battle.units if would_seat(view.game, view.battle, person, unit)]


def _is_signing_up(view: BattleView) -> bool:
    return view.battle.sign_up is not None and view.battle.phase is Phase.SETUP


def way_back(view: BattleView, person: Person | None) -> str:
    """Tells someone who has no seat how to get back into the battle."""
    if _is_signing_up(view):
        return "Press Join to pick another ship or seat."
    if ships := joinable(view, person):
        return f"Press Join for a seat on {listed((unit.name for unit in ships), 'or', 3)}."
    if is_ending(view.battle):
        return "The GM now says whether the battle is over."
    return joined(" ", "No seat is open to you just now.", "The GM can give you one." if view.battle.has_gm else "")


def _advice(view: BattleView, person: Person) -> str:
    if units := own_units(view.battle, person):
        return f"You play on in {listed((unit.name for unit in units), 'and', 3)}: press My turn."
    can_help = lookouts(view.game, view.battle, person)
    return joined(" ", way_back(view, person), "Meanwhile, My turn lets you keep a lookout." if can_help else "")


def alerts(view: BattleView) -> list[Ping]:
    """One line for each person, whatever number of things befell them, and one line for all who share it."""
    news: dict[int, list[Alerted]] = {}
    for event in view.events:
        if isinstance(event, Alerted):
            for number in event.people:
                news.setdefault(number, []).append(event)
    readers: dict[str, list[Person]] = {}
    for number, events in news.items():
        person = view.battle.people[number]
        needs_advice = view.battle.phase is not Phase.ENDED and any(event.lost for event in events)
        texts = dict.fromkeys(map(view.sentence, events))
        readers.setdefault(joined(" ", *texts, _advice(view, person) if needs_advice else ""), []).append(person)
    return [Ping(users, text, is_news=True) for text, people in readers.items() if (users := pinged(people))]


def alert_lines(view: BattleView) -> str:
    return lines(*(f"{mentions(ping.users)}: {escape(ping.reason)}" for ping in alerts(view)))


def offers_join(view: BattleView) -> bool:
    """Someone whom this post pings has no seat, and could take one."""
    losers = (view.battle.people[p] for e in view.events if isinstance(e, Alerted) and e.lost for p in e.people)
    return any(not own_units(view.battle, person) and joinable(view, person) for person in losers)


def side_buttons(view: BattleView) -> list[Button]:
    """One for each side of a sign-up that players may join."""
    sides = enumerate(view.battle.sign_up.sides if view.battle.sign_up else [])
    return [Button(f"Join {side.name}", SigningUp(number), ButtonStyle.PRIMARY) for number, side in sides if side.open]


def alert_buttons(view: BattleView) -> Row:
    if not alerts(view) or view.battle.phase is Phase.ENDED:
        return []
    if _is_signing_up(view):
        return side_buttons(view)
    return [MY_TURN, Button("Join", Joining()).only_if(offers_join(view))]
