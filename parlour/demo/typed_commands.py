"""Slash commands as they are typed on one line: `/name option:value`."""

import re
from collections.abc import Sequence

from discord import AppCommandOptionType as Kind

from parlour.demo.simulator.server import SEATS, Impossible, Payload, Server

_TRUTH = {"yes": True, "true": True, "no": False, "false": False}


async def run(server: Server, seat: int, line: str) -> None:
    """Run the command, or raise `Impossible`."""
    name, *words = re.sub(r":\s+", ":", line.lower()).split()
    if not (command := server.commands(seat).get(name[1:])):
        raise Impossible(f"{SEATS[seat]} has no command {name}. Type / for the list.")
    await server.command(seat, command["name"], _read_options(server, command, words))


def describe(command: Payload) -> str:
    lines = [f"/{command['name']}  {command['description']}"]
    lines += [f"    {one['name']}:{_accepted(one)}  {one['description']}" for one in command.get("options") or ()]
    return "\n".join(lines)


def _read_options(server: Server, command: Payload, words: Sequence[str]) -> dict[str, object]:
    declared = {option["name"]: option for option in command.get("options") or ()}
    options = {}
    for word in words:
        name, _, typed = word.partition(":")
        try:
            options[name] = _value(server, declared[name], typed)
        except (KeyError, ValueError):
            raise Impossible(f"{word} does not fit this command:\n{describe(command)}") from None
    return options


def _value(server: Server, option: Payload, typed: str) -> object:
    if choices := option.get("choices"):
        return {str(choice["value"]).lower(): choice["value"] for choice in choices}[typed]
    match Kind(option["type"]):
        case Kind.integer:
            return int(typed)
        case Kind.boolean:
            return _TRUTH[typed]
        case Kind.user:
            return dict(enumerate(server.seats, 1))[int(typed)]
    return typed


def _accepted(option: Payload) -> str:
    if choices := option.get("choices"):
        return "|".join(str(choice["value"]) for choice in choices)
    if "max_value" in option:
        return f"{option.get('min_value', '')}..{option['max_value']}"
    return {Kind.integer: "NUMBER", Kind.boolean: "yes|no", Kind.user: "1|2"}.get(Kind(option["type"]), "TEXT")
