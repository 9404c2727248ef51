"""The routes by which a bot logs in and syncs its commands."""

import re

from tests.loopback.people import BOT, snowflake
from tests.loopback.refusals import Refusal


def account(_discord, _request):
    return BOT.user


def application(_discord, _request):
    about = {"id": BOT.id, "name": BOT.name, "description": "", "icon": None, "owner": BOT.user, "verify_key": ""}
    return about | {"bot_public": True, "bot_require_code_grant": False, "flags": 0}


def gateway_address(discord, request):
    allowance = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
    url = f"ws://127.0.0.1:{discord.port}/gateway/{request.pid}"
    return {"url": url, "shards": 1, "session_start_limit": allowance}


def commands(discord, request):
    if request.method == "PUT":
        if faults := list(_command_faults(request.body, most=100)):
            discord.faults += faults
            raise Refusal(50035)
        ids = {command["name"]: command["id"] for command in discord.commands}
        discord.commands = [
            _listed(command, translated=True)
            | {"id": ids.get(command["name"]) or snowflake(), "application_id": BOT.id, "version": snowflake()}
            for command in request.body
        ]
    translated = request.method == "PUT" or request.asks_for("with_localizations")
    return [_listed(command, translated=translated) for command in discord.commands]


def _listed(entry, *, translated):
    """Leave out what Discord leaves out, so that a bot that compares the lists meets the same differences."""
    kept = {}
    for key, value in entry.items():
        if key in ("options", "choices"):
            value = [_listed(inner, translated=translated) for inner in value]
        unsaid = key in ("options", "choices", "required") and not value
        if not unsaid and (translated or not key.endswith("_localizations")):
            kept[key] = value
    return kept


def _command_faults(entries, most=25):
    if len(entries) > most:
        yield f"over {most} commands or options"
    for entry in entries:
        for name in (entry["name"], *(entry.get("name_localizations") or {}).values()):
            if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
                yield f"not a name for a command or option: {name!r}"
        for description in (entry.get("description", ""), *(entry.get("description_localizations") or {}).values()):
            if not 1 <= len(description) <= 100:
                yield f"a description of {entry['name']} has {len(description)} characters"
        if len(entry.get("choices") or ()) > 25:
            yield f"{entry['name']} has over 25 choices"
        yield from _command_faults(entry.get("options") or ())
