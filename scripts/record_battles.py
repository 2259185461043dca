"""Shows that a change leaves play as it was.

    python -m scripts.record_battles record FILE      before the change
    python -m scripts.record_battles compare FILE     after it

It plays every shipped scenario with the autopilot, and random tables in every game, on fixed seeds.
"""

import difflib
import json
from pathlib import Path

import click

from tests.support.random_play import RandomPlay
from tests.support.table import GM, actor
from voidpost.presentation.text.narration import narrate
from voidpost_rules.core.state.events import rolls
from voidpost_rules.core.views import PUBLIC, Audience, visible_events
from voidpost_rules.core.wording import headline
from voidpost_rules.registry import GAMES
from voidpost_rules.scenarios import shipped
from voidpost_rules.simulation import fight

COMMANDS = 70


def transcript(battle, events):
    """Each roll, the story as the GM and the table read it, and how every unit then stands."""
    for event in events:
        yield from (f"roll {roll.key} {roll.faces} = {roll.total}" for roll in rolls(event))
    for name, audience in (("gm", Audience(gm=True)), ("table", PUBLIC)):
        yield from (f"{name} {line.plain}" for line in narrate(battle, visible_events(events, audience)))
    yield from (f"unit {u.callsign} {u.side} {u.status} {u.hp} {u.pose} {u.players}" for u in battle.units)
    yield f"state {battle.phase} {battle.round} {headline(battle.conclusion)} {[card.title for card in battle.cards]}"


def simulated(scenario, seed):
    return list(transcript(*fight(scenario.stage(actor(GM), "set-up"), f"seed {seed}")))


def played(rules, seed):
    play = RandomPlay(rules, seed)
    return [line for _ in play.run(COMMANDS) for line in transcript(play.table.battle, play.table.events)]


def battles(seeds):
    for seed in range(seeds):
        for scenario in shipped() if seed % 4 == 0 else []:
            yield f"{scenario.key} {seed}", simulated(scenario.value, seed)
        for rules in GAMES:
            yield f"{rules} {seed}", played(rules, seed)


@click.command()
@click.argument("verb", type=click.Choice(["record", "compare"]))
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--seeds", default=64)
def main(verb, file, seeds):
    if verb == "record":
        file.write_text(json.dumps(dict(battles(seeds))))
        return
    recorded, same, changed = json.loads(file.read_text()), 0, 0
    for name, lines in battles(seeds):
        if lines == recorded[name]:
            same += 1
            continue
        changed += 1
        difference = difflib.unified_diff(recorded[name], lines, name, "now", n=1, lineterm="")
        click.echo("\n".join(list(difference)[:10]))
    click.echo(f"{same} battles are the same, and {changed} differ.")
    raise SystemExit(bool(changed))


if __name__ == "__main__":
    main()
