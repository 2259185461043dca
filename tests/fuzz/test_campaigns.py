"""What holds at every move of a campaign or a tour that is played at random."""

import sqlite3
import zlib
from collections import Counter
from contextlib import closing, suppress

import pytest
from msgspec.structs import replace

from tests.fuzz.fuzzing import EXAMPLES, seeds
from tests.support.bare_bot import bare_bot
from tests.support.campaign_channel import SECRET_NAME, Load
from tests.support.campaign_play import CampaignPlay
from tests.support.loopback.components import walk
from tests.support.loopback.limits import check_components
from tests.support.tour_play import TourPlay
from voidpost.delivery.layout import Layout
from voidpost.presentation import campaign_button_ids as ids
from voidpost.presentation.campaign_view import CampaignView
from voidpost.presentation.screens.campaign.card import campaign_card, list_page
from voidpost.presentation.screens.campaign.ship import ship_page
from voidpost.presentation.screens.post_selection import posts_for
from voidpost.presentation.screens.public import post_screen
from voidpost.presentation.text.markup import MESSAGE_LIMIT, length
from voidpost.storage import campaigns
from voidpost.storage.campaign_checks import check_campaigns
from voidpost.storage.posts import PostKind
from voidpost_rules.campaigns.own_battles import is_own
from voidpost_rules.campaigns.purchases import BuyRefit
from voidpost_rules.core.commands.lifecycle import AnswerCard, End
from voidpost_rules.core.flow.waiting import owing
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Ended, Rewound
from voidpost_rules.core.state.units import Status
from voidpost_rules.registry import GAMES

MOVES = 250 if EXAMPLES else 40


def story_of(campaign):
    """All of it that an undo or a rewind must put back."""
    return replace(campaign, revision=0, members=[])


def is_same_campaign(move):
    return move.before.stored and move.after.stored and move.before.stored.id == move.after.stored.id


def is_changed(move):
    return move.before.campaign != move.after.campaign


def has_new_step(move):
    old, new = move.before.step, move.after.step
    return new and (not old or (old.battle_id, old.number) != (new.battle_id, new.number))


def has_event(move, kind):
    return has_new_step(move) and any(isinstance(event, kind) for event in move.after.step.events)


def has_new_ruling(move):
    return isinstance(move.what, AnswerCard) and move.before.phase is Phase.ENDED


def counted(campaign):
    return [chapter.battle for chapter in campaign.story if chapter.battle]


def is_tour_mission(battle):
    return bool(battle.quick_play and battle.quick_play.tour_mission)


async def ledger_of(play):
    return await campaigns.entries(play.bot.database, play.state.stored.id, 1, play.campaign.revision)


async def a_refusal_changes_nothing(play, move):
    assert not (move.refusal and (is_changed(move) or has_new_step(move)))


async def the_ledger_adds_up_and_has_each_standing_result_once(play, move):
    if not is_changed(move):
        return
    ledger = await ledger_of(play)
    assert sum(each.entry.credits for each in ledger) == play.campaign.purse == ledger[-1].entry.balance
    results = [each.entry for each in ledger if each.entry.battle and not each.is_undone]
    results = [entry.battle for entry in results if not entry.amends]
    loaded = len(counted(play.campaign)) - len(results) if any("Loaded" in each.entry.title for each in ledger) else 0
    assert results == counted(play.campaign)[loaded:]
    assert len(set(counted(play.campaign))) == len(counted(play.campaign))


async def an_ending_is_applied_and_an_undone_one_is_not(play, move):
    campaign, step = move.before.campaign, move.after.step
    if step and step.battle.phase is not Phase.ENDED:
        with closing(sqlite3.connect(play.bot.path)) as connection:
            standing = "SELECT count(*) FROM ledger WHERE battle = ? AND undone_by IS NULL"
            assert connection.execute(standing, [step.battle_id]).fetchone() == (0,)
    if has_event(move, Ended) and step.battle.round and campaign and not campaign.ended:
        is_counted = not campaign.tour or is_tour_mission(step.battle)
        assert counted(play.campaign) == counted(campaign) + ([step.battle_id] if is_counted else [])


