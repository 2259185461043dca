"""The screens of a table with no GM: its card before the launch, what the players can agree on, and their votes."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Joining,
    Launching,
    Leaving,
    Pacing,
    Pausing,
    PlayingAgain,
    Proposing,
    Sheet,
    ShowHelp,
    Voting,
)
from voidpost.presentation.screens.parts import (
    AMBER,
    GREEN,
    MY_TURN,
    Button,
    ButtonStyle,
    Ping,
    Row,
    Screen,
    ping,
    pinged,
)
from voidpost.presentation.text.markup import bold, escape, joined, lines, mentions, small, when
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.status import crew
from voidpost_rules.api.basics import listed
from voidpost_rules.api.campaigns import MISSIONS
from voidpost_rules.api.commands import LIVE_DEADLINE, UNDER_WAY, quick_play_of
from voidpost_rules.api.queries import VOTE, absentees, asked_side, passes_in_silence, undecided
from voidpost_rules.api.state import Battle, Card, Difficulty, Motion, Person, Phase, deadline_words

HELP_TOPIC = "no-gm"
HELP = """\
## Playing with no GM
`/play` opens a mission. Friends press **Join**, and then anyone who joined presses **Launch**. Nobody sees the \
enemy's secrets, and nothing can be rewound.

**The bot's rulings.** Your words are told, but never change the odds.
- **Trouble aboard** takes a skill that suits it, at the usual difficulty.
- **A stunt** gets the usual roll and the usual reward, once a round for each ship.
- **A hail** calls on an enemy to surrender. One that is losing rolls its morale, once for each new setback: half its \
HP gone, half its side gone, its side nearly finished.
- **Boarders** who win take an NPC ship, and disable a players' ship.
- **Your character never dies,** but a ship that is lost stays lost.

**Table…**, under My turn, calls a vote to pause, end, surrender or free an absent player's seats. One No is enough, \
and silence until the deadline counts as Yes. Any player resumes. A moderator can always use `/battle end`.

