"""The `parlour` command."""

import asyncio
import logging
import sys


def main() -> None:
    """Run the bot, or print its results."""
    import msgspec

    from parlour.settings import load_settings

    settings = load_settings()

    async def export() -> None:
        from parlour.storage import admin

        async for result in admin.export(settings.database_url):
            print(msgspec.json.encode(result).decode())

    async def run() -> None:
        from bot import create_bot

        assert settings.discord_token
        async with create_bot(settings) as bot:
            await bot.start(settings.discord_token.get_secret_value())

    logging.basicConfig(level=logging.INFO)
    asyncio.run(export() if sys.argv[1:] == ["export"] else run())
