"""The page on which `/help` opens: what this person can do here and now, and the few commands that they need for it."""

from typing import NamedTuple

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import (
    Accepting,
    AddingShip,
    ButtonId,
    Desk,
    Joining,
    Launching,
    MyTurn,
    OpeningBattle,
    Running,
    Sheet,
    ShowChronicle,
    ShowStatus,
    Starting,
)
from voidpost.presentation.campaign_button_ids import ShowCampaign
from voidpost.presentation.screens.alerts import joinable, way_back
from voidpost.presentation.screens.parts import MY_TURN, Block, Button, ButtonStyle, Row
from voidpost.presentation.screens.votes import resume_button
from voidpost.presentation.text.markup import escape, joined, lines
from voidpost.presentation.text.status import waiting_for
from voidpost_rules.api.queries import awaits_gm, owing
from voidpost_rules.api.state import Phase

_STATUS = "`/status` tells how the battle stands, and `/map` shows it."
_CHARACTER = "`/character` gives you a name and skills. You can play without."
_OPENING = (
    "`/play` starts a mission with no GM, alone or with friends.",
    "`/battle new` opens a battle that you run as its GM.",
)
OPENING_BUTTONS = [
    Button("Play now", OpeningBattle(as_gm=False), ButtonStyle.SUCCESS),
    Button("Run a battle", OpeningBattle(as_gm=True)),
]


class _Advice(NamedTuple):
    heading: str
    text: str
    commands: tuple[str, ...]
    buttons: Row


def next_steps(view: BattleView | None) -> list[Block]:
    advice = _advice(view)
    return [lines(f"## {advice.heading}", advice.text, *(f"- {line}" for line in advice.commands)), advice.buttons]


def _green(label: str, button_id: ButtonId) -> Button:
    return Button(label, button_id, ButtonStyle.SUCCESS)


def _advice(view: BattleView | None) -> _Advice:
    if view is None:
        text = "Voidpost referees starship battles, at one short visit a day. Buttons play all of it."
        return _Advice("There is no battle here yet", text, _OPENING, OPENING_BUTTONS)
    battle, person = view.battle, view.person
    if battle.phase is Phase.ENDED:
        report = ("`/battle report` shows how it ended.",) if battle.round else ()
        rewind = ("`/gm rewind` reopens it.",) if battle.round and view.audience.gm else ()
        story = Button("Chronicle", ShowChronicle()).only_if(battle.round)
        if battle.quick_play and battle.quick_play.tour_mission:
            text = "**The tour** shows how it stands, and any mission that comes next."
            return _Advice("That mission is over", text, report, [_green("The tour", ShowCampaign(0)), story])
        return _Advice("The battle here is over", "", (*report, *rewind, *_OPENING), [*OPENING_BUTTONS, story])
    if person and not person.accepted:
        accept = _green("Accept", Accepting())
        commands = ("`/battle stakes` shows them.", "`/leave` gives up your seats.")
        return _Advice("The stakes have changed", "Accept them to go on.", commands, [accept])
    if view.audience.gm and not (view.own and person in owing(battle) and not awaits_gm(battle)):
        return _for_the_gm(view)
    if person and (view.own or (battle.phase is Phase.SETUP and person in battle.players)):
        return _for_a_player(view)
    return _for_an_onlooker(view)


def _for_the_gm(view: BattleView) -> _Advice:
    battle = view.battle
    commands: tuple[str, ...]
    if battle.phase is Phase.SETUP:
        commands = (
            "`/ship add` adds ships, or `/battle generate` makes up a mission.",
            "`/battle settings` sets the pace.",
        )
        has_sides = len(battle.sides) > 1
        text = "Start once the players have joined." if has_sides else "It needs ships on two sides."
        add = Button("Add ships", AddingShip(), opens_form=True)
        return _Advice("You are setting up", text, commands, [_green("Start", Starting()).only_if(has_sides), add])
    is_paused = battle.phase is Phase.PAUSED
    to_run = not is_paused and awaits_gm(battle)
    text = "The battle is paused." if is_paused else "The NPC turn is yours to run." if to_run else waiting_for(battle)
    commands = (
        "`/gm` lists all that you can overrule, and `/gm rewind` goes back.",
        "`/battle resume` goes on." if is_paused else "`/battle pause` stops the clock.",
        "`/battle end` posts the report.",
    )
    run = _green("Run the turn", Running(battle.turn_id)).only_if(to_run)
    return _Advice("You are the GM", text, commands, [run, Button("GM's desk", Desk(), ButtonStyle.PRIMARY)])


def _for_a_player(view: BattleView) -> _Advice:
    battle = view.battle
    commands: tuple[str, ...]
    if battle.phase is Phase.SETUP:
        text = "You will be pinged when the GM starts." if battle.has_gm else "Launch once your friends have joined."
        buttons = [_green("Launch", Launching()).only_if(not battle.has_gm), Button("My character", Sheet(battle.game))]
        return _Advice("You have joined", text, (_CHARACTER, "`/leave` takes you out again."), buttons)
    if battle.phase is Phase.RUNNING and view.person in owing(battle):
        text = "Press **My turn**. Its green button is a sensible order, and the others show their odds."
        commands = (_STATUS, "`/undo` takes an order back.")
        return _Advice("It is your turn", text, commands, [_green("My turn", MyTurn())])
    if resume := resume_button(battle):
        return _Advice("The battle is paused", "Any player can resume it.", (_STATUS,), [resume, MY_TURN])
    if view.person and view.person.away:
        text = "Play goes on without you. **My turn** shows what you missed, and any order brings you back."
        return _Advice("You are away", text, (_STATUS,), [MY_TURN])
    heading = "The battle is paused" if battle.phase is Phase.PAUSED else "Nothing is asked of you now"
    text = joined(" ", waiting_for(battle), "You will be pinged. **My turn** can keep orders for your next turn.")
    commands = (_STATUS, "`/inbox` lists the battles that wait for you.", "`/away` lets play go on without you.")
    return _Advice(heading, text, commands, [MY_TURN])


def _for_an_onlooker(view: BattleView) -> _Advice:
    battle = view.battle
    is_lobby = battle.phase is Phase.SETUP and not battle.has_gm
    if is_lobby or joinable(view, view.person):
        text = "Press **Join**. You will be pinged when it is your turn, and one green button plays it."
        commands = (_CHARACTER,) if is_lobby else (_CHARACTER, _STATUS)
        return _Advice("There is a seat for you", text, commands, [_green("Join", Joining())])
    commands = (_STATUS, "`/play`, in a thread or another channel, starts a mission of your own.")
    return _Advice("You are watching", escape(way_back(view, view.person)), commands, [Button("Status", ShowStatus())])
