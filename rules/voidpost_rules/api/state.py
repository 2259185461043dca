"""What a battle is made of."""

from voidpost_rules.core.state.battle import Battle, Card, Phase, Wait
from voidpost_rules.core.state.commanders import Commander, Occasion
from voidpost_rules.core.state.deadlines import CLOCK_DRIFT, deadline_words, next_alarm, waits
from voidpost_rules.core.state.effects import Effect, Stat
from voidpost_rules.core.state.missions import Change, Goal, Objective, ObjectiveChanged, State
from voidpost_rules.core.state.orders import Order
from voidpost_rules.core.state.people import Person
from voidpost_rules.core.state.quick_play import Difficulty, Mode, Motion, QuickPlay
from voidpost_rules.core.state.seats import Progress, Seat
from voidpost_rules.core.state.settings import HOUR, Detail, NpcTurns, Rulings, Settings, TurnOrder
from voidpost_rules.core.state.units import ON_CALL, Crew, Overlay, Sight, Status, Unit, find_unit
