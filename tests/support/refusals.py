"""`with refused("out of reach"):` expects a refusal whose message matches."""

import pytest

from voidpost_rules.core.basics.refusals import Refusal


def refused(why):
    return pytest.raises(Refusal, match=why)
