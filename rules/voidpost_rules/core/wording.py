"""The sentence for each of the core's events."""

from voidpost_rules.core.basics.names import counted, listed, with_stop
from voidpost_rules.core.sentences import Sentence, Wording
from voidpost_rules.core.state import messages, missions, notes
from voidpost_rules.core.state.conclusion import Conclusion, Finish
from voidpost_rules.core.state.deadlines import deadline_words
from voidpost_rules.core.state.events import Alerted, Called, Failure, Noted, Ordered, Rewound, Shot, Told
from voidpost_rules.core.state.messages import AlertReason, CallReason
from voidpost_rules.core.state.notes import News
from voidpost_rules.core.state.units import Sight

_NEWS = {
    News.PAUSED: "The battle is paused. The clock is stopped, and orders are kept until it resumes.",
    News.CHANNEL_CLOSED: "I could not post here, so I paused the battle.",
    News.RESUMED: "The battle resumes.",
    News.RESTORED: "The bot was restored from a backup. The battle goes on from here, with new dice.",
    News.TURN_SKIPPED: "The GM moves the turn on.",
    News.CEASEFIRE: "Ceasefire. The clock is stopped, and all orders are held until the GM ends the talks.",
    News.CEASEFIRE_OVER: "The ceasefire is over.",
    News.STUNT_WORKED: "It works.",
    News.NO_GM: "This battle has no GM now. A member with Manage Channels can take over with /gm co-gm.",
    News.GM_NAMED: "is now a GM of this battle.",
    News.GM_DISMISSED: "is no longer a GM.",
    News.STAKES_ACCEPTED: "accepts the stakes.",
    News.SHEET_CHANGED: "has a changed character sheet, by the GM's hand.",
    News.AWAY: "is away until their next order. Nobody waits for them.",
    News.DEPUTY_NAMED: "is away until their next order, and has named a deputy.",
    News.LATE: "ran out of time. Until their next order, others play on with no pings or waiting for them.",
    News.BACK: "is back.",
    News.LEFT_UNIT: "leaves {who.name}.",
    News.LEFT_TABLE: "has left the table for good.",
    News.NO_SHIP: "has no ship now.",
    News.REMOVED: "is taken out of the battle.",
    News.DESTROYED: "is destroyed.",
    News.REVIVED: "is back in the battle.",
    News.WITHDREW: "withdraws from the battle.",
    News.SURRENDERED: "surrenders.",
    News.NO_TERMS: "comes to no terms with {other.name}.",
    News.SEATS_FREED: "is away, so the table has freed their seats. They can join again.",
    News.ENDED_BY_VOTE: "The table agrees to end the battle here.",
    News.ENDED_BY_MODERATOR: "A moderator ends the battle.",
    News.DESERTED: "No player is left, so the battle ends here.",
    News.PULLED_THROUGH: "pulls through.",
    News.HAIL_ACKNOWLEDGED: "acknowledges {other.name}, and keeps to its course.",
    News.REFUSED_TO_YIELD: "refuses to surrender.",
    News.NOT_BEATEN: "is far from beaten, and will not hear of surrender.",
    News.ASKED_ALREADY: "has given its answer, and will not think again until things go worse for it.",
}
_CALLS = {
    CallReason.TURN: "It is your turn.",
    CallReason.REMINDER: "It is still your turn.",
    CallReason.RULING: "A ruling waits for you.",
    CallReason.STAKES: "The stakes have changed. Read and accept them.",
    CallReason.IDLE: "Use /battle resume to go on, or /battle end.",
    CallReason.HALTED: "Play is paused. Use /battle resume to go on.",
}
_SEAT_REWOUND = "The rewind took away your seat, which does not exist or is not free at this point."
_ALERTS = {
    AlertReason.ORDER_DROPPED: "An order of yours no longer stands. My turn says which.",
    AlertReason.SEAT_REWOUND: f"{_SEAT_REWOUND} You can join again.",
    AlertReason.CAPTURED: "{who.name} is captured.",
    AlertReason.UNIT_GONE: "{who.name} is out of the battle.",
    AlertReason.GOT_AWAY: "{who.name} has got away.",
    AlertReason.ADMITTED: "You are in, with a seat on {who.name}.",
    AlertReason.HAILED: "{who.name} hails you. You can answer with /hail, which costs no action.",
    AlertReason.ANSWERED: "{who.name} has answered you. You can say more with /hail, which costs no action.",
    AlertReason.UNANSWERED: "{who.name} gives you no answer. You can say more with /hail, which costs no action.",
    AlertReason.NO_TERMS: "The talks have come to nothing, and the fight goes on.",
    AlertReason.CEASEFIRE: "There is a ceasefire. You can talk on with /hail.",
    AlertReason.SURRENDER: "{who.name} answers you by surrendering.",
}
_FAILURES = {
    None: "{title}",
    Failure.REFUSED: "{title}, which cannot be done",
    Failure.NO_ENEMY: "{title}, with no enemy left",
    Failure.OVERTAKEN: "{title}, but the moment has passed",
    Failure.RULED_OUT: "{title}, which the GM rules is not possible",
}
_HEADLINES = {
    Finish.VICTORY: "Victory for {winners}.",
    Finish.UNDECIDED: "The battle ends undecided.",
    Finish.NO_SIDE_LEFT: "No side holds the field.",
    Finish.CALLED_OFF: "The battle is called off.",
}


