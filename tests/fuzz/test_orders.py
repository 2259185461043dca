"""Over mixed play: an order is judged when it runs, a ruling binds everyone, and no order vanishes unseen."""

import re
from collections import Counter

from voidpost_rules.core.commands.lifecycle import AnswerCard
from voidpost_rules.core.commands.ordering import GiveOrder, WithdrawOrder
from voidpost_rules.core.commands.undo import Undo
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.sentences import sentence
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Checked, Failure, Moved, Ordered, Rewound, Shot, Told, TurnOpened
from voidpost_rules.core.state.notes import Announced, News
from voidpost_rules.core.state.units import Status
from voidpost_rules.core.wording import WORDING
from voidpost_rules.registry import GAMES


def kept(battle):
    return [order for unit in battle.units for order in unit.kept if order.by is not None]


def place(order):
    return order.by, order.unit, order.seat, order.action


def gone(change):
    """The orders that were kept before the command, and are not after it."""
    missing = Counter(map(place, kept(change.before))) - Counter(map(place, kept(change.after)))
    return [order for order in kept(change.before) if place(order) in missing]


def told(change, person):
    return " ".join(
        sentence(WORDING, event).text for event in change.events if isinstance(event, Told) and event.person == person
    )


def reasons_to_spare(battle, shooter, target):
    own, other = battle.side(shooter.side), battle.side(target.side)
    reasons = {
        "friend": own.team == other.team,
        "neutral": own.neutral or other.neutral,
        "surrendered": target.status is Status.SURRENDERED,
        "boarded": target.hold.boarded and battle.stance_of(shooter).other != target.id,
    }
    return {(shooter.id, target.id, reason) for reason, applies in reasons.items() if applies}


def knowingly_targeted(change):
    """The reasons to spare a ship that the giver of this order has overridden."""
    command, battle = change.command, change.before
    if not isinstance(command, GiveOrder):
        return set()
    shooter = next((unit for unit in battle.units if command.ship in (unit.callsign, unit.name)), None)
    named = [unit for unit in battle.units if unit.callsign in command.args.values()]
    is_shot = GAMES[battle.game].actions[command.action].shoots
    return {reason for unit in named if is_shot for reason in reasons_to_spare(battle, shooter, unit)}


def test_nobody_fires_on_a_ship_that_should_be_spared_unless_they_were_warned(played):
    overridden = set()
    for change in played:
        overridden |= knowingly_targeted(change)
        for event, battle in change.moments:
            if isinstance(event, Shot) and event.who and event.other:
                shooter, target = battle.unit(event.who.id), battle.unit(event.other.id)
                assert reasons_to_spare(battle, shooter, target) <= overridden, (change, event)


def failures(change):
    for event, battle in change.moments:
        if isinstance(event, Ordered) and event.by is not None and event.failure is Failure.REFUSED:
            yield event, battle


def test_the_giver_of_an_order_that_cannot_run_is_told_why(played):
    for change in played:
        for event, _ in failures(change):
            assert re.search(r"could not run\. \S", told(change, event.by)), (change, event)


def test_an_early_order_whose_target_is_gone_costs_no_turn(played):
    for change in played:
        for event, battle in failures(change):
            unit, giver = battle.unit(event.who.id), battle.people[event.by]
            earlier = [o for o in kept(change.before) if o.later and place(o)[:3] == (giver.id, unit.id, event.seat)]
            targets = [u for o in earlier for u in change.before.units if u.callsign == o.args.get("target")]
            is_gone = any(not target.active for target in targets)
            seat = unit.seat(event.seat)
            can_play = seat and seat.player == giver.id and not (giver.away or unit.hidden) and battle.foes(unit)
            # With a pool, whoever holds several seats acts in one, so an order in any of them may use up their turn.
            theirs = [o for o in kept(change.before) if o.later and place(o)[:2] == (giver.id, unit.id)]
            is_alone = len(theirs if GAMES[battle.game].rules(unit).pool(unit) else earlier) == 1
            is_due = is_gone and is_alone and can_play and not battle.turn.released and not change.back_to
            if is_due or f"The {event.seat} seat can still act" in told(change, giver.id):
                afterwards = change.events[change.events.index(event) :]
                assert not any(isinstance(later, TurnOpened) for later in afterwards), (change, event)
                is_stopped = change.after.phase is not Phase.RUNNING or any(card.blocks for card in change.after.cards)
                assert is_stopped or giver.id in [person.id for person in owing(change.after)], (change, event)


