"""One ship, character or battle of a campaign, in a line or two."""

from itertools import groupby

from voidpost.presentation.campaign_view import CampaignView, figure, signed
from voidpost.presentation.text.markup import bold, clip, escape, joined, lines, small
from voidpost.presentation.text.ship_names import hull_unless_named
from voidpost_rules.api.basics import counted, listed
from voidpost_rules.api.campaigns import IN_DOCK, Career, Chapter, ResultApplied, Vessel
from voidpost_rules.api.events import headline


def note(text: str, longest: int = 200) -> str:
    """Plain text as a line of small print, cut short if need be."""
    return small(escape(clip(text, longest)))


def defects(view: CampaignView, vessel: Vessel) -> list[str]:
    """Its HP first."""
    campaign = view.campaign
    unit = vessel.unit(campaign.rules)
    found = campaign.upkeep.defects(unit, vessel.unit_as_new(campaign.rules), vessel.marks, campaign.today)
    return [f"{unit.hp}/{unit.max_hp} HP", *found]


def crew_of(view: CampaignView, vessel: Vessel) -> str:
    """Each person once, with their seats."""
    by_member = groupby(sorted(vessel.seats, key=vessel.seats.__getitem__), vessel.seats.__getitem__)
    return "; ".join(f"{view.campaign.known_as(member)}: {', '.join(seats)}" for member, seats in by_member)


def tags_of(view: CampaignView, vessel: Vessel) -> str:
    if vessel.owner is not None:
        place = f"{view.campaign.known_as(vessel.owner)}'s own"
    elif vessel.laid_up:
        place = "a hulk, in dock for an event" if IN_DOCK in vessel.marks else "laid up"
    else:
        place = ""
    return joined(" · ", vessel.fleet, place, "secret" if vessel.secret else "")


def ship_lines(view: CampaignView, vessel: Vessel) -> str:
    health, *faults = defects(view, vessel)
    hull = hull_unless_named(vessel.name, vessel.ship.hull)
    return lines(
        f"{bold(vessel.name)} {escape(joined(' · ', hull, health, tags_of(view, vessel)))}",
        note(", ".join(faults)),
        note(crew_of(view, vessel)),
    )


def career_line(view: CampaignView, career: Career) -> str:
    campaign = view.campaign
    experience = f"{career.experience:,} XP" if career.experience else ""
    record = f"{counted(career.battles, 'battle')}, {career.victories} won"
    rank = campaign.upkeep.rank(career.experience)
    return f"{bold(campaign.name_of(career))} {escape(joined(' · ', rank, experience, record))}"


def changes_of(outcome: Chapter | ResultApplied) -> list[str]:
    """What a battle did to its campaign, in plain text."""
    return [
        *([f"lost {listed(outcome.lost, 'and', most=4)}"] if outcome.lost else []),
        *([f"took {listed(outcome.gained, 'and', most=4)}"] if outcome.gained else []),
        *([f"the ban on {listed(outcome.unbarred, 'and', most=4)} is over"] if outcome.unbarred else []),
        *([signed(outcome.credits)] if outcome.credits else []),
    ]


def chapter_lines(chapter: Chapter) -> str:
    notes = [counted(chapter.rounds, "round"), *changes_of(chapter), "an aside" if chapter.aside else ""]
    return lines(
        f"{chapter.number}\\. {bold(chapter.name)} {escape(headline(chapter.conclusion))}",
        small(escape(joined(" · ", *notes))),
    )


def result_lines(result: ResultApplied) -> str:
    """For the battle's report."""
    heading = f"### {escape(result.campaign)}: battle {result.chapter}"
    if result.aside:
        return lines(heading, "It is an aside: the campaign's ships and money are as they were.")
    purse = "" if result.purse is None else f"{figure(result.purse)} in the purse"
    experience = f"{result.experience} XP each" if result.experience else ""
    told = joined(" · ", *changes_of(result), purse, experience) or "/campaign show has what carries over."
    return lines(heading, escape(told[0].upper() + told[1:]))
