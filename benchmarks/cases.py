"""How each slash command is given so that it does its work: by whom, at which moment, and with which options.

To add a case, add a line to one of the lists. The sweep finds its autocompletes, buttons and forms by itself.
A command that simulates or sends a file is also named in `kinds.py`.
"""

from functools import partial
from typing import NamedTuple

from benchmarks import inputs
from benchmarks.battles import OURS, THEIRS, legal_order
from benchmarks.kinds import TREE
from benchmarks.simulator import drawn_scenario
from tests.support.campaign_files import example_saga, write_campaign
from tests.support.loopback import File
from tests.support.table import GM
from voidpost.presentation.button_ids import ButtonId, Desk, Pinged
from voidpost_rules.api.commands import ATTACH
from voidpost_rules.registry import GAMES

ORDERS = {action for game in GAMES.values() for action in game.actions} - {"pass"}
ANSWERS = {"hull": "corvette", "side": "Red", "value": "5", "start": "22:00", "end": "08:00", "zone": "Europe/Paris"}
ANSWERS |= {"first": "Republic", "second": "Empire"}
"""What is typed into a form's fields of these names."""


class Case(NamedTuple):
    command: str | ButtonId
    """A button's id presses one that no screen of the sweep shows."""
    who: str
    moment: str | None
    """One of `battles.moments` or `rare_moments`; or None for a channel with no battle."""
    options: dict
    label: str = ""
    following: tuple["Case", ...] = ()
    in_place: bool = False
    presses: tuple[str, ...] | None = None

    def called(self, label):
        """Sets it apart from the command's other cases in the list of the slowest."""
        return self._replace(label=label)

    def then(self, *cases):
        """These are given next, in the same channel. Their own moments count for nothing."""
        return self._replace(following=cases)

    def pressing(self, *names):
        """Only these buttons are pressed, one after another. A name is a kind and its variant: "OnTour fly, key"."""
        return self._replace(presses=names)

    def uncopied(self):
        """Its buttons are pressed in its own channel, for when they need more of the channel than its battle."""
        return self._replace(in_place=True)


def by(who, command, moment="turn", /, **options):
    return Case(command, who, moment, options)


def gm(command, moment="turn", /, **options):
    return by(GM, command, moment, **options)


def ann(command, moment="turn", /, **options):
    return by("Ann", command, moment, **options)


def _setting_up(sweep):
    """A battle that is full has no room for another ship, so those are added to an empty one."""
    game, spare = sweep.game, f"Spare {sweep.game.id}"
    scenario = File("drawn.toml", drawn_scenario(game, sweep.seed, sweep.ships).encode())
    return [
        gm("battle new", None, rules=game.id),
        gm("battle new", None, scenario="first-contact").called("a scenario"),
        gm("battle load", None, file=inputs.export(sweep.moments["turn"].battle)).called("an export"),
        gm("battle load", None, file=scenario).called("a scenario"),
        gm("battle start", "set-up", first="Blue"),
        gm("battle stakes", "set-up", text="The losers pay for the paint."),
        gm("battle settings", deadline="2 days"),
        gm("battle save", "set-up", name="Saved").then(gm("battle scenarios", delete="Saved")),
        gm("battle odds", "set-up"),
        gm("battle generate", "empty", players=sweep.scale.players),
        gm("ship add", "empty", hull="corvette", side="Red", count=len(sweep.moments["set-up"].battle.units)),
        gm("ship add", "set-up", hull="corvette", side="Red").called("one more"),
        gm("ship edit", ship=THEIRS, field="max-hp", value="500"),
        gm("ship remove", "set-up", ship=THEIRS),
        gm("ship import", "empty", text=inputs.STAT_BLOCK),
        gm("ship import", "set-up", text=inputs.STAT_BLOCK).called("one more"),
        gm("ship save", ship=OURS, name=spare),
        by("Cy", "ship bring", "empty", ship=spare),
        by("Cy", "ship bring", "set-up", ship=spare).called("one more"),
        gm("ship hangar", "empty"),
        by("Cy", "join", "set-up", ship=THEIRS),
    ]


