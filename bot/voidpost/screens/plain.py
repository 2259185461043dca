"""What goes out in place of a post that cannot be shown: its pings and a way in, with no picture and nobody's words."""

from voidpost.delivery.posts import Post, PostKind
from voidpost.presses import Answering, Joining, MyTurn, ShowLog, Starting
from voidpost.screens.parts import AMBER, Button, Ping, Screen, Tone, pinged
from voidpost.storage.steps import Step
from voidpost.words.markup import mention
from voidpost_rules.core.battle import Person, Phase
from voidpost_rules.core.events import Called, Ended
from voidpost_rules.core.views import PUBLIC, view_events
from voidpost_rules.core.waiting import owing


def plain_post(step: Step, post: Post) -> Screen:
    battle = step.battle
    people: list[Person] = []
    due = None
    text, buttons = "Something happened that I could not show here. The log has it.", []
    match post.kind:
        case PostKind.BOARD if battle.phase is Phase.RUNNING:
            people, text = owing(battle), "It is your turn. I could not show the board here; My turn has it."
            due = battle.turn.wait.due if battle.turn and battle.turn.wait else None
        case PostKind.CALL if isinstance(call := view_events(step.events, PUBLIC)[post.subject], Called):
            people, text = [battle.people[person] for person in call.people], "The battle waits for you."
            due = call.due
        case PostKind.CARD if card := battle.card(post.subject):
            people, text = [gm for gm in battle.gms if not gm.away], "A card waits that I could not show here."
            buttons = [Button("Show the card", Answering(post.subject))]
            due = card.wait.due if card.wait else None
        case PostKind.SET_UP if battle.phase is Phase.SETUP:
            text = "A battle is being set up. I could not show its card here; /status has the ships."
            buttons = [Button("Join", Joining()), Button("Start", Starting())]
        case PostKind.CARD | PostKind.SET_UP:
            return Screen(["Settled."], edit_only=True)
        case PostKind.REPORT:
            secret = next(event.secret for event in step.events if isinstance(event, Ended))
            text = f"The battle is over. I could not show its report here. The dice's secret was `{secret}`."
    pings = pinged(people)
    buttons += [Button("My turn", MyTurn(), Tone.MAIN), Button("Log", ShowLog())]
    return Screen([" ".join([*map(mention, pings), text]), buttons], AMBER, [Ping(pings, text, due)] if pings else [])
