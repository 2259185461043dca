"""The form that a button opens before it acts."""

from voidpost.interactions.handlers import characters, hangar, inbox, shipyard
from voidpost.interactions.handlers.campaign import next_battle
from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import (
    AddingShip,
    Answering,
    ButtonId,
    Characters,
    Configuring,
    Designing,
    Follow,
    Give,
    Running,
    SavingScenario,
    SetQuietHours,
    Speaking,
)
from voidpost.presentation.campaign_button_ids import OpeningNext, SigningUpWith
from voidpost.presentation.screens.campaign.sign_up import ship_name_form
from voidpost.presentation.screens.cards import answer_form, is_onlooker, ruling_form
from voidpost.presentation.screens.character import name_form
from voidpost.presentation.screens.commanders import speech_form
from voidpost.presentation.screens.desk import NARRATION_FORM
from voidpost.presentation.screens.orders import order_form, suggestion_form
from voidpost.presentation.screens.parts import Form
from voidpost.presentation.screens.report import scenario_form
from voidpost.presentation.screens.setup_forms import settings_form, ship_form
from voidpost_rules.api.basics import Stale
from voidpost_rules.api.campaigns import open_side
from voidpost_rules.api.commands import require_gm


async def form_for(button_id: ButtonId, request: Request) -> Form | None:
    """None if the button acts at once for this person."""
    if isinstance(button_id, SetQuietHours):
        return await inbox.quiet_hours_form(request)
    if isinstance(button_id, Characters):
        return name_form(await characters.stored(request, button_id.character), button_id.action)
    if isinstance(button_id, Designing):
        return await shipyard.form_for(request, button_id)
    if isinstance(button_id, OpeningNext):
        return await next_battle.form_for(request, button_id)
    if isinstance(button_id, SigningUpWith):
        open_side((await request.step()).battle, button_id.side)
        return ship_name_form(button_id.hull)
    if isinstance(button_id, SavingScenario):
        battle = (await request.last_step()).battle
        require_gm(battle, request.user)
        return scenario_form(battle)
    view = await request.view()
    if isinstance(button_id, Follow):
        return suggestion_form(view.suggestion(view.commanded(button_id.ship)))
    if isinstance(button_id, Give) and button_id.action in view.game.actions:
        return order_form(view.game.actions[button_id.action])
    if isinstance(button_id, Answering) and is_onlooker(view, button_id.card):
        return None
    require_gm(view.battle, request.user)
    match button_id:
        case AddingShip():
            return ship_form(view, [hull.label for hull in await hangar.hulls(request)])
        case Configuring():
            return settings_form(view)
        case Running():
            return NARRATION_FORM
        case Speaking():
            return speech_form(view)
        case Answering(card_id, "") if card := view.battle.card(card_id):
            return ruling_form(view, card)
        case Answering() if card := view.battle.card(button_id.card):
            for answer in view.game.cards[card.kind].answers(view.game, view.battle, card):
                if answer.id == button_id.answer:
                    return answer_form(card, answer)
    raise Stale("That button is out of date: what it was for is settled, undone or ended. Nothing was changed.")
