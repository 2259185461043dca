"""Counts the lines that a round takes in the channel, for five players who do what the bot suggests.

Run it from the checkout: python -m scripts.channel_lines
"""

import statistics

import click

from tests.support import channel
from voidpost_rules.core.state.settings import Detail

SCENARIOS = ("first-contact", "bailiff", "last-lantern")
TARGET = 20


@click.command(help=__doc__)
@click.option("--battles", default=20, show_default=True, help="Battles of each scenario.")
@click.option("--show", is_flag=True, help="Print the channel of one battle instead.")
@click.argument("scenarios", nargs=-1)
def main(battles, show, scenarios):
    if show:
        for scenario in scenarios or SCENARIOS:
            print("\n\n".join(message.text for message in channel.messages(channel.steps(channel.seated(scenario)))))
        return
    print("| Scenario | `detail` | Lines: median | Most | Rows on a phone: median | Most | Rounds over 20 lines |")
    print("|" + "---|" * 7)
    for scenario in scenarios or SCENARIOS:
        for detail in Detail:
            sizes = [size for seed in range(battles) for size in channel.round_sizes(scenario, "", seed, detail)]
            columns = zip(*sizes, strict=True)
            figures = " | ".join(f"{statistics.median(column):.0f} | {max(column)}" for column in columns)
            long = sum(size.lines > TARGET for size in sizes)
            print(f"| `{scenario}` | `{detail}` | {figures} | {long} of {len(sizes)} |")


if __name__ == "__main__":
    main()