async def a_rewound_ending_leaves_no_trace_and_comes_out_the_same_again(play, move):
    if len(play.moves) < 3:
        return
    ending, rewind = play.moves[-3:-1]
    if isinstance(move.what, End) and ending.what is move.what and has_event(rewind, Rewound):
        play.reached["the same ending again"] += 1
        assert story_of(rewind.after.campaign) == story_of(ending.before.campaign)
        assert story_of(move.after.campaign) == story_of(ending.after.campaign)


async def undoing_the_last_entry_puts_everything_back(play, move):
    if not (isinstance(move.what, ids.UndoingEntry) and is_changed(move)):
        return
    made = next(each for each in play.moves if each.after.stored == move.before.stored)
    if move.what.number == made.after.campaign.revision and is_same_campaign(made):
        assert story_of(move.after.campaign) == story_of(made.before.campaign)


async def a_battle_has_each_ship_once_and_as_the_campaign_has_it(play, move):
    campaign, battle = play.campaign, play.battle
    if not (campaign and battle) or battle.phase is Phase.ENDED or campaign.ended or not is_own(campaign, battle):
        return
    units = [unit for unit in battle.units if unit.vessel]
    assert len({unit.vessel for unit in units}) == len(units)
    gone = play.ever_had[play.state.stored.id] - campaign.ships.keys()
    assert [unit.name for unit in units if unit.vessel in gone] == []
    for unit in units if battle.phase is Phase.SETUP else []:
        if vessel := campaign.ships.get(unit.vessel):
            assert (unit.name, unit.hp) == (vessel.name, vessel.unit(campaign.rules).hp) or vessel.secret


async def an_ending_loses_doubles_and_heals_no_ship(play, move):
    is_result = has_event(move, Ended) or isinstance(move.what, ids.CountingBattle)
    if not (is_result and is_changed(move)) or move.what == "erase":
        return
    before, after, battle = move.before.campaign, move.after.campaign, play.battle
    if after.story[-1].aside:
        assert story_of(replace(after, chapters={})) == story_of(replace(before, chapters={}))
        return
    gone = play.ever_had[move.after.stored.id] - before.ships.keys()
    assert [unit.name for unit in battle.units if unit.vessel in gone] == []
    fought = {unit.vessel: unit for unit in battle.units if unit.vessel in before.ships}
    for key, vessel in before.ships.items():
        unit = fought.get(key)
        if unit is None:
            assert key in after.ships and (after.ships[key] == vessel or after.sign_ups or after.tour)
        elif unit.status is Status.DESTROYED and vessel.owner is None:
            assert key not in after.ships
        elif unit.status in (Status.ACTIVE, Status.LEFT) and not unit.is_prize:
            assert key in after.ships
            assert after.ships[key].unit(after.rules).hp == max(1, unit.hp) or after.sign_ups or after.tour
    newcomers = Counter(vessel.ship.hull for key, vessel in after.ships.items() if key not in before.ships)
    assert after.tour or newcomers <= Counter(unit.hull for unit in battle.units if unit.vessel not in before.ships)


async def nothing_is_repaired_for_nothing(play, move):
    """Where money is counted, by anything but an undo or the GM's own hand."""
    if not (is_same_campaign(move) and is_changed(move) and play.campaign.money):
        return
    is_undo = isinstance(move.what, ids.UndoingEntry) or getattr(move.what, "action", "") is ids.TourAction.UNDO
    if is_undo or not isinstance(move.what, ids.InCampaign | BuyRefit) or isinstance(move.what, ids.CountingBattle):
        return
    before, after = move.before.campaign, move.after.campaign
    for key in before.ships.keys() & after.ships.keys():
        old, new = before.ships[key].unit(after.rules), after.ships[key].unit(after.rules)
        if new.max_hp - new.hp < old.max_hp - old.hp and new.max_hp >= old.max_hp and not after.ships[key].fleet:
            assert after.purse < before.purse or after.ships[key].ready_on > before.ships[key].ready_on


async def a_rewind_within_the_fight_is_never_the_campaigns_business(play, move):
    if move.refusal and move.what == ("rewind", "") and move.before.phase is Phase.RUNNING:
        assert "campaign" not in str(move.refusal)


async def a_restart_a_restore_or_tidying_changes_no_campaign(play, move):
    if move.what in ("restart", "restore", "idle month"):
        assert not (move.refusal or is_changed(move))
        assert not play.campaign or len(await ledger_of(play)) == play.campaign.revision


