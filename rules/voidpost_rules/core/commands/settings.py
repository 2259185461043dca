"""The terms on which a battle is fought: its settings, and the stakes that each player accepts."""

from voidpost_rules.core.basics.names import find, members, plain, tidy_words, whole_number
from voidpost_rules.core.basics.refusals import Refusal
from voidpost_rules.core.commands.base import (
    Actor,
    Command,
    GmCommand,
)
from voidpost_rules.core.context import CommandContext
from voidpost_rules.core.state.battle import NpcTurns, Rulings, TurnOrder
from voidpost_rules.core.state.deadlines import deadline_words, parse_deadline, restart_waits
from voidpost_rules.core.state.events import Called

MAX_STAKES = 1000
MAX_ROUNDS = 999


def _set_option(ctx: CommandContext, name: str, text: str) -> str:
    """Returns the change, in words."""
    setting = next((setting for setting in ctx.game.settings if setting.id == name), None)
    if setting is None:
        raise Refusal(f"{ctx.game.title} has no {name[:40]} setting.")
    value = find(plain(setting.values), text, f"{name} setting").value
    if setting.setup_only and ctx.battle.round and value != setting.of(ctx.battle):
        raise Refusal(f"The {name} setting cannot change once the battle has begun.")
    ctx.battle.settings.options[name] = value
    return f"{setting.label.lower()} {value}"


class Configure(GmCommand, frozen=True):
    lasting = True
    npc_turns: str = ""
    deadline: str = ""
    turn_order: str = ""
    rulings: str = ""
    skip_weekends: bool | None = None
    round_limit: int | None = None
    options: dict[str, str] = {}
    """New values for the rule set's own settings, by id."""

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle, settings, changes = ctx.battle, ctx.battle.settings, []
        if self.npc_turns:
            settings.npc_turns = find(members(NpcTurns), self.npc_turns, "npc-turns setting").value
            changes.append(f"NPC turns {settings.npc_turns}")
        if self.turn_order:
            settings.turn_order = find(members(TurnOrder), self.turn_order, "turn order").value
            changes.append(f"turn order by {settings.turn_order}" + (" from the next round" if battle.round else ""))
        if self.rulings:
            settings.rulings = find(members(Rulings), self.rulings, "rulings setting").value
            changes.append(f"rulings {settings.rulings}")
        if self.round_limit is not None:
            settings.round_limit = whole_number(str(self.round_limit), "The round limit", 1, MAX_ROUNDS)
            changes.append(f"round limit {settings.round_limit}")
        if self.deadline:
            settings.deadline = parse_deadline(self.deadline)
            changes.append(f"deadline {deadline_words(settings.deadline)}")
        if self.skip_weekends is not None:
            settings.skip_weekends = self.skip_weekends
            changes.append("weekends skipped" if self.skip_weekends else "weekends counted")
        if self.deadline or self.skip_weekends is not None:
            restart_waits(battle, ctx.now)
        changes += [_set_option(ctx, name, text) for name, text in self.options.items()]
        if not battle.units:
            given = (name for name in Configure.__struct_fields__ if getattr(self, name) not in ("", None))
            battle.chosen = sorted({*battle.chosen, *given, *self.options} - {"options"})
        if changes:
            ctx.note(None, f"Settings: {', '.join(changes)}.")


def ask_consent(ctx: CommandContext, change: str) -> None:
    """The stakes have changed, so each player must accept them again."""
    battle = ctx.battle
    players = [person for person in battle.seated if not person.gm]
    for person in players:
        person.accepted = False
    ctx.note(None, change)
    if players:
        ctx.emit(
            Called(people=[person.id for person in players], text="The stakes have changed. Read and accept them.")
        )


class SetStakes(GmCommand, frozen=True):
    text: str

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        battle = ctx.battle
        stakes = tidy_words(self.text, MAX_STAKES)
        if stakes == battle.stakes:
            raise Refusal("Those are the stakes already.")
        battle.stakes = stakes
        ask_consent(ctx, f"The stakes are now: {stakes or 'none.'}")


class AcceptStakes(Command, frozen=True):
    lasting = True

    def run(self, ctx: CommandContext, actor: Actor) -> None:
        person = ctx.battle.person(actor.user)
        if not person or person.accepted:
            raise Refusal("You have nothing to accept. Joining a ship accepts the stakes.")
        person.accepted = True
        ctx.note_person(person, "accepts the stakes.")
