"""People, the bot's own account, and their ids."""

import itertools
import time
from dataclasses import dataclass
from functools import cached_property

from discord import Permissions
from discord.utils import DISCORD_EPOCH

LONG_AGO = "2024-01-01T00:00:00+00:00"
MEMBER = Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
    use_application_commands=True,
).value
MODERATOR = MEMBER | Permissions(manage_messages=True).value
ADMINISTRATOR = Permissions.all().value
_serials = itertools.count()


def snowflake():
    return str((time.time_ns() // 10**6 - DISCORD_EPOCH) << 22 | next(_serials) % 2**22)


@dataclass(frozen=True)
class Person:
    """Vary one with `dataclasses.replace(person, locale="de", permissions=MODERATOR)`."""

    id: str
    name: str
    locale: str = "en-US"
    permissions: int = MEMBER

    @cached_property
    def user(self):
        account = {"id": self.id, "username": f"user{self.id}", "discriminator": "0", "avatar": None}
        return account | {"global_name": self.name, "bot": self.id == BOT.id}

    @cached_property
    def member(self):
        standing = {"roles": [], "joined_at": LONG_AGO, "flags": 0, "deaf": False, "mute": False}
        return standing | {"user": self.user, "permissions": str(self.permissions)}


def person(number):
    """Return the same person for the same number. No name is part of another, and higher numbers are younger."""
    return Person(str((2**38 + 1000 + number) << 22), f"Guest{number}x")


BOT = Person(str(2**38 << 22), "Parlour")
PEOPLE = [person(number) for number in range(8)]
