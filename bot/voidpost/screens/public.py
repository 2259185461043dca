"""The posts that the whole channel sees."""

from voidpost.delivery.posts import Post, PostKind
from voidpost.look import Look
from voidpost.presses import Answering, Joining, MyTurn, ShowLog, ShowStatus, TakingUp
from voidpost.screens.parts import AMBER, BLUE, RED, Attachment, Block, Button, Screen, Tone
from voidpost.screens.pictures import picture
from voidpost.screens.report import report
from voidpost.screens.setup import has_room, set_up_card
from voidpost.storage.steps import Step
from voidpost.words.markup import bold, escape, lines, mention, small, when
from voidpost.words.narration import Line, Voice, abridge, markdown, narrate
from voidpost.words.status import caption, due
from voidpost_rules.core.battle import Battle, Card, Person, Phase
from voidpost_rules.core.events import Called, CardClosed, Sealed
from voidpost_rules.core.waiting import awaits_gm, owing

STORY_LIMIT = 1400
MAX_PINGS = 40


def compose(step: Step, post: Post) -> Screen:
    look = Look.at(step)
    match post.kind:
        case PostKind.SET_UP:
            return set_up_card(look)
        case PostKind.ACCOUNT:
            return Screen(told(narrate(look.battle, look.events)))
        case PostKind.BOARD:
            return board(look)
        case PostKind.CARD:
            card = look.battle.card(post.subject)
            return open_card(look, card) if card else closed_card(look, post.subject)
        case PostKind.CALL:
            return call(look, post.subject)
        case PostKind.REPORT:
            return report(look, told(narrate(look.battle, look.events)[:-1], STORY_LIMIT // 2))


def told(story: list[Line], limit: int = STORY_LIMIT) -> list[Block]:
    """The GM's narration heads it. What does not fit is attached, so that no ship and no roll is dropped."""
    narration = [line for line in story[:1] if line.voice is Voice.SPEECH]
    text, complete = abridge(story[len(narration) :], limit)
    whole = None if complete else Attachment("every-roll.txt", "\n".join(line.plain for line in story).encode())
    return [markdown(narration), text, whole]


def pinged(people: list[Person]) -> list[int]:
    return [person.user for person in people if person.user][:MAX_PINGS]


def _summons(battle: Battle, pings: list[int]) -> str:
    asked = "the NPC turn is yours to run" if awaits_gm(battle) else "your turn"
    deserted = all(person.away for person in owing(battle))
    return lines(
        f"{' '.join(map(mention, pings))}: {asked}{due(battle)}.",
        small(
            "You are all away, so play goes on as soon as one of you has finished."
            if deserted and len(pings) > 1
            else ""
        ),
    )


def board(look: Look) -> Screen:
    battle = look.battle
    # The seal is for checking afterwards, so it goes last.
    story = narrate(battle, sorted(look.events, key=lambda event: isinstance(event, Sealed)))
    opening = next((line for line in reversed(story) if line.voice is not Voice.DICE), None)
    if opening and opening.voice is Voice.HEADING:
        story.remove(opening)
    pings = pinged(owing(battle)) if battle.phase is Phase.RUNNING else []
    buttons = [Button("My turn", MyTurn(), Tone.MAIN), Button("Status", ShowStatus()), Button("Log", ShowLog())]
    return Screen(
        [
            f"## {escape(caption(battle))}",
            *told(story),
            picture(look),
            _summons(battle, pings) if pings else None,
            buttons + ([Button("Join", Joining())] if any(has_room(unit) for unit in battle.units) else []),
        ],
        BLUE,
        pings,
    )


def open_card(look: Look, card: Card) -> Screen:
    battle, kind = look.battle, look.game.cards[card.kind]
    answers = kind.answers(look.game, battle, card)
    pings = pinged([gm for gm in battle.gms if not gm.away]) if kind.pings else []
    default = next((answer.label for answer in answers if answer.id == kind.default), None)
    fallback = (
        f" With no answer {when(card.wait.due)}, the default is {bold(default)}." if default and card.wait else ""
    )
    optional = "" if kind.pings else ", who need not press anything"
    unit = battle.unit(card.unit)
    offers = kind.offers(battle, card) if unit and unit.players else []
    return Screen(
        [
            lines(f"### {escape(card.title)}", escape(card.text)),
            [Button(offer.label, TakingUp(card.id, index), Tone.MAIN) for index, offer in enumerate(offers)],
            small(f"For the GM{''.join(f' {mention(user)}' for user in pings)}{optional}:{fallback}"),
            [
                Button(
                    a.label, Answering(card.id, a.id), Tone.GO if a.id == kind.default else Tone.PLAIN, bool(a.prompt)
                )
                for a in answers
            ],
        ],
        AMBER if card.blocks or kind.pings else RED,
        pings,
    )


def closed_card(look: Look, card: int) -> Screen:
    closed = (event for event in look.events if isinstance(event, CardClosed) and event.card == card)
    text = next((f"{event.title} · {event.outcome}" for event in closed), "Settled.")
    return Screen([small(escape(text))], edit_only=True)


def call(look: Look, index: int) -> Screen:
    event = look.events[index]
    assert isinstance(event, Called)
    pings = pinged([look.battle.people[person] for person in event.people])
    text = f"{' '.join(map(mention, pings))} {escape(event.text)}{f' Due {when(event.due)}.' if event.due else ''}"
    return Screen([text.strip(), [Button("My turn", MyTurn(), Tone.MAIN)]], AMBER, pings)
