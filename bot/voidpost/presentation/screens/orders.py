"""Putting an order together by tapping. It all comes from the action's declaration."""

from contextlib import suppress
from typing import Any, TypeVar

from msgspec.structs import replace

from voidpost.presentation.button_ids import Compose, Draft, Give, MyTurn
from voidpost.presentation.screens.parts import Button, ButtonStyle, Form, FormField, Menu, Screen
from voidpost.presentation.text.markup import escape, joined, lines, percent, small
from voidpost_rules.api.basics import MAX_PROSE, NOTE, Choice, Refusal
from voidpost_rules.api.commands import Moment, Suggestion
from voidpost_rules.api.games import Action, ActionContext, Param
from voidpost_rules.api.queries import cautions

D = TypeVar("D", bound=Draft)

SAY = FormField("say", "In character", "Shown with your order. Italics, bold and paragraphs are kept.", limit=MAX_PROSE)
MOST_DESCRIPTIONS = 4
"""A form holds five fields, and one is for the line in character."""


def with_odds(title: str, odds: float | None, odds_note: str = "") -> str:
    return joined(NOTE, title, joined(" ", percent(odds), odds_note))


def _label(title: str, act: ActionContext[Any]) -> str:
    return with_odds(joined(NOTE, title, act.action.cost(act)), act.odds, act.action.odds_note(act))


def drafted(kind: type[D], act: ActionContext[Any], later: bool, keys: dict[str, str], **more: Any) -> D:
    """Free text stays out of it: a form asks for that."""
    values = "|".join(keys.get(param.name, "") if param.choices else "" for param in act.action.params).rstrip("|")
    turn, orders = Moment.of(act.battle, [act.seat])
    return kind(turn, orders, act.unit.callsign, later, act.seat.name, act.action.id, values, **more)


def arguments(action: Action[Any], draft: Draft) -> dict[str, str]:
    return {param.name: key for param, key in zip(action.params, draft.values.split("|"), strict=False) if key}


def _needs_words(act: ActionContext[Any]) -> bool:
    """Whether the order's words are the point of it, or what the GM has to rule on."""
    texts = [param for param in act.action.params if not param.choices]
    return any(param.required for param in texts) or bool(texts and (act.action.free or act.action.ruling(act)))


def _has_choices(act: ActionContext[Any]) -> bool:
    open_ones = (param for param in act.action.params if param.choices and param.tries)
    return any(len(param.choices(act)) > 1 for param in open_ones if param.choices)


def order_button(act: ActionContext[Any], later: bool) -> Button:
    """Gives the order at once, where there is nothing to choose and nothing to be warned of."""
    act = act.action.opening(act)
    action, keys = act.action, act.order().args
    if action.moves:
        return Button(f"{action.label}…", drafted(Compose, act, later, {}), ButtonStyle.PRIMARY)
    if action.free or action.needs_player or _has_choices(act) or _needs_words(act) or cautions(act):
        return Button(
            _label(f"{action.label.rstrip('…')}…", act), drafted(Compose, act, later, keys), ButtonStyle.PRIMARY
        )
    return Button(_label(action.label, act), drafted(Give, act, later, keys), ButtonStyle.PRIMARY)


def order_item(act: ActionContext[Any], later: bool) -> Button:
    act = act.action.opening(act)
    action = act.action
    label = action.label if action.moves else _label(action.label, act)
    return Button(label, drafted(Compose, act, later, {} if action.moves else act.order().args), note=action.help)


def _judged(act: ActionContext[Any]) -> tuple[ActionContext[Any], Refusal | None]:
    try:
        return act.best()[1], None
    except Refusal as refusal:
        return act, refusal


def _toggle(act: ActionContext[Any], param: Param[Any, bool], later: bool) -> Button:
    on = bool(act.given(param))
    button_id = drafted(Compose, act, later, {**act.order().args, param.name: "" if on else "yes"})
    return Button(f"{'☑' if on else '☐'} {param.help}", button_id)


