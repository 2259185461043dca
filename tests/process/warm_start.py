"""Does once, in the process from which bots are forked, what each of them would otherwise do as it starts."""

import gc

import aiosqlite  # noqa: F401
import alembic.config  # noqa: F401
import filelock  # noqa: F401
from PIL import Image

import tests.process.tuned  # noqa: F401
from tests.support.table import GM, actor
from voidpost_rules.scenarios import shipped

Image.init()
shipped()[0].value.stage(actor(GM), "a secret")
# A collection in a child would copy every page that holds an inherited object.
gc.freeze()
