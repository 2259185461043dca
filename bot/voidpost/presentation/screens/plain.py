"""What goes out in place of a post that cannot be shown: its pings and a way in, with no picture and nobody's words."""

from voidpost.presentation.button_ids import Answering, Joining, ShowLog, Starting
from voidpost.presentation.screens.addressees import awaited_users, pings_for
from voidpost.presentation.screens.parts import AMBER, MY_TURN, Button, Ping, Screen
from voidpost.presentation.text.markup import mention
from voidpost.storage.posts import Post, PostKind
from voidpost.storage.steps import Step
from voidpost_rules.api.events import Ended
from voidpost_rules.api.state import Phase


def plain_post(step: Step, post: Post) -> Screen:
    battle = step.battle
    text = "Something happened that I could not show here. The log has it."
    buttons = []
    match post.kind:
        case PostKind.BOARD if awaited_users(battle):
            text = "It is your turn. I could not show the board here; My turn has it."
        case PostKind.CALL:
            text = "The battle waits for you."
        case PostKind.CARD if battle.card(post.subject):
            text = "A card waits that I could not show here."
            buttons = [Button("Show the card", Answering(post.subject))]
        case PostKind.SET_UP if battle.phase is Phase.SETUP:
            text = "A battle is being set up. I could not show its card here; /status has the ships."
            buttons = [Button("Join", Joining()), Button("Start", Starting())]
        case PostKind.CARD | PostKind.SET_UP:
            return Screen(["Settled."], edit_only=True)
        case PostKind.REWIND:
            text = "The GM has rewound the battle. I could not show here what was undone; the log marks it."
        case PostKind.REPORT:
            secret = next(event.secret for event in step.events if isinstance(event, Ended))
            text = f"The battle is over. I could not show its report here. The dice's secret was `{secret}`."
    wanted = pings_for(step, post)
    users = list(dict.fromkeys(user for ping in wanted for user in ping.users))
    pings = [Ping(users, text, wanted[0].due, all(ping.is_news for ping in wanted))] if users else []
    buttons += [MY_TURN, Button("Log", ShowLog())]
    return Screen([" ".join([*map(mention, users), text]), buttons], AMBER, pings)
