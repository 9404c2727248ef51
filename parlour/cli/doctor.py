"""`parlour doctor`: looks at everything that the bot needs, and changes nothing."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

from discord.ext import commands

from bot import create_listing
from cogs.permissions import invite_link
from cogs.syncing import differences
from parlour.cli.connection import reaching_discord
from parlour.cli.explaining import explained
from parlour.cli.faults import FAILED, NO_TOKEN, PORTAL, Fault
from parlour.settings import Settings, load_settings
from parlour.storage import admin

_SECONDS_FOR_DISCORD = 20


class _Report:
    def __init__(self) -> None:
        self.faults = 0

    def ok(self, subject: str, finding: str) -> None:
        print(f"ok     {subject:<9} {finding}", flush=True)

    def fault(self, subject: str, sentence: str) -> None:
        self.faults += 1
        print(f"FAULT  {subject:<9} {sentence}", flush=True)

    @contextmanager
    def checking(self, subject: str) -> Iterator[None]:
        """Note a fault, and skip the rest of the block."""
        try:
            with explained(), reaching_discord():
                yield
        except Fault as fault:
            self.fault(subject, str(fault))


def examine() -> None:
    """Print a line for each check, and fail if any found a fault."""
    logging.getLogger("discord").setLevel(logging.ERROR)  # the report says it better
    report = _Report()
    with report.checking("Settings"):
        settings = load_settings()
        report.ok("Settings", f"Up to {settings.max_tables_per_server} tables a server.")
        asyncio.run(_examine(report, settings))
    if report.faults:
        sys.exit(FAILED)


async def _examine(report: _Report, settings: Settings) -> None:
    with report.checking("Database"):
        report.ok("Database", await _database(settings))
    with report.checking("Token"):
        if settings.discord_token is None:
            raise Fault(NO_TOKEN)
        async with create_listing(settings) as bot:
            await asyncio.wait_for(bot.login(settings.discord_token.get_secret_value()), _SECONDS_FOR_DISCORD)
            report.ok("Token", f"Discord knows it as {bot.user}.")
            for subject, check in (("Portal", _portal), ("Gateway", _gateway), ("Commands", _commands)):
                with report.checking(subject):
                    report.ok(subject, await asyncio.wait_for(check(bot), _SECONDS_FOR_DISCORD))
            assert bot.application_id
            print(f"\nInvite the bot with: {invite_link(bot.application_id)}")


async def _database(settings: Settings) -> str:
    health = await admin.check(settings.database_url)
    if not health.exists:
        return f"{health.name} will be set up when the bot first starts."
    if health.needs_upgrade:
        return f"{health.name} will be backed up and upgraded when the bot next starts."
    if health.unreadable_tables:
        raise Fault(
            f"{health.name} has open tables that cannot be read ({health.unreadable_tables}), and the others play on: "
            "run the newest release of Parlour, or restore a backup."
        )
    return f"{health.name} is sound. Open tables: {health.open_tables:,}. Results: {health.results:,}."


async def _portal(bot: commands.AutoShardedBot) -> str:
    assert bot.application
    if bot.application.interactions_endpoint_url:
        raise Fault(f"Taps go to another address: clear Interactions Endpoint URL for the application at {PORTAL}.")
    if bot.application.bot_require_code_grant:
        raise Fault(f"The invite link cannot work: turn off Requires OAuth2 Code Grant on the Bot page at {PORTAL}.")
    return "Anyone with the link can invite the bot." if bot.application.bot_public else "Only you can invite the bot."


async def _gateway(bot: commands.AutoShardedBot) -> str:
    recommended, _, logins = await bot.http.get_bot_gateway()
    if logins["remaining"] < len(bot.shard_ids or ()):
        hours = logins["reset_after"] // 3_600_000 + 1
        raise Fault(f"Today's logins are spent: stop whatever keeps restarting the bot, and wait {hours} h.")
    shards = f"SHARD_COUNT is {bot.shard_count}, and Discord recommends {recommended}."
    return f"Logins left today: {logins['remaining']:,}. {shards}"


async def _commands(bot: commands.AutoShardedBot) -> str:
    if different := await differences(bot, bot.tree):
        names = " ".join(f"/{name}" for name in sorted(different))
        raise Fault(f"Discord's list differs in {names}: start or restart the bot, which syncs them.")
    return f"All {len(bot.tree.get_commands())} are in sync."
