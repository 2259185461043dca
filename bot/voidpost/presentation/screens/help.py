"""The help pages. Those on actions come from their declarations."""

from typing import Any

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import ShowHelp
from voidpost.presentation.screens.next_steps import next_steps
from voidpost.presentation.screens.parts import Button, Menu, Screen, pager
from voidpost.presentation.text.markup import escape, lines, paginate, small
from voidpost_rules.api.basics import Choice, Refusal, find, fold
from voidpost_rules.api.games import DEFAULT_GAME, Action, Game, rule_set_of
from voidpost_rules.api.state import Battle

FIRST_TOPICS = 3
"""Those that hold for every game. A channel that has had no battle is offered no others at first."""

_PLAYING = """\
## How to play
1. `/play` opens a mission with no GM. Or **Join** a battle on its card. A character sheet is optional: `/character`, \
before your first roll.
2. When you are pinged, press **My turn**. The green button is a sensible order; the others show their odds.
3. That is all until next round.

**Early or late?** An order given out of turn is kept, and runs when your turn opens. If you miss the deadline, the \
autopilot flies for you.
**In character:** add `say` to any order, or **Add to my turn** to a post. `/special` is for stunts, `/hail` for talk.
**Lost?** `/status` is the map in words, `/log` has every roll, and `/undo` takes an order back.
**Several battles?** `/inbox` lists those that wait for you, and sets DM reminders and quiet hours.
**Away for a while?** `/away`, with a deputy if you like."""

_RUNNING = """\
## Running a battle
1. `/battle new`, with a `scenario`; or `/ship add` for two sides, `/gm marker` and `/battle stakes`.
2. Players join on the card. Press **Start**.
3. On an NPC turn, press **Run the turn**. **My turn** first shows its orders, and lets you change them.
4. Rulings and other questions come as cards. Any that holds up play has a default.

**Set objectives** with `/gm objective`. **Steer the autopilot** with `/gm stance`.
**Keep secrets** with `/gm hide` and `/gm reveal`.
**Overrule anything** with `/gm hp`, `place`, `effect`, {own}`assign` and `/ship edit`; `/gm rewind` goes back.
**Pace:** `/battle settings` sets the deadline, and can run NPC turns and rulings without you."""

_NO_GM = """\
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

_FLYING = """\
## Flying
Squares are a column and a row, with `A1` at the top left. A ship enters the square ahead and may then turn; a \
diagonal counts 1.5.
Name a square with `/move`, or tap **Move…**, and the bot finds the path. Flying less than the minimum is a crash \
stop, at -4 defense until your next turn.
Each weapon has a range and an arc: `/status` with a ship's name lists them."""


def _command(action: Action[Any]) -> str:
    return f"`/{action.id}`" if action.has_command else "(on **My turn**)"


def topics(game: Game, battle: Battle | None = None) -> list[Choice[list[str]]]:
    rule_set = rule_set_of(game)
    running = _RUNNING.format(own="".join(f"`{command.name}`, " for command in rule_set.gm_commands))
    found = [Choice([_PLAYING], "playing", "How to play"), Choice([running], "gm", "Running a battle")]
    found += [Choice([_NO_GM], "no-gm", "Playing with no GM")]
    found += [Choice([_FLYING], "flying", "Flying")] if game.grid else []
    found += [Choice([topic.markdown], topic.id, topic.title) for topic in rule_set.help]
    groups: dict[str, list[str]] = {}
    for action in (game.actions_in(battle) if battle else game.actions).values():
        group = action.id.split()[0] if " " in action.id else "orders"
        groups.setdefault(group, [f"## {group.capitalize()}"]).append(
            f"**{escape(action.label)}** {_command(action)}\n{escape(action.help)}"
        )
    return found + [Choice(entries, group, group.capitalize()) for group, entries in groups.items()]


def _topic(known: list[Choice[list[str]]], text: str) -> Choice[list[str]]:
    """By its name, or else the first that speaks of it."""
    try:
        return find(known, text, "help topic")
    except Refusal:
        for topic in sorted(known, key=lambda topic: len(topic.value) == 1):
            if fold(text) in fold(" ".join(topic.value)):
                return topic
        raise


def front_page(view: BattleView | None) -> Screen:
    known = topics(view.game, view.battle) if view else topics(DEFAULT_GAME)[:FIRST_TOPICS]
    return Screen(
        [*next_steps(view), Menu("Read about…", [Button(topic.name, ShowHelp(topic.key)) for topic in known])]
    )


def help_page(game: Game, battle: Battle | None, at: ShowHelp) -> Screen:
    known = topics(game, battle)
    topic = _topic(known, at.topic)
    pages = paginate(topic.value)
    page = at.page % len(pages)
    menu = Menu("Another topic…", [Button(other.name, ShowHelp(other.key)) for other in known if other is not topic])
    rules = small(escape(f"Rules here: {game.title}. {game.summary}."))
    return Screen([lines(pages[page], rules), menu, pager(page, len(pages), lambda n: ShowHelp(topic.key, n))])
