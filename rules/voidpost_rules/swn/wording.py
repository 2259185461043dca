"""How the Stars Without Number notes are told."""

from voidpost_rules.core.basics.names import counted, listed, with_stop
from voidpost_rules.core.sentences import Sentence, Wording
from voidpost_rules.swn.mechanics import crisis_notes, notes
from voidpost_rules.swn.mechanics.budget import points_text
from voidpost_rules.swn.mechanics.ships import CLEAR, Condition, ThreatKind


def _shot_remark(shot: notes.ShipShot) -> Sentence:
    if shot.displaced:
        return Sentence("turned aside by the grav eddy")
    if shot.weak_spot:
        return Sentence("the weak spot: double damage")
    remarks = {
        "the Warrior's sure hit": shot.sure_hit,
        "the tracker's sure hit": shot.tracked,
        "aimed: half damage": shot.aimed,
    }
    return Sentence(", ".join(remark for remark, applies in remarks.items() if applies))


def _engines_boosted(note: notes.EnginesBoosted) -> Sentence:
    how_long = "through" if note.through_next_turn else "until"
    return Sentence(f"has {note.amount:+} Speed {how_long} its next turn.")


def _points_changed(note: notes.PointsChanged) -> Sentence:
    return Sentence("gains nothing by it." if note.points is None else f"has {note.points} CP.")


def _points_raised(note: notes.PointsRaised) -> Sentence:
    return Sentence(f"{'gains' if note.amount > 0 else 'loses'} {abs(note.amount)} CP.", f"{note.points} in hand")


def _departments_idled(note: notes.DepartmentsIdled) -> Sentence:
    departments = listed(note.departments, "and")
    return Sentence(f"has no action at {departments} this turn, because of {listed(note.causes, 'and')}.")


def _hampered(note: notes.Hampered) -> Sentence:
    left = points_text(note.points, note.uses_cp)
    return Sentence(f"is hampered by {listed(note.causes, 'and')}.", f"{left} this turn")


def _closed_in(note: notes.ClosedIn) -> Sentence:
    assert note.other
    return Sentence(
        f"closes in on {note.other.name}, which has {counted(note.points, 'Escape point')} left against it."
    )


def _drive_changed(note: notes.DriveChanged) -> Sentence:
    if note.destroyed:
        return Sentence("has its drive destroyed.")
    change = "weakened" if note.steps < 0 else "strengthened"
    return Sentence(f"has its drive {change}.", f"level {note.level}")


def _system_changed(note: notes.SystemChanged) -> Sentence:
    state = "working again" if note.condition is Condition.WORKING else note.condition
    return Sentence(f"has its {note.system} {state}.")


def _death_ruled(note: notes.DeathRuled) -> Sentence:
    return Sentence("has lost their character, and may play on as a new one." if note.dies else "lives, the GM rules.")


def _imperilled(note: crisis_notes.Imperilled) -> Sentence:
    fate = "loses half their HP." if note.saved else "is mortally wounded."
    return Sentence(fate if note.people else f"has a key officer who {fate}")


