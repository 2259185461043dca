"""A mission with no GM: its card before and after the launch, and the replies to those who join it."""

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Joining,
    Launching,
    Leaving,
    Pacing,
    Sheet,
    ShowHelp,
)
from voidpost.presentation.screens.parts import (
    GREEN,
    Button,
    ButtonStyle,
    Screen,
)
from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost.presentation.text.objectives import objective_list
from voidpost.presentation.text.status import crew, names
from voidpost_rules.api.campaigns import MISSIONS
from voidpost_rules.api.commands import LIVE_DEADLINE, quick_play_of
from voidpost_rules.api.state import Battle, Difficulty, Mode, Phase, QuickPlay, deadline_words

_ODDS = {
    Difficulty.EASY: "You should win.",
    Difficulty.FAIR: "You win about 3 times in 4.",
    Difficulty.HARD: "It could go either way.",
    Difficulty.DEADLY: "You will probably lose.",
}


def _terms(view: BattleView) -> str:
    play = quick_play_of(view.battle)
    kind = "duel" if view.battle.is_duel else play.difficulty
    occasion = "the tour's finale" if play.tour_mission == MISSIONS else f"tour, {play.tour_mission} of {MISSIONS}"
    return small(escape(f"{view.game.title} · {kind} · {occasion if play.tour_mission else 'no GM'}"))


def _who_is_in(battle: Battle) -> str:
    players = battle.players
    if not battle.is_duel:
        return f"**Crew:** {names(players)}"
    return f"**{names(players[::2])}** against " + (f"**{names(players[1::2])}**" if players[1:] else "whoever joins")


def _title(play: QuickPlay) -> str:
    article = "An" if play.difficulty is Difficulty.EASY else "A"
    title = "A duel" if play.mode is Mode.DUEL else f"{article} {play.difficulty} mission"
    return joined(": ", title, escape(play.mission.replace("-", " ")))


def lobby_card(view: BattleView) -> Screen:
    battle, play = view.battle, quick_play_of(view.battle)
    if battle.phase is not Phase.SETUP:
        return _launched_card(view)
    if battle.is_duel:
        then = "Press **Launch**, or wait for more" if battle.players[1:] else "It needs an opponent"
        advice = f"Even sides, and secret orders. {then} to **Join**."
    else:
        advice = f"{_ODDS[play.difficulty]} Press **Launch** to fly now, or wait for friends to **Join**."
    is_live = battle.settings.deadline == LIVE_DEADLINE
    wait = deadline_words(battle.settings.deadline)
    latecomers = "Latecomers can ask to join." if battle.is_duel else "Latecomers can join."
    return Screen(
        [
            lines(f"## {_title(play)}", _terms(view)),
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
    # Another, Easier and Harder all join a mission that someone else has opened.
    return Screen(
        [lines(f"### {_title(quick_play_of(battle))}", text), [Button("Launch", Launching(), ButtonStyle.SUCCESS)]]
    )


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
