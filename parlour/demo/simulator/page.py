"""simcord's preview, made fit to play on. As it comes, it shows a still world, and refuses a tap after any change."""

from collections import OrderedDict
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

from aiohttp import web
from simcord.preview import Preview
from simcord.preview._action_plans import _component_key, _component_paths
from simcord.preview._server import PreviewServer

from parlour.demo.simulator.server import Server

_REVISIONS_REMEMBERED = 64
_ADDITIONS = {"/preview.css": "page.css", "/app.js": "page.js"}


class _Files(PreviewServer):
    async def _static(self, request: web.Request) -> web.Response:
        response: web.Response = await super()._static(request)
        if addition := _ADDITIONS.get(request.path):
            response.text = f"{response.text}\n{files(__package__).joinpath(addition).read_text('utf-8')}"
        elif request.path == "/session.js":  # a Slap Jack that shows half a second late is lost to any computer
            response.text = str(response.text).replace("interval = 500", "interval = 60")
        return response


class Page(Preview):
    """Serves the channel on loopback while it is entered. `url` holds the key to it."""

    _PAGE_LEASE_SECONDS = 24 * 60 * 60.0  # a browser may freeze a tab in the background

    def __init__(self, server: Server) -> None:
        super().__init__(
            server.env,
            server.channel,
            tuple(server.seats),
            layout="channel",
            display="responsive",
            width=960,
            height=720,
            locale="en-US",
            timezone="UTC",
            presentation_time=None,
            assets=None,
            port=0,
        )
        self._server = _Files(self)
        self._discord = server
        self._shown: OrderedDict[tuple[str, int], dict[str, str]] = OrderedDict()

    async def __aenter__(self) -> "Page":
        await super().__aenter__()
        return self

    async def keep_up(self) -> None:
        """Let time pass, and show every open tab what the bot does, for ever."""
        while True:
            if await self._discord.tick():
                self._publish_message_pages(reason="refresh")

    def _initial_target(self, viewer: Any, channel_id: int) -> None:
        """Focus no message, so that a tab follows the newest."""

    def _publish(self, page: Any, *, reason: Any = "action") -> None:
        if page.snapshot and page is self._python:
            return  # only simcord's own screenshots read that page
        self._advance_presentation_time()
        super()._publish(page, reason=reason)
        self._shown[page.id, page.revision] = dict(self._controls())
        if len(self._shown) > _REVISIONS_REMEMBERED:
            self._shown.popitem(last=False)

    async def _action(self, context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with self._discord.one_at_a_time:
            if isinstance(body, Mapping):  # simcord refuses anything else
                body = self._up_to_date(self._get_page(context_id), body)
            return await super()._action(context_id, body)

    def _up_to_date(self, page: Any, action: Mapping[str, Any]) -> Mapping[str, Any]:
        """Judge a tap as Discord does: it counts if its control's id is still in the message, wherever it now is."""
        current = {**action, "published_revision": page.revision}
        if action.get("kind") in ("click", "select"):
            shown = self._shown.get((page.id, action.get("published_revision", 0)), {})
            places = {control: place for place, control in self._controls()}
            current["control_key"] = places.get(shown.get(action.get("control_key", ""), ""))
        return current

    def _controls(self) -> Iterator[tuple[str, str]]:
        """Pair the page's name for each control, which is a place in a message, with the bot's."""
        for message in self.env.backend.messages.get(self.channel.id, {}).values():
            for index, root in enumerate(message.components):
                for path, component in _component_paths(root, str(index)):
                    if place := _component_key(component, path, message.id):
                        yield place, f"{message.id} {component.get('custom_id')}"
