"""Who may do what. Every command and every kind of button needs a rule here, and is tried by those who lack the right.

It runs on the real process, because only the loopback lets a test forge a button's id.
"""

import re
from enum import Enum, EnumType, auto
from fnmatch import fnmatchcase

import msgspec
import pytest
from discord import AppCommandOptionType, app_commands

from tests.process.rig import BUTTON_KINDS, Table, is_refusal
from tests.support.loopback import File
from voidpost.interactions.slash import COMMANDS
from voidpost.presentation.button_ids import BattleIndependent
from voidpost.presentation.campaign_button_ids import InCampaign, OnSignUp
from voidpost.presentation.custom_id import CustomId
from voidpost_rules.registry import GAMES


class Who(Enum):
    GM = auto()
    CREW = auto()
    """Of the ship that is named."""
    TABLE = auto()
    """The players of a battle that has no GM. Where there is one, nobody."""
    CAMPAIGN = auto()
    """Only its people can change it, and anyone in its channel can read what is no secret."""
    SIGN_UP = auto()
    """Those who take part in a hosted event. In any other battle, it changes nothing."""
    ANYONE = auto()
    """It shows the asker's own view, or changes only what is theirs."""


GM, CREW, TABLE, CAMPAIGN, SIGN_UP, ANYONE = Who
ACTIONS = {action for game in GAMES.values() for action in game.actions}
COMMAND_RULES = {
    GM: ["gm *", "battle odds", "ship add", "ship edit", "ship remove", "ship import"]
    + [f"battle {name}" for name in ("start", "pause", "resume", "end", "stakes", "settings", "save", "background")],
    CREW: [*ACTIONS, "ship save", "ship art"],
    CAMPAIGN: ["campaign *"],
    ANYONE: [
        *(
            "play",
            "battle new",
            "battle generate",
            "join",
            "leave",
            "accept",
            "character",
            "away",
            "undo",
            "pack",
            "privacy",
        ),
        *("battle generate", "battle load", "battle scenarios", "ship bring", "ship hangar"),
        *("battle export", "battle log", "battle replay", "battle chronicle", "battle report"),
        *("turn", "map", "status", "log", "roll", "help", "inbox"),
    ],
}
BUTTON_RULES = {
    TABLE: ["Launching", "Pacing", "ShowTable", "Proposing", "Voting", "PlayingAgain", "BeginningTour"],
    GM: [
        "Desk",
        "Starting",
        "AddingShip",
        "Staging",
        "Configuring",
        "Running",
        "Skipping",
        "Pausing",
        "Answering",
        "Speaking",
        "Vetoing",
        "Refitting",
        "Generating",
        "ShowOdds",
        "Adjusting",
        "SavingScenario",
    ],
    CREW: ["Follow", "Passing", "Compose", "Give", "TakingUp"],
    SIGN_UP: [name for name, kind in BUTTON_KINDS.items() if issubclass(kind, OnSignUp)],
    CAMPAIGN: [name for name, kind in BUTTON_KINDS.items() if issubclass(kind, InCampaign)],
    ANYONE: [
        *("MyTurn", "Pinged", "KeepDraft", "TakeBack", "Joining", "Leaving", "Accepting", "Sheet", "Erasing"),
        *(
            "ShowStatus",
            "LookingOut",
            "ShowMap",
            "ShowLog",
            "ShowDice",
            "ShowHelp",
            "OpeningBattle",
            "Correcting",
            "ShowSaved",
            "ShowPack",
            "ShowYard",
            "Designing",
            "ShowInbox",
            "SetDirectMessages",
            "SetQuietHours",
        ),
        *("ShowChronicle", "FullLog", "Replay", "Exporting", "SavingShips", "Characters"),
    ],
}
FORBIDDEN = re.compile("Only the GM|You have no ship|not aboard|no ship of yours")
SECRETS = re.compile("Ghost|swordfish")


def _commands():
    groups = (top.walk_commands() if isinstance(top, app_commands.Group) else [top] for top in COMMANDS)
    return {command.qualified_name: command for group in groups for command in group}


def _rules(name, rules):
    return [who for who, patterns in rules.items() if any(fnmatchcase(name, pattern) for pattern in patterns)]


def _under(who, things, rules):
    return {name: thing for name, thing in things.items() if _rules(name, rules) == [who]}


def test_every_command_and_button_has_one_rule():
    assert [name for name in _commands() if len(_rules(name, COMMAND_RULES)) != 1] == []
    assert [name for name in BUTTON_KINDS if len(_rules(name, BUTTON_RULES)) != 1] == []