def _chooser(act: ActionContext[Any], param: Param[Any, Any], choices: list[Choice[Any]], draft: Compose) -> Menu:
    """Picking one thing leaves what comes before it, and lets what depends on it be chosen afresh."""
    keys, params = act.order().args, act.action.params
    before = params[: params.index(param)]
    kept = {p.name: keys[p.name] for p in params if p.name in keys and (p in before or p.is_switch)}

    def item(choice: Choice[Any]) -> Button:
        button_id = drafted(Compose, act, draft.later, {**kept, param.name: choice.key})
        label = f"{param.name.capitalize()}: {choice.name}"
        return Button(label, button_id, note=choice.note, chosen=choice.key == keys.get(param.name))

    def judged(button: Button) -> Button:
        """With its odds, or the reason why it will not do."""
        if not isinstance(button.button_id, Compose) or button.button_id.page:
            return button
        trial, refusal = _judged(replace(act, args=arguments(act.action, button.button_id), picked={}))
        notes = [str(refusal)] if refusal else [button.note, percent(trial.odds)]
        return button._replace(note=joined(NOTE, *notes))

    items = list(map(item, choices))
    menu = Menu.paged(param.help, items, draft.page, lambda n: drafted(Compose, act, draft.later, keys, page=n))
    return menu._replace(items=list(map(judged, menu.items)))


def give_buttons(act: ActionContext[Any], later: bool, label: str = "") -> list[Button]:
    keys, action = act.order().args, act.action
    give = drafted(Give, act, later, keys)
    label = label or ("Keep for next turn" if later and not action.free else "Give the order")
    if _needs_words(act):
        return [Button("Put it in words, and send it", give, ButtonStyle.SUCCESS, opens_form=True)]
    buttons = [Button(label, give, ButtonStyle.SUCCESS), Button("…with words", give, opens_form=True)]
    if act.ahead and not later and not _judged(replace(act, ahead=False))[1]:
        buttons.append(Button("Fire now, before the move", drafted(Give, act, later, keys, now=True)))
    return buttons


def composer(act: ActionContext[Any], draft: Compose) -> Screen:
    act, refusal = _judged(act)
    action = act.action
    menus, toggles = [], []
    for param in action.params:
        with suppress(Refusal):
            choices = param.choices(act) if param.choices else []
            if param.is_switch and choices:
                toggles.append(_toggle(act, param, draft.later))
            elif len(choices) > 1 or (choices and not param.tries):
                menus.append(_chooser(act, param, choices, draft))
    title = action.label if refusal else _label(action.title(act), act)
    unjudged = action.shoots and act.ahead and act.battle.size
    warnings = [str(refusal)] if refusal else cautions(act).values()
    pool = act.rules.pool(act.unit)
    unpaid = pool.warning(act) if pool and not refusal else ""
    when = "For your next turn." if draft.later and not action.free else ""
    whose = f"From the empty {act.seat.name} seat." if act.unit.players and act.seat.player is None else ""
    return Screen(
        [
            lines(
                f"### {escape(title)}",
                small(joined(" ", when, whose)),
                escape(action.help),
                *(f"⚠️ {escape(warning)}" for warning in warnings),
                f"⚡ {escape(unpaid)}" if unpaid else None,
            ),
            small("Range is judged when it fires. If it cannot, the autopilot stands in.") if unjudged else None,
            *menus,
            toggles,
            [*([] if refusal else give_buttons(act, draft.later)), Button("Back", MyTurn(draft.ship, draft.seat))],
        ]
    )


def suggestion_form(suggestion: Suggestion) -> Form:
    """A field for each step that the GM will rule on, named for its place among the steps."""
    fields = [
        FormField(
            str(index), "How do you do it?", f"{step.title}. The GM rules on this.", required=True, value=step.words
        )
        for index, step in enumerate(suggestion.steps)
        if step.words
    ]
    return Form("Your order", [*fields[:MOST_DESCRIPTIONS], SAY])


def suggestion_words(filled: dict[str, str]) -> dict[int, str]:
    return {int(name): text for name, text in filled.items() if name.isdecimal()}


def order_form(action: Action[Any]) -> Form:
    texts = (param for param in action.params if not param.choices)
    fields = [FormField(param.name, param.name.capitalize(), param.help, param.required) for param in texts]
    return Form(action.label, fields if fields and action.free else [*fields, SAY])
