"""A form changes only what its user changed."""

from tests.support.loopback.components import BUTTON, STRING_SELECT
from voidpost.interactions.buttons.form_ids import MAX_ID, FormId
from voidpost.presentation.button_ids import Give
from voidpost.presentation.custom_id import CustomId
from voidpost.presentation.screens.parts import Form, FormField
from voidpost_rules.core.state.settings import HOUR


async def open_form(member, shown, label):
    button = next(button for button in shown._all(BUTTON) if button["label"] == label)
    return await member.actor.click(shown.message, custom_id=button["custom_id"])


def fields(opened):
    return {label["component"]["custom_id"]: label["component"] for label in opened.modal["components"]}


async def submit(member, opened, **changes):
    """Sends every field, as Discord does: those that were not touched have the values that they opened with."""
    values = {
        name: [option["value"] for option in field["options"] if option.get("default")]
        if field["type"] == STRING_SELECT
        else field.get("value") or ""
        for name, field in fields(opened).items()
    }
    return member._reply(await member.actor.submit_modal(opened, values | changes))


async def test_a_form_left_open_does_not_undo_what_was_set_meanwhile(server):
    await server.gm.slash("battle new", name="Toll")
    opened = await open_form(server.gm, server.post("Toll"), "Settings")
    await server.gm.slash("battle stakes", text="The cargo")
    await server.gm.slash("battle settings", deadline="12h", rulings="standard")
    await server.restart()
    await submit(server.gm, opened, npc_turns=["auto"])
    battle = await server.battle()
    assert (battle.stakes, battle.settings.deadline, battle.settings.rulings) == ("The cargo", 12 * HOUR, "standard")
    assert battle.settings.npc_turns == "auto"


async def test_a_form_can_still_clear_the_stakes(server):
    await server.gm.slash("battle new", name="Toll")
    await server.gm.slash("battle stakes", text="The cargo")
    await submit(server.gm, await open_form(server.gm, server.post("Toll"), "Settings"), stakes="")
    assert (await server.battle()).stakes == ""


async def test_no_form_id_repeats_so_a_phone_has_no_first_values_to_reuse(server):
    await server.gm.slash("battle new", name="Toll")
    opened = [await open_form(server.gm, server.post("Toll"), label) for label in ("Settings", "Add ships") * 2]
    assert len({form.modal["custom_id"] for form in opened}) == 4


def test_a_bare_or_overlong_address_serves_as_a_forms_id():
    custom_id = CustomId(1, Give(1, 0, "KES", False, "bridge", "special", "x" * 62), opens_form=True)
    text = str(FormId.new(Form("Stunt", [FormField("what", "What")]), custom_id))
    form_id = FormId.parse(text)
    assert len(text) <= MAX_ID and CustomId.parse(form_id.custom_id).button_id == custom_id.button_id
    assert FormId.parse("1:settings").changed({"stakes": "Gold"}) == {"stakes": "Gold"}


async def test_the_add_ships_form_offers_the_hangar_and_can_hide(server):
    await server.skirmish("swn", start=False)
    await server.gm.slash("gm hp", ship="Magpie", value=3)
    await server.gm.slash("ship save", ship="Magpie", name="Holed", damage=True)
    opened = await open_form(server.gm, server.post("Kestrel"), "Add ships")
    saved = fields(opened)["hull"]["options"][-1]["value"]
    await submit(server.gm, opened, hull=[saved], side="Red", crew=["veteran", "hidden"])
    ship = await server.unit("Holed")
    assert (ship.hp, ship.crew, ship.hidden) == (3, "veteran", True)


async def test_a_hangar_too_large_for_a_menu_is_reached_by_name(server):
    await server.skirmish("swn", start=False)
    for number in range(25):
        await server.gm.slash("ship save", ship="Magpie", name=f"Trader {number}")
    await server.gm.press(server.post("Kestrel"), "Add ships", hull="trader 9", side="Red")
    assert (await server.unit("Trader 9")).hull == "Free Merchant"
