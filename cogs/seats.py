"""The commands that find a table in the channel: `/hand`, `/table`, `/leave` and `/endgame`."""

from collections.abc import Awaitable, Callable, Mapping
from functools import partial

import discord
from discord import app_commands

from cogs.request import Handler, Request, VenueCog
from cogs.visit import Visit
from engine.game import Refused
from parlour.language import later
from parlour.screens import notes
from parlour.screens.controls import Control
from parlour.tables.denial import Denial
from parlour.tables.live import LiveTable

_Errand = Callable[[Visit], Awaitable[None]]


class Seats(VenueCog):
    """Each means the asker's table. Without one, `/table` and `/endgame` mean the channel's only one, or ask."""

    def controls(self) -> Mapping[str, Handler]:
        return {
            "table": partial(self._chosen, Visit.post_table),
            "endgame": partial(self._chosen, Visit.ask_to_end),
            "cancel": lambda request, _: request.show(notes.cancelled(request.say)),
        }

    @app_commands.command(description=later("Bring back your hand"))
    async def hand(self, interaction: discord.Interaction) -> None:
        async with Request(self.venue, interaction) as request:
            await self._at_own_table(request, Visit.post_hand)

    @app_commands.command(description=later("Give up your seat. In a game, a computer takes it for good"))
    async def leave(self, interaction: discord.Interaction) -> None:
        async with Request(self.venue, interaction) as request:
            await self._at_own_table(request, Visit.leave)

    @app_commands.command(description=later("Post the table again, at the bottom of the channel"))
    async def table(self, interaction: discord.Interaction) -> None:
        async with Request(self.venue, interaction, public=True) as request:
            own = self.venue.hall.table_of(request.user, request.channel)
            await self._at_one_of(request, [own] if own else self._here(request), "table", Visit.post_table)

    @app_commands.command(description=later("End a game for everyone (for its host, or a moderator)"))
    async def endgame(self, interaction: discord.Interaction) -> None:
        async with Request(self.venue, interaction) as request:
            own = self.venue.hall.table_of(request.user, request.channel)
            tables = self._here(request)
            if tables and not request.moderator:
                tables = [own or tables[0]]  # nobody else hosts a table at which they have no seat
            await self._at_one_of(request, tables, "endgame", Visit.ask_to_end)

    def _here(self, request: Request) -> list[LiveTable]:
        return self.venue.hall.in_channel(request.channel)

    async def _at_own_table(self, request: Request, errand: _Errand) -> None:
        if live := self.venue.hall.table_of(request.user, request.channel):
            with Visit(request, live) as visit:
                await errand(visit)
        else:
            await request.reply.send(notes.no_seat(request.say))

    async def _at_one_of(self, request: Request, tables: list[LiveTable], verb: str, errand: _Errand) -> None:
        if len(tables) == 1:
            with Visit(request, tables[0]) as visit:
                await errand(visit)
        elif tables:
            await request.reply.send(notes.which_table(request.say, verb, [live.table for live in tables]))
        else:
            await request.reply.send(notes.no_table(request.say))

    async def _chosen(self, errand: _Errand, request: Request, control: Control) -> None:
        live = next((live for live in self._here(request) if live.table.id in control.values), None)
        if live is None:
            raise Refused(Denial.CLOSED)
        with Visit(request, live) as visit:
            await errand(visit)
