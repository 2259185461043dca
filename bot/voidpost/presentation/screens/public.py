"""The posts that the whole channel sees."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Joining, MyTurn, Running, ShowLog, ShowStatus
from voidpost.presentation.screens.addressees import awaited_users, pings_for
from voidpost.presentation.screens.alerts import alert_buttons, alert_lines, offers_join
from voidpost.presentation.screens.cards import closed_card, open_card
from voidpost.presentation.screens.parts import AMBER, BLUE, Attachment, Block, Button, ButtonStyle, Screen, pinged
from voidpost.presentation.screens.pictures import pictures
from voidpost.presentation.screens.report import report
from voidpost.presentation.screens.setup import has_room, set_up_card
from voidpost.presentation.screens.threats import board_threats
from voidpost.presentation.text.abridging import abridge
from voidpost.presentation.text.markup import escape, joined, lines, mention, small, when
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.status import caption, due, waiting_for
from voidpost.presentation.text.story_lines import Line, Voice, markdown
from voidpost.storage.posts import Post, PostKind, without_notice
from voidpost.storage.steps import Step
from voidpost_rules.core.flow.waiting import awaits_gm, owing
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import Called, Sealed

STORY_LIMIT = 1400


def compose(step: Step, post: Post) -> Screen:
    return _screen(BattleView.at(step), post)._replace(pings=pings_for(step, post))


def _screen(view: BattleView, post: Post) -> Screen:
    match post.kind:
        case PostKind.SET_UP:
            return set_up_card(view)
        case PostKind.ACCOUNT | PostKind.REWIND:
            return Screen(
                [*told(narrate(view.battle, without_notice(view.events))), alert_lines(view), alert_buttons(view)]
            )
        case PostKind.BOARD:
            return board(view)
        case PostKind.CARD:
            card = view.battle.card(post.subject)
            return open_card(view, card, after_its_order=True) if card else closed_card(view, post.subject)
        case PostKind.CALL:
            return call(view, post.subject)
        case PostKind.REPORT:
            return report(view, told(narrate(view.battle, view.events)[:-1], STORY_LIMIT // 2))


def told(story: list[Line], limit: int = STORY_LIMIT) -> list[Block]:
    """The GM's narration heads it. What does not fit is attached, so that no ship and no roll is dropped."""
    narration = [line for line in story[:1] if line.voice is Voice.SPEECH]
    text, complete = abridge(story[len(narration) :], limit)
    whole = None if complete else Attachment("every-roll.txt", "\n".join(line.plain for line in story).encode())
    return [markdown(narration), lines(text, None if complete else small("In short. The file has it all.")), whole]


def _summons(battle: Battle, pings: list[int]) -> str:
    asked = "the NPC turn is yours to run" if awaits_gm(battle) else "your turn"
    deserted = len(pings) > 1 and all(person.away for person in owing(battle))
    return lines(
        f"{' '.join(map(mention, pings))}: {asked}{due(battle)}.",
        small("You are all away, so play goes on as soon as one of you has finished.") if deserted else None,
    )


def board(view: BattleView) -> Screen:
    battle = view.battle
    story = narrate(battle, [event for event in without_notice(view.events) if not isinstance(event, Sealed)])
    opening = next((line for line in reversed(story) if line.voice is not Voice.DICE), None)
    if opening and opening.voice is Voice.HEADING:
        story.remove(opening)
    running = battle.phase is Phase.RUNNING
    pings = awaited_users(battle)
    return Screen(
        [
            f"## {escape(caption(battle))}",
            *told(story),
            *pictures(view),
            board_threats(view),
            _summons(battle, pings) if pings else small(waiting_for(battle)),
            alert_lines(view),
            [
                Button("My turn", MyTurn(), ButtonStyle.PRIMARY),
                Button("Run the turn", Running(battle.turn_id), ButtonStyle.SUCCESS).only_if(
                    running and awaits_gm(battle)
                ),
                Button("Status", ShowStatus()),
                Button("Log", ShowLog()),
                Button("Join", Joining()).only_if(any(map(has_room, battle.units)) or offers_join(view)),
            ],
            # The seal is for checking afterwards, so it goes last.
            markdown(narrate(battle, [event for event in view.events if isinstance(event, Sealed)])),
        ],
        BLUE,
    )


def call(view: BattleView, index: int) -> Screen:
    event = view.events[index]
    assert isinstance(event, Called)
    pings = pinged([view.battle.people[person] for person in event.people])
    due = f"Due {when(event.due)}." if event.due else ""
    text = joined(" ", *map(mention, pings), escape(view.sentence(event)), due)
    return Screen([text, [Button("My turn", MyTurn(), ButtonStyle.PRIMARY)]], AMBER)
