"""Waiting for something to become true, without polling."""

import asyncio

PATIENCE = 60


class Watched:
    """Something that wakes its own waiters, and nobody else's, when it changes."""

    def __init__(self):
        self._change = asyncio.Event()

    def changed(self):
        self._change.set()
        self._change.clear()

    async def until(self, probe, within=PATIENCE):
        """Return the first true result of `probe()`, which is asked now and after each change."""
        try:
            async with asyncio.timeout(within):
                while not (found := probe()):
                    await self._change.wait()
        except TimeoutError:
            raise TimeoutError(f"Waited {within} s in vain on {self!r}") from None
        return found
