"""What the fuzzers share. `make test` runs a few fixed examples, and `make fuzz` thousands of fresh ones."""

import os

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from voidpost_rules.registry import GAMES

EXAMPLES = int(os.environ.get("FUZZ_EXAMPLES", "0"))
FIRST_SEED = int(os.environ.get("FUZZ_SEED", "0"))

fuzzer = settings(
    max_examples=EXAMPLES or 25,
    derandomize=not EXAMPLES,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

NUMBERS = [
    "0",
    "1",
    "2",
    "7",
    "12",
    "-1",
    "+3",
    "1.5",
    "1,000",
    "007",
    "1e9",
    "9" * 30,
    "9" * 5000,
    "٣",
    "²",
    "１",
    "½",
]
MARKS = [*" \t\n,.;:/()[]+-−–*%=>→·'\"`\\\0\u200b\u202e", " · ", "ß", "İ", "ﬁ", "🚀", "e\u0301"]


def seeds(usual, cost=1):
    """Those of the random battles of each game. A battle counts as 50 examples, times its `cost`."""
    return range(FIRST_SEED, FIRST_SEED + max(usual, EXAMPLES // (50 * cost)))


def seeds_for(rules, usual, cost=1):
    """A short run gives each game other seeds, since a seed also decides what kind of battle is played."""
    own = seeds(usual, cost)
    shift = 0 if EXAMPLES else usual * list(GAMES).index(rules)
    return range(own.start + shift, own.stop + shift)


def phrases(*words, most=12):
    """Mostly a parser's own words and awkward numbers, in any order; sometimes any text at all."""
    parts = st.sampled_from(words) | st.sampled_from(NUMBERS) | st.sampled_from(MARKS)
    return st.lists(parts, max_size=most).map("".join) | st.lists(parts, max_size=most).map(" ".join) | st.text()


def shaped(*slots):
    """One word from each slot in turn, so that much of it gets past the parser to the checks beyond."""
    return st.tuples(*map(st.sampled_from, slots)).map("".join)


@st.composite
def edits(draw, text, insertions):
    """A good text, with a few pieces of it cut out or replaced."""
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(insertions) + text[start + draw(st.integers(0, 12)) :]
    return text


def _places(tree):
    for key in range(len(tree)) if isinstance(tree, list) else tree if isinstance(tree, dict) else ():
        yield tree, key
        yield from _places(tree[key])


@st.composite
def mutations(draw, build):
    """A good JSON document from `build`, with a few values deleted, replaced, or swapped for others of its own."""
    tree = build()
    odd = st.sampled_from([None, True, 0, 1, -1, 3, 999, 10**9, 2**70, -0.5, 1e300, "", "x", "9" * 5000, "@everyone"])
    for _ in range(draw(st.integers(1, 3))):
        places = list(_places(tree))
        if not places:
            break
        (holder, key), (other, other_key) = (places[draw(st.integers(0, len(places) - 1))] for _ in range(2))
        own = other[other_key]
        choice = draw(st.integers(0, 5))
        if choice == 0:
            del holder[key]
        elif choice == 1:
            holder[key] = type(own)() if isinstance(own, list | dict) else own
        else:
            holder[key] = draw(odd)
    return tree
