"""Shorthand for tests of the games played with the picture deck."""

from contextlib import contextmanager

import pytest

from engine.cards import Picture
from engine.game import Refused

ADA, BEN, CY, DEE = range(4)

_LETTERS = {"J": Picture.SLAP_JACK, "M": Picture.OLD_MAID}


def cards(text):
    """Read `1 12 J M`: pictures by number, a Slap Jack and the Old Maid."""
    return tuple(_LETTERS.get(word) or Picture(int(word)) for word in text.split())


@contextmanager
def refused(reason):
    with pytest.raises(Refused) as refusal:
        yield
    assert refusal.value.reason is reason