def test_the_list_of_commands_marks_those_that_are_only_for_a_gm():
    """A table with no GM may pause, resume and end, and anyone may read the stakes and the settings."""
    shared = {f"battle {name}" for name in ("pause", "resume", "end", "stakes", "settings")}
    gms = _under(GM, _commands(), COMMAND_RULES)
    unmarked = {name for name, each in gms.items() if not (name.startswith("gm") or each.description.startswith("GM:"))}
    assert unmarked == shared


def _some(kind):
    return next(iter(kind)) if isinstance(kind, EnumType) else kind()


class Stage(Table):
    """Eve flies for the enemy, Oscar is in no battle, and Sam is on another server."""

    async def set_up(self, rules):
        game, member = GAMES[rules], self.rig.loopback.member
        self.eve, self.oscar = member("Eve", self.channel), member("Oscar", self.channel)
        self.sam = member("Sam", self.rig.loopback.add_guild().add_channel())
        await self.gm.slash("battle new", rules=rules)
        hull = game.space.hulls[4]
        for side, name in (("Blue", "Kestrel"), ("Red", "Magpie"), ("Red", "Ghost")):
            await self.gm.slash("ship add", hull=hull, side=side, name=name, hidden=name == "Ghost")
        await self.ann.slash("join", ship="Kestrel", seat="all")
        await self.eve.slash("join", ship="Magpie", seat="all")
        await self.gm.slash("battle start", first="Blue")
        if "crisis deal" in game.actions:
            await self.gm.slash("gm crisis", ship="Kestrel", kind="Hull Breach")
        await self.ann.slash("special", what="swordfish", say="swordfish", keep=True)
        assert self.battle.units[0].kept
        self.step = self.steps[-1]
        return self

    @property
    def protected(self):
        battle = self.battle
        saved = self.rig.query("SELECT name FROM saved WHERE name != 'Magpie'")
        return battle.units[0], battle.people[:2], battle.settings, battle.stakes, battle.cards, battle.phase, saved

    def slash(self, member, command):
        known = {
            "ship": "Kestrel",
            "seat": self.step.battle.units[0].helm,
            "deadline": "1h",
            "dice": "d6",
            "text": "Hi",
        }
        samples = {AppCommandOptionType.integer: 1, AppCommandOptionType.attachment: File("ship.json", b"{}")}
        options = {
            option.display_name: known.get(option.name, samples.get(option.type, "Magpie"))
            for option in command.parameters
            if option.required or option.name in known
        }
        return member.slash(command.qualified_name, **options)

    def custom_id(self, kind, opens_form=False):
        """Everything in it is right, for whoever has the right."""
        battle = self.step.battle
        ship = battle.units[0]
        known = {
            "turn": battle.turn.id,
            "ship": ship.callsign,
            "seat": "bridge",
            "unit": ship.id,
            "action": "bridge evade",
            "card": battle.cards[0].id,
            "answer": "resolve",
            "scenario": "first-contact",
            "rules": battle.game,
            "user": self.ann.id,
            "clear": True,
        }
        fields = (field for field in msgspec.structs.fields(kind) if field.required or field.name in known)
        button_id = kind(**{field.name: known.get(field.name) or _some(field.type) for field in fields})
        return str(CustomId(self.step.battle_id, button_id, opens_form))

    async def refuses(self, attempt, reason=FORBIDDEN):
        await attempt
        assert is_refusal(attempt) and reason.search(attempt.text), attempt
        assert attempt.message.ephemeral and not SECRETS.search(attempt.text), attempt
        assert self.rig.query("SELECT count(*) FROM steps WHERE interaction = ?", attempt.id) == [(0,)]

    async def tolerates(self, attempt):
        before = self.protected
        await attempt
        texts = [file.data.decode() for file in attempt.message.files if not file.name.endswith((".jpg", ".gif"))]
        assert "Quote" not in attempt.text and not SECRETS.search(str([attempt.message.components, texts])), attempt
        assert self.protected == before, attempt


