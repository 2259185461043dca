"""Fights each scenario that it reads, and prints the CPU time and the rounds. It runs on the last release too.

Each line of its input is JSON: a scenario's text, and the secrets to fight it with. An argument sets how often garbage
is collected.
"""

import gc
import json
import sys
import time

from voidpost_rules.core.commands.base import Actor
from voidpost_rules.scenarios import read_scenario
from voidpost_rules.simulation import fight


def timed(text, secrets):
    set_up = read_scenario(text).stage(Actor(1, "GM"), "")
    # With no value stored, a rule set's setting is as it was before it existed: tactics and morale are off.
    getattr(set_up.settings, "options", {}).clear()
    began = time.process_time()
    rounds = sum(fight(set_up, secret).battle.round for secret in secrets)
    return time.process_time() - began, rounds


if __name__ == "__main__":
    if sys.argv[1:]:
        gc.set_threshold(int(sys.argv[1]))
    for line in sys.stdin:
        print(json.dumps(timed(*json.loads(line))), flush=True)
