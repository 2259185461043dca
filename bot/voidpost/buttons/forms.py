"""The form that a button opens before it acts."""

from voidpost.presses import AddingShip, Answering, Configuring, Follow, Give, Press, Running
from voidpost.screens.orders import order_form, suggestion_form
from voidpost.screens.parts import Blank, Form
from voidpost.screens.setup import settings_form, ship_form
from voidpost.visit import Visit
from voidpost.workbench import hangar
from voidpost_rules.core.commands.base import require_gm
from voidpost_rules.core.commands.conduct import MAX_NARRATION
from voidpost_rules.core.refusals import Stale


async def form_for(press: Press, visit: Visit) -> Form:
    look = await visit.look()
    if isinstance(press, Follow):
        return suggestion_form(look.suggestion(look.commanded(press.ship)))
    if isinstance(press, Give) and press.action in look.game.actions:
        return order_form(look.game.actions[press.action])
    require_gm(look.battle, look.person.user if look.person else -1)
    match press:
        case AddingShip():
            return ship_form(look, [hull.label for hull in await hangar.hulls(visit)])
        case Configuring():
            return settings_form(look)
        case Running():
            return Form(
                "Run the NPC turn", [Blank("narration", "Narration", "Heads the next board", limit=MAX_NARRATION)]
            )
        case Answering() if card := look.battle.card(press.card):
            for answer in look.game.cards[card.kind].answers(look.game, look.battle, card):
                if answer.id == press.answer:
                    choices = [Blank("choice", "Pick one", choices=answer.choices)] if answer.choices else []
                    return Form(
                        card.title, [*choices, Blank("words", answer.label, answer.prompt, limit=MAX_NARRATION)]
                    )
    raise Stale("That button is out of date: what it was for is settled, undone or ended. Nothing was changed.")
