"""The pages that these rules add to `/help`."""

from voidpost_rules.core.plugin.ruleset import HelpTopic

_HITS = """\
## Hits, trades and crises
A hit lands at once. Until your ship's next order runs, any of the crew can **trade** one hit a round: the HP come \
back, and the ship rolls one of ten crises instead. A crisis can lock the engines, stop the guns or breach the hull, \
so trade the big hits. One that would destroy you is traded by itself.
A kept order runs as your turn opens, which closes the offer. So while orders are kept, the ship trades by itself \
any hit that takes a quarter of its HP or a system. `/crisis policy` changes that.
To end a crisis, press **Deal with it** on its card."""
_POINTS = """\
## Command points
With the setting `actions` at `command-points`, a ship's seats share one pool of **CP**, which starts each turn at 0. \
You either **pay in** (Do Your Duty gives 1; Above and Beyond gives your skill + 1, or loses 1) or **spend** on your \
department's actions, at 2 to 4 CP each. The captain's Support takes 2 off one action.
**Order what you want, whenever you come.** If the pool is short, the order waits, and runs once your crewmates have \
paid in. Your panel shows the CP in hand, promised to waiting orders, and still wanted.
When everyone has been, empty seats pay what is still wanted. If that is not enough, the last order given becomes Do \
Your Duty, though a volley or an aimed shot tries Fire One Weapon first. The autopilot spends what is left over."""
_THREATS = """\
## Threats and weak spots
With the setting `tactics` on, an enemy announces a **threat** as its turn opens, and carries it out as its next one \
does, with no roll and past Armor. Your panel says what it costs and which seats can stop it.
**Answer it** with one of those actions, which also has its usual effect. One success is enough. No trick works twice \
running: what your ship did last turn answers nothing.
**Or exploit it.** While it stands, gunnery can aim Target Systems at the **weak spot** in place of Fire All Guns: one \
weapon, a sure hit, double damage. The threat then lands, unless its ship is out of the fight.
The guns fire last, so the shot can be ordered first. If a crewmate stops the threat, the autopilot fires the usual \
volley. Empty seats leave the weak spot open for you, unless the threat would wreck the ship."""
HELP = (
    HelpTopic("trades", "Hits, trades and crises", _HITS),
    HelpTopic("threats", "Threats and weak spots", _THREATS),
    HelpTopic("points", "Command points", _POINTS),
)
