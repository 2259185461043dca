"""Names, dice, squares, documents and refusals."""

from voidpost_rules.core.basics.dice import Dice, KeyedDice, Roll, seal
from voidpost_rules.core.basics.documents import MAX_DOWNLOAD, MAX_UNPACKED, MAX_UPLOAD, is_json, text_of
from voidpost_rules.core.basics.free_rolls import FreeRoll, NeedsSheet, SheetBonus, Throw, parse_roll
from voidpost_rules.core.basics.grid import (
    FACINGS,
    STEPS,
    Arc,
    Facing,
    Pose,
    Reach,
    Silhouette,
    Size,
    Square,
    Terrain,
    bearings,
    column_name,
)
from voidpost_rules.core.basics.impostors import character_name
from voidpost_rules.core.basics.names import (
    MAX_NAME,
    MAX_PROSE,
    MAX_WORDS,
    NOTE,
    Choice,
    counted,
    find,
    fold,
    listed,
    members,
    narrow,
    plain,
    shortened,
    tidy_name,
    tidy_words,
    told_apart,
    unnoted,
    whole_number,
    with_stop,
)
from voidpost_rules.core.basics.refusals import (
    Correction,
    Forbidden,
    Malformed,
    NothingToUndo,
    Refusal,
    Spent,
    Stale,
    TurnOver,
)
