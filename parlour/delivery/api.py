"""The requests that Parlour makes, through discord.py's request layer with its rate limits and retries.

Its high-level calls would need a whole `Interaction` kept for every message and would parse every reply. A token
and a layout are enough.
"""

import asyncio
import io
from collections.abc import Awaitable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import aiohttp
import discord
import msgspec
from discord.http import Route
from discord.webhook.async_ import async_context

from parlour.art.pictures import png
from parlour.delivery.failure import Failure, Trouble
from parlour.screens.layout import PICTURE_FILE, Document, Screen
from parlour.tables.model import ChannelId, MessageId

_CONNECTIONS = 100  # each pending request holds a socket, and a burst of taps must not run out of files
_REQUEST_SECONDS = 30
_TOKEN_SECONDS = 15 * 60 - 20
_EPHEMERAL, _COMPONENTS_V2 = 1 << 6, 1 << 15


class Callback(IntEnum):
    """The ways to answer an interaction."""

    NEW_MESSAGE = 4
    THINKING = 5
    SILENT = 6
    REWRITE = 7


@dataclass(slots=True, repr=False, eq=False)
class Token:
    """An interaction's token. It is never stored or logged."""

    value: str
    born: float
    original: MessageId | None
    """The message that was tapped, or the one that answered."""
    dead: bool = False
    may_post: bool = True
    """In public. A locked thread refuses that, and still takes private messages."""

    @property
    def age(self) -> float:
        return asyncio.get_running_loop().time() - self.born

    @property
    def alive(self) -> bool:
        return not self.dead and self.age < _TOKEN_SECONDS


@dataclass(frozen=True, slots=True)
class Content:
    """A screen on its way."""

    screen: Screen
    keeps_file: bool = False
    """The message has this screen's attachment already, or neither has one."""


class Api:
    """Every method raises `Failure`, and nothing else that comes from the network."""

    def __init__(self, client: discord.Client, requests_a_second: float) -> None:
        self._client = client
        self._gap = 1 / requests_a_second
        self._next_slot = 0.0
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=_CONNECTIONS),
            cookie_jar=aiohttp.DummyCookieJar(),
            headers={"User-Agent": client.http.user_agent},
            timeout=aiohttp.ClientTimeout(),
            raise_for_status=_refuse_long_wait,
        )

    async def close(self) -> None:
        await self._session.close()

    async def answer(
        self, interaction: int, token: Token, kind: Callback, content: Content | None = None, *, private: bool = False
    ) -> None:
        """Answer an interaction. A new message becomes the token's original."""
        path = "/interactions/{webhook_id}/{webhook_token}/callback"
        route = Route("POST", path, webhook_id=interaction, webhook_token=token.value)
        body: dict[str, Any] = {"type": kind.value}
        if content:
            body["data"] = _message(content, private=private)
        elif private:
            body["data"] = {"flags": _EPHEMERAL}
        params = {"with_response": "1"} if kind is Callback.NEW_MESSAGE else None
        reply = await self._by_token(token, route, body, content, params)
        if params:
            token.original = MessageId(int(reply["resource"]["message"]["id"]))

    async def follow_up(self, token: Token, screen: Screen, *, private: bool) -> MessageId:
        content = Content(screen)
        route = self._token_route("POST", token)
        reply = await self._by_token(token, route, _message(content, private=private), content, {"wait": "1"})
        return MessageId(int(reply["id"]))

    async def edit_by_token(self, token: Token, message: MessageId | None, content: Content) -> MessageId:
        """Edit one of a token's messages, or with none given its original."""
        route = self._token_route("PATCH", token, "@original" if message in (None, token.original) else message)
        reply = await self._by_token(token, route, _message(content), content)
        return MessageId(int(reply["id"]))

    async def post(self, channel: ChannelId, screen: Screen) -> MessageId:
        content = Content(screen)
        reply = await self._by_channel("POST", channel, "", _message(content), content)
        return MessageId(int(reply["id"]))

    async def edit(self, channel: ChannelId, message: MessageId, content: Content) -> None:
        await self._by_channel("PATCH", channel, "/{message_id}", _message(content), content, message_id=message)

    async def delete(self, message: MessageId, token: Token | None, channel: ChannelId | None) -> None:
        """Delete a message by its token or, if it is public, by its channel. One that cannot be deleted stays."""
        try:
            if token and token.alive:
                route = self._token_route("DELETE", token, "@original" if message == token.original else message)
                await self._by_token(token, route)
            elif channel:
                await self._by_channel("DELETE", channel, "/{message_id}", message_id=message)
        except Failure as failure:
            if token and channel and failure.trouble is Trouble.TOKEN_DEAD:
                await self.delete(message, None, channel)

    async def react(self, channel: ChannelId, message: MessageId, emoji: str) -> None:
        await self._by_channel("PUT", channel, "/{message_id}/reactions/{emoji}/@me", message_id=message, emoji=emoji)

    async def start_thread(self, channel: ChannelId, message: MessageId, name: str) -> ChannelId:
        reply = await self._by_channel("POST", channel, "/{message_id}/threads", {"name": name}, message_id=message)
        return ChannelId(int(reply["id"]))

    def _token_route(self, method: str, token: Token, message: MessageId | str | None = None) -> Route:
        path = "/webhooks/{webhook_id}/{webhook_token}" + (f"/messages/{message}" if message else "")
        return Route(method, path, webhook_id=self._client.application_id, webhook_token=token.value)

    async def _by_token(
        self,
        token: Token,
        route: Route,
        body: dict[str, Any] | None = None,
        content: Content | None = None,
        params: dict[str, str] | None = None,
    ) -> Any:
        if not token.alive or self._session.closed:
            raise Failure(Trouble.TOKEN_DEAD, "as before")
        files, form = _upload(body, content)
        request = async_context.get().request(
            route, self._session, payload=None if form else body, multipart=form, files=files, params=params
        )
        try:
            return await _guarded(request, uploading=bool(form))
        except Failure as failure:
            token.dead |= failure.trouble is Trouble.TOKEN_DEAD
            raise

    async def _by_channel(
        self,
        method: str,
        channel: ChannelId,
        tail: str,
        body: dict[str, Any] | None = None,
        content: Content | None = None,
        **parameters: Any,
    ) -> Any:
        # discord.py learns of the global limit only from a 429, and Discord counts those against the host.
        now = asyncio.get_running_loop().time()
        self._next_slot = max(self._next_slot + self._gap, now - 5 * self._gap)
        if self._next_slot > now:
            await asyncio.sleep(self._next_slot - now)
        route = Route(method, "/channels/{channel_id}/messages" + tail, channel_id=channel, **parameters)
        files, form = _upload(body, content)
        payload: dict[str, Any] = {"files": files, "form": form} if form else {"json": body} if body else {}
        try:
            return await _guarded(self._client.http.request(route, **payload), uploading=bool(form))
        except Failure as failure:
            if failure.trouble is Trouble.PASSING:
                # A request that is timed out while it waits for the global limit would hold up all others for ever.
                self._client.http._global_over.set()
            raise


