"""A table's routes into its channel: the players' tokens first, since they cost no share of the global rate limit."""

from collections.abc import Iterator
from contextlib import contextmanager

from parlour.delivery.api import Api, Content, Token
from parlour.delivery.failure import Failure, Trouble
from parlour.screens.layout import Screen
from parlour.tables.model import ChannelId, MessageId, UserId

_TOKEN_IS_NO_USE = (Trouble.TOKEN_DEAD, Trouble.FORBIDDEN, Trouble.MESSAGE_GONE)


class Channel:
    """Remembers a refusal, so that a missing permission is met once and not with every move."""

    __slots__ = ("api", "barred", "id", "tokens")

    def __init__(self, api: Api, channel: ChannelId) -> None:
        self.api = api
        self.id = channel
        self.barred = False
        self.tokens: dict[UserId, Token] = {}
        """Each player's newest."""

    async def post(self, screen: Screen) -> tuple[MessageId, Token | None]:
        """Post a public message, and tell which token can edit it. Raises `Failure`."""
        for token in self._live_tokens():
            try:
                return await self.api.follow_up(token, screen, private=False), token
            except Failure as failure:
                if failure.trouble not in _TOKEN_IS_NO_USE:
                    raise
        with self._unless_barred():
            return await self.api.post(self.id, screen), None

    async def edit(self, message: MessageId, token: Token | None, content: Content) -> None:
        """Edit a public message. Raises `Failure`."""
        if token and token.alive:
            try:
                await self.api.edit_by_token(token, message, content)
            except Failure as failure:
                if failure.trouble not in (Trouble.TOKEN_DEAD, Trouble.FORBIDDEN):
                    raise
                token.dead = True
            else:
                return
        with self._unless_barred():
            await self.api.edit(self.id, message, content)

    async def delete(self, message: MessageId, token: Token | None) -> None:
        await self.api.delete(message, token, None if self.barred else self.id)

    def _live_tokens(self) -> list[Token]:
        return sorted((token for token in self.tokens.values() if token.alive), key=lambda token: -token.born)

    @contextmanager
    def _unless_barred(self) -> Iterator[None]:
        if self.barred:
            raise Failure(Trouble.FORBIDDEN, "as before")
        try:
            yield
        except Failure as failure:
            self.barred = failure.trouble is Trouble.FORBIDDEN
            raise
