"""Play a game on an installed Parlour: python -m tests.cli.installed LIST_OF_FILES. `.ci/installations` runs this."""

import asyncio
import sys
import sysconfig
from pathlib import Path

from parlour.language import SOURCE_LANGUAGE, languages
from tests.loopback.people import PEOPLE
from tests.loopback.room import open_room
from tests.loopback.table import Table


async def play():
    async with open_room(Path(sys.executable).with_name("parlour")) as room:
        table = Table(room, "maumau", PEOPLE[:2])
        await table.start(timer=0)
        await table.finish()

        assert len(await room.results()) == 2
        assert any(request.uploads for request in room.discord.requests), "no picture was sent"
        spoken = {locale[:2] for one in room.discord.commands for locale in one.get("description_localizations", ())}
        assert spoken == {language[:2] for language in languages()} - {SOURCE_LANGUAGE}
        assert await room.bot.terminate() == 0


if __name__ == "__main__":
    packages = Path(sysconfig.get_path("purelib"))
    left_out = [name for name in Path(sys.argv[1]).read_text().splitlines() if not (packages / name).exists()]
    assert not left_out, f"not installed: {left_out}"
    asyncio.run(play())
