"""How Stars Without Number reads in a story."""

from voidpost_rules.core.story import (
    DESTROYED,
    ESCAPE,
    FATE,
    HP_FIGURES,
    KILL,
    MINOR,
    DeedWording,
    NoteWording,
    StoryWording,
)
from voidpost_rules.swn.mechanics import crisis_notes, notes
from voidpost_rules.swn.mechanics.ships import CLEAR, ThreatKind

_SHOOTING = DeedWording()
_CRISIS = NoteWording("🔥")

_THREATS_LANDED = {
    ThreatKind.LOCK: "completes its lock on {other.name}",
    ThreatKind.RUN: "makes its run on {other.name}",
    ThreatKind.INTRUSION: "gets into the fire control of {other.name}",
    ThreatKind.GRAPPLE: "gets its grapples into {other.name}",
    ThreatKind.SIGHTS: "takes its deflection shot at {other.name}",
    ThreatKind.TAIL: "opens fire from the tail of {other.name}",
}

_DEEDS = {
    "captain support": DeedWording(
        ("gets an extra action out of {department}", "spurs {department} to an extra action"),
        outcome=notes.ExtraActionGranted,
        minor=True,
        otherwise=DeedWording(
            ("backs up {department}, saving it {amount} CP", "clears the way for {department}, saving it {amount} CP"),
            outcome=notes.DepartmentSupported,
            minor=True,
        ),
    ),
    "captain gambit": DeedWording(
        ("outwits {other.name}, which will lose an action", "wrong-foots {other.name}, costing it an action"),
        ("tries a feint, but {other.name} is not fooled", "sets a trap that {other.name} sees through"),
        notes.Outwitted,
    ),
    "captain into-the-fire": DeedWording(("drives the crew past all safety",)),
    "captain keep-it-together": DeedWording(
        ("steadies the crew to ride out one more hit", "braces the crew for one more hit"),
        outcome=notes.Steadied,
        otherwise=DeedWording(
            ("holds the crew together through the {weapon} hit",), outcome=notes.HitTraded, figures=HP_FIGURES
        ),
    ),
    "bridge evade": DeedWording(
        ("breaks into a hard weave", "jinks to spoil the enemy's aim", "flies an evasive pattern"),
        ("tries to weave, but fools nobody", "jinks too late to spoil anyone's aim"),
        notes.DefenseRaised,
    ),
    "bridge escape": DeedWording(
        ("runs for it", "makes a break for open space"),
        ("tries to run, but gains no ground", "cannot shake the pursuit"),
    ),
    "bridge pursue": DeedWording(
        ("gives chase",), ("gives chase, but cannot gain on {other.name}", "fails to close on {other.name}")
    ),
    "bridge dogfight": DeedWording(
        ("outflies {other.name}", "gets on the tail of {other.name}"),
        ("tries for the tail of {other.name}, but is outflown", "loses a turning fight with {other.name}"),
        notes.Outflown,
    ),
    "comms crash-systems": DeedWording(
        ("crashes the systems of {other.name}, slowing its next turn", "hacks {other.name}, slowing its next turn"),
        ("cannot break into the systems of {other.name}", "tries to hack {other.name}, but is shut out"),
        notes.SystemsCrashed,
    ),
    "comms defeat-ecm": DeedWording(
        ("locks the guns on {other.name}", "burns through the jamming for a lock on {other.name}"),
        ("cannot get a lock on {other.name}", "loses {other.name} in the jamming"),
        notes.LockedOn,
    ),
    "comms sensor-ghost": DeedWording(
        ("throws out a sensor ghost to draw fire", "blurs {own} outline with false echoes"),
        ("throws out a sensor ghost that fools nobody", "cannot make a sensor ghost hold"),
        notes.DefenseRaised,
    ),
    "engineering boost": DeedWording(
        ("coaxes more speed out of {own} engines", "runs {own} engines hot for extra speed"),
        ("can get no more out of {own} engines", "pushes {own} engines, to no avail"),
        notes.EnginesBoosted,
        minor=True,
    ),
    "engineering damage-control": DeedWording(
        ("patches {own} hull", "shores up {own} plating", "seals the rents in {own} hull"),
        ("cannot make a patch hold", "works on {own} hull, to no avail"),
        notes.PatchedUp,
        figures=HP_FIGURES,
    ),
    "engineering emergency-repairs": DeedWording(
        ("rigs a repair", "makes a hasty repair"), ("rigs a repair that does not hold",)
    ),
    "gunnery fire-all": _SHOOTING,
    "gunnery capacitors": DeedWording(("drains {own} volley capacitors",), outcome=notes.CapacitorsDrained),
    "gunnery fire-one": _SHOOTING,
    "gunnery target-systems": DeedWording(("takes careful aim",)),
    "crew duty": DeedWording(
        ("lends a hand at {department}", "pitches in at {department}"),
        outcome=notes.NextRollChanged,
        minor=True,
        otherwise=DeedWording(
            ("keeps {own} systems running, for {amount} CP", "pitches in, for {amount} CP"),
            outcome=notes.PointsRaised,
            figures="{points} in hand",
            minor=True,
        ),
    ),
    "crew above-and-beyond": DeedWording(
        ("goes above and beyond", "pulls off something special"), ("overreaches", "tries for too much"), minor=True
    ),
    "crisis deal": DeedWording(
        ("takes the crisis in hand", "gets to grips with the crisis"),
        ("fights the crisis, but it rages on", "cannot get the crisis under control"),
    ),
    "crisis instant": DeedWording(("has the answer to the crisis at once",)),
    "crisis trade": DeedWording(
        ("takes the sting out of the {weapon} hit, at a price",), outcome=notes.HitTraded, figures=HP_FIGURES
    ),
    "crisis burst-ecm": DeedWording(
        ("cancels the {weapon} hit with burst ECM",), outcome=notes.HitJammed, figures=HP_FIGURES
    ),
}


