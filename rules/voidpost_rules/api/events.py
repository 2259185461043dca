"""What happens in a battle, and how it is worded."""

from voidpost_rules.core.sentences import Sentence, sentence
from voidpost_rules.core.state.events import (
    Alerted,
    Bookkeeping,
    Called,
    CardChanged,
    CardClosed,
    CardOpened,
    Checked,
    Described,
    Ended,
    Event,
    Moved,
    Narrated,
    Note,
    Noted,
    Ordered,
    OrderWithdrawn,
    Quote,
    Rewound,
    SceneSet,
    Sealed,
    SeatsTaken,
    SetUpChanged,
    Shot,
    Spoke,
    Told,
    TurnOpened,
    Who,
    Worded,
)
from voidpost_rules.core.state.messages import Call, CallReason, Undone
from voidpost_rules.core.state.notes import Announced, Appeared, Deployed, Idled, Imported, NameChanged, News
from voidpost_rules.core.story import StoryWording
from voidpost_rules.core.wording import headline, order_heading
