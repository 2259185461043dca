import pytest


@pytest.fixture
def no_luck(monkeypatch):
    """Every die shows 1."""
    monkeypatch.setattr("voidpost_rules.core.basics.dice.KeyedDice.faces", lambda self, key, count, sides: [1] * count)
