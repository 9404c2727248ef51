"""The peer: the button Memory game of the `discord-games` package, with its pause at 0. It stores nothing."""

import os

import discord
from discord import app_commands
from discord.ext import commands
from discord_games.button_games import MemoryGame  # type: ignore


@app_commands.command(name="memory", description="Play Memory")
async def _memory(interaction: discord.Interaction[commands.Bot]) -> None:
    await MemoryGame().start(await commands.Context.from_interaction(interaction), pause_time=0)


class _Peer(commands.Bot):
    async def setup_hook(self) -> None:
        self.tree.add_command(_memory)
        await self.tree.sync()


if __name__ == "__main__":
    intents = discord.Intents(guilds=True, guild_reactions=True)
    _Peer(command_prefix=(), intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])
