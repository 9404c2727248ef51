"""People's names, which must read as they were written and do nothing else."""

import re
import unicodedata
from collections import Counter
from functools import lru_cache

_LONGEST = 32
# What would format, link or mention. A name never starts a line, so the marks of lists need no escape.
_ACTIVE = re.compile(r"[\\*_~|`<>#\[\]:@/]")
# The table's own marks: a name must not pass for a turn, a win or a Slap Jack.
_RESERVED = re.compile("[▶🏆🃏]\ufe0f?")
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")


@lru_cache(maxsize=1024)
def plain(name: str) -> str:
    """Prepare a name for a button or a menu, where Markdown does nothing."""
    name = _RESERVED.sub("□", _CONTROLS.sub("", name)).strip()[:_LONGEST] or "?"
    right_to_left = any(unicodedata.bidirectional(character) in ("R", "AL", "AN") for character in name)
    return f"\u2068{name}\u2069" if right_to_left else name


@lru_cache(maxsize=1024)
def bold(plain_name: str) -> str:
    """Prepare a `plain` name for text."""
    return "**" + _ACTIVE.sub(r"\\\g<0>", plain_name) + "**"


def told_apart(names: list[str]) -> list[str]:
    """Add a number to the second and later bearers of a `plain` name."""
    if len(set(map(str.casefold, names))) == len(names):
        return names
    taken: Counter[str] = Counter()
    distinct = []
    for name in names:
        candidate = name
        while taken[candidate.casefold()]:
            taken[name.casefold()] += 1
            candidate = f"{name} ({taken[name.casefold()]})"
        taken[candidate.casefold()] += 1
        distinct.append(candidate)
    return distinct
