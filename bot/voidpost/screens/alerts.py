"""The pings that go with a story: what has befallen whom, and what they can do now."""

from voidpost.look import Look
from voidpost.presses import Joining, MyTurn
from voidpost.screens.parts import Button, Ping, Row, Tone, pinged
from voidpost.words.markup import escape, joined, lines, mention
from voidpost_rules.core.battle import Person, Phase
from voidpost_rules.core.commands.seating import would_seat
from voidpost_rules.core.ending import is_ending
from voidpost_rules.core.events import Alerted
from voidpost_rules.core.names import listed
from voidpost_rules.core.seats import own_units
from voidpost_rules.core.units import Unit


def joinable(look: Look, person: Person | None) -> list[Unit]:
    """The units on which /join would find this person a seat. With no person, any newcomer."""
    person = person or Person(-1, 0, "")
    return [unit for unit in look.battle.units if would_seat(look.game, look.battle, person, unit)]


def way_back(look: Look, person: Person | None) -> str:
    """For someone who has no seat."""
    if ships := joinable(look, person):
        return f"Press Join for a seat on {listed((unit.name for unit in ships), 'or', 3)}."
    if is_ending(look.battle):
        return "The GM now says whether the battle is over."
    return "No seat is open to you just now. The GM can give you one."


def _advice(look: Look, person: Person) -> str:
    if units := own_units(look.battle, person):
        return f"You play on in {listed((unit.name for unit in units), 'and', 3)}: press My turn."
    return way_back(look, person)


def alerts(look: Look) -> list[Ping]:
    """One line for each person, whatever number of things befell them, and one line for all who share it."""
    news: dict[int, list[Alerted]] = {}
    for event in look.events:
        if isinstance(event, Alerted):
            for number in event.people:
                news.setdefault(number, []).append(event)
    readers: dict[str, list[Person]] = {}
    for number, events in news.items():
        person = look.battle.people[number]
        needs_advice = look.battle.phase is not Phase.ENDED and any(event.lost for event in events)
        texts = dict.fromkeys(event.text for event in events)
        readers.setdefault(joined(" ", *texts, _advice(look, person) if needs_advice else ""), []).append(person)
    return [Ping(users, text) for text, people in readers.items() if (users := pinged(people))]


def alert_lines(look: Look) -> str:
    return lines(*(f"{' '.join(map(mention, ping.users))}: {escape(ping.reason)}" for ping in alerts(look)))


def offers_join(look: Look) -> bool:
    """Someone whom this post pings has no seat, and could take one."""
    losers = (look.battle.people[p] for e in look.events if isinstance(e, Alerted) and e.lost for p in e.people)
    return any(not own_units(look.battle, person) and joinable(look, person) for person in losers)


def alert_buttons(look: Look) -> Row:
    if not alerts(look) or look.battle.phase is Phase.ENDED:
        return []
    return [Button("My turn", MyTurn(), Tone.MAIN), Button("Join", Joining()).only_if(offers_join(look))]
