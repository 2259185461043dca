"""Announced threats: what each will cost, who can answer it, and the buttons that do."""

from collections.abc import Sequence

from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.button_ids import Compose, Give
from voidpost.presentation.screens.orders import drafted, with_odds
from voidpost.presentation.screens.parts import Button, ButtonStyle
from voidpost.presentation.text.markup import bold, escape, joined, lines, percent, small
from voidpost_rules.api.basics import listed
from voidpost_rules.api.games import Threat
from voidpost_rules.api.queries import Reply, cautions, replies
from voidpost_rules.api.state import Detail, Seat, Unit

MOST_SHOWN = 3
MOST_BUTTONS = 2


def _heading(threat: Threat, reader: Unit | None = None) -> str:
    target = "" if reader and reader.id == threat.target.id else f" on {escape(threat.target.name)}"
    what = f"{bold(threat.name)} by {escape(threat.unit.name)}{target}"
    if threat.answered_by:
        return f"✅ {what}: answered by {escape(threat.answered_by)}."
    return f"⚠️ {what}: {escape(threat.cost)} on its next turn."


def _odds_note(reply: Reply) -> str:
    """What its odds depend on. That an answer answers goes without saying, but not that it needs range or repairs."""
    action = reply.act.action
    return action.odds_note(reply.act) if reply.opening else action.precondition(reply.act)


def _terms(reply: Reply) -> str:
    """Whose it is and how likely, such as `(comms, 58%)`."""
    act = reply.act
    seat = act.seat.name if len(act.unit.seats) > 1 else ""
    odds = joined(" ", percent(act.odds), _odds_note(reply))
    terms = joined(", ", seat, "ordered" if reply.is_kept else odds)
    return f"({terms})" if terms else ""


def _ways(threat: Threat, unit: Unit, found: list[Reply], on_buttons: Sequence[Reply] = ()) -> str:
    """What the unit can do about it, as plain text. It does not repeat what the reader's buttons say."""
    if threat.exploited:
        return "It has been exploited, so it can no longer be answered."
    is_own = threat.target.id == unit.id
    pressed = {id(reply) for reply in on_buttons}
    answers = [reply for reply in found if not reply.opening]
    has_button = any(id(reply) in pressed for reply in answers)
    told = [reply for reply in answers if reply.is_kept or not has_button]
    others = listed(joined(" ", reply.act.action.label, _terms(reply)) for reply in told)
    ways = [f"Answer: {others}." if others else "Nobody aboard can answer it." if is_own and not answers else ""]
    for reply in (reply for reply in found if reply.opening):
        opening = joined(" ", reply.opening, "" if id(reply) in pressed else _terms(reply))
        if reply.is_kept and answers:
            ways.append(f"Answering would forfeit {opening}.")
        elif answers:
            ways.append(f"Or let it land, for {opening}." if others else f"Answer it, or let it land for {opening}.")
        else:
            ways.append(f"Exploit it for {opening}." if is_own else f"Exploit it for {opening}, and it will land.")
    return joined(" ", *ways)


def board_threats(view: BattleView) -> str:
    standing = [threat for threat in view.threats if not threat.answered_by]
    if len(standing) > 1:
        more = len(standing) - MOST_SHOWN
        return lines(*map(_heading, standing[:MOST_SHOWN]), small(f"And {more} more." if more > 0 else ""))
    return lines(*(_with_ways(view, threat) for threat in standing))


def _with_ways(view: BattleView, threat: Threat) -> str:
    ways = escape(_ways(threat, threat.target, replies(view.game, view.battle, threat, threat.target)))
    if view.battle.settings.detail is Detail.STORY:
        return f"{_heading(threat)} {ways}"
    return lines(_heading(threat), small(ways))


class PanelThreats:
    """Those on the unit, and then those on its allies that it could do something about."""

    def __init__(self, view: BattleView, unit: Unit, mine: list[Seat]) -> None:
        self.view, self.unit = view, unit
        self.mine = {seat.name for seat in mine}
        allies = view.battle.allied(unit.side)
        threats = [threat for threat in view.threats if threat.target.side in allies]
        threats.sort(key=lambda t: (t.target.id != unit.id, bool(t.answered_by or t.exploited)))
        self.shown: list[tuple[Threat, list[Reply]]] = []
        for threat in threats[:MOST_SHOWN]:
            found = replies(view.game, view.battle, threat, unit)
            found = [reply for reply in found if reply.is_kept or not reply.is_busy or self._is_mine(reply)]
            if found or threat.target.id == unit.id:
                self.shown.append((threat, found))

    def _is_mine(self, reply: Reply) -> bool:
        return reply.act.seat.name in self.mine

    def text(self, on_buttons: Sequence[Reply] = ()) -> str:
        advised = ((threat, self._advice(threat, found, on_buttons)) for threat, found in self.shown)
        return lines(*(lines(_heading(threat, self.unit), small(escape(advice))) for threat, advice in advised))

    def _advice(self, threat: Threat, found: list[Reply], on_buttons: Sequence[Reply]) -> str:
        if threat.answered_by:
            return ""
        failed = f"Tried and failed: {listed(threat.failed, 'and')}." if threat.failed else ""
        stale = [self.view.game.actions[action].label for action in threat.expected if threat.target.id == self.unit.id]
        repeated = f"{listed(stale)} will not work twice running." if stale and not threat.exploited else ""
        return joined(" ", failed, _ways(threat, self.unit, found, on_buttons), repeated)

    def offers(self, later: bool) -> list[Reply]:
        """What the person's own seats could do, and have not. The likeliest answer and an opening come first."""
        own = (reply for _, found in self.shown for reply in found if self._is_mine(reply) and not reply.is_kept)
        ready = [reply for reply in own if reply.act.later == later and not reply.act.action.ruling(reply.act)]
        answers = [reply for reply in ready if not reply.opening]
        answers.sort(key=lambda reply: (reply.threat.target.id != self.unit.id, -(reply.act.odds or 0)))
        openings = [reply for reply in ready if reply.opening]
        return [*answers[:1], *openings[:1], *answers[1:], *openings[1:]][:MOST_BUTTONS]


def reply_button(reply: Reply) -> Button:
    """Gives the order at once, unless there is something to be warned of first."""
    act, enemy = reply.act, reply.threat.unit.callsign
    # An escort may have the same answer to several threats.
    answer = "Answer" if reply.threat.target.id == act.unit.id else f"Answer {enemy}"
    title = f"Exploit {enemy}" if reply.opening else f"{answer}: {act.action.label}"
    keys = act.order().args
    if cautions(act):
        return Button(with_odds(f"{title}…", act.odds), drafted(Compose, act, act.later, keys), ButtonStyle.DANGER)
    return Button(
        with_odds(title, act.odds, _odds_note(reply)), drafted(Give, act, act.later, keys), ButtonStyle.DANGER
    )