WORDING: Wording = {
    notes.ShipShot: _shot_remark,
    notes.DefenseRaised: ("is harder to hit until its next turn.", "+{amount} defense"),
    notes.FoxerLaunched: ("launches a foxer drone.", "+{amount} defense until its next turn"),
    notes.ThrustersFired: ("fires its emergency thrusters.", "+{amount} Speed for three turns"),
    notes.LockedOn: ("has a lock on {other.name}.", "+{amount} to hit"),
    notes.Toughened: ("has bonus HP from its commander's focus.", "+{amount}"),
    notes.Outflown: "is at {penalty} to hit {other.name} until {other.name}'s next turn.",
    notes.EnginesBoosted: _engines_boosted,
    notes.NextRollChanged: "has {amount:+} on the next roll at {department}.",
    notes.PointsChanged: _points_changed,
    notes.PointsRaised: _points_raised,
    notes.PointsLost: "will start its next turn {amount} CP short.",
    notes.DepartmentSupported: "pays {amount} CP less for one action at {department}.",
    notes.CapacitorsDrained: "drains its volley capacitors, for {amount} CP at the guns.",
    notes.ExtraActionGranted: "has an extra action at {department}.",
    notes.Outwitted: "will lose an action on its next turn.",
    notes.SystemsCrashed: lambda note: Sentence(f"will lose {counted(note.actions, 'action')} on its next turn."),
    notes.DepartmentsIdled: _departments_idled,
    notes.Hampered: _hampered,
    notes.DrewAway: f"draws away: {{points}} of {CLEAR} Escape points against its closest pursuer.",
    notes.ClosedIn: _closed_in,
    notes.Steadied: "may trade one more hit for a crisis until its next turn.",
    crisis_notes.CrisisBegan: lambda note: Sentence(with_stop(f"suffers a crisis: {note.label}")),
    crisis_notes.CrisisResolved: lambda note: Sentence(with_stop(f"is rid of its crisis: {note.label}")),
    crisis_notes.CrisisDelayed: lambda note: Sentence(with_stop(f"has one more round to deal with {note.label}")),
    crisis_notes.CrisisStruck: "is out of time: {label} strikes.",
    crisis_notes.CrisisAided: "has +1 on its next try at {label}.",
    crisis_notes.CargoLost: ("loses cargo.", "{percent}% of it"),
    crisis_notes.CrewLost: ("loses crew.", "{dead} dead or crippled, {injured} out for a week"),
    crisis_notes.FuelLost: "loses all its fuel but what it needs within the system.",
    crisis_notes.HullBreached: ("is torn open.", "{damage} damage, {hp}/{max_hp} HP"),
    crisis_notes.NoSystemLeft: "has no system left to damage.",
    crisis_notes.Imperilled: _imperilled,
    crisis_notes.VictimStabilised: "has the victim stabilised by its crew.",
    crisis_notes.OfficerLost: "loses its wounded officer.",
    crisis_notes.CrewmateDying: "A crewmate is dying. Deal with it this turn.",
    notes.HitTraded: ("trades the {weapon} hit for a crisis.", "{hp}/{max_hp} HP"),
    notes.HitJammed: ("cancels the {weapon} hit with burst ECM.", "{hp}/{max_hp} HP"),
    notes.EarlierHitTraded: "trades an earlier {weapon} hit for a crisis, to survive this one.",
    notes.PatchedUp: ("is patched up.", "+{amount} HP, {hp}/{max_hp}"),
    notes.DriveChanged: _drive_changed,
    notes.SystemChanged: _system_changed,
    notes.ShipOut: {
        "escaped": "is clear of every enemy, and escapes.",
        "crewless": "has nobody left to fly it.",
        "destroyed": "is destroyed!",
        "burnt out": "is a burnt-out hulk: its engineer kept it from exploding.",
        "exploded": "explodes!",
        "abandoned": "explodes! Its crew takes to the lifeboats.",
    },
    notes.NotStabilised: "was not stabilised in time.",
    notes.DeathRuled: _death_ruled,
    notes.ThreatAnnounced: {
        ThreatKind.LOCK: "is working up a lock on {other.name}.",
        ThreatKind.RUN: "lines up an attack run on {other.name}.",
        ThreatKind.INTRUSION: "is breaking into {other.name}'s fire control.",
        ThreatKind.GRAPPLE: "runs out its grapples for {other.name}.",
        ThreatKind.SIGHTS: "is leading {other.name} for a deflection shot.",
        ThreatKind.TAIL: "settles on {other.name}'s tail.",
    },
    notes.ThreatAnswered: {
        ThreatKind.LOCK: "breaks {other.name}'s lock.",
        ThreatKind.RUN: "spoils {other.name}'s attack run.",
        ThreatKind.INTRUSION: "shuts {other.name}'s intruders out.",
        ThreatKind.GRAPPLE: "leaves {other.name}'s grapples nothing to catch.",
        ThreatKind.SIGHTS: "slips out of {other.name}'s sights.",
        ThreatKind.TAIL: "forces {other.name} to break off its chase.",
    },
    notes.ThreatLanded: {
        ThreatKind.LOCK: "has its lock on {other.name}, and fires.",
        ThreatKind.RUN: "makes its run on {other.name}.",
        ThreatKind.INTRUSION: "gets into {other.name}'s fire control.",
        ThreatKind.GRAPPLE: "gets its grapples into {other.name}.",
        ThreatKind.SIGHTS: "takes its deflection shot at {other.name}.",
        ThreatKind.TAIL: "opens fire from {other.name}'s tail.",
    },
    notes.ThreatLapsed: lambda note: Sentence(f"will not carry out its {note.threat.lower()}."),
    notes.CharacterDied: "Your character has died, and you may play on as a new one.",
}
