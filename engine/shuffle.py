"""Chance that replays: a secret seed and a count stand in for a generator."""

from collections.abc import Iterable
from random import Random
from typing import TypeVar

from engine.game import Value

T = TypeVar("T")


class Shuffler(Value, frozen=True):
    """The source of a game's luck."""

    seed: str
    """In hex, since not every JSON reader keeps 128 bits."""
    count: int = 0

    def __repr__(self) -> str:
        return "Shuffler(secret)"

    @classmethod
    def of(cls, seed: int) -> "Shuffler":
        return cls(f"{seed:032x}")

    def chance(self, purpose: object) -> Random:
        """Return the same generator whenever the purpose is the same."""
        return Random(f"{self.seed}/{purpose}")  # a string seed goes through SHA-512

    def shuffle(self, cards: Iterable[T]) -> tuple[tuple[T, ...], "Shuffler"]:
        """Return the cards in a new order, and the shuffler to use next."""
        order = list(cards)
        self.chance(self.count).shuffle(order)
        return tuple(order), Shuffler(self.seed, self.count + 1)
