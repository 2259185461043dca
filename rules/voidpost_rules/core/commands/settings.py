"""A battle's settings, and the stakes that each player accepts."""

from voidpost_rules.core.basics.names import find, members, plain, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import Actor, Command, GmCommand
from voidpost_rules.core.game.context import CommandContext
from voidpost_rules.core.state.deadlines import parse_deadline, restart_waits
from voidpost_rules.core.state.events import Note
from voidpost_rules.core.state.messages import Call, CallReason
from voidpost_rules.core.state.notes import Announced, News, SettingsChanged, StakesSet
from voidpost_rules.core.state.settings import Detail, NpcTurns, Rulings, TurnOrder

MAX_STAKES = 1000
MAX_ROUNDS = 999


def _set_option(ctx: CommandContext, name: str, text: str) -> tuple[str, str]:
    """Returns the setting's label and its new value."""
    setting = next((setting for setting in ctx.game.settings if setting.id == name), None)
    if setting is None:
        raise Refusal(f"{ctx.game.title} has no {name[:40]} setting.")
    value = find(plain(setting.values), text, f"{name} setting").value
    if setting.setup_only and ctx.battle.round and value != setting.of(ctx.battle):
        raise Refusal(f"The {name} setting cannot change once the battle has begun.")
    ctx.battle.settings.options[name] = value
    return setting.label.lower(), value


class Configure(GmCommand, frozen=True):
    lasting = True
    npc_turns: str = ""
    deadline: str = ""
    turn_order: str = ""
    rulings: str = ""
    skip_weekends: bool | None = None
    round_limit: int | None = None
    detail: str = ""
    options: dict[str, str] = {}
    """New values for the rule set's own settings, by id."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        settings = battle.settings
        given = [name for name in Configure.__struct_fields__ if getattr(self, name) not in ("", None, {})]
        if self.npc_turns:
            settings.npc_turns = find(members(NpcTurns), self.npc_turns, "npc-turns setting").value
        if self.turn_order:
            settings.turn_order = find(members(TurnOrder), self.turn_order, "turn order").value
        if self.rulings:
            settings.rulings = find(members(Rulings), self.rulings, "rulings setting").value
        if self.detail:
            settings.detail = find(members(Detail), self.detail, "detail setting").value
        if self.round_limit is not None:
            settings.round_limit = whole_number(str(self.round_limit), "The round limit", 1, MAX_ROUNDS)
        if self.deadline:
            settings.deadline = parse_deadline(self.deadline)
        if self.skip_weekends is not None:
            settings.skip_weekends = self.skip_weekends
        if self.deadline or self.skip_weekends is not None:
            restart_waits(battle, ctx.now)
        options = dict(_set_option(ctx, name, text) for name, text in self.options.items())
        if not battle.units:
            battle.chosen = sorted({*battle.chosen, *given, *self.options} - {"options"})
        if given:
            ctx.record(None, SettingsChanged(settings.copy(), given, started=battle.round > 0, options=options))


def ask_consent(ctx: CommandContext, change: Note) -> None:
    """The stakes have changed, so each player must accept them again."""
    battle = ctx.battle
    players = [person for person in battle.seated if not person.gm]
    for person in players:
        person.accepted = False
    ctx.record(None, change)
    if players:
        ctx.emit(Call(CallReason.STAKES, people=[person.id for person in players]))


class SetStakes(GmCommand, frozen=True):
    text: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        stakes = tidy_words(self.text, MAX_STAKES)
        if stakes == battle.stakes:
            raise Refusal("Those are the stakes already.")
        battle.stakes = stakes
        ask_consent(ctx, StakesSet(stakes))


class AcceptStakes(Command, frozen=True):
    lasting = True

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        person = ctx.battle.person(actor.user)
        if not person or person.accepted:
            raise Refusal("You have nothing to accept. Joining a ship accepts the stakes.")
        person.accepted = True
        ctx.record(None, Announced(News.STAKES_ACCEPTED, people=[person.id]))
