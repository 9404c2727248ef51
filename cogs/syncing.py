"""The list of slash commands that Discord holds: in every language, and sent only when it differs."""

import logging
from collections.abc import Mapping
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location
from discord.http import Route

from parlour.language import SOURCE_LANGUAGE, voice

_log = logging.getLogger(__name__)

# Discord adds fields of its own, and leaves out those at their defaults.
_COMPARED = (
    "choices", "contexts", "default_member_permissions", "description", "description_localizations",
    "integration_types", "max_value", "min_value", "name", "name_localizations", "options", "required", "type", "value",
)  # fmt: skip
# Commands and options keep their names in every language, since texts refer to them.
_TRANSLATED = (Location.command_description, Location.parameter_description, Location.choice_name)


class _Translator(app_commands.Translator):
    async def translate(
        self, string: app_commands.locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        say = voice(locale.value)
        return say(string.message) if say.language != SOURCE_LANGUAGE and context.location in _TRANSLATED else None


def choices(labels: Mapping[Any, str]) -> list[app_commands.Choice[Any]]:
    """Offer these values, each under a label that was marked with `later`."""
    return [
        app_commands.Choice(name=label, value=value if isinstance(value, int) else str(value))
        for value, label in labels.items()
    ]


async def differences(client: discord.Client, tree: app_commands.CommandTree[Any]) -> set[str]:
    """Name the commands that Discord lacks, has in another form, or should not have."""
    translator = _Translator()
    await tree.set_translator(translator)
    ours = [await command.get_translated_payload(tree, translator) for command in tree.get_commands()]
    route = Route("GET", "/applications/{application_id}/commands", application_id=client.application_id)
    theirs = await client.http.request(route, params={"with_localizations": "true"})
    wanted, held = ({command["name"]: _essence(command) for command in listed} for listed in (ours, theirs))
    return {name for name in wanted | held if wanted.get(name) != held.get(name)}


async def sync_if_different(client: discord.Client, tree: app_commands.CommandTree[Any]) -> None:
    try:
        if different := await differences(client, tree):
            await tree.sync()
            _log.info("Synced the slash commands: %s", ", ".join(sorted(different)))
    except (discord.HTTPException, discord.RateLimited) as error:
        # Open games need no commands, and a restart would spend one of the day's logins.
        _log.warning("The slash commands could not be synced, and stay as they were: %s", " ".join(str(error).split()))


def _essence(part: Any) -> Any:
    if isinstance(part, list):
        return [_essence(item) for item in part]
    if not isinstance(part, dict):
        return str(part)  # permissions are sent as a number and come back as a string
    kept = {key: part.get(key) for key in _COMPARED}
    return {
        key: value if key.endswith("localizations") else _essence(value)
        for key, value in kept.items()
        if value is not False and value not in (None, [], {})
    }
