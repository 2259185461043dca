"""Questions about a battle, none of which changes it: who sees what, who is waited for, and what a seat could do."""

from voidpost_rules.core.autopilot.planner import Option
from voidpost_rules.core.boarding.squads import Deck, Squad, decks
from voidpost_rules.core.cautions import cautions
from voidpost_rules.core.deployment.fields import fields
from voidpost_rules.core.deployment.naming import unnumbered
from voidpost_rules.core.deployment.stances import AIMS
from voidpost_rules.core.flow.duties import Duty, DutyKind, duties
from voidpost_rules.core.flow.ending import ENDING, is_ending, teams, victors
from voidpost_rules.core.flow.giving import is_rival, legal_options, projected_action
from voidpost_rules.core.flow.kept_orders import all_kept, last_kept, title_of
from voidpost_rules.core.flow.replies import Reply, replies
from voidpost_rules.core.flow.results import BattleResult, Fate, battle_result
from voidpost_rules.core.flow.rewinding import Interval, carry_art, is_deed, is_story, standing_steps
from voidpost_rules.core.flow.seat_sharing import share_for
from voidpost_rules.core.flow.seats import (
    can_join,
    commanded_units,
    is_for_later,
    orderable_seats,
    own_seats,
    own_units,
    seat_choices,
    unseat,
)
from voidpost_rules.core.flow.votes import VOTE, absentees, asked_side, passes_in_silence, request_of, undecided
from voidpost_rules.core.flow.waiting import awaited_seats, awaits_gm, owing
from voidpost_rules.core.missions.progress import (
    AGAINST_SHIPS,
    fleet,
    is_fighting,
    is_known_to,
    players_side,
    state_now,
)
from voidpost_rules.core.missions.titles import place_label, standing, task, title
from voidpost_rules.core.movement.helm import Helm
from voidpost_rules.core.movement.moves import AUTO, CRASH_STOP_PENALTY, FACING, MOVE, PASS, STOP, TO, WITHDRAW
from voidpost_rules.core.projection import act_of, afford, describe, left, projected_unit, seats_with_actions
from voidpost_rules.core.routing.routes import Route, least_route, routes, slowed
from voidpost_rules.core.terrain import SHELTER, TERRAIN_RULES, in_nebula, mine_warning, through_mines
from voidpost_rules.core.views import PUBLIC, Audience, condition, visible_battle, visible_events
from voidpost_rules.rehearsal import Orders, npc_orders
