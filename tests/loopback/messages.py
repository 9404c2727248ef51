"""Every message, as it stands and as it was."""

import collections
import itertools
import re
from dataclasses import dataclass

from tests.discord_limits import components, message_faults
from tests.loopback.gateway import DM_MESSAGES, DM_REACTIONS, GUILD_MESSAGES, GUILD_REACTIONS
from tests.loopback.people import BOT, LONG_AGO, Person, snowflake
from tests.loopback.places import Channel
from tests.loopback.refusals import Refusal
from tests.loopback.screen import sketch, table_id, text

EPHEMERAL, LOADING = 1 << 6, 1 << 7
_BLANK = {
    "type": 0,
    "author": BOT.user,
    "timestamp": LONG_AGO,
    "edited_timestamp": None,
    "content": "",
    **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
    **dict.fromkeys(("mentions", "mention_roles", "attachments", "embeds", "components"), ()),
}


@dataclass(eq=False)
class _Post:
    channel: Channel
    owner: Person | None
    shown: dict
    tables: frozenset = frozenset()
    dismissed: bool = False


class Messages:
    """A message is Discord's JSON for it. An edit makes a new dict, so one that was read stays as it was seen."""

    def __init__(self, gateway, changes, faults, *, validate, history):
        self.versions = collections.defaultdict(list)  # by message id, deleted ones included
        self.files = {}  # the bytes of each attachment, by its id
        self.pings = []  # a user's id, a role's with & before it, or "everyone"
        self.reactions = collections.defaultdict(set)  # (user id, emoji), by message id
        self.watchers = []  # each is called with every new version
        self._posts = {}
        self._by_table = collections.defaultdict(dict)
        self._gateway, self._changes, self._faults = gateway, changes, faults
        self._validate, self._history = validate, history

    def get(self, message_id):
        """Return a message as it stands, or {} if it is gone."""
        post = self._posts.get(message_id)
        return post.shown if post and not post.channel.deleted else {}

    def owner(self, message_id):
        """Return the one person who sees an ephemeral message."""
        return self._posts[message_id].owner

    def in_channel(self, channel, person=None):
        """List a channel's public messages, or one person's ephemeral ones, oldest first."""
        return self._seen((post for post in self._posts.values() if post.channel is channel), person)

    def of_table(self, table, person=None):
        """Like `in_channel`, for messages that have ever had a control of this table."""
        return self._seen(self._by_table[table].values(), person)

    def create(self, channel, data, uploads, asker=None):
        private = EPHEMERAL & (data.get("flags") or 0) if asker else 0
        blank = _BLANK | {"id": snowflake(), "channel_id": channel.id, "flags": private}
        message = self._write(_Post(channel, asker if private else None, blank), data, uploads, "MESSAGE_CREATE")
        if not private:
            unasked = {"parse": ["users"] if asker else ["users", "roles", "everyone"]}
            self.pings += _pinged(text(message), data.get("allowed_mentions") or unasked)
        return message

    def edit(self, message_id, data, uploads):
        post = self._find(message_id)
        if not post.owner:
            post.channel.require_open()
        return self._write(post, data, uploads, "MESSAGE_UPDATE")

    def delete(self, message_id):
        post = self._find(message_id)
        del self._posts[message_id]
        for table in post.tables:
            del self._by_table[table][message_id]
        self._tell("MESSAGE_DELETE", post, {"id": message_id, "channel_id": post.channel.id})

    def dismiss(self, message_id):
        """Hide an ephemeral message from its owner. The bot is not told, and can go on editing it."""
        self._find(message_id).dismissed = True

    def react(self, person, message_id, emoji="👋", *, add=True):
        """Add or remove a reaction. The event is sent even if that changes nothing."""
        channel, reactions = self._find(message_id).channel, self.reactions[message_id]
        (reactions.add if add else reactions.discard)((person.id, emoji))
        event = {"user_id": person.id, "channel_id": channel.id, "message_id": message_id, "type": 0, "burst": False}
        event["emoji"] = {"id": None, "name": emoji}
        if channel.server:
            event["guild_id"] = channel.server.id
        if channel.server and add:
            event |= {"member": person.member, "message_author_id": BOT.id}
        intent = GUILD_REACTIONS if channel.server else DM_REACTIONS
        self._gateway.send(f"MESSAGE_REACTION_{'ADD' if add else 'REMOVE'}", event, channel.server, intent)

    def _find(self, message_id):
        if not self.get(message_id):
            raise Refusal(10008)
        return self._posts[message_id]

    @staticmethod
    def _seen(posts, person):
        viewer = person and person.id
        there = (post for post in posts if not post.dismissed and not post.channel.deleted)
        return [post.shown for post in there if (post.owner and post.owner.id) == viewer]

    def _write(self, post, data, uploads, event):
        if uploads:
            post.channel.require("attach_files")
        message = post.shown | {
            key: data[key] or _BLANK[key] for key in data.keys() & {"content", "embeds", "components"}
        }
        message["flags"] = post.shown["flags"] & ~LOADING | (data.get("flags") or 0) & ~EPHEMERAL
        message["attachments"] = self._attachments(post.shown["attachments"], data.get("attachments"), uploads)
        if self._validate and not message["flags"] & LOADING:
            self._refuse_if_faulty(message)
        parts = components(message)
        taken = {part.get("id") for part in parts}
        free = (number for number in itertools.count(1) if number not in taken)
        for part in parts:
            part["id"] = part.get("id") or next(free)

        post.shown, self._posts[message["id"]] = message, post
        post.tables |= {table_id(part) for part in parts if "custom_id" in part}
        for table in post.tables:
            self._by_table[table][message["id"]] = post
        if self._history:
            self.versions[message["id"]].append(message)
        for watch in self.watchers:
            watch(message)
        self._tell(event, post, message)
        return message

    def _refuse_if_faulty(self, message):
        faults = message_faults(message)
        if not any(message[key] for key in ("content", "embeds", "components", "attachments")):
            faults.append("an empty message")
        if faults:
            self._faults.append(f"{'; '.join(faults)} in {sketch(message)[:300]!r}")
            raise Refusal(50035)

    def _attachments(self, old, listed, uploads):
        """With no list, keep all. With one, keep what it names: old files by id, and uploads by their number."""
        files = {file["id"]: file for file in old}
        for number, (name, content) in uploads.items():
            url = f"http://127.0.0.1/attachments/{name}"
            files[number] = {"id": snowflake(), "filename": name, "size": len(content), "url": url, "proxy_url": url}
            if self._history:
                self.files[files[number]["id"]] = content
        kept = files if listed is None else [str(file["id"]) for file in listed]
        return [files[key] for key in kept if key in files]

    def _tell(self, event, post, data):
        server = post.channel.server
        intent = GUILD_MESSAGES if server else DM_MESSAGES
        if self._gateway.intents & intent and not post.owner:
            self._gateway.send(event, data | ({"guild_id": server.id} if server else {}), server, intent)
        for table in post.tables:
            self._changes.announce(table)
        self._changes.announce(post.channel)


def _pinged(words, allowed):
    parsed = allowed.get("parse") or ()
    for sign, number in dict.fromkeys(re.findall(r"<@!?(&?)(\d+)>", words)):
        kind = "roles" if sign else "users"
        if kind in parsed or number in map(str, allowed.get(kind) or ()):
            yield sign + number
    if "everyone" in parsed and re.search("@everyone|@here", words):
        yield "everyone"