@pytest.mark.parametrize("rules", ["combined", "intrepid"])
async def test_commands_refuse_an_outsider_an_enemy_and_another_server(rig, rules):
    await rig.start()
    stage = await Stage(rig, rig.guild.add_channel()).set_up(rules)
    foreign = ACTIONS - GAMES[rules].actions.keys()
    crews = [c for name, c in _under(CREW, _commands(), COMMAND_RULES).items() if name not in foreign]
    gms = list(_under(GM, _commands(), COMMAND_RULES).values()) if rules == "combined" else []
    for command in crews + gms:
        for member in (stage.oscar, stage.eve, *[stage.ann] * (command in gms)):
            await stage.refuses(stage.slash(member, command))
        await stage.refuses(stage.slash(stage.sam, command), re.compile("no battle in this channel|another game"))
    await stage.refuses(stage.eve.slash("turn", ship="Kestrel", follow=True))
    await stage.refuses(stage.eve.slash("character", player=stage.ann))
    await stage.refuses(stage.moderator.slash("battle end"))
    await stage.ann.slash("ship save", ship="Kestrel", name="Anns")
    await stage.refuses(stage.eve.slash("ship hangar", delete="Anns"), re.compile("Only whoever saved"))
    await stage.refuses(stage.sam.slash("ship hangar", delete="Anns"), re.compile("No ship is saved"))
    for command in _under(ANYONE, _commands(), COMMAND_RULES).values():
        for member in (stage.oscar, stage.eve, stage.sam):
            await stage.tolerates(stage.slash(member, command))

    for command in crews + gms:
        rightful = await stage.slash(stage.gm if command in gms else stage.ann, command)
        assert not FORBIDDEN.search(rightful.text), rightful


async def test_buttons_and_forms_trust_nothing_in_their_ids(rig):
    await rig.start()
    stage = await Stage(rig, rig.guild.add_channel()).set_up("combined")
    await stage.sam.slash("battle new", scenario="first-contact")
    form = {"say": "Mine now", "hull": "Shuttle", "side": "Blue", "deadline": "1h", "narration": "I win"}
    crews, gms, open_to_all = (_under(who, BUTTON_KINDS, BUTTON_RULES).values() for who in (CREW, GM, ANYONE))
    for kind in [*crews, *gms]:
        for member in (stage.oscar, stage.eve, *[stage.ann] * (kind in gms)):
            await stage.refuses(member.forge(stage.custom_id(kind)))
            await stage.refuses(member.forge(stage.custom_id(kind), form))
            if kind in gms:
                await stage.refuses(member.forge(stage.custom_id(kind, opens_form=True)))
    for kind in (kind for kind in BUTTON_KINDS.values() if not issubclass(kind, BattleIndependent)):
        for attempt in (
            [stage.custom_id(kind)],
            [stage.custom_id(kind), form],
            [stage.custom_id(kind, opens_form=True)],
        ):
            await stage.refuses(stage.sam.forge(*attempt), re.compile("out of date"))
    for kind in _under(TABLE, BUTTON_KINDS, BUTTON_RULES).values():
        for member in (stage.ann, stage.moderator):
            await stage.refuses(member.forge(stage.custom_id(kind)), re.compile("This battle has a GM|A tour goes on"))
    for kind in [*open_to_all, *_under(SIGN_UP, BUTTON_KINDS, BUTTON_RULES).values()]:
        for member in (stage.oscar, stage.eve, stage.sam):
            await stage.tolerates(member.forge(stage.custom_id(kind)))

    for kind in [*crews, *gms]:
        rightful = await (stage.gm if kind in gms else stage.ann).forge(stage.custom_id(kind))
        assert not FORBIDDEN.search(rightful.text), rightful


async def test_an_outsider_can_neither_change_a_campaign_nor_learn_its_secrets(rig):
    await rig.start()
    stage = await Stage(rig, rig.guild.add_channel()).set_up("combined")
    await stage.gm.slash("campaign new", name="Rim Run")
    await stage.gm.slash("campaign adjust", what="add-secret-ship", value="Corvette", ship="Ghost", reason="swordfish")
    await stage.gm.slash("gm hp", ship="Kestrel", value=3)
    await stage.gm.slash("battle end")
    await stage.gm.slash("campaign adjust", what="credits", value="+9,000,000")
    await stage.sam.slash("campaign new", name="Core Run")

    def stored():
        return rig.query("SELECT data FROM campaigns WHERE id = 1"), rig.query("SELECT count(*) FROM battles")

    before = stored()
    campaign = msgspec.json.decode(before[0][0][0])
    known = {"campaign": 1, "revision": campaign["revision"], "battle": stage.step.battle_id, "number": 1}
    for member in (stage.oscar, stage.sam):
        for kind in _under(CAMPAIGN, BUTTON_KINDS, BUTTON_RULES).values():
            for ship in campaign["ships"]:
                values = known | {"vessel": ship, "number": campaign["revision"] if "Undo" in kind.__name__ else 1}
                fields = (field for field in msgspec.structs.fields(kind) if field.required)
                button_id = kind(**{field.name: values.get(field.name) or _some(field.type) for field in fields})
                await stage.tolerates(member.forge(str(CustomId(0, button_id))))
    for command in _under(CAMPAIGN, _commands(), COMMAND_RULES).values():
        await stage.tolerates(stage.slash(stage.oscar, command))
    assert stored() == before
