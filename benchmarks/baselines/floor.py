"""The floor: a bare discord.py bot that only acknowledges a tap."""

import os

import discord


class _Floor(discord.Client):
    async def on_interaction(self, interaction: discord.Interaction) -> None:
        await interaction.response.defer()


if __name__ == "__main__":
    intents = discord.Intents(guilds=True, guild_reactions=True)
    _Floor(intents=intents, max_messages=None).run(os.environ["DISCORD_TOKEN"])