async def _refuse_long_wait(response: aiohttp.ClientResponse) -> None:
    """Do for tokens what `max_ratelimit_timeout` does for channels, so that another route is taken at once."""
    if response.status == 429 and (seconds := float(response.headers.get("Retry-After", 0))) > _REQUEST_SECONDS:
        response.release()
        raise discord.RateLimited(seconds)


async def _guarded(request: Awaitable[Any], *, uploading: bool) -> Any:
    try:
        async with asyncio.timeout(_REQUEST_SECONDS):
            return await request
    except (discord.HTTPException, discord.RateLimited, aiohttp.ClientError, OSError) as error:
        # The original names the address, which holds the token.
        raise Failure.of(error, uploading=uploading) from None


def _message(content: Content, *, private: bool = False) -> dict[str, Any]:
    screen = content.screen
    message = {
        "flags": _COMPONENTS_V2 | (_EPHEMERAL if private else 0),
        "components": [msgspec.json.decode(msgspec.json.encode(screen.frame))],  # plain JSON values, with no tuples
        "allowed_mentions": {"parse": [], "users": [str(user) for user in screen.pings]},
    }
    if not content.keeps_file:  # an edit that lists no attachments at all leaves them as they are
        message["attachments"] = [{"id": 0, "filename": _file_name(screen)}] if screen.attachment else []
    return message


def _file_name(screen: Screen) -> str:
    return screen.attachment.name if isinstance(screen.attachment, Document) else PICTURE_FILE


def _upload(body: object, content: Content | None) -> tuple[list[discord.File] | None, list[dict[str, Any]] | None]:
    if not content or content.keeps_file or not (attachment := content.screen.attachment):
        return None, None
    data = attachment.content if isinstance(attachment, Document) else png(attachment)
    file = discord.File(io.BytesIO(data), _file_name(content.screen))
    return [file], [
        {"name": "payload_json", "value": msgspec.json.encode(body).decode()},
        {"name": "files[0]", "value": file.fp, "filename": file.filename, "content_type": "application/octet-stream"},
    ]
