"""Kill the real bot at random moments with all five games in play, and check that nothing shown was lost."""

import argparse
import asyncio
import collections
import contextlib
import itertools
import json
import sqlite3
import time
from dataclasses import asdict, dataclass
from random import Random
from typing import Any

from engine.catalog import GAMES
from parlour.screens.controls import Control
from parlour.storage import snapshots
from tests.loopback.people import person
from tests.loopback.room import Room, open_room
from tests.loopback.screen import controls, text
from tests.loopback.table import Table

_LONGEST_LIFE = 3.0  # seconds between the last deal and the kill
_SPARE_TABLES = 3  # games keep ending, so the kill comes early if they get this near the least wanted
_PATIENCE = 30  # the players' and the bot's process share the machine, and speed is not what is measured here
_OPTIONS: dict[str, dict[str, int | str]] = {"slapjack": {"speed": "fast"}, "matching": {"timer": 0, "size": 16}}
_DEALT, _ENDED = (0, False), (10**9, False)

_Progress = tuple[int, bool]
"""The turn, and whether the first card of a Matching turn is up."""


@dataclass
class Report:
    """What a run went through."""

    kills: int = 0
    fewest_in_play: int = 0
    games: int = 0
    taps: int = 0
    checked: int = 0
    """Comparisons, after a kill, of what a table had shown with what is stored."""
    requests: int = 0
    troubled: int = 0
    seconds: int = 0


async def soak(room: Room, *, tables: int, kills: int, seed: int, rough: bool) -> Report:
    """Raise `AssertionError` if a shown move is lost, a game stalls, or a result is missing or doubled."""
    began, chance, report = time.monotonic(), Random(seed), Report(kills, fewest_in_play=2 * tables)
    discord, games = room.discord, itertools.cycle(GAMES)
    shown: dict[str, _Progress] = {}
    playing: dict[Table, asyncio.Task[None]] = {}
    discord.patience = _PATIENCE
    discord.messages.watchers.append(lambda message: _note_progress(message, shown))
    if rough:
        discord.trouble.roughen(seed)

    def in_play() -> int:
        return sum(not task.done() for task in playing.values())

    async with asyncio.TaskGroup() as group:
        for life in range(kills + 1):
            await room.start_bot()
            if life < kills or not playing:
                numbers = range(len(playing), len(playing) + 2 * tables - in_play())
                dealt = await asyncio.gather(*(_deal(room, next(games), number, seed) for number in numbers))
                playing |= {table: group.create_task(table.finish()) for table in dealt}
            if life < kills:
                doom = time.monotonic() + chance.uniform(0, _LONGEST_LIFE)
                while time.monotonic() < doom and in_play() > tables + _SPARE_TABLES:  # noqa: ASYNC110
                    await asyncio.sleep(0.002)
                report.fewest_in_play = min(report.fewest_in_play, in_play())
                await room.bot.kill()
                report.checked += _require_stored(room, {str(one.id): shown[str(one.id)] for one in playing})

    results = collections.Counter((line["table"], line["user"]) for line in await room.results())
    assert results == collections.Counter((table.id, one.id) for table in playing for one in table.people)
    report.games, report.taps = len(playing), sum(table.taps for table in playing)
    report.requests, report.troubled = discord.counts.total(), sum(rule.hits for rule in discord.trouble.rules)
    report.seconds = round(time.monotonic() - began)
    return report


async def _deal(room: Room, game: str, number: int, seed: int) -> Table:
    people = [person(2 * number + seat) for seat in range(1 if GAMES[game].real_time else 2)]
    table = Table(room, game, people, room.discord.places.add_channel(), seed=seed + number, patient=True)
    await table.start(computers=1, **_OPTIONS.get(game, {"timer": 0}))
    return table


def _note_progress(message: dict[str, Any], shown: dict[str, _Progress]) -> None:
    for part in controls(message, disabled_too=True):
        control = Control.parse(part["custom_id"], number=part["id"])
        progress = _DEALT
        if control.verb == "move":
            progress = int(control.arguments[0]), "First card" in text(message)
        elif control.verb == "slap" and control.stamp:
            progress = control.stamp, False
        elif control.verb == "rematch":
            progress = _ENDED
        shown[control.table] = max(progress, shown.get(control.table, _DEALT))
        if control.verb == "move":
            break


def _require_stored(room: Room, shown: dict[str, _Progress]) -> int:
    # Read-only, so that recovering the log is left to the bot.
    with contextlib.closing(sqlite3.connect(f"{room.database.as_uri()}?mode=ro", uri=True)) as connection:
        rows = {row[0]: row[1:] for row in connection.execute("SELECT id, snapshot, format FROM tables")}
    for table, seen in shown.items():
        kept = snapshots.decode(*rows[table])
        first_card_up = getattr(kept.state, "first", None) is not None
        progress = _ENDED if kept.table.ending else (kept.state.turn, first_card_up)
        assert progress >= seen, f"{kept.table.game} had shown {seen}, but {progress} is stored"
    return sum(seen != _ENDED for seen in shown.values())


async def _run(asked: argparse.Namespace) -> Report:
    async with open_room(start=False, history=False) as room:
        return await soak(room, tables=asked.tables, kills=asked.kills, seed=asked.seed, rough=not asked.calm)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.soak", description=__doc__)
    parser.add_argument("--kills", type=int, default=30, help="how often to kill the bot (default: %(default)s)")
    parser.add_argument("--tables", type=int, default=20, help="the least in play at a kill (default: %(default)s)")
    parser.add_argument("--seed", type=int, default=0, help="for moments, taps and errors, but not the bot's cards")
    parser.add_argument("--calm", action="store_true", help="do not also delay or fail a fifth of the requests")
    asked = parser.parse_args()
    if asked.kills < 0 or asked.tables < 1:
        parser.error("--kills must be at least 0, and --tables at least 1")
    print(json.dumps(asdict(asyncio.run(_run(asked)))))


if __name__ == "__main__":
    main()
