"""How the core's notes are told."""

from voidpost_rules.core.sentences import Wording
from voidpost_rules.core.state.events import Alerted, Called, Noted, Rewound, Shot, Told

WORDING: Wording = {
    Noted: ("{text}", "{figures}"),
    Shot: "{remark}",
    Told: "{text}",
    Called: "{text}",
    Alerted: "{text}",
    Rewound: "{text}",
}
