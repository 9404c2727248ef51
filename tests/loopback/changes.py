"""Waiting for something to happen."""

import asyncio
import contextlib
import time

_RECHECK_SECONDS = 0.25  # for conditions that nothing announces, such as a line in a log


class Changes:
    def __init__(self):
        self._events = {}

    def announce(self, topic=None):
        """Wake those who wait on `topic`, and those who wait on anything."""
        for key in (topic, None):
            if event := self._events.pop(key, None):
                event.set()

    async def within(self, seconds, find, topic=None):
        """Return the first true result of `find()`, or None once the time is up."""
        deadline = time.monotonic() + seconds
        while not (found := find()):
            if (left := deadline - time.monotonic()) <= 0:
                return None
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout(min(left, _RECHECK_SECONDS)):
                    await self._events.setdefault(topic, asyncio.Event()).wait()
        return found
