"""All that can be asked of a battle."""

from voidpost_rules.core.commands.addressing import choose_seat, seated
from voidpost_rules.core.commands.art import SetArt, SetBackground, decorated_ship
from voidpost_rules.core.commands.attaching import ATTACH, AttachWords
from voidpost_rules.core.commands.base import CLOCK, UNDER_WAY, Actor, Character, Command, named_unit, require_gm
from voidpost_rules.core.commands.batch import Batch
from voidpost_rules.core.commands.characters import PlayAs, Veto, is_cast, objection
from voidpost_rules.core.commands.commanders import SetCommander, Speak, speakers
from voidpost_rules.core.commands.house_rules import SetOverlay
from voidpost_rules.core.commands.lifecycle import (
    MAX_NARRATION,
    AnswerCard,
    End,
    NameGm,
    Narrate,
    Pause,
    Resume,
    RunNpcTurn,
    Skip,
    Start,
    answer_choices,
    standing_card,
)
from voidpost_rules.core.commands.lookouts import (
    LOOKOUT_BONUS,
    KeepLookout,
    Lookout,
    Watch,
    has_nothing_to_do,
    lookouts,
)
from voidpost_rules.core.commands.objectives import (
    RULINGS,
    AddObjective,
    ObjectiveOrder,
    RuleOnObjective,
    objective_choices,
)
from voidpost_rules.core.commands.ordering import GiveOrder, Moment, PassTurn
from voidpost_rules.core.commands.overrides import GM_STATS, Place, SetEffect, SetHp, SetSight, SetStatus
from voidpost_rules.core.commands.quick_play import (
    LIVE_DEADLINE,
    CallVote,
    CastVote,
    EndAsModerator,
    JoinTable,
    Launch,
    ResumeTogether,
    SetPace,
    check_launch,
    quick_play_of,
)
from voidpost_rules.core.commands.seating import ALL, Assign, Away, Join, Leave, SetSheet, would_seat
from voidpost_rules.core.commands.settings import MAX_STAKES, AcceptStakes, Configure, SetStakes
from voidpost_rules.core.commands.staging import (
    AddShips,
    EditShip,
    RemoveShip,
    SetMarker,
    SetSide,
    SetStance,
    marker_choices,
)
from voidpost_rules.core.commands.suggestions import FollowSuggestion, Suggestion, suggest
from voidpost_rules.core.commands.timers import Halt, Recover, SetClockBack, Tick
from voidpost_rules.core.commands.undo import Rewind, Undo
from voidpost_rules.core.deployment.launching import MAX_UNITS, Deployment