def headline(conclusion: Conclusion | None) -> str:
    """Empty for a battle that has not ended."""
    if conclusion is None:
        return ""
    return _HEADLINES[conclusion.finish].format(winners=listed(conclusion.winners, "and"))


def order_heading(order: Ordered) -> str:
    """The order's title, and why it did not run if it did not."""
    title = f"{order.title} ({order.seat})" if order.names_seat else order.title
    return _FAILURES[order.failure].format(title=title)


def _idled(note: notes.Idled) -> Sentence:
    reason = "No player has given an order" if note.has_players else "The NPCs have fought on with no player"
    return Sentence(f"{reason} for {note.rounds} rounds, so the battle is paused.")


def _imported(note: notes.Imported) -> Sentence:
    text = f"{note.name} goes on from an export, in round {note.round}, with new dice."
    if note.paused:
        text += " It is paused: players take their seats with /join, and the GM goes on with /battle resume."
    return Sentence(text)


def _settings_changed(note: notes.SettingsChanged) -> Sentence:
    settings = note.settings
    phrases = {
        "npc_turns": f"NPC turns {settings.npc_turns}",
        "turn_order": f"turn order by {settings.turn_order}" + (" from the next round" if note.started else ""),
        "rulings": f"rulings {settings.rulings}",
        "detail": f"detail {settings.detail}",
        "round_limit": f"round limit {settings.round_limit}",
        "deadline": f"deadline {deadline_words(settings.deadline)}",
        "skip_weekends": "weekends skipped" if settings.skip_weekends else "weekends counted",
    }
    changes = [phrase for name, phrase in phrases.items() if name in note.changed]
    changes += [f"{name} {value}" for name, value in note.options.items()]
    return Sentence(f"Settings: {', '.join(changes)}.")


def _seated(note: notes.Seated) -> Sentence:
    assert note.who
    return Sentence(f"joins {note.who.name}: {listed(note.seats, 'and')}.")


def _deployed(note: notes.Deployed) -> Sentence:
    if note.arrives is not None:
        return Sentence(f"will arrive in round {note.arrives}.")
    where = f" at {note.square}" if note.square else ""
    hidden = ", hidden" if note.who and note.who.sight is Sight.HIDDEN else ""
    return Sentence(f"joins {note.side}{where}{hidden}.")


def _appeared(note: notes.Appeared) -> Sentence:
    verb = "arrives" if note.was_reserve else "is revealed"
    return Sentence(f"{verb} at {note.square}." if note.square else f"{verb}.")


def _status_set(note: notes.StatusSet) -> Sentence:
    predicate = note.status.predicate
    return Sentence(f"{predicate} from the start." if note.in_set_up else f"{predicate}, the GM rules.")


