"""The request layer against the loopback Discord, in this process so that its time and its end can be controlled."""

import asyncio

import discord
import pytest

from parlour.delivery import api
from parlour.delivery.failure import Failure
from parlour.screens.layout import note
from tests.loopback.service import TOKEN, LoopbackDiscord


@pytest.fixture
async def service(monkeypatch):
    async with LoopbackDiscord() as service:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{service.port}/0/api/v10")
        yield service


@pytest.fixture
async def client(service):
    async with discord.Client(intents=discord.Intents.none()) as client:
        await client.login(TOKEN)
        yield client


@pytest.fixture
async def requests(client):
    requests = api.Api(client, 50)
    yield requests
    await requests.close()


async def test_a_request_timed_out_under_the_global_limit_does_not_hold_up_the_next(service, requests, monkeypatch):
    service.trouble.add("channel", error=429, retry_after=20, everywhere=True, times=1)
    with monkeypatch.context() as patch:
        patch.setattr(api, "_REQUEST_SECONDS", 0.5)
        with pytest.raises(Failure):
            await requests.post(int(service.channel.id), note("First"))

    assert service.messages.get(str(await requests.post(int(service.channel.id), note("Second"))))


async def test_a_request_for_a_tap_that_came_as_the_bot_stopped_is_an_ordinary_failure(service, client, requests):
    await client.close()
    await requests.close()

    with pytest.raises(Failure):
        await requests.post(int(service.channel.id), note("Late"))
    with pytest.raises(Failure):
        await requests.follow_up(api.Token("late", asyncio.get_running_loop().time(), None), note("Late"), private=True)