async def a_load_brings_all_that_the_export_held(play, move):
    if isinstance(move.what, Load):
        assert not move.refusal
        old, new = CampaignView.of(move.what.original, move.who.user).campaign, play.campaign
        assert new.ships.keys() == old.ships.keys()
        assert all(replace(new.ships[key].ship, art=each.ship.art) == each.ship for key, each in old.ships.items())
        assert (new.purse, new.today, new.stores, len(new.story)) == (old.purse, old.today, old.stores, len(old.story))
        assert sorted(c.experience for c in new.careers.values()) == sorted(c.experience for c in old.careers.values())


def pages(stored, user, battle):
    view = CampaignView.of(stored, user)
    lists = (ids.ShowCampaign(stored.id, page) for page in (ids.CampaignPage.SHIPS, ids.CampaignPage.CREW))
    return [
        campaign_card(view, battle=battle),
        *(list_page(view, at) for at in lists),
        *(ship_page(view, key, battle) for key in list(view.campaign.ships)[-2:]),
    ]


def public_posts(move):
    step = move.after.step
    posts = posts_for(step.battle, step.events) if has_new_step(move) else []
    return [post_screen(step, post) for post in posts if post.kind in (PostKind.SET_UP, PostKind.REPORT)]


def check_fits(screen):
    assert sum(length(block) for block in screen.blocks if isinstance(block, str)) <= MESSAGE_LIMIT
    parts = list(walk(Layout(screen, 1).to_components()))
    assert len(parts) <= 40
    check_components(parts)


async def every_screen_fits_and_names_no_secret(play, move):
    public = public_posts(move)
    for screen in move.screens + public:
        check_fits(screen)
    if is_changed(move):
        public += [each.entry for each in await ledger_of(play) if not each.entry.secret]
    private = [] if move.who.user == play.gm.user else [move.screens, move.refusal]
    assert set(SECRET_NAME.findall(repr([public, private]))) <= play.revealed


async def every_stored_ship_builds(play, move):
    for vessel in play.campaign.ships.values() if is_changed(move) else []:
        assert 0 < vessel.unit(play.game).hp <= vessel.unit_as_new(play.game).max_hp


async def the_table_sees_the_same_without_the_secret_ships(play, move):
    if not is_changed(move):
        return
    stored, campaign = play.state.stored, play.campaign
    known = {key: vessel for key, vessel in campaign.ships.items() if vessel.seats or not vessel.secret}
    if len(known) < len(campaign.ships):
        bare = stored._replace(campaign=replace(campaign, ships=known))
        user = play.players[0].user if campaign.revision % 2 else None
        assert pages(stored, user, play.battle) == pages(bare, user, play.battle)


def everything_in(path):
    """The file's own bytes, with its log's, and every value that is stored compressed."""
    found = [file.read_bytes() for file in path.parent.glob(f"{path.name}*")]
    with closing(sqlite3.connect(path)) as connection:
        for (table,) in connection.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            for value in (value for row in connection.execute(f"SELECT * FROM {table}") for value in row):
                if isinstance(value, bytes):
                    with suppress(zlib.error):
                        found.append(zlib.decompress(value))
    return b"\n".join(found)


def check_erased(play):
    stored = everything_in(play.bot.path)
    for who in play.erased:
        for trace in (who.name, str(who.user)):
            at = stored.find(trace.encode())
            assert at < 0, stored[max(0, at - 200) : at + 100]


async def an_erased_person_is_nowhere(play, move):
    if move.what == "erase":
        check_erased(play)


async def no_battle_or_tour_sticks(play, move):
    campaign, battle = play.campaign, play.battle
    if battle and battle.phase is Phase.RUNNING:
        assert owing(battle) or any(card.blocks for card in battle.cards) or not any(p.user for p in battle.gms)
    if campaign and campaign.tour and not campaign.ended:
        tour = campaign.tour
        is_flying = battle.phase is not Phase.ENDED and is_tour_mission(battle)
        assert is_flying == (tour.flying is not None)
        assert is_flying or (tour.offers and tour.flagship in campaign.ships and any(map(tour.has_a_say, tour.crew)))