**A duel** ends undecided only if both sides say Yes, and a latecomer needs a Yes from the side that they join."""

MOST_ABSENTEES = 5
_ODDS = {
    Difficulty.EASY: "You should win.",
    Difficulty.FAIR: "You win about 3 times in 4.",
    Difficulty.HARD: "It could go either way.",
    Difficulty.DEADLY: "You will probably lose.",
}


def _names(people: list[Person]) -> str:
    return escape(listed((person.name for person in people), "and"))


def _terms(view: BattleView) -> str:
    play = quick_play_of(view.battle)
    kind = "duel" if view.battle.is_duel else play.difficulty
    occasion = "the tour's finale" if play.tour_mission == MISSIONS else f"tour, {play.tour_mission} of {MISSIONS}"
    return small(escape(f"{view.game.title} · {kind} · {occasion if play.tour_mission else 'no GM'}"))


def _who_is_in(battle: Battle) -> str:
    players = battle.players
    if not battle.is_duel:
        return f"**Crew:** {_names(players)}"
    return f"**{_names(players[::2])}** against " + (f"**{_names(players[1::2])}**" if players[1:] else "whoever joins")


def lobby_card(view: BattleView) -> Screen:
    battle, play = view.battle, quick_play_of(view.battle)
    if battle.phase is not Phase.SETUP:
        return _launched_card(view)
    if battle.is_duel:
        title = "A duel"
        then = "Press **Launch**, or wait for more" if battle.players[1:] else "It needs an opponent"
        advice = f"Even sides, and secret orders. {then} to **Join**."
    else:
        title = f"{'An' if play.difficulty is Difficulty.EASY else 'A'} {play.difficulty} mission"
        advice = f"{_ODDS[play.difficulty]} Press **Launch** to fly now, or wait for friends to **Join**."
    is_live = battle.settings.deadline == LIVE_DEADLINE
    wait = deadline_words(battle.settings.deadline)
    latecomers = "Latecomers can ask to join." if battle.is_duel else "Latecomers can join."
    return Screen(
        [
            lines(f"## {joined(': ', title, escape(play.mission.replace('-', ' ')))}", _terms(view)),
            _who_is_in(battle),
            advice,
            small(f"Play moves on once everyone has acted, and waits at most {wait} a turn. {latecomers}"),
            [Button("Join", Joining(), ButtonStyle.PRIMARY), Button("Launch", Launching(), ButtonStyle.SUCCESS)],
            [
                Button("Play over days" if is_live else "Play in one sitting", Pacing(not is_live)),
                Button("My character", Sheet(battle.game)),
                Button("How to play", ShowHelp("playing")),
                Button("Leave", Leaving()),
            ],
        ],
        GREEN,
    )


def joined_screen(view: BattleView) -> Screen:
    """The private reply to whoever has opened or joined a mission that is yet to be launched."""
    battle = view.battle
    if battle.is_duel and len(battle.players) < 2:
        return Screen(["You are in. Your opponent presses **Join** on the card, and then either of you launches."])
    text = "You are in. Press **Launch** when you are ready. Making the mission takes a few seconds."
    return Screen([text, [Button("Launch", Launching(), ButtonStyle.SUCCESS)]])


def asked_screen(view: BattleView, vote: Card) -> Screen:
    """The private reply to a latecomer to a duel."""
    side = bold(asked_side(view.battle, vote))
    return Screen([f"I have asked {side} to let you in, as you would see their orders. I will ping you on a Yes."])


def briefing(view: BattleView) -> str:
    side = view.person and view.person.side
    return lines(f"## {escape(view.battle.name)}", f"You fly for {bold(side)}." if side else "", objective_list(view))


def _crews(view: BattleView) -> str:
    battle = view.battle
    rows = []
    for ship in view.ships:
        if ship.players:
            hull = joined(", ", ship.hull, ship.side if battle.is_duel else "")
            rows += [f"{bold(ship.name)} {escape(hull)}", small(escape(crew(battle, ship)))]
    return lines(*rows)


def _launched_card(view: BattleView) -> Screen:
    battle = view.battle
    if not battle.round:
        return Screen([small("Called off before its launch.")], edit_only=True)
    stakes = battle.stakes and f"**Stakes:** {escape(battle.stakes)}"
    # A tour's mission has had no card before its launch.
    is_new = quick_play_of(battle).tour_mission and battle.phase is Phase.RUNNING
    return Screen([lines(f"## {escape(battle.name)}", _terms(view), stakes), _crews(view)], edit_only=not is_new)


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
            lines(notice, "### The table", f"**Playing:** {_names(battle.players)}", small(how)),
            _tour_warning(battle),
            lines(*(f"🗳️ {_question(battle, card)} Waiting for {_names(undecided(battle, card))}." for card in votes)),
            [
                resume_button(battle) or Button("Pause", Proposing(Motion.PAUSE)),
                Button("Surrender", Proposing(Motion.SURRENDER), ButtonStyle.DANGER),
                Button("End undecided", Proposing(Motion.END), ButtonStyle.DANGER),
            ],
            [Button(f"Free {person.name}'s seats", Proposing(Motion.FREE_SEATS, person.id)) for person in absent],
            [
                MY_TURN,
                Button("How to play", ShowHelp("playing")),
                Button("The bot's rulings", ShowHelp(HELP_TOPIC)),
            ],
        ]
    )


def voted_screen(view: BattleView, notice: str) -> Screen:
    """The private reply to a Yes or a No."""
    if view.battle.phase not in UNDER_WAY:
        return Screen([notice])
    return Screen([notice, [resume_button(view.battle), MY_TURN]])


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
    in_favour = f"In favour: {_names([battle.people[number] for number in card.askers])}."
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


def again_buttons(battle: Battle) -> Row:
    """For the report."""
    if battle.quick_play is None:
        return []
    level, has_levels = battle.quick_play.difficulty, not battle.is_duel
    return [
        Button("Another", PlayingAgain(0), ButtonStyle.SUCCESS),
        Button("Easier", PlayingAgain(-1)).only_if(has_levels and level.shifted(-1)),
        Button("Harder", PlayingAgain(1)).only_if(has_levels and level.shifted(1)),
    ]