def _feat(shot: notes.ShipShot) -> str:
    return f"finds the weak spot of {shot.other.name}" if shot.weak_spot and shot.hit and shot.other else ""


STORY = StoryWording(
    _DEEDS,
    {
        notes.DefenseRaised: MINOR,
        notes.FoxerLaunched: NoteWording(texts=("launches a foxer drone.",)),
        notes.LockedOn: MINOR,
        notes.Outflown: MINOR,
        notes.EnginesBoosted: MINOR,
        notes.NextRollChanged: MINOR,
        notes.PointsChanged: MINOR,
        notes.PointsRaised: MINOR,
        notes.DepartmentSupported: MINOR,
        notes.ExtraActionGranted: MINOR,
        notes.DepartmentsIdled: MINOR,
        notes.Hampered: MINOR,
        notes.Steadied: MINOR,
        notes.Outwitted: NoteWording(texts=("is wrong-footed",)),
        notes.DrewAway: NoteWording(texts=(f"draws away ({{points}} of {CLEAR} Escape points)",)),
        notes.HitTraded: NoteWording(texts=("rides out the {weapon} hit.", "weathers the {weapon} hit.")),
        crisis_notes.CrisisBegan: _CRISIS,
        crisis_notes.CrisisStruck: NoteWording("🔥", texts=("runs out of time against {label}",)),
        crisis_notes.CrisisResolved: NoteWording("🧯"),
        notes.ShipOut: KILL,
        (notes.ShipOut, "destroyed"): DESTROYED,
        (notes.ShipOut, "exploded"): NoteWording("☠️", plural="explode!"),
        (notes.ShipOut, "escaped"): ESCAPE,
        (notes.ShipOut, "crewless"): FATE,
        notes.NotStabilised: FATE,
        notes.ThreatAnnounced: NoteWording("⚠️"),
        notes.ThreatAnswered: NoteWording("🛡️"),
        notes.ThreatLapsed: NoteWording(moot_after_fate=True),
        **{
            (notes.ThreatLanded, kind): NoteWording("🎯", opens_fire=True, texts=(text,))
            for kind, text in _THREATS_LANDED.items()
        },
    },
    feats={notes.ShipShot: _feat},
)