def _effect_laid(note: notes.EffectLaid) -> Sentence:
    lasts = f" for {counted(note.turns, 'turn')} of its own" if note.turns else ""
    return Sentence(f"has {note.label}{lasts}.", f"{note.amount:+} {note.stat}" if note.amount else "")


def _marker_placed(note: notes.MarkerPlaced) -> Sentence:
    blocks = ", and blocks movement" if note.blocks else ""
    return Sentence(f"{note.name} is on the map at {note.square}{blocks}.")


def _alliance_set(event: notes.AllianceSet | messages.AllianceSetUnseen) -> Sentence:
    if event.neutral:
        return Sentence(f"{event.side}: neutral.")
    return Sentence(f"{event.side}: allied with {event.ally}." if event.ally else f"{event.side}: hostile to all.")


def _objective_changed(note: missions.ObjectiveChanged) -> Sentence:
    objective = "optional objective" if note.optional else "objective"
    if note.kind is missions.Change.ADVANCED:
        return Sentence(f"{note.title}: {note.done} of {note.needed}.")
    heading = f"New {objective}" if note.kind is missions.Change.SET else f"{objective.capitalize()} {note.kind}"
    secret = ", in secret" if note.secret else ""
    return Sentence(with_stop(f"{heading} for {note.side}{secret}: {note.title}"))


def _scanned(note: missions.Scanned) -> Sentence:
    subject = note.other.name if note.other else note.place
    if note.rounds_left:
        return Sentence(f"scans {subject}, which needs {counted(note.rounds_left, 'more scan')}.")
    return Sentence(f"completes its scan of {subject}.")


def _seats_lost(alert: messages.SeatsLost) -> Sentence:
    assert alert.who
    return Sentence(f"You have lost your place in {alert.who.name}: {listed(alert.seats, 'and')}.")


def _battle_over(alert: messages.BattleOver) -> Sentence:
    result = headline(alert.conclusion)
    needs_preface = alert.started and alert.conclusion.finish is not Finish.UNDECIDED
    return Sentence(f"The battle is over. {result}" if needs_preface else result)


def _order_failed(message: messages.OrderFailed) -> Sentence:
    text = f"Your order “{message.title}” could not run. {message.refusal}"
    if message.overtaken:
        text = f"{message.refusal} Your order “{message.title}” is no longer needed."
    if message.open_seat:
        text += f" The {message.open_seat} seat can still act this turn."
    if message.autopilot:
        text += " The autopilot stands in."
    return Sentence(text)


def _order_unpaid(message: messages.OrderUnpaid) -> Sentence:
    instead = f"it became “{message.fallback}”" if message.fallback else "it did not run"
    return Sentence(f"Your order “{message.title}” was never paid for, so {instead}.")


def _stance_set(message: messages.StanceSet) -> Sentence:
    target = f" {message.target}" if message.target else ""
    return Sentence(f"{message.name} will {message.aim or 'play for the objectives'}{target}.")


def _words_attached(event: messages.WordsAttached) -> Sentence:
    return Sentence(f"Your words go with “{event.title}”." if event.title else "Your words go with your next order.")


def _undone(event: messages.Undone) -> Sentence:
    titles = event.titles or [f"Move to {pose}" for pose in event.moves]
    named = listed((f"“{title}”" for title in dict.fromkeys(titles)), "and")
    return Sentence(f"takes back {named or 'their last order'}.")


def _rewound(event: messages.RewoundToRound) -> Sentence:
    point = f"round {event.round}" if event.round else "the set-up"
    return Sentence(f"rewinds the battle to {point}.")


