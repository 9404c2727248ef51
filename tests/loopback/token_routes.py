"""The routes that an interaction's token opens."""

from tests.loopback.interactions import TAP, TOKEN_SECONDS
from tests.loopback.messages import EPHEMERAL, LOADING
from tests.loopback.refusals import Refusal

_MESSAGE, _THINKING, _SILENT, _UPDATE = 4, 5, 6, 7


def callback(discord, request):
    interaction = request.interaction
    if interaction and interaction.answer:
        raise Refusal(40060)
    if not interaction or interaction.expired or interaction.age > interaction.patience:
        raise Refusal(10062)
    kind, data, message = request.body["type"], request.body.get("data") or {}, None
    if kind in (_SILENT, _UPDATE) and interaction.kind != TAP:
        discord.faults.append(f"a slash command was answered with type {kind}")
        raise Refusal(50035)
    if kind == _UPDATE:
        message = discord.messages.edit(interaction.original, data, request.uploads)
    elif kind == _THINKING:
        message = _post(discord, request, {"flags": (data.get("flags") or 0) & EPHEMERAL | LOADING})
    elif kind == _MESSAGE:
        message = _post(discord, request, data)
    interaction.answer, interaction.latency = kind, interaction.age
    interaction.answered.set()

    receipt = {"interaction": {"id": interaction.id, "type": interaction.kind}, "resource": {"type": kind}}
    if message:
        interaction.original = request.message_id = message["id"]
        receipt["interaction"] |= {
            "response_message_id": message["id"],
            "response_message_loading": kind == _THINKING,
            "response_message_ephemeral": bool(message["flags"] & EPHEMERAL),
        }
    if kind in (_MESSAGE, _UPDATE):
        receipt["resource"]["message"] = message
    return receipt if request.asks_for("with_response") else None


def follow_up(discord, request):
    interaction = _alive(request.interaction)
    if discord.messages.get(interaction.original).get("flags", 0) & LOADING:
        message = discord.messages.edit(interaction.original, request.body, request.uploads)
    else:
        message = _post(discord, request, request.body)
        interaction.follow_ups.append(message["id"])
    request.message_id = message["id"]
    return message


def token_message(discord, request):
    interaction = _alive(request.interaction)
    if request.message_id != interaction.original and request.message_id not in interaction.follow_ups:
        raise Refusal(10008)
    return serve_message(discord, request)


def serve_message(discord, request):
    """Fetch, edit or delete a message, once its route has let the request in."""
    if request.method == "PATCH":
        return discord.messages.edit(request.message_id, request.body, request.uploads)
    if request.method == "DELETE":
        return discord.messages.delete(request.message_id)
    if not (message := discord.messages.get(request.message_id)):
        raise Refusal(10008)
    return message


def _post(discord, request, data):
    if request.channel.deleted:
        raise Refusal(10003)
    if not (data.get("flags") or 0) & EPHEMERAL:
        discord.places.admit_message(request.channel)
    return discord.messages.create(request.channel, data, request.uploads, request.interaction.person)


def _alive(interaction):
    if not interaction or not interaction.answer:
        raise Refusal(10015)
    if interaction.expired or interaction.age > TOKEN_SECONDS:
        raise Refusal(50027)
    if interaction.channel.deleted:
        raise Refusal(10003)
    if interaction.channel.server and not interaction.channel.server.has_bot:
        raise Refusal(10004)
    return interaction
