"""How long people wait."""

import asyncio
import statistics
import time

from benchmarks.crowd import Crowd
from benchmarks.figures import Figure, absolutes, progress, ratio
from benchmarks.games import Matching
from benchmarks.measures.moves import compare_at_matching
from benchmarks.plan import Plan
from benchmarks.process import PARLOUR, PATIENCE, running, steady_discord
from tests.loopback.interactions import ANSWER_SECONDS

_TAPS_A_SECOND = 50
_SILENT = 6


async def latency(plan: Plan) -> list[Figure]:
    """Median time from a Matching tap to its answer, at an even 50 taps a second. Parlour's includes the commit."""
    waits = await compare_at_matching(plan, _median_wait)
    return [*absolutes(waits, "ms"), ratio("Parlour / floor", waits["Parlour"], waits["floor"], 3.5)]


async def burst(plan: Plan) -> list[Figure]:
    """One tap on each of 1,000 Matching tables at once, with no warm-up. Every move must be stored and drawn."""
    late, silent, slowest, drawn, cpu = 0, [], [], [], []
    async with running(plan, PARLOUR) as (parlour,):
        crowd = Crowd(parlour, Matching)
        for number in range(1, plan.rounds + 1):
            progress(f"  round {number} of {plan.rounds}")
            await crowd.fill(plan.few_tables)
            idle = parlour.cpu_seconds()
            with crowd.storing(plan.few_tables), steady_discord():
                parlour.discord.patience, began = ANSWER_SECONDS, time.perf_counter()
                taps = [game.tap() for game in crowd.games]
                parlour.discord.patience = PATIENCE
                for tap in taps:
                    await tap.drawn()
                drawn.append(time.perf_counter() - began)
                await parlour.settle()
            cpu.append(parlour.cpu_seconds() - idle)
            waits = [tap.interaction.latency for tap in taps if tap.interaction.latency]  # a late answer is refused
            late += len(taps) - len(waits)
            silent.append(sum(tap.interaction.answer == _SILENT for tap in taps))
            slowest.append(max(waits, default=ANSWER_SECONDS))
            for game in [game for game in crowd.games if game.near_its_end()]:
                crowd.games.remove(game)
    return [
        Figure("slowest answer that was in time", "s", slowest),
        Figure("until every table is drawn", "s", drawn),
        Figure("CPU for the whole burst", "s", cpu),
        Figure("taps acknowledged first and drawn later", "", silent),
        Figure(f"taps not answered in 3 s, of {plan.rounds * plan.few_tables:,}", "", [late], 0),
    ]


async def _median_wait(crowd: Crowd) -> float:
    taps = crowd.process.plan.paced_taps
    await crowd.fill_for(taps)
    with crowd.storing(taps), steady_discord():
        began, moves = time.perf_counter(), []
        async with asyncio.TaskGroup() as group:
            for number in range(taps):
                await asyncio.sleep(began + number / _TAPS_A_SECOND - time.perf_counter())
                moves.append(group.create_task(crowd.move()))
    return statistics.median(move.result() for move in moves) * 1000
