import pytest

from parlour.storage.database import Database
from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401
from tests.storage.samples import Clock


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def start(clock):
    """Open databases that are closed after the test."""
    opened = []

    async def start(url, **options):
        opened.append(await Database.open(url, clock=clock, **options))
        return opened[-1]

    yield start
    for database in opened:
        await database.close()


@pytest.fixture
async def database(start, database_url):  # noqa: F811
    return await start(database_url)
