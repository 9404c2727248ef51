"""Hands from which pairs go down by themselves, so that no picture is held twice."""

from collections import Counter
from collections.abc import Iterable

from engine.cards import Picture

Hand = tuple[Picture, ...]
"""Always sorted."""

Pairs = tuple[Picture, ...]
"""One entry for each pair."""


def lay_down(cards: Iterable[Picture]) -> tuple[Hand, Pairs]:
    """Split cards into the hand that is left and the pairs that go down."""
    copies = sorted(Counter(cards).items())
    hand = tuple(picture for picture, count in copies if count % 2)
    return hand, tuple(picture for picture, count in copies for _ in range(count // 2))


def without(hand: Hand, picture: Picture) -> Hand:
    return tuple(card for card in hand if card != picture)


def receive(hand: Hand, picture: Picture) -> tuple[Hand, Picture | None]:
    """Return the hand after a card has joined it, and the pair that went down, if one did."""
    if picture in hand:
        return without(hand, picture), picture
    return tuple(sorted((*hand, picture))), None
