"""What the players of a battle with no GM can agree on, and their votes."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Pausing,
    Proposing,
    ShowHelp,
    Voting,
)
from voidpost.presentation.screens.parts import (
    AMBER,
    MY_TURN,
    Button,
    ButtonStyle,
    Ping,
    Screen,
    ping,
    pinged,
)
from voidpost.presentation.text.markup import bold, escape, lines, mentions, small, when
from voidpost.presentation.text.status import names
from voidpost_rules.api.commands import UNDER_WAY, quick_play_of
from voidpost_rules.api.queries import VOTE, absentees, asked_side, passes_in_silence, undecided
from voidpost_rules.api.state import Battle, Card, Motion, Phase

MOST_ABSENTEES = 5


def _tour_warning(battle: Battle) -> str:
    warning = "**To surrender or end the battle ends the tour.** An escape only fails this mission."
    return warning if quick_play_of(battle).tour_mission else ""


def table_screen(view: BattleView, notice: str = "") -> Screen:
    battle = view.battle
    quick_play_of(battle)
    if battle.phase not in UNDER_WAY:
        return Screen([notice or "The battle is over."])
    is_alone = battle.players == [view.person]
    how = (
        "You play alone, so these happen at once." if is_alone else "These go to a vote. One No is enough to stop one."
    )
    absent = [person for person in absentees(battle) if person != view.person][:MOST_ABSENTEES]
    votes = [card for card in battle.cards if card.kind == VOTE.id]
    return Screen(
        [
            lines(notice, "### The table", f"**Playing:** {names(battle.players)}", small(how)),
            _tour_warning(battle),
            lines(*(f"🗳️ {_question(battle, card)} Waiting for {names(undecided(battle, card))}." for card in votes)),
            [
                resume_button(battle) or Button("Pause", Proposing(Motion.PAUSE)),
                Button("Surrender", Proposing(Motion.SURRENDER), ButtonStyle.DANGER),
                Button("End undecided", Proposing(Motion.END), ButtonStyle.DANGER),
            ],
            [Button(f"Free {person.name}'s seats", Proposing(Motion.FREE_SEATS, person.id)) for person in absent],
            [
                MY_TURN,
                Button("How to play", ShowHelp("playing")),
                Button("The bot's rulings", ShowHelp("no-gm")),
            ],
        ]
    )


def voted_screen(view: BattleView, notice: str) -> Screen:
    """The private reply to a Yes or a No."""
    if view.battle.phase not in UNDER_WAY:
        return Screen([notice])
    return Screen([notice, [resume_button(view.battle), MY_TURN]])


def asked_screen(view: BattleView, vote: Card) -> Screen:
    """The private reply to a latecomer to a duel."""
    side = bold(asked_side(view.battle, vote))
    return Screen([f"I have asked {side} to let you in, as you would see their orders. I will ping you on a Yes."])


def resume_button(battle: Battle) -> Button | None:
    """For a pause that no GM will end."""
    is_paused = battle.phase is Phase.PAUSED and not battle.has_gm
    return Button("Resume", Pausing(resume=True), ButtonStyle.SUCCESS).only_if(is_paused)


def _question(battle: Battle, card: Card) -> str:
    """The card itself holds no name, so that an erasure has none to find there."""
    subject = battle.people[card.subject]
    questions = {
        Motion.FREE_SEATS: f"Free {subject.name}'s seats?",
        Motion.SURRENDER: f"Do {subject.side} surrender?",
        Motion.ADMIT: f"May {subject.name} join {asked_side(battle, card)}?",
    }
    return escape(questions.get(Motion(card.task), card.title))


def vote_pings(view: BattleView, card: Card) -> list[Ping]:
    return ping(pinged(undecided(view.battle, card)), f"A vote: {card.title}", card.wait)


def vote_card(view: BattleView, card: Card) -> Screen:
    battle = view.battle
    waiting = mentions(pinged(undecided(battle, card)))
    is_timed = card.wait and battle.phase is Phase.RUNNING
    default = "passes" if passes_in_silence(battle, card) else "lapses"
    silence = f"With no answer {when(card.wait.due)}, it {default}." if card.wait and is_timed else ""
    in_favour = f"In favour: {names([battle.people[number] for number in card.askers])}."
    preface = "They would see your side's orders." if card.task == Motion.ADMIT else in_favour
    stopped = "Its clock runs only while the battle does." if battle.phase is Phase.PAUSED else ""
    return Screen(
        [
            lines(
                f"### {_question(battle, card)}",
                f"{preface} Yet to answer: {waiting}",
                _tour_warning(battle) if card.task in (Motion.END, Motion.SURRENDER) else None,
                small(silence or stopped),
            ),
            [Button("Yes", Voting(card.id, True), ButtonStyle.SUCCESS), Button("No", Voting(card.id, False))],
        ],
        AMBER,
    )
