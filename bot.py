"""The bot and its wiring. `create_bot` is the one name here that is meant for other programs."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs import syncing
from cogs.games import Games
from cogs.manual import Manual
from cogs.privacy import Privacy
from cogs.rankings import Rankings
from cogs.router import Router
from cogs.seats import Seats
from cogs.server_settings import ServerSettings
from cogs.upkeep import Upkeep
from parlour.settings import Settings
from parlour.storage.problems import DatabaseProblem
from parlour.venue import Venue

__all__ = ["create_bot"]


class _Tree(app_commands.CommandTree["_Parlour"]):
    async def interaction_check(self, interaction: discord.Interaction["_Parlour"]) -> bool:
        venue = interaction.client.venue
        return venue is not None and not venue.is_repeat(interaction.id)


class _Parlour(commands.AutoShardedBot):
    def __init__(self, settings: Settings) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=_Tree,
            intents=discord.Intents(guilds=True, guild_reactions=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            shard_count=settings.shard_count,
            shard_ids=list(settings.shard_ids),
            max_messages=None,
            max_ratelimit_timeout=30,
        )
        self.venue: Venue | None = None
        self._settings = settings
        self._lost: str | None = None

    async def setup_hook(self) -> None:
        venue = self.venue = await Venue.open(self, self._settings, self._give_up)
        cogs = [cog(venue) for cog in (Games, Seats, Manual, Rankings, ServerSettings, Privacy)]
        for cog in (*cogs, Router(venue, cogs), Upkeep(venue, self)):
            await self.add_cog(cog)
        async with venue.database.syncing_commands():
            await syncing.sync_if_different(self, self.tree)

    async def start(self, token: str, *, reconnect: bool = True) -> None:
        await super().start(token, reconnect=reconnect)
        if self._lost:
            raise DatabaseProblem(self._lost)

    async def close(self) -> None:
        venue, self.venue = self.venue, None
        try:
            if venue:
                await venue.finish()
            await super().close()
        finally:
            if venue:
                await venue.close()

    def _give_up(self, sentence: str) -> None:
        self._lost = sentence
        self._closing = self.loop.create_task(self.close())


def create_bot(settings: Settings) -> commands.AutoShardedBot:
    """Build the bot without connecting it, or touching its database."""
    return _Parlour(settings)


if __name__ == "__main__":
    from parlour.cli import main

    main()
