"""Over seeded random play: every shortened telling is true, and whoever must act or has lost a seat is pinged."""

# Each `until` is meant to read its count as it then stands.
# ruff: noqa: B023

import dataclasses
import re
from collections import Counter
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

import pytest
from msgspec.structs import replace

from tests.fuzz.fuzzing import seeds_for
from tests.support.generated_play import GeneratedPlay
from tests.support.mixed_play import MixedPlay
from tests.support.no_gm_play import NoGmPlay
from tests.support.random_play import PLAYERS, RandomPlay
from tests.support.table import GM, actor
from voidpost.presentation.battle_view import BattleView
from voidpost.presentation.screens.alerts import joinable
from voidpost.presentation.screens.pictures import scene
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.presentation.screens.public import post_screen
from voidpost.presentation.screens.recap import recap
from voidpost.presentation.text.abridging import abridge, shorten
from voidpost.presentation.text.narration import narrate
from voidpost.presentation.text.story_lines import Voice, markdown
from voidpost.presentation.text.telling import tell
from voidpost.storage.posts import PostKind
from voidpost.storage.steps import Step
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor, Command
from voidpost_rules.core.commands.seating import Join, Leave
from voidpost_rules.core.commands.undo import Rewind, Undo
from voidpost_rules.core.flow.seats import own_units
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.state.battle import Battle, Phase
from voidpost_rules.core.state.events import CardOpened, Note, Ordered, Shot
from voidpost_rules.core.state.settings import Detail
from voidpost_rules.core.views import visible_events
from voidpost_rules.engine import apply
from voidpost_rules.intrepid.mechanics.notes import CraftRepaired, FlightFormed
from voidpost_rules.registry import GAMES
from voidpost_rules.swn.mechanics.notes import PatchedUp, Toughened

COMMANDS = 80
DEED = re.compile(rf"[▸▹💥] (?:({'|'.join([*PLAYERS, GM])}): )?")
STORY_TOTAL = re.compile(r"(?:leaving |\()(\d+)(?:/\d+)? HP")

every_game = pytest.mark.parametrize("rules", GAMES)


class Change(NamedTuple):
    before: Battle
    who: Actor
    command: Command
    step: Step

    @property
    def goes_back(self):
        return isinstance(self.command, Rewind | Undo)


@lru_cache(maxsize=64)
def changes(rules, seed, meddling):
    """Several properties read each battle, so a usual run plays it once."""
    return list(_play(rules, seed, meddling))


