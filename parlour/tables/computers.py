"""Asking a table's computers what they mean to do, without holding up anybody's tap."""

import asyncio
from random import Random
from typing import Any

from engine.catalog import GAMES
from engine.game import Delayed, Seat, Thinking
from parlour.tables.duties import Duty, Move
from parlour.tables.model import Snapshot


async def intentions(snapshot: Snapshot, whim: int, one_at_a_time: asyncio.Lock) -> dict[Duty, float]:
    """Collect the computers' next moves. With the same secret `whim`, they keep their minds all through a turn."""
    game = GAMES[snapshot.table.game]
    moves: dict[Duty, float] = {}
    for seat, player in enumerate(snapshot.table.players):
        if player.automatic:
            view = game.view(snapshot.state, Seat(seat))
            thinking = game.think(view, player.level, Random(hash((whim, view.turn, seat))))
            if plan := await _think(thinking, one_at_a_time):
                moves[Move(Seat(seat), plan.action, view.turn)] = plan.seconds
    return moves


async def _think(thinking: Thinking[Any], one_at_a_time: asyncio.Lock) -> Delayed[Any] | None:
    try:
        next(thinking)
        async with one_at_a_time:  # so that a round of the event loop holds one slice of thought, not one a table
            while True:
                await asyncio.sleep(0)
                next(thinking)
    except StopIteration as done:
        plan: Delayed[Any] | None = done.value
        return plan
