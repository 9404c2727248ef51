"""Delays, errors and rate limits that a test asks for."""

import asyncio
import math
import random
import time
from collections.abc import Callable
from dataclasses import dataclass

from tests.loopback.refusals import Refusal


@dataclass(eq=False)
class Rule:
    """What happens to the requests that match. Remove it from `Trouble.rules` to end it."""

    kind: str | None = None  # "callback", "token", "channel" or "application"
    method: str | None = None
    when: Callable | None = None  # given the `Request`
    times: float = math.inf
    chance: float = 1
    delay: float = 0  # before the request takes effect
    lag: float = 0  # between its effect and its answer
    gate: asyncio.Event | None = None  # it takes no effect until this is set
    answer_gate: asyncio.Event | None = None  # it takes effect, but gets no answer until this is set
    error: int | None = None  # see refusals.py
    retry_after: float = 0.1
    everywhere: bool = False  # a 429 is for the global limit
    hits: int = 0

    def matches(self, request):
        same = self.kind in (None, request.kind) and self.method in (None, request.method)
        return same and self.hits < self.times and (not self.when or self.when(request))


class Trouble:
    def __init__(self):
        self.rules = []
        self.chance = random.Random(0)
        self._limits = {}
        self._windows = {}

    def add(self, kind=None, method=None, **effects):
        """Add a `Rule`, as in `add("token", "PATCH", error=500, times=2)`, and return it."""
        self.rules.append(Rule(kind, method, **effects))
        return self.rules[-1]

    def clear(self):
        self.rules, self._limits = [], {}

    def roughen(self, seed=0):
        """Delay or fail about a fifth of the token and channel requests, and delay some callbacks."""
        self.chance.seed(seed)
        self.add("callback", delay=0.1, chance=0.1)
        for kind in ("token", "channel"):
            self.add(kind, delay=0.15, chance=0.07)
            self.add(kind, lag=0.15, chance=0.07)
            self.add(kind, error=429, chance=0.05)
            self.add(kind, error=500, chance=0.01)
        self.add("token", "PATCH", error=50027, chance=0.02)

    def limit_rates(self, token=(5, 2), channel=(5, 5), overall=(50, 1)):
        """Allow so many requests in so many seconds to each token, each channel, and all channels. None lifts one."""
        self._limits = {"token": token, "channel": channel, "overall": overall}

    def strike(self, request):
        """Pick the rules that apply to a request."""
        struck = [rule for rule in self.rules if rule.matches(request) and self.chance.random() < rule.chance]
        for rule in struck:
            rule.hits += 1
        return struck

    def charge(self, request, headers):
        """Count a request against its buckets, and say what is left in the answer's headers."""
        if request.kind == "channel" and self._limits.get("overall"):
            left, wait = self._spend("overall", None)
            if left < 0:
                raise Refusal(429, wait, everywhere=True)
        if limit := self._limits.get(request.kind):
            left, wait = self._spend(request.kind, request.interaction or request.channel)
            headers["X-RateLimit-Bucket"] = request.kind
            headers["X-RateLimit-Limit"] = str(limit[0])
            headers["X-RateLimit-Remaining"] = str(max(left, 0))
            headers["X-RateLimit-Reset"] = f"{time.time() + wait:.3f}"
            headers["X-RateLimit-Reset-After"] = str(wait)
            if left < 0:
                raise Refusal(429, wait)

    def _spend(self, kind, holder):
        now = time.monotonic()
        left, ends = self._windows.get((kind, holder), (0, now))
        if now >= ends:
            left, ends = self._limits[kind][0], now + self._limits[kind][1]
        self._windows[kind, holder] = left - 1, ends
        return left - 1, math.ceil((ends - now) * 1000) / 1000
