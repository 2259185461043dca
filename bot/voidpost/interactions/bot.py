"""What a handler may use of the running bot. `runtime.client` builds and joins these parts."""

import discord

from voidpost.common.jobs import JobQueue
from voidpost.delivery.queue import DeliveryQueue
from voidpost.interactions.corrections import HeldCorrections
from voidpost.interactions.rate_limit import RateLimiter
from voidpost.refereeing.referee import Referee
from voidpost.storage.database import Database


class Bot(discord.AutoShardedClient):
    database: Database
    referee: Referee
    delivery: DeliveryQueue
    rate_limiter: RateLimiter
    jobs: JobQueue
    corrections: HeldCorrections

    def now(self) -> float:
        return discord.utils.utcnow().timestamp()


Interaction = discord.Interaction[Bot]
