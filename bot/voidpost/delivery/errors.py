"""What each of Discord's errors means for a message: send it again, send less of it, or stop."""

import aiohttp
import discord

UNKNOWN_CHANNEL, NO_ACCESS, NO_PERMISSION = 10003, 50001, 50013
ARCHIVED, LOCKED = 50083, 160005
AUTOMOD, HARMFUL_LINK, UPLOADS_LIMITED = 200000, 240000, 400001
DMS_CLOSED, NO_SHARED_SERVER = 50007, 50278
_FILTERS = (AUTOMOD, HARMFUL_LINK, UPLOADS_LIMITED)
_CLOUDFLARE = (0, 40333)
"""Discord's own refusals have a code. One with none is an error page from the network in front of it."""

CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
REQUEST_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)


def is_filtered(error: discord.HTTPException) -> bool:
    """A filter of Discord's, or of the server's, objects to the message's words or files."""
    return error.code in _FILTERS


def is_rejected(error: discord.HTTPException) -> bool:
    """The same message would be refused again, but another may be taken."""
    return is_filtered(error) or (error.status in (400, 413) and error.code != ARCHIVED)


def is_blocked(error: discord.HTTPException) -> bool:
    """The channel takes no post. A send wakes an archived thread, so one that stays archived is locked."""
    denied = error.status in (403, 404) and error.code not in _CLOUDFLARE
    return error.code == ARCHIVED or (denied and not is_filtered(error))


def is_closed_dm(error: discord.HTTPException) -> bool:
    """This person takes no DM from the bot. Other refusals, such as for sending too fast, pass by themselves."""
    return error.code in (DMS_CLOSED, NO_SHARED_SERVER, UNKNOWN_CHANNEL, NO_ACCESS)


def may_be_about_files(error: discord.HTTPException) -> bool:
    """Discord does not say which permission is missing, so only a send without files tells."""
    return error.status == 403 and is_blocked(error) and error.code not in (NO_ACCESS, LOCKED)


def is_network_trouble(error: Exception) -> bool:
    """The request may never have reached Discord, and may get through if it is repeated."""
    if isinstance(error, discord.HTTPException):
        return error.status == 403 and error.code in _CLOUDFLARE
    return isinstance(error, CONNECTION_ERRORS)
