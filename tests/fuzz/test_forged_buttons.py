"""The real process, sent ids and forms that no screen of its own would make, even by the GM."""

import random
from enum import EnumType

import msgspec

from tests.fuzz.fuzzing import EXAMPLES, FIRST_SEED
from tests.process.rig import BUTTON_KINDS
from voidpost_rules.campaigns.documents import load_campaign

NUMBERS = [0, 0, 1, 1, 2, 3, -1, 99, 2**63, -(10**20)]
WORDS = ["", "", "KES", "MAG", "bridge", "move", "special", "F7", "F7|E", "|||", "swap", "combined", "pilot", "é💥"]


def pool(kind):
    """Values for a field of this type, good and bad."""
    if isinstance(kind, EnumType):
        return [*(member.value for member in kind), 99, "x"]
    return {int: NUMBERS, bool: [0, 1], str: WORDS}[kind]


async def test_no_forged_button_or_form_causes_an_error(rig):
    rng, bot = random.Random(EXAMPLES + FIRST_SEED), await rig.start()
    kinds = [kind for name, kind in BUTTON_KINDS.items() if name != "Erasing"]
    for number in range(EXAMPLES // 5 or 40):
        if number % 100 == 0:
            table = await rig.table()
            await table.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
            await table.gm.slash("campaign new", name="Rim Run")
            await table.gm.slash("campaign adjust", what="add-ship", value="Corvette", reason="A gift")
            battle_id = table.steps[0].battle_id
        kind, turn = rng.choice(kinds), table.battle.turn
        values = {field.name: rng.choice(pool(field.type)) for field in msgspec.structs.fields(kind)}
        campaign = load_campaign(rig.query("SELECT data FROM campaigns ORDER BY id DESC")[0][0])
        good = {"turn": turn.id if turn else 0, "orders": 0, "revision": campaign.revision}
        if number % 2:
            good |= {"campaign": 0, "vessel": next(iter(campaign.ships), "")}
        values |= {name: value for name, value in good.items() if name in values}
        custom_id = ":".join(map(str, (battle_id, kind.__struct_config__.tag, *values.values())))
        form = {name: rng.choice(WORDS) for name in rng.sample(["say", "words", "hull", "count", "deadline", "to"], 3)}
        attempt = rng.choice([(custom_id,), (custom_id,), (f"?{custom_id}",), (custom_id, form)])
        reply = await rng.choice([table.gm, table.ann]).forge(*attempt)
        assert "Quote" not in reply.text, bot.log[-2000:]
    assert "ERROR" not in bot.log
