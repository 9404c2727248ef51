import asyncio
import contextlib
import os
import sys
from pathlib import Path

import pytest

from parlour.settings import Settings
from tests.loopback import launch
from tests.loopback.room import open_room

_PATIENCE = 60


@pytest.fixture
async def room():
    """A room in which no bot has been started."""
    async with open_room(start=False) as room:
        yield room


@pytest.fixture
async def spawn(room):
    """Start `parlour` in the room with streams of the test's choice, and with only the given settings."""
    started = []

    async def spawn(*arguments, settings=None, **streams):
        inherited = {name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields}
        command = (launch.__file__, room.discord.port, Path(sys.executable).with_name("parlour"), *arguments)
        process = await asyncio.create_subprocess_exec(
            sys.executable, *map(str, command), cwd=room.folder, env=inherited | (settings or {}), **streams
        )
        started.append(process)
        return process

    yield spawn
    for process in started:
        if process.returncode is None:
            process.kill()
        await process.wait()


class Terminal:
    """Somebody at a pseudo-terminal. `shown` is all that appeared on it, echoes included."""

    def __init__(self, descriptor, process):
        self.process, self.shown = process, ""
        self._descriptor, self._read_up_to = descriptor, 0

    async def sees(self, words):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                while words not in self.shown[self._read_up_to :]:
                    with contextlib.suppress(OSError):  # nothing to read just now
                        self.shown += os.read(self._descriptor, 65536).decode(errors="replace")
                    await asyncio.sleep(0.02)
        assert words in self.shown[self._read_up_to :], self.shown
        self._read_up_to = self.shown.index(words, self._read_up_to) + len(words)

    async def answers(self, question, keys):
        await self.sees(question)
        os.write(self._descriptor, keys.encode())

    async def status(self):
        return await asyncio.wait_for(self.process.wait(), _PATIENCE)


@pytest.fixture
def at_terminal(spawn):
    termios = pytest.importorskip("termios")
    ours, theirs = os.openpty()
    os.set_blocking(ours, False)
    termios.tcsetwinsize(theirs, (24, 100))

    async def start(*arguments, settings=None):
        # In a session of its own, or getpass would read from the terminal that runs the tests.
        streams = {"stdin": theirs, "stdout": theirs, "stderr": theirs, "start_new_session": True}
        return Terminal(ours, await spawn(*arguments, settings=settings, **streams))

    yield start
    os.close(ours)
    os.close(theirs)