WORDING: Wording = {
    notes.Announced: _NEWS,
    notes.Idled: _idled,
    notes.Imported: _imported,
    notes.FirstTurnGiven: "The GM gives the first turn to {side}.",
    notes.SettingsChanged: _settings_changed,
    notes.StakesSet: lambda note: Sentence(f"The stakes are now: {note.stakes or 'none.'}"),
    notes.StakesRaised: lambda note: Sentence(f"The stakes have changed. {' '.join(note.exceptions)}"),
    notes.NameChanged: "is the new name of {old_name}.",
    notes.Seated: _seated,
    notes.SeatsFreed: lambda note: Sentence(f"has nobody at {listed(note.seats, 'and')} now."),
    notes.Deployed: _deployed,
    notes.Appeared: _appeared,
    notes.Placed: "is placed at {pose}.",
    notes.PlacedOnDeck: "is placed on the deck at {square}.",
    notes.Displaced: "waits at {square} instead, since another ship has its square.",
    notes.Renamed: "is the new name of {old_name}.",
    notes.RenamedForClash: "is the new name of the hidden {old_name}, since another ship has that name.",
    notes.CallsignSet: "now has the callsign {callsign}.",
    notes.SideChanged: "goes over to {side}.",
    notes.SightSet: "is now {sight}.",
    notes.StatusSet: _status_set,
    notes.HpSet: ("has its HP set by the GM.", "{hp}/{max_hp} HP"),
    notes.MineStruck: ("strikes a mine.", "{lost} damage, {hp}/{max_hp} HP"),
    notes.Swapped: ("is replaced by the one from the hangar.", "{hp}/{max_hp} HP"),
    notes.Edited: ("has its {field} changed by the GM.", "{value}"),
    notes.EffectLaid: _effect_laid,
    notes.Routed: "breaks, and runs.",
    notes.Fled: "flees the battle.",
    notes.Yielded: "powers down its guns, and offers its surrender.",
    notes.Rallied: "takes heart, and fights on.",
    notes.EffectEnded: "no longer has {label}.",
    notes.StuntRewarded: "has {amount:+} {stat} through its next turn.",
    notes.LookedOut: "keeps a lookout for {who.name}: {amount:+} {stat}.",
    notes.CostPaid: "pays for it: {amount:+} defense until its next turn.",
    notes.HailAnswered: lambda note: Sentence(f"answers: “{note.text}”" if note.text else "gives no answer."),
    notes.MarkerPlaced: _marker_placed,
    notes.MarkerRemoved: "{name} is taken off the map.",
    notes.AllianceSet: _alliance_set,
    missions.ObjectiveChanged: _objective_changed,
    missions.Scanned: _scanned,
    missions.Crippled: "is crippled, and out of the fight.",
    missions.GotThrough: "reaches {place}, and is safely away.",
    messages.TriggerRefused: "A trigger could not run /gm {command}. {refusal}",
    messages.Call: _CALLS,
    messages.Alert: _ALERTS,
    messages.UnitLost: "{who.name} {status.predicate}.",
    messages.UnitDefected: "{who.name} has gone over to {side}.",
    messages.SeatsLost: _seats_lost,
    messages.BattleOver: _battle_over,
    messages.OrderTakenBack: "You took back “{title}”.",
    messages.OrderReplaced: "“{title}” takes the place of “{old_title}”.",
    messages.OrderDropped: "Your order “{title}” is no longer kept.",
    messages.OrderFailed: _order_failed,
    messages.OrderUnpaid: _order_unpaid,
    messages.OrderRuledOut: "The GM ruled that “{title}” is not possible. The {seat} seat can still act this turn.",
    messages.SeatRewound: _SEAT_REWOUND,
    messages.ShipBrought: "A player has swapped {name} for the one in the hangar.",
    messages.SideAdded: "{side} is a new side, hostile to {similar}. If that was a slip, use /gm rewind.",
    messages.StanceSet: _stance_set,
    messages.CommanderSet: "You changed the commander of {ship}.",
    messages.WordsAttached: _words_attached,
    messages.WordsTakenBack: "You took back the words that you had attached.",
    messages.AllianceSetUnseen: _alliance_set,
    messages.Undone: _undone,
    messages.RewoundToRound: _rewound,
    Noted: ("{text}", "{figures}"),
    Shot: "{remark}",
    Told: "{text}",
    Called: "{text}",
    Alerted: "{text}",
    Rewound: "{text}",
}