PROPERTIES = (
    a_refusal_changes_nothing,
    the_ledger_adds_up_and_has_each_standing_result_once,
    an_ending_is_applied_and_an_undone_one_is_not,
    a_rewound_ending_leaves_no_trace_and_comes_out_the_same_again,
    undoing_the_last_entry_puts_everything_back,
    a_battle_has_each_ship_once_and_as_the_campaign_has_it,
    an_ending_loses_doubles_and_heals_no_ship,
    nothing_is_repaired_for_nothing,
    a_rewind_within_the_fight_is_never_the_campaigns_business,
    a_restart_a_restore_or_tidying_changes_no_campaign,
    a_load_brings_all_that_the_export_held,
    every_screen_fits_and_names_no_secret,
    every_stored_ship_builds,
    the_table_sees_the_same_without_the_secret_ships,
    an_erased_person_is_nowhere,
    no_battle_or_tour_sticks,
)


def features(move):
    """Those that the move shows."""
    before, after, what = move.before.campaign, move.after.campaign, move.what
    changed = is_same_campaign(move) and is_changed(move)
    ending = changed and has_event(move, Ended)
    units = move.after.battle.units if ending else []
    shown = {
        "ending": ending,
        "linked battle": any(unit.vessel for unit in units),
        "prize": ending and after.story[-1].gained,
        "loss": ending and after.story[-1].lost,
        "aside": ending and after.story[-1].aside,
        "ending with boarders": any(unit.hold.boarded or unit.is_prize for unit in units),
        "ending with a hidden ship": any(unit.hidden and unit.vessel for unit in units),
        "ending with a pack's ship": any(unit.overlay for unit in units),
        "ending with a character": ending and any(career.character for career in after.careers.values()),
        "ban": ending and after.bans.keys() - before.bans.keys(),
        "rewound ending": changed and has_event(move, Rewound),
        "rewound set-up": has_event(move, Rewound) and move.before.phase is Phase.SETUP,
        "late ruling": changed and has_new_ruling(move),
        "purchase": changed and isinstance(what, ids.BuyingJob | ids.RepairingAll),
        "refit": changed and isinstance(what, BuyRefit),
        "sale": changed and isinstance(what, ids.OrderingShip) and what.order is ids.ShipOrder.SELL,
        "undo": changed and isinstance(what, ids.UndoingEntry),
        "counted battle": changed and isinstance(what, ids.CountingBattle),
        "sign-up": has_new_step(move) and isinstance(what, ids.SigningUpWith),
        "tour mission": ending and after.tour,
        "tour's end": ending and after.tour and after.ended,
        "tour purchase": changed and getattr(what, "action", "") in (ids.TourAction.REPAIR, ids.TourAction.UPGRADE),
    }
    return [feature for feature, is_shown in shown.items() if is_shown]


async def watch(play, move):
    play.reached.update(features(move))
    for holds in PROPERTIES:
        await holds(play, move)


def wanted(rules, kind):
    """The features that play goes on until it has shown. A short run leaves out the rarer ones."""
    if kind is TourPlay:
        return ["tour mission", *(["tour purchase", "tour's end", "erase", "restart"] if EXAMPLES else [])]
    own = ["sign-up", "ban", "late ruling"] if rules == "intrepid" else ["purchase", "sale", "refit"]
    endings = [f"ending with {what}" for what in ("boarders", "a hidden ship", "a pack's ship", "a character")]
    rare = ["prize", "loss", "aside", "rewound set-up", "counted battle", "erase", "restart", "move_house"]
    rare += ["restore", "idle_month", "give_art"]
    return ["linked battle", "the same ending again", "undo", *([*own, *endings, *rare] if EXAMPLES else [])]


@pytest.mark.parametrize("seed", seeds(1, cost=20))
@pytest.mark.parametrize("kind", [CampaignPlay, TourPlay])
@pytest.mark.parametrize("rules", GAMES)
async def test_every_property_holds_at_every_move(rules, kind, seed, tmp_path):
    features = wanted(rules, kind)
    async with bare_bot(tmp_path, seed) as bot:
        play = kind(bot, rules, seed, watch)
        try:
            await play.run(MOVES, features)
        finally:
            print(*play.moves[-25:], dict(play.reached), sep="\n")
        assert [feature for feature in features if not play.reached[feature]] == []
        check_campaigns(bot.path)
        check_erased(play)