def _play(rules, seed, meddling):
    play = MixedPlay(rules, seed) if meddling and seed % 2 else RandomPlay(rules, seed, meddling)
    if meddling and seed % 6 == 4:
        play = NoGmPlay(rules, seed // 6, meddling)
    if meddling and seed % 6 == 2:
        play = GeneratedPlay(rules, seed, meddling)
    table = play.table
    for who, command in play.commands(COMMANDS):
        before = table.battle
        try:
            table.do(who, command)
        except Refusal:
            continue
        yield Change(before, who, command, Step.of(1, table.step, table.battle, table.events))


def battle_seeds(rules, until):
    """The usual ones, and then more `until` the test has met what it is about."""
    usual = seeds_for(rules, 2, cost=2)
    yield from usual
    yield from takewhile(lambda _: not until(), range(usual.stop, usual.stop + 50))


def all_changes(rules, meddling, until=lambda: True):
    for seed in battle_seeds(rules, until):
        yield from changes(rules, seed, meddling)


def in_full(view):
    battle = replace(view.battle, settings=replace(view.battle.settings, detail=Detail.FULL))
    return dataclasses.replace(view, battle=battle)


def as_story(view, events):
    return tell(view.battle, events, view.audience.person, Detail.STORY)


def looks(change):
    return [BattleView.at(change.step, user) for user in (None, actor("Ann").user, actor(GM).user)]


def last_totals(text):
    """The HP that each hit is said to leave, where the text says no more of that unit."""
    for hit in re.finditer(r"hits (.+?)(?: \(.*\))? for \d+, leaving (\d+) HP", text):
        if hit[1] not in text[hit.end() :]:
            yield hit[1], int(hit[2])


@every_game
def test_the_last_hp_that_a_recap_gives_is_what_the_unit_has(rules):
    checked = 0
    for seed in battle_seeds(rules, lambda: checked):
        steps = []
        for change in changes(rules, seed, 0.1):
            steps = [] if change.goes_back else [*steps[-11:], change.step.events]
            view = in_full(BattleView.at(change.step, actor("Ann").user))
            for name, hp in last_totals(recap(view, steps)):
                units = [unit for unit in view.battle.units if unit.name == name and not view.is_vague(unit)]
                assert not units or hp in [unit.hp for unit in units], (seed, recap(view, steps))
                checked += 1
    assert checked


@every_game
def test_the_last_hp_that_a_story_gives_is_what_the_unit_has_however_it_is_cut(rules):
    checked = 0
    for seed in battle_seeds(rules, lambda: checked):
        steps = []
        for change in changes(rules, seed, 0.1):
            steps = [] if change.goes_back else [*steps[-5:], change.step.events]
            view = BattleView.at(change.step, actor("Ann").user)
            story = [line for events in steps for line in as_story(view, visible_events(events, view.audience))]
            for telling in (story, shorten(story, 300)):
                changed_later = set()
                for line in reversed(telling):
                    units = [unit for unit in view.battle.units if unit.id in line.changes]
                    if units and not (line.changes & changed_later or any(map(view.is_vague, units))):
                        totals = {int(hp) for hp in STORY_TOTAL.findall(line.text)}
                        assert totals <= {unit.hp for unit in units}, (seed, line)
                        checked += len(totals)
                    changed_later |= line.changes
    assert checked


@every_game
def test_a_story_tells_every_fate_every_players_turn_and_every_word(rules):
    fates = 0
    for change in all_changes(rules, meddling=0.25, until=lambda: fates):
        for view in looks(change):
            story = as_story(view, view.events)
            text = "\n".join(line.plain for line in story)
            assert not re.search(r"\bNone\b| [,.]|[,.]\.(?!\.)", " ".join(accounts(story))), text
            lost = [event.who.name for event in view.events if isinstance(event, Note) and event.fate]
            counted = sum(map(int, re.findall(r"and (\d+) more", text)))
            assert sum(name not in text for name in lost) <= counted, (lost, text)
            fates += len(lost)
            for event in view.events:
                if isinstance(event, Ordered) and event.by is not None and not view.battle.people[event.by].gm:
                    assert view.battle.people[event.by].name in text, (event, text)
            assert speeches(story) == speeches(narrate(view.battle, view.events)), text
    assert fates


def accounts(story):
    return [line.text for line in story if line.voice in (Voice.ACCOUNT, Voice.TURNING_POINT)]


def speeches(story):
    return Counter((line.speaker, line.text) for line in story if line.voice is Voice.SPEECH)


@every_game
def test_a_story_adds_up_to_the_damage_that_its_reader_may_know_of(rules):
    checked = 0
    for change in all_changes(rules, meddling=0.25, until=lambda: checked):
        for view in looks(change):
            text = " ".join(accounts(as_story(view, view.events)))
            told = sum(map(int, re.findall(r" for (\d+)(?=[,.]| and )", text)))
            shots = [event for event in view.events if isinstance(event, Shot) and not event.negated]
            dealt = sum(shot.lost or 0 for shot in shots)
            is_summed_up = "Hits land on" in text or " are " in text or "Each of" in text
            assert told == dealt or (told < dealt and is_summed_up), text
            checked += told
    assert checked


@every_game
def test_no_unit_that_fights_on_is_said_to_be_left_with_no_hp(rules):
    for change in all_changes(rules, meddling=0):
        view = BattleView.at(change.step)
        text = markdown(narrate(view.battle, view.events))
        for unit in (unit for unit in view.battle.units if unit.active):
            assert not re.search(rf"hits {unit.name} for \d+, leaving 0 HP", text), text


@every_game
def test_a_cut_story_keeps_something_and_loses_the_players_deeds_last(rules):
    cut = 0
    for change in all_changes(rules, meddling=0.1, until=lambda: cut):
        view = BattleView.at(change.step)
        story = narrate(view.battle, view.events)
        deeds = [found for line in story if (found := DEED.match(line.markdown))]
        kept, is_whole = abridge(story, limit=240)
        text = markdown(kept)
        if is_whole or not deeds:
            continue
        cut += 1
        shown = [line for line in text.splitlines() if line and not line.startswith("-#")]
        assert shown and not re.fullmatch(r"__Round .*__|\*\*[^*]+\*\*", shown[-1]), text
        givers = [found[1] for line in shown if (found := DEED.match(line))]
        if None in givers and not any(" hits " in line for line in shown):
            assert Counter(filter(None, givers)) == Counter(deed[1] for deed in deeds if deed[1]), text
    assert cut


@every_game
def test_the_map_shows_no_more_damage_than_a_ship_has_taken(rules):
    checked = 0
    for seed in battle_seeds(rules, lambda: checked):
        mended = set()
        for change in changes(rules, seed, 0):
            events, battle = change.step.events, change.step.battle
            # Repairs, bonus HP and wingmen all leave a ship with less damage than was drawn.
            mended |= {e.who.id for e in events if isinstance(e, PatchedUp | CraftRepaired | Toughened | FlightFormed)}
            shots = scene(BattleView.at(change.step)).tracers if any(isinstance(e, Shot) for e in events) else ()
            for unit in (unit for unit in battle.units if unit.active and unit.id not in mended):
                drawn = sum(shot.damage or 0 for shot in shots if shot.target == unit.callsign)
                assert drawn <= unit.max_hp - unit.hp, (seed, unit.name)
                checked += bool(drawn)
    assert checked


def pinged_users(step):
    """Once for each new post that pings them. A card that was there before is only edited."""
    posts = posts_for(step.battle, step.events)
    opened = {event.card for event in step.events if isinstance(event, CardOpened)}
    screens = (post_screen(step, post) for post in posts if post.kind is not PostKind.CARD or post.subject in opened)
    return [user for screen in screens for user in {user for ping in screen.pings for user in ping.users}]


def awaited(battle):
    return {person.user for person in owing(battle) if not person.away} if battle.phase is Phase.RUNNING else set()


def in_the_fight(battle):
    units = (unit for unit in battle.units if unit.active and not unit.hidden)
    return {battle.people[player].user for unit in units for player in unit.players}


def owed_a_ping(change):
    before, after = change.before, change.step.battle
    present = {person.user for person in after.people if not person.away}
    hidden = {after.people[player].user for unit in after.units if unit.hidden for player in unit.players}
    users = awaited(after) - awaited(before)
    if not (change.goes_back or isinstance(change.command, Leave)):
        users |= in_the_fight(before) - in_the_fight(after) - hidden
    if after.phase is Phase.ENDED and before.phase is not Phase.ENDED and not change.goes_back:
        users |= {person.user for person in after.seated}
    return (users & present) - {change.who.user}


@every_game
def test_whoever_must_act_or_has_lost_their_place_is_pinged_and_nobody_twice(rules):
    owed = 0
    for change in all_changes(rules, meddling=0.25, until=lambda: owed):
        users = pinged_users(change.step)
        assert len(users) == len(set(users)), change.command
        assert owed_a_ping(change) <= set(users), change.command
        owed += len(owed_a_ping(change))
    assert owed


def accepts_join(step, person, unit):
    try:
        apply(step.snapshot, Join(unit.callsign), actor(person.own_name), now=0)
    except Refusal:
        return False
    return True


@every_game
def test_someone_with_no_seat_is_offered_just_the_ships_that_they_can_join(rules):
    checked = 0
    for change in all_changes(rules, meddling=0.25, until=lambda: checked):
        view, before = BattleView.at(change.step), change.before
        seatless = [p for p in view.battle.people if not (p.gm or own_units(change.step.battle, p))]
        for person in (p for p in seatless if p.user in in_the_fight(before) and view.battle.phase is not Phase.ENDED):
            accepted = [unit.id for unit in view.battle.units if accepts_join(change.step, person, unit)]
            offered = [unit.id for unit in joinable(view, person)]
            # With no GM, Join deals out one of the ships.
            expected = [accepted] if view.battle.has_gm or not accepted else [[ship] for ship in accepted]
            assert offered in expected, change.command
            checked += 1
    assert checked
