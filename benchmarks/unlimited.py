"""`voidpost`, with no limit on one person's commands: the benchmark's few players type faster than any real one."""

import math

from voidpost import cli
from voidpost.interactions import rate_limit


def main():
    rate_limit.COMMANDS = rate_limit.KEYSTROKES = rate_limit.BURST = math.inf
    cli.main()
