"""Databases as each format wrote them. `python -m tests.storage.test_fixtures` writes the present one's."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest
from alembic.script import ScriptDirectory

from engine.catalog import GAMES
from parlour.storage import migrate, snapshots
from parlour.storage.database import Database
from parlour.storage.model import ServerDefaults
from tests.databases import sqlite_address
from tests.storage.samples import ADA, SERVER, Clock, ended, listed, moved, played, stored

FOLDER = Path(__file__).with_name("fixtures")
PRESENT = (
    FOLDER / f"schema-{ScriptDirectory(migrate.SCRIPTS).get_current_head()}-format-{snapshots.current_format()}.sql"
)


def test_the_present_format_has_a_fixture():
    assert PRESENT.exists()


@pytest.mark.parametrize("dump", sorted(FOLDER.glob("*.sql")), ids=lambda dump: dump.stem)
async def test_every_stored_game_plays_to_its_end(dump, tmp_path, start):
    with closing(sqlite3.connect(tmp_path / "old.db")) as connection:
        connection.executescript(dump.read_text(encoding="utf-8"))
    database, chance = await start(sqlite_address(tmp_path / "old.db")), Random(1)
    tables = await listed(database.open_tables())
    assert tables
    if dump == PRESENT:
        assert {one.table.game for one in tables} == set(GAMES)

    for before in tables:
        game, now = GAMES[before.table.game], before
        while not (outcome := game.outcome(now.state)):
            now, _ = moved(now, chance)
        await database.save(before, ended(before, outcome.places), ())

    assert sum(one.games for one in await database.stats(SERVER, ADA)) == len(tables) + 1
    assert (await database.server_defaults(SERVER)).options == {"matching": {"size": 16}}


async def fill(path):
    database, chance = await Database.open(sqlite_address(path), clock=Clock()), Random(1)
    await played(database, shown=True)
    await database.set_server_defaults(SERVER, ServerDefaults({"matching": {"size": 16}}))
    for game in GAMES:
        snapshot = await stored(database, game=game)
        for _ in range(5):
            after, move = moved(snapshot, chance)
            snapshot = await database.save(snapshot, after, [move])
    await database.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(fill(Path(folder, "parlour.db")))
        with closing(sqlite3.connect(Path(folder, "parlour.db"))) as source:
            PRESENT.write_text("\n".join(source.iterdump()) + "\n", encoding="utf-8")
