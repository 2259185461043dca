"""The turn panel fits about one screen of a phone, with the green button first and a real choice beside it."""

import pytest

from tests.bot.presentation.text.test_wording import look_at
from tests.support.loopback.components import GALLERY
from tests.support.quick_table import crew
from tests.support.table import Table
from voidpost.delivery.layout import Layout
from voidpost.presentation.button_ids import MyTurn
from voidpost.presentation.screens.panel import turn_panel
from voidpost.presentation.screens.parts import ButtonStyle, Menu, Picture, Thumbnail
from voidpost.presentation.screens.phone import SCREEN_HEIGHT, phone_height
from voidpost_rules.core.commands.overrides import Place
from voidpost_rules.core.commands.staging import SetMarker
from voidpost_rules.core.state.battle import Phase
from voidpost_rules.core.state.events import Told
from voidpost_rules.swn.mechanics.crises import ImposeCrisis


def alone(rules, hull, seat="all", seed=0, first="Red"):
    """Ann against two, in a nebula."""
    table = Table(rules, seed=seed)
    for name, side, at, facing in (
        ("Kestrel", "Blue", "H8", "E"),
        ("Magpie", "Red", "M8", "W"),
        ("Rook", "Red", "N11", "W"),
    ):
        table.add(hull, side, name, **({"at": at, "facing": facing} if table.game.grid else {}))
    if table.game.grid:
        table.gm(SetMarker("The Veil", "nebula", "K8", 3))
    table.edit("Kestrel", **{"max-hp": 99})
    table.join("Ann", "Kestrel", seat)
    table.start(first=first)
    return table


def panel(table, news=(), seat=""):
    return turn_panel(look_at(table, "Ann"), list(news), MyTurn("KES" if seat else "", seat))


def buttons(screen):
    return [button for block in screen.blocks if isinstance(block, list) for button in block if button]


def text(screen):
    return "\n".join(block for block in screen.blocks if isinstance(block, str))


def items(screen):
    return [item.label for block in screen.blocks if isinstance(block, Menu) for item in block.items]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("rules", "hull", "seat"),
    [
        ("combined", "Patrol Boat", "all"),
        ("combined", "Patrol Boat", "gunnery"),
        ("combined", "Strike Fighter", "all"),
        ("swn", "Patrol Boat", "all"),
        ("swn", "Strike Fighter", "all"),
        ("intrepid", "fighter", "all"),
    ],
)
async def test_a_panel_after_the_enemys_turn_fits_about_one_screen(rules, hull, seat, seed):
    table = alone(rules, hull, seat, seed)
    table.skip()
    screen = panel(table, [table.events])
    assert phone_height(screen.blocks) <= 1.3 * SCREEN_HEIGHT
    first, *others = buttons(screen)
    assert first.style is ButtonStyle.SUCCESS
    assert any(button.style is not ButtonStyle.SECONDARY and "%" in button.label for button in others)
    layout = Layout(screen, 1)
    assert len(layout.files()) == 1 and layout.total_children_count <= 40


def test_a_lone_player_under_threat_finds_in_the_menu_what_has_no_button_and_reads_the_nebulas_rule_once():
    screen = panel(alone("combined", "Patrol Boat"))
    labels = [button.label for button in buttons(screen)]
    for start in ("Answer: ", "Exploit ", "A · ", "B · ", "Move…"):
        assert sum(label.startswith(start) for label in labels) == 1, start
    assert text(screen).count("from outside") == 1 and "(you)" not in text(screen)
    offered = [label.partition(" · ")[0] for label in labels + items(screen)]
    assert [offered.count(start) for start in ("A", "B", "C", "D", "Fire All Guns")] == [1] * 5
    assert {"Into the Fire", "Kestrel: comms"} <= set(items(screen))


def test_a_lone_player_who_is_under_no_threat_has_a_shot_beside_the_moves():
    labels = [button.label for button in buttons(panel(alone("combined", "Patrol Boat", first="Blue")))]
    assert "Move…" in labels and any(label.startswith("Fire All Guns") for label in labels)


def test_a_seat_that_is_turned_to_has_its_own_orders_and_not_the_helms():
    labels = [button.label for button in buttons(panel(alone("combined", "Patrol Boat"), seat="comms"))]
    assert any(label.startswith("Defeat ECM") for label in labels) and "Move…" not in labels


def test_a_crowded_panel_shrinks_its_map_unless_that_shows_the_lettered_moves():
    table = alone("combined", "Patrol Boat")
    table.gm(ImposeCrisis("Kestrel", "Hull Breach"))
    assert any(isinstance(block, Picture) for block in panel(table).blocks)
    assert any(isinstance(block, Thumbnail) for block in panel(table, seat="comms").blocks)


@pytest.mark.parametrize("facing", ["E", "W", "SE"])
def test_following_the_suggestion_does_not_fly_a_kept_shot_out_of_reach(facing):
    table = alone("combined", "Patrol Boat", first="Blue")
    table.gm(Place("Magpie", "K5", "S"))
    table.gm(Place("Kestrel", "H8", facing))
    table.order("Ann", "gunnery fire-all", target="Magpie")
    assert table["Kestrel"].kept
    table.follow("Ann", "Kestrel")
    assert not table.every(Told) and "gunnery Ann" in table.orders_run


def test_a_shot_that_is_suggested_twice_is_listed_once():
    table = alone("swn", "Strike Fighter", first="Blue")
    assert len(look_at(table, "Ann").suggestion(table["Kestrel"]).steps) == 2
    assert text(panel(table)).count("Fire One Weapon") == 1 and "2× Fire One Weapon" in text(panel(table))


async def test_a_shrunk_map_reaches_discord_with_its_description(server):
    await server.skirmish(first="Red")
    await server.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
    shown = await server.bob.slash("turn")
    assert not shown._all(GALLERY) and "Kestrel" in shown.alt and list(shown.files) == ["map.jpg"]


def test_whoever_comes_back_to_a_pause_that_no_gm_will_end_is_offered_resume_first():
    table = crew("Ann")
    news = [table.wait(37), table.wait(37)]
    assert table.battle.phase is Phase.PAUSED
    screen = panel(table, news)
    assert [button.label for button in buttons(screen) if button.style is ButtonStyle.SUCCESS] == ["Resume"]
    assert text(screen).count("ran out of time") == 1 and "marked as away" not in text(screen)
    assert "Suggested" in text(panel(table, seat="bridge"))
