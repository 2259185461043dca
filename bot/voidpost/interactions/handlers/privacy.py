"""What is stored about a person, and erasing it."""

import os

from voidpost.interactions.request import Request
from voidpost.presentation.button_ids import Erasing
from voidpost.presentation.screens.parts import RED, Button, ButtonStyle, Screen
from voidpost.presentation.text.markup import lines
from voidpost.refereeing.erasure import erase_user
from voidpost.storage import campaign_erasure, departures, erasure
from voidpost.storage.backups import KEPT_FOR
from voidpost_rules.api.basics import counted

STORED = f"""\
## Privacy
I store only what play needs:
- your Discord id and display name, in each battle and campaign that you are part of
- your orders and rolls, the words that you send with them, and how far you have read
- your characters and their sheets, your images and shipyard designs, and which saved ships and scenarios are yours
- your characters' records and your seats in campaigns, and the reasons that you type in their ledgers
- your quiet hours, time zone and choice of DM reminders, if you set them in /inbox

I cannot read the channel's messages, and I share nothing. \
A server's data is deleted {departures.GRACE // 86400} days after I am removed from it."""

BACKUPS = f"The bot's own backups forget you within {KEPT_FOR // 86400} days."
WARNING = f"""\
## Erase your data from every server?
Your id, name, characters and their records, images, reminders, kept orders and all the words that you wrote go, \
and you leave your seats and stop being a GM. **It cannot be undone.**

The battles and campaigns stay for the others, with their rolls and the names of their ships, \
and so do the ships and scenarios that you saved for all to use. \
Messages already posted stay until a moderator deletes them. {BACKUPS}"""


async def explain(request: Request) -> None:
    battles = counted(len(await erasure.battles_of(request.bot.database, request.user)), "battle")
    if joined := await campaign_erasure.campaigns_of(request.bot.database, request.user):
        battles += f" and {counted(len(joined), 'campaign')}"
    contact = os.environ.get("VOIDPOST_CONTACT", "").strip()
    about = lines(f"You are on record in {battles}.", contact and f"The policy, questions and problems: {contact}")
    await request.show(Screen([STORED, about, [Button("Erase my data…", Erasing())]]))


async def erase(request: Request, sure: bool = False) -> None:
    if not sure:
        await request.show(
            Screen([WARNING, [Button("Erase it for good", Erasing(sure=True), ButtonStyle.DANGER)]], RED)
        )
        return
    request.start_ticker("Erasing your data")
    async with request.bot.rate_limiter.work_slot(request.user):
        await erase_user(request.bot.referee, request.user)
    await request.show(Screen([f"Your data is erased. {BACKUPS}"]))