def ruling_in(change):
    """The order that the GM has ruled on and its difficulty, which is None if it is not possible."""
    command, battle = change.command, change.before
    if not isinstance(command, AnswerCard) or command.answer not in ("easy", "standard", "hard", "no"):
        return None
    order = next((order for order in kept(battle) if order.card == command.card), None)
    if order is None:
        return None
    difficulties = GAMES[battle.game].rules(battle.unit(order.unit)).difficulties
    return order, dict(zip(("easy", "standard", "hard"), difficulties, strict=True)).get(command.answer)


def check_after(change, ordered):
    """The roll that this order made, if any."""
    start = next(index for index, event in enumerate(change.events) if event is ordered)
    for event in change.events[start + 1 :]:
        if isinstance(event, Ordered | TurnOpened):
            break
        if isinstance(event, Checked) and event.who.id == ordered.who.id and event.success is not None:
            return event
    return None


def test_an_order_is_rolled_as_the_gm_rules(played):
    for change in played:
        if ruling := ruling_in(change):
            order, difficulty = ruling
            ordered = next(e for e in change.events if isinstance(e, Ordered) and e.by == order.by)
            if check := check_after(change, ordered):
                # A boarding roll adds what the defenders oppose to it, and a counter adds the meditator's ranks.
                assert difficulty is not None and check.difficulty >= difficulty, change
                assert check.difficulty == difficulty or order.action in ("board attempt", "counter"), change


def test_a_ruling_on_a_crisis_binds_the_autopilot_until_it_is_rewound(played):
    rulings_at = {0: {}}
    for change in played:
        rulings = rulings_at[change.number] = dict(rulings_at[change.back_to or change.number - 1])
        if (ruling := ruling_in(change)) and ruling[0].action == "crisis deal":
            rulings[ruling[0].args["crisis"]] = ruling[1]
        for event, battle in change.moments:
            if isinstance(event, Ordered) and event.by is None and event.title.startswith("Deal With"):
                named = [str(crisis.card) for crisis in battle.unit(event.who.id).crises if crisis.name in event.title]
                if named and all(crisis in rulings for crisis in named):
                    assert check_after(change, event).difficulty in [rulings[crisis] for crisis in named], change


def has_run(change, order):
    if order.action == "withdraw":
        withdrawals = (event for event in change.events if isinstance(event, Announced) and event.kind is News.WITHDREW)
        if any(event.who.id == order.unit for event in withdrawals):
            return True
    deeds = [event for event in change.events if isinstance(event, Ordered | Moved) and event.who.id == order.unit]
    if GAMES[change.before.game].actions[order.action].moves and any(isinstance(deed, Moved) for deed in deeds):
        return True
    return any(isinstance(deed, Ordered) and (deed.by, deed.seat) == (order.by, order.seat) for deed in deeds)


def test_a_kept_order_runs_or_its_giver_is_told(played):
    """After a rewind, it may instead have run on the way to the step that now stands."""
    run_by = {0: set()}
    for change in played:
        ran = {(*place(order), order.number) for order in kept(change.before) if has_run(change, order)}
        run_by[change.number] = ran | run_by[change.back_to or change.number - 1]
        if change.after.phase is not Phase.ENDED and not isinstance(change.command, Undo):
            for order in gone(change):
                assert (*place(order), order.number) in run_by[change.number] or told(change, order.by), (change, order)


def test_undo_takes_back_one_order_and_names_it(played):
    for change in played:
        if isinstance(change.command, Undo | WithdrawOrder):
            person = change.before.person(change.who.user)
            taken = [order for order in gone(change) if not has_run(change, order)]
            assert all(order.by == person.id for order in taken), change
            # One pass or one suggestion is an order for each of several seats.
            is_one_command = change.back_to is not None or all(order.action == "pass" for order in taken)
            assert is_one_command or len(set(map(place, taken))) <= 1, change
            said = [sentence(WORDING, event).text for event in change.events if isinstance(event, Told | Rewound)]
            assert re.search("back (“.+”|the words)", " ".join(said)), change