def _refereeing(sweep):
    ruling = sweep.game.cards[sweep.moments["stunt"].battle.cards[-1].kind].default
    return [
        gm("turn", "NPC turn").called("the GM's desk, with the NPC plan"),
        gm("turn", "stunt").called("the GM's desk, with a ruling"),
        gm(Desk(), "NPC turn"),
        gm("gm npc", "NPC turn"),
        gm("gm stance", stance="hold", side="Red"),
        gm("gm rule", "stunt", answer=ruling),
        gm("gm crisis", ship=OURS),
        gm("gm hp", ship=THEIRS, value=5),
        gm("gm status", ship=THEIRS, status="surrendered"),
        gm("gm effect", ship=THEIRS, name="Ion storm", stat="speed", amount=-1).then(
            gm("gm effect", ship=THEIRS, name="Ion storm", end=True)
        ),
        gm("gm place", ship=THEIRS, at="H2"),
        gm("gm hide", ship=THEIRS),
        gm("gm reveal", ship=THEIRS, vague=True),
        gm("gm marker", kind="planet", at="T3", radius=1),
        gm("gm side", side="Red", neutral=True),
        gm("gm assign", ship=OURS, seat="all"),
        gm("gm co-gm", member=sweep.rig.user("Cy")),
        gm("gm narrate", text="The stars wheel."),
        gm("gm objective", kind="destroy", ships=THEIRS).then(gm("gm objective", ruling="complete")),
        gm("gm commander", ship=THEIRS, name="Voss").then(gm("gm say", speaker="Voss", text="Heave to."), gm("turn")),
        gm("battle resume", "paused"),
        gm("battle report", "ended"),
        gm("battle chronicle", "ended"),
    ]


def _playing(sweep):
    return [
        ann("turn"),
        ann("turn", "NPC turn"),
        ann("turn", "trouble"),
        ann("turn", "new stakes").called("new stakes to accept"),
        ann("turn", follow=True).called("follow"),
        by("Bob", "turn", "ejected"),
        by("Bob", "rescue", "ejected"),
        ann("accept", "new stakes"),
        ann("undo", "kept"),
        ann("roll", dice="2d6+1"),
        ann("withdraw", "at the edge", confirm=True),
        ann("pass").then(ann("special", what="One more thing", ship=OURS).called("once too often")),
        ann(ATTACH, text="She leans on the throttle."),
        ann(Pinged()),
        ann("status", ship="Wardne").called("mistyped").uncopied(),
        ann("help", None).called("no battle"),
        ann("map"),
        ann("map", whole=True).called("whole"),
        *map(ann, ("leave", "away", "status", "log", "help")),
    ]


def _with_no_gm(sweep):
    refit = "OnTour show_refit", "OnTour upgrade, key", "OnTour undo", "OnTour repair"
    return [
        ann("play", None, rules=sweep.game.id),
        ann("turn", "no GM"),
        ann("battle end", "no GM").then(by("Bob", "turn")).called("no GM"),
        ann("battle report", "no GM, ended"),
        ann("battle report", "no GM, ended")
        .pressing("BeginningTour", *refit, "ShowCampaign card", "OnTour pace, key", "OnTour leave", "OnTour join")
        .then(ann("campaign show").pressing("OnTour fly, key"), ann("campaign show").pressing("OnTour show_mission")),
        ann("battle report", "no GM, ended").pressing("BeginningTour", "OnTour show_refit", "OnTour fly_as_it_is, key"),
    ]


def _belongings(sweep):
    """Pack 0 is one of the server's own, so there is room for it."""
    trait = next(iter(sweep.game.space.traits))
    picture = inputs.photograph(sweep.scale.pixels, sweep.seed)
    return [
        gm("pack", remove="Pack 0").called("remove").then(gm("pack", file=inputs.pack(0, sweep.scale.entries))),
        ann("pack").called("list"),
        ann("character", name="Vega").then(gm("character", player=sweep.rig.user("Ann"))),
        ann("character", trait=trait.id, value=str(max(trait.values))).called("a trait"),
        ann("character", text=inputs.SHEET).called("a sheet"),
        ann("character", name="Vega", portrait=picture).called("a portrait"),
        ann("ship art", ship=OURS, image=picture),
        gm("battle background", image=picture),
        gm("gm commander", ship=THEIRS, name="Voss", portrait=picture).called("a portrait"),
        ann("inbox"),
        by(sweep.leaver, "privacy", "with a leaver").uncopied(),
    ]


