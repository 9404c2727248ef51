"""The request layer against the loopback Discord, in this process so that its 30 s can be shortened."""

import discord
import pytest

from parlour.delivery import api
from parlour.delivery.failure import Failure
from parlour.screens.layout import note
from tests.loopback.service import TOKEN, LoopbackDiscord


async def test_a_request_timed_out_under_the_global_limit_does_not_hold_up_the_next(monkeypatch):
    async with LoopbackDiscord() as service, discord.Client(intents=discord.Intents.none()) as client:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{service.port}/0/api/v10")
        await client.login(TOKEN)
        requests = api.Api(client, 50)
        service.trouble.add("channel", error=429, retry_after=20, everywhere=True, times=1)
        try:
            with monkeypatch.context() as patch:
                patch.setattr(api, "_REQUEST_SECONDS", 0.5)
                with pytest.raises(Failure):
                    await requests.post(int(service.channel.id), note("First"))

            assert service.messages.get(str(await requests.post(int(service.channel.id), note("Second"))))
        finally:
            await requests.close()
