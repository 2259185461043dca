"""A threat on the board and on the panels."""

from tests.bot.presentation.text.test_wording import look_at
from tests.rules.swn.mechanics.test_threats import LOCK, dogfight, offered, threatened
from voidpost.presentation.button_ids import Compose, Give
from voidpost.presentation.screens.threats import PanelThreats, reply_button
from voidpost_rules.core.commands.overrides import Place


async def under_threat(server):
    await server.skirmish(first="Red")
    battle = await server.battle()
    return next(unit.threat for unit in battle.units if unit.threat)


async def test_the_board_and_its_map_show_a_threat_before_the_npcs_act(server):
    threat = await under_threat(server)
    assert "⚠️ **Magpie" in server.board and threat.name in server.board.alt
    await server.gm.slash("gm npc")
    assert f"⚠️ **{threat.name}** by Magpie on Kestrel" in server.board
    assert "Answer: " in server.board and "weak spot" in server.board


async def test_a_gunner_exploits_in_two_taps_and_the_crew_sees_it(server):
    await under_threat(server)
    panel = await server.bob.press(server.board, "My turn")
    await server.bob.press(panel, "Exploit")
    assert "double damage at its weak spot (gunnery, ordered)" in await server.cat.press(server.board, "My turn")
    assert "ordered)" not in server.board


async def test_a_seat_that_can_answer_has_a_button_with_its_odds(server):
    await server.gm.slash("battle new")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Blue", name="Kestrel", at="H8", facing="E")
    await server.gm.slash("ship add", hull="Patrol Boat", side="Red", name="Magpie", at="L8", facing="W")
    await server.ann.slash("join", ship="Kestrel", seat="all")
    await server.gm.slash("battle start", first="Red")
    panel = await server.ann.press(server.board, "My turn")
    answers = [label for label in panel.buttons if label.startswith("Answer: ")]
    assert len(answers) == 1 and answers[0].endswith("%") and "Exploit MAG" in repr(panel.buttons)
    assert ", ordered)" in await server.ann.press(panel, answers[0])


async def test_an_answer_that_is_also_the_seats_own_order_is_one_button(server):
    await server.skirmish(start=False)
    await server.gm.slash("ship edit", ship="Magpie", field="speed", value="none")
    await server.gm.slash("battle start", first="Red")
    while (await server.unit("Magpie")).threat.name != "Weapons lock":
        await server.gm.slash("gm skip")
    panel = await server.cat.slash("turn")
    assert [label.split(" ·")[0] for label in panel.buttons if "Boost" in label and ":" not in label[:5]] == [
        "Answer: Boost Engines"
    ]


def shown_to(table, who):
    """The threats on their panel, and the labels of the buttons."""
    view = look_at(table, who)
    (ship,) = view.own
    threats = PanelThreats(view, ship, ship.seats)
    return threats.text(), [reply_button(reply).label for reply in threats.offers(later=False)]


def test_a_wingmans_answers_name_the_enemy():
    table = dogfight(2)
    assert [label.split(":")[0] for label in shown_to(table, "Ann")[1]] == ["Answer", "Answer"]
    assert shown_to(table, "Bob")[1][0].startswith(f"Answer {table['Shrike'].callsign}: Dogfight")


def test_a_wingman_is_told_what_the_weak_spot_costs_and_the_hunted_pilot_why_no_answer_is_left():
    table = dogfight(1)
    text, _ = shown_to(table, "Bob")
    assert "and it will land" in text and "Nobody aboard" not in text
    table.order("Bob", "gunnery target-systems", target="Shrike", system="weak spot")
    text, buttons = shown_to(table, "Ann")
    assert "It has been exploited" in text and not buttons


def test_a_weak_spot_that_the_guns_cannot_yet_reach_is_not_promised():
    table = threatened(LOCK, rules="combined", at="L5")
    table.gm(Place("Warden", "X18"))
    text, buttons = shown_to(table, "Ann")
    assert "if in range" in text and buttons[-1].endswith("if in range")


def test_a_dogfight_is_not_promised_as_an_answer_while_the_guns_are_out():
    table = dogfight(2, "combined")
    table.crisis("Tern", "Target Decalibration")
    dogfighting, pursuing = shown_to(table, "Ann")[1]
    assert dogfighting.endswith("% if repaired") and pursuing.endswith("%")


def test_exploiting_a_ship_with_boarders_on_its_deck_shows_the_warning_first():
    table = threatened(LOCK)
    assert isinstance(reply_button(offered(table)["Target Systems"]).button_id, Give)
    table["Warden"].hold.boarded = True
    assert isinstance(reply_button(offered(table)["Target Systems"]).button_id, Compose)
