"""The posts that the whole channel sees."""

from dataclasses import replace

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Joining, MyTurn, Running, ShowDice, ShowLog, ShowStatus
from voidpost.presentation.screens.addressees import awaited_users, pings_for
from voidpost.presentation.screens.alerts import alert_buttons, alert_lines, joinable, offers_join
from voidpost.presentation.screens.cards import closed_card, open_card
from voidpost.presentation.screens.parts import AMBER, BLUE, Attachment, Block, Button, ButtonStyle, Screen, pinged
from voidpost.presentation.screens.pictures import pictures
from voidpost.presentation.screens.quick_play import resume_button
from voidpost.presentation.screens.report import report
from voidpost.presentation.screens.setup import has_room, set_up_card
from voidpost.presentation.screens.threats import board_threats
from voidpost.presentation.text.abridging import abridge
from voidpost.presentation.text.markup import escape, joined, lines, mention, small, when
from voidpost.presentation.text.objectives import progress_line
from voidpost.presentation.text.status import caption, due, waiting_for
from voidpost.presentation.text.story_lines import Line, Voice, markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import Post, PostKind, without_notice
from voidpost.storage.steps import Step
from voidpost_rules.core.flow.waiting import awaits_gm, owing
from voidpost_rules.core.state.battle import Battle, Detail, Phase
from voidpost_rules.core.state.events import Called, Checked, Sealed, Shot

STORY_LIMIT = 1400


def compose(step: Step, post: Post) -> Screen:
    return _screen(BattleView.at(step), post)._replace(pings=pings_for(step, post))


def _screen(view: BattleView, post: Post) -> Screen:
    match post.kind:
        case PostKind.SET_UP:
            return set_up_card(view)
        case PostKind.ACCOUNT | PostKind.REWIND:
            story = told(view, tell(view.battle, without_notice(view.events)))
            return Screen([*story, alert_lines(view), [*alert_buttons(view), dice_button(view)]])
        case PostKind.BOARD:
            return board(view)
        case PostKind.CARD:
            card = view.battle.card(post.subject)
            return open_card(view, card, after_its_order=True) if card else closed_card(view, post.subject)
        case PostKind.CALL:
            return call(view, post.subject)
        case PostKind.REPORT:
            last_turn = told(view, tell(view.battle, view.events)[:-1], STORY_LIMIT // 2)
            return report(view, [*last_turn, [dice_button(view)]])


def _is_story(view: BattleView) -> bool:
    return view.battle.settings.detail is Detail.STORY


def told(view: BattleView, story: list[Line], limit: int = STORY_LIMIT) -> list[Block]:
    """People's words stay whole. What else does not fit is attached or behind a button, so that nothing is lost."""
    story = [replace(line, uncut=line.voice is Voice.SPEECH) for line in story]
    text, complete = abridge(story, limit)
    if complete:
        return [text]
    if _is_story(view):
        return [lines(text, small("In short. The log has it all."))]
    whole = Attachment("every-roll.txt", "\n".join(line.plain for line in story).encode())
    return [lines(text, small("In short. The file has it all.")), whole]


def dice_button(view: BattleView) -> Button | None:
    """Leads to the rolls that a story leaves out."""
    has_dice = any(isinstance(event, Shot | Checked) for event in view.events)
    return Button("Dice", ShowDice(view.step_number)).only_if(_is_story(view) and has_dice)


def _summons(battle: Battle, pings: list[int]) -> str:
    asked = "the NPC turn is yours to run" if awaits_gm(battle) else "your turn"
    deserted = len(pings) > 1 and all(person.away for person in owing(battle))
    return lines(
        f"{' '.join(map(mention, pings))}: {asked}{due(battle)}.",
        small("You are all away, so play goes on as soon as one of you has finished.") if deserted else None,
    )


def _without_last_heading(story: list[Line]) -> list[Line]:
    """The board has its own."""
    last = next((line for line in reversed(story) if line.voice is not Voice.DICE), None)
    return [line for line in story if line is not last or line.voice is not Voice.HEADING]


def _around_heading(story: list[Line]) -> tuple[list[Line], list[Line]]:
    """What led up to the turn that now stands, and what belongs to it. Narration that ushers it in belongs to it."""
    heading = max((place for place, line in enumerate(story) if line.opens_turn), default=len(story))
    start = heading
    while start and story[start - 1].voice is Voice.SPEECH and not story[start - 1].speaker:
        start -= 1
    return story[:start], story[start:heading] + story[heading + 1 :]


def board(view: BattleView) -> Screen:
    battle = view.battle
    story = tell(battle, [event for event in without_notice(view.events) if not isinstance(event, Sealed)])
    before, after = _around_heading(story) if _is_story(view) else ([], _without_last_heading(story))
    # A story repeats objectives and threats only on the board that opens the players' turn.
    is_brief = _is_story(view) and awaits_gm(battle)
    running = battle.phase is Phase.RUNNING
    pings = awaited_users(battle)
    has_seat = any(map(has_room, battle.units)) if battle.has_gm else joinable(view, None)
    return Screen(
        [
            *told(view, before),
            f"## {escape(caption(battle))}",
            *told(view, after, STORY_LIMIT // 2 if before else STORY_LIMIT),
            *pictures(view),
            None if is_brief else progress_line(view),
            None if is_brief else board_threats(view),
            _summons(battle, pings) if pings else small(waiting_for(battle)),
            alert_lines(view),
            [
                Button("My turn", MyTurn(), ButtonStyle.PRIMARY),
                Button("Run the turn", Running(battle.turn_id), ButtonStyle.SUCCESS).only_if(
                    running and awaits_gm(battle)
                ),
                dice_button(view),
                Button("Status", ShowStatus()),
                Button("Log", ShowLog()),
                Button("Join", Joining()).only_if(has_seat or offers_join(view)),
            ],
            # The seal is for checking afterwards, so it goes last.
            markdown(tell(battle, [event for event in view.events if isinstance(event, Sealed)])),
        ],
        BLUE,
    )


def call(view: BattleView, index: int) -> Screen:
    event = view.events[index]
    assert isinstance(event, Called)
    pings = pinged([view.battle.people[person] for person in event.people])
    due = f"Due {when(event.due)}." if event.due else ""
    text = joined(" ", *map(mention, pings), escape(view.sentence(event)), due)
    return Screen([text, [resume_button(view.battle), Button("My turn", MyTurn(), ButtonStyle.PRIMARY)]], AMBER)