def _campaigning(sweep):
    """A press may use up the campaign or open a battle in it, so each case begins its own."""

    def in_campaign(*cases, moment=None):
        return gm("campaign new", moment, name="The Long Haul", rules=sweep.game.id).then(*cases).uncopied()

    ship = gm("campaign adjust", what="add-ship", value="corvette")
    return [
        in_campaign(moment="ended"),
        in_campaign(gm("battle end"), gm("campaign show"), gm("campaign next"), moment="turn"),
        in_campaign(ship, gm("campaign adjust", what="stores", value="+5"), gm("campaign show")),
        in_campaign(ship, gm("campaign next", scenario="first-contact")),
        in_campaign(ship, gm("campaign next", difficulty="fair").called("difficulty")),
        in_campaign(gm("campaign end")),
        in_campaign(ship, gm("campaign export")),
        gm("campaign load", None, file=File("campaign.json", write_campaign(example_saga(sweep.game.id)))).uncopied(),
        in_campaign(*[ship] * (sweep.scale.campaign_ships if sweep.whole else 1), gm("campaign show")),
    ]


def _in_port(sweep):
    """Each game has only some of these buttons. With money there is a shipyard, and with sign-ups, ships to own."""
    begin, adjust = gm("campaign new", None, name="In Port", rules=sweep.game.id), partial(gm, "campaign adjust")
    ship = adjust(what="add-ship", value="corvette", ship=OURS, player=sweep.rig.user("Ann"))
    ships = [ship._replace(options=ship.options | {"ship": name}) for name in (OURS, "Merlin", "Hobby")]
    changes = adjust(what="credits", value="+9000000"), adjust(what="hp", value="1", ship=OURS)
    orders = [f"OrderingShip {order}" for order in ("pay", "lay_up", "sail", "ask_to_sell", "sell")]
    shopping = ["BuyingJob", "RefittingVessel", "Designing remove, key", "BuyingRefit", *orders]
    port = gm("campaign show").pressing("ShowCampaign ships", "ShowVessel", *shopping)
    sign_up = adjust(what="sides", value="Republic, Empire"), gm("campaign next")
    retiring = ann("campaign show").pressing("SigningUp", "RetiringShip", "RetiringShip sure", "SigningUpWith")
    crewing = by("Bob", "campaign show").pressing("SigningUp", "SigningUpAboard", "SigningUpAboard")
    cases = [*ships, *changes, adjust(what="days", value="3"), port, ships[0], *sign_up, retiring, crewing]
    return [begin.pressing().then(*(case.pressing(*case.presses or ()) for case in cases))]


def _with_a_choice_of_guns(sweep):
    arming = gm("ship edit", ship=OURS, field="weapons", value="Turbolaser or 2 Laser Turret")
    return [arming.then(ann("attack", ship=OURS, target=THEIRS))] if "attack" in sweep.game.actions else []


LISTS = (_setting_up, _refereeing, _playing, _with_a_choice_of_guns, _with_no_gm, _belongings, _campaigning, _in_port)


def _order(action, sweep):
    """At the first moment when someone may give it. One that nobody may is given all the same, to be refused."""
    for moment in ("turn", *sweep.rare_moments):
        if found := legal_order(sweep.moments[moment], action):
            who, order = found
            return by(who, action, moment, ship=order.ship, **order.args)
    return ann(action, **{option.display_name: THEIRS for option in TREE[action].parameters if option.required})


def cases(sweep):
    """A command that is neither an order nor listed above is given by the GM, if it requires no option."""
    others_orders = ORDERS - set(sweep.game.actions)
    listed = [case for make in LISTS for case in make(sweep) if case.command not in others_orders]
    yield from listed
    done = others_orders | {case.command for case in listed}
    done |= {later.command for case in listed for later in case.following if later.command not in ORDERS}
    for name in (name for name in TREE if name not in done):
        if name in ORDERS:
            yield _order(name, sweep)
        elif not any(option.required for option in TREE[name].parameters):
            yield gm(name)
