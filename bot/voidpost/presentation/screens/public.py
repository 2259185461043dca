"""The posts that the whole channel sees."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Joining, Running, ShowDice, ShowLog, ShowStatus
from voidpost.presentation.screens.addressees import awaited_users, pings_for
from voidpost.presentation.screens.alerts import alert_buttons, alert_lines, joinable, offers_join
from voidpost.presentation.screens.campaign.sign_up_card import sign_up_card
from voidpost.presentation.screens.cards import open_card, verdict
from voidpost.presentation.screens.parts import AMBER, BLUE, MY_TURN, Block, Button, ButtonStyle, Screen, pinged
from voidpost.presentation.screens.passages import account_of, post_story, story_blocks, told
from voidpost.presentation.screens.pictures import pictures
from voidpost.presentation.screens.post_selection import carrier, passages_for
from voidpost.presentation.screens.report import report
from voidpost.presentation.screens.seats import has_room
from voidpost.presentation.screens.setup import set_up_card
from voidpost.presentation.screens.threats import board_threats
from voidpost.presentation.screens.votes import resume_button
from voidpost.presentation.text.markup import bold, escape, joined, lines, mention, mentions, small, when
from voidpost.presentation.text.objectives import progress_line
from voidpost.presentation.text.status import caption, due, waiting_for
from voidpost.presentation.text.story_lines import markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.outbox import CardOpening
from voidpost.storage.posts import Post, PostKind, outcome_on
from voidpost.storage.steps import Step
from voidpost_rules.api.events import Called, Checked, SceneSet, Sealed, Shot
from voidpost_rules.api.queries import PUBLIC, awaits_gm, is_ending, owing, visible_events
from voidpost_rules.api.state import Battle, Detail, Phase


def post_screen(step: Step, post: Post, opening: CardOpening | None = None) -> Screen:
    """`opening` is for a card's post, when a later step than the one that opened the card changes it."""
    view = BattleView.at(step)
    screen = _card_post(view, step, post.subject, opening) if post.kind is PostKind.CARD else _screen(view, step, post)
    return screen._replace(pings=pings_for(step, post))


def _screen(view: BattleView, step: Step, post: Post) -> Screen:
    match post.kind:
        case PostKind.SET_UP if view.battle.sign_up and view.battle.phase is Phase.SETUP:
            return sign_up_card(view)
        case PostKind.SET_UP:
            return set_up_card(view)
        case PostKind.PASSAGE:
            passages = passages_for(step.battle, step.events)[post.subject : post.subject + 1]
            # An erasure may have left it nothing to tell.
            return Screen(story_blocks(view, passages[0])) if passages else Screen(["(erased)"], edit_only=True)
        case PostKind.BOARD:
            return board(view)
        case PostKind.CALL:
            return call(view, post.subject)
        case PostKind.REPORT:
            last_turn = told(view, post_story(view.battle, view.events, post.kind))
            return report(view, [*last_turn, [dice_button(view)]])
        case _:
            return Screen([*told(view, post_story(view.battle, view.events, post.kind)), *_footer(view)])


def _footer(view: BattleView) -> list[Block]:
    return [alert_lines(view), [*alert_buttons(view), dice_button(view)]]


def _card_post(view: BattleView, step: Step, card_id: int, opening: CardOpening | None) -> Screen:
    """A card keeps the story that it was posted with, and once it is settled it tells the outcome."""
    is_new = carrier(step.battle, step.events) == card_id
    earlier = view.events if is_new else visible_events(opening.events, PUBLIC) if opening else []
    carried = account_of(earlier) if is_new or (opening and opening.is_carried) else []
    lead_in = story_blocks(view, tell(view.battle, carried))
    if card := view.battle.card(card_id):
        screen = open_card(view, card, told=carried or view.events)
        return screen._replace(blocks=[*lead_in, *screen.blocks, *(_footer(view) if is_new else [])])
    scene = [event for event in earlier if isinstance(event, SceneSet) and event.card == card_id]
    outcome = outcome_on(view.events, card_id)
    if outcome and _is_story(view):
        # A story's outcome shows what was ruled, and its dice have the difficulty.
        return Screen([*story_blocks(view, tell(view.battle, [*carried, *scene, *outcome])), [dice_button(view)]])
    opening_words, settled = tell(view.battle, scene), verdict(view, card_id)
    if opening_words and _is_story(view):
        opening_words[0].speaker = settled.removesuffix(".")
        settled = ""
    blocks = [*lead_in, *story_blocks(view, opening_words), small(escape(settled))]
    if outcome:
        blocks += [*story_blocks(view, tell(view.battle, outcome)), [dice_button(view)]]
    # An outcome is told nowhere else, so it is posted afresh if the card's message is gone.
    return Screen(blocks, edit_only=not outcome)


def _is_story(view: BattleView) -> bool:
    return view.battle.settings.detail is Detail.STORY


def dice_button(view: BattleView) -> Button | None:
    """Leads to the rolls that a story leaves out."""
    has_dice = any(isinstance(event, Shot | Checked) for event in view.events)
    return Button("Dice", ShowDice(view.step_number)).only_if(_is_story(view) and has_dice)


def _summons(battle: Battle, pings: list[int]) -> str:
    asked = "the NPC turn is yours to run" if awaits_gm(battle) else "your turn"
    deserted = len(pings) > 1 and all(person.away for person in owing(battle))
    return lines(
        f"{mentions(pings)}: {joined(', ', asked, due(battle))}.",
        small("You are all away, so play goes on as soon as one of you has finished.") if deserted else None,
    )


def board(view: BattleView) -> Screen:
    battle = view.battle
    story = post_story(battle, view.events, PostKind.BOARD)
    # In a story, the NPC turn's board and the last are short, and leave objectives and threats to the players' own.
    is_brief = _is_story(view) and (awaits_gm(battle) or is_ending(battle))
    to_run = battle.phase is Phase.RUNNING and awaits_gm(battle)
    pings = awaited_users(battle)
    has_seat = any(map(has_room, battle.units)) if battle.has_gm else joinable(view, None)
    heading = f"## {escape(caption(battle))}"
    summons = _summons(battle, pings) if pings else small(waiting_for(battle))
    if _is_story(view) and is_ending(battle):
        # The card that follows says who is waited for, and why.
        heading = ""
        summons = summons if pings else ""
    elif is_brief and pings:
        heading = f"{bold(caption(battle))} · {summons}"
        summons = ""
    return Screen(
        [
            *story_blocks(view, story.before),
            heading,
            *told(view, story),
            *pictures(view),
            None if is_brief else progress_line(view),
            None if is_brief else board_threats(view),
            summons,
            alert_lines(view),
            [
                MY_TURN,
                Button("Run the turn", Running(battle.turn_id), ButtonStyle.SUCCESS).only_if(to_run),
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
    return Screen([text, [resume_button(view.battle), MY_TURN]], AMBER)
