"""How the core's notes are told."""

from voidpost_rules.core.sentences import Wording
from voidpost_rules.core.state.events import Noted

WORDING: Wording = {
    Noted: ("{text}", "{figures}"),
}
