import pytest
import pytest_asyncio

from tests.process.corner import Corner, patient_room


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def room():
    """One process for all of a module's tests."""
    async with patient_room() as room:
        await room.start_bot()
        yield room


@pytest.fixture
def corner(room):
    yield Corner(room)
    room.discord.trouble.clear()
    room.check()
