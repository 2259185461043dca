"""How a tour stands, or how it went. Its card and its missions' reports both tell it."""

from collections import Counter

from voidpost.presentation.text.markup import bold, escape, joined, lines, small
from voidpost_rules.api.basics import counted
from voidpost_rules.api.campaigns import FAILURES_ALLOWED, MISSIONS, Sortie, TourEnd, TourLog

_ENDINGS = {
    TourEnd.WON: ("The tour is won", "{nemesis} is beaten, and {ship} comes home with {honor}."),
    TourEnd.FINALE_LOST: ("The tour ends one battle short", "{ship} comes home, but {nemesis} holds the Verge."),
    TourEnd.SHIP_LOST: ("The tour ends with its ship", "{ship} was lost in “{mission}”. The Wardens keep her berth."),
    TourEnd.RECALLED: ("The tour is recalled", "After a second failure, the Wardens call {ship} home."),
    TourEnd.GIVEN_UP: ("The tour is given up", "{ship} turns for home, and leaves {nemesis} to another crew."),
}


def track(log: TourLog) -> str:
    """One sign for each mission."""
    flown = ["✅" if sortie.won else "❌" for sortie in log.sorties]
    return " ".join([*flown, *[*["▫️"] * (MISSIONS - 1), "🏁"][len(flown) :]])


def upgrades_line(log: TourLog) -> str:
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in Counter(log.upgrades).items())


def peril(log: TourLog) -> str:
    if log.is_at_finale:
        return "There is one try."
    if log.failures >= FAILURES_ALLOWED:
        return f"Another failure, or the loss of {log.ship}, ends the tour."
    return f"The tour ends if {log.ship} is lost, or two missions fail."


def _sortie_lines(log: TourLog, sortie: Sortie) -> str:
    offer = sortie.offer
    notes = (offer.difficulty, counted(sortie.rounds, "round"), log.amount(sortie.earned) if sortie.earned else "")
    return lines(f"{'✅' if sortie.won else '❌'} {escape(offer.name)}", small(joined(" · ", *notes)))


def _closest_call(log: TourLog) -> str:
    survived = log.sorties[:-1] if log.end is TourEnd.SHIP_LOST else log.sorties
    if len(survived) < 2:
        return ""
    closest = min(survived, key=lambda sortie: sortie.hp_left)
    return f"**Closest call** {closest.hp_left} HP left, in “{escape(closest.offer.name)}”"


def tour_summary(log: TourLog) -> str:
    """Of one that has ended."""
    assert log.end
    last = log.sorties[-1].offer if log.sorties else None
    title, story = _ENDINGS[log.end]
    told = story.format(ship=log.ship, nemesis=log.nemesis, honor=last and last.honor, mission=last and last.name)
    totals = (
        f"{len(log.sorties) - log.failures} of {MISSIONS} won",
        f"{counted(sum(sortie.defeated for sortie in log.sorties), 'ship')} defeated",
        f"{log.amount(sum(sortie.earned for sortie in log.sorties))} earned",
    )
    return lines(
        f"## {'🏅 ' if log.end is TourEnd.WON else ''}{title}",
        escape(told),
        *(_sortie_lines(log, sortie) for sortie in log.sorties),
        f"**In all** {joined(' · ', *totals)}" if log.sorties else None,
        _closest_call(log),
        f"**Refits** {upgrades_line(log)}" if log.upgrades else None,
    )


def tour_standing(log: TourLog) -> str:
    """For a mission's report."""
    if log.end:
        return tour_summary(log)
    last = log.sorties[-1]
    pay = f"It pays {bold(log.amount(last.earned))}." if last.won else "It has failed, and pays nothing."
    ahead = f"Only {log.nemesis} is left." if log.is_at_finale else peril(log)
    return lines(f"### Tour: mission {len(log.sorties)} of {MISSIONS}", track(log), f"{pay} {escape(ahead)}")
