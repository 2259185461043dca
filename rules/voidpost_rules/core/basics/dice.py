"""Dice formulas, rolls with named modifiers, and the keyed dice that anyone can check afterwards."""

import hashlib
import hmac
import re
from collections import Counter
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import product
from typing import NamedTuple, Protocol

from msgspec import Struct

from voidpost_rules.core.basics.refusals import Malformed

MAX_DICE = 100
MAX_SIDES = 1000


class Dice(Protocol):
    def faces(self, key: str, count: int, sides: int) -> list[int]: ...


@dataclass(frozen=True)
class KeyedDice:
    """Each die is HMAC-SHA256(secret, "KEY#INDEX") modulo its sides, so the same key always rolls the same."""

    secret: str

    def faces(self, key: str, count: int, sides: int) -> list[int]:
        faces = []
        for index in range(count):
            mac = self._keyed.copy()
            mac.update(f"{key}#{index}".encode())
            faces.append(int.from_bytes(mac.digest()) % sides + 1)
        return faces

    @cached_property
    def _keyed(self) -> hmac.HMAC:
        return hmac.new(self.secret.encode(), digestmod="sha256")


def seal(secret: str) -> str:
    """The hash that is posted before the first roll."""
    return hashlib.sha256(secret.encode()).hexdigest()


def encrypt(previous: str, secret: str) -> str:
    """Masks `previous` with `secret`, in hexadecimal. A secret must encrypt only one other."""
    return _masked(previous.encode(), secret).hex()


def decrypt(encrypted: str, secret: str) -> str:
    """Undoes `encrypt`. Empty if the text cannot be unmasked with that secret."""
    try:
        return _masked(bytes.fromhex(encrypted), secret).decode()
    except ValueError:
        return ""


def _masked(data: bytes, secret: str) -> bytes:
    mask = hashlib.shake_256(secret.encode()).digest(len(data))
    return bytes(byte ^ other for byte, other in zip(data, mask, strict=True))


class Modifier(NamedTuple):
    name: str
    amount: int


class Formula(NamedTuple):
    dice: int
    sides: int
    bonus: int = 0
    keep: int = 0
    """How many of the highest dice count; 0 for all."""

    @staticmethod
    @lru_cache(maxsize=256)
    def parse(text: str) -> "Formula":
        terms, bonus = parse_dice(text)
        if len(terms) != 1 or terms[0].sign < 0:
            raise Malformed(f"“{text[:20]}” should be one kind of dice, such as 3d6 or 2d6+2.")
        return terms[0].formula._replace(bonus=bonus)

    def __str__(self) -> str:
        keep = f"kh{self.keep}" if self.keep else ""
        return f"{self.dice}d{self.sides}{keep}{self.bonus:+}".removesuffix("+0")

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus


D20 = Formula(1, 20)


class Term(NamedTuple):
    sign: int
    formula: Formula


def parse_dice(text: str) -> tuple[list[Term], int]:
    """Reads a sum such as `2d6 + d4 - 1` or `3d6kh2` into its dice and its flat bonus."""
    unreadable = Malformed(f"“{text[:20]}” is not a roll. Try d20, 2d6+1 or 3d6kh2.")
    plain = text[:200].strip().rstrip(".").lower().replace("−", "-").replace("–", "-")
    plain = re.sub(r"\s*(kh?|[+d-])\s*", r"\1", plain)
    terms, bonus = [], 0
    for part in filter(None, re.split(r"(?=[+-])", plain)):
        found = re.fullmatch(r"([+-]?)(?:([0-9]*)d([0-9]+|%)(?:kh?([0-9]+))?|([0-9]{1,6}))", part)
        if not found or len(text) > 200:
            raise unreadable
        sign = -1 if found[1] == "-" else 1
        if found[5]:
            bonus += sign * int(found[5])
            continue
        formula = Formula(int(found[2] or 1), int(found[3].replace("%", "100")), keep=int(found[4] or 0))
        terms.append(Term(sign, formula))
        if not (formula.dice and 0 < formula.sides <= MAX_SIDES and sum(t.formula.dice for t in terms) <= MAX_DICE):
            raise Malformed(f"A roll has 1 to {MAX_DICE} dice of 1 to {MAX_SIDES:,} sides.")
        if found[4] and not 0 < formula.keep <= formula.dice:
            raise Malformed(f"Of {formula.dice} dice, keep 1 to {formula.dice}.")
    if not terms:
        raise unreadable
    return terms, bonus


class Roll(Struct, frozen=True, omit_defaults=True, gc=False):
    key: str
    formula: Formula
    faces: list[int]
    modifiers: list[Modifier] = []

    @property
    def total(self) -> int:
        kept = sorted(self.faces)[-self.formula.keep :] if self.formula.keep else self.faces
        return sum(kept) + self.formula.bonus + bonus(self.modifiers)


def bonus(modifiers: list[Modifier]) -> int:
    total = 0
    for modifier in modifiers:
        total += modifier.amount
    return total


@cache
def _spread(formula: Formula) -> dict[int, float]:
    throws = product(range(1, formula.sides + 1), repeat=formula.dice)
    totals = Counter(sum(sorted(faces)[-formula.keep :]) for faces in throws)
    return {total: count / totals.total() for total, count in totals.items()}


@cache
def chance(formula: Formula, needed: int) -> float:
    """The chance that the dice show `needed` or more. Every throw is counted, so the dice must be few."""
    return sum(share for total, share in _spread(formula).items() if total >= needed)


@cache
def chance_against(mine: Formula, theirs: Formula, lead: int) -> float:
    """The chance that my dice plus `lead` match or beat theirs."""
    return sum(share * chance(mine, total - lead) for total, share in _spread(theirs).items())
