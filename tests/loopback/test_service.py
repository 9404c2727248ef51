import aiohttp
import pytest

from tests.loopback.people import BOT, PEOPLE
from tests.loopback.service import TOKEN, LoopbackDiscord

ONE, OTHER = PEOPLE[:2]
HELLO = {"content": "hello"}


@pytest.fixture
async def discord():
    async with LoopbackDiscord() as discord:
        yield discord


@pytest.fixture
async def http(discord):
    async with aiohttp.ClientSession(
        f"http://127.0.0.1:{discord.port}", headers={"Authorization": f"Bot {TOKEN}"}
    ) as http:
        yield http


@pytest.fixture
def call(http):
    async def call(method, path, body=None):
        """Return Discord's code for the error, else its status, or None if the request went through."""
        async with http.request(method, f"/1/api/v10/{path}", json=body) as reply:
            return None if reply.ok else (await reply.json())["code"] or reply.status

    return call


@pytest.fixture
def message(discord):
    return discord.messages.create(discord.channel, HELLO, {})


async def connect(http, op, **hello):
    socket = await http.ws_connect("/gateway/1")
    await socket.receive_json()
    await socket.send_json({"op": op, "d": {"token": TOKEN, **hello}})
    return socket, await socket.receive_json(timeout=5)


async def test_a_token_answers_once_and_reaches_only_its_own_messages_while_it_lives(discord, call, message):
    tap = discord.tap(ONE, message, "hand:1")
    callback, hook = f"interactions/{tap.id}/{tap.token}/callback", f"webhooks/{BOT.id}/{tap.token}/messages"

    assert await call("PATCH", f"{hook}/@original", HELLO) == 10015
    assert await call("POST", callback, {"type": 4, "data": {"content": "secret", "flags": 64}}) is None
    assert await call("POST", callback, {"type": 6}) == 40060
    assert await call("PATCH", f"{hook}/{message['id']}", HELLO) == 10008
    assert await call("PATCH", f"channels/{discord.channel.id}/messages/{tap.original}", HELLO) == 10008
    assert await call("PATCH", f"{hook}/@original", HELLO) is None
    discord.expire_tokens()
    assert await call("PATCH", f"{hook}/@original", HELLO) == 50027
    assert [version["content"] for version in discord.messages.versions[tap.original]] == ["secret", "hello"]
    assert [len(discord.messages.in_channel(discord.channel, person)) for person in (ONE, OTHER)] == [1, 0]


async def test_a_late_answer_is_refused_and_fails_whoever_waits_for_it(discord, call, message):
    tap = discord.tap(ONE, message, "hand:1")
    tap.sent -= 3

    assert await call("POST", f"interactions/{tap.id}/{tap.token}/callback", {"type": 6}) == 10062
    with pytest.raises(AssertionError, match="no answer"):
        await tap


async def test_the_channel_route_obeys_threads_and_permissions(discord, call):
    places, thread = discord.places, discord.places.add_thread(discord.channel)
    post = f"channels/{thread.id}/messages"
    edit = f"{post}/{discord.messages.create(thread, HELLO, {})['id']}"

    places.archive(thread)
    assert [await call("PATCH", edit, HELLO), await call("POST", post, HELLO)] == [50083, None]
    assert await call("PATCH", edit, HELLO) is None
    places.archive(thread, locked=True)
    assert await call("POST", post, HELLO) == 160005
    places.permit(discord.channel, send_messages_in_threads=False)
    assert await call("POST", post, HELLO) == 50013
    places.permit(discord.channel, view_channel=False)
    assert await call("PATCH", edit, HELLO) == 50001
    places.delete(discord.channel)
    assert await call("PATCH", edit, HELLO) == 10003


async def test_a_message_over_a_limit_is_refused_and_noted(discord, call):
    assert await call("POST", f"channels/{discord.channel.id}/messages", {"content": "x" * 2001}) == 50035
    assert len(discord.faults) == 1
    assert discord.messages.in_channel(discord.channel) == []


async def test_trouble_strikes_as_often_as_asked_and_buckets_run_out(discord, call):
    discord.trouble.add("channel", "POST", error=500, times=1)
    discord.trouble.limit_rates(channel=(2, 60))

    errors = [await call("POST", f"channels/{discord.channel.id}/messages", HELLO) for _ in range(3)]

    assert errors == [request.error for request in discord.requests] == [500, None, 429]


async def test_only_new_messages_ping_and_only_as_allowed(discord, message):
    mentions = {"content": f"<@{ONE.id}> <@{OTHER.id}> @everyone"}

    discord.messages.edit(message["id"], mentions, {})
    discord.messages.create(discord.channel, mentions | {"allowed_mentions": {"parse": [], "users": [OTHER.id]}}, {})
    discord.messages.create(discord.channel, mentions, {})

    assert discord.messages.pings == [OTHER.id, ONE.id, OTHER.id, "everyone"]


async def test_an_edit_keeps_the_files_that_it_lists_or_all_if_it_lists_none(discord, message):
    def files_after(change, **uploads):
        return [file["filename"] for file in discord.messages.edit(message["id"], change, uploads)["attachments"]]

    assert files_after({}, a=("a.png", b"a")) == files_after({}) == ["a.png"]
    assert files_after({"attachments": [{"id": "b"}]}, b=("b.png", b"b")) == ["b.png"]
    assert files_after({"attachments": []}) == []


async def test_a_shard_hears_its_own_servers_and_is_sent_what_it_missed(discord, http, message):
    far = discord.messages.create(discord.places.add_server().channels[0], HELLO, {})
    private = discord.messages.create(discord.places.dm(ONE), HELLO, {})
    socket, ready = await connect(http, 2, shard=[1, 2])

    with discord.gateway.outage():
        discord.messages.react(ONE, far["id"])  # the session has no intent for it
        *_, own = [discord.tap(ONE, one, "hand:1") for one in (message, private, far)]
        assert (await socket.receive()).type is aiohttp.WSMsgType.CLOSE
    socket, replayed = await connect(http, 6, session_id=ready["d"]["session_id"], seq=ready["s"])

    assert replayed["d"]["id"] == own.id
    assert (await socket.receive_json())["t"] == "RESUMED"
