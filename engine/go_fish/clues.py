"""What an attentive listener knows about a hand."""

from engine.cards import PICTURES, Picture
from engine.game import Value
from engine.pairs import Hand, without
from engine.seating import put


class Clues(Value, frozen=True):
    """What the asks, answers and draws so far have told everyone about one hand."""

    holds: Hand
    """The pictures that its player has asked for and still has."""
    doubts: tuple[int, ...]
    """For each picture, how many cards have joined the hand unseen since it was last known to lack it."""

    @classmethod
    def dealt(cls, cards: int) -> "Clues":
        return cls((), (cards,) * len(PICTURES))

    def doubt(self, picture: Picture) -> int:
        return self.doubts[picture - 1]

    def holding(self, picture: Picture) -> "Clues":
        return Clues(tuple(sorted({*self.holds, picture})), self.doubts)

    def lacking(self, picture: Picture) -> "Clues":
        return Clues(without(self.holds, picture), put(self.doubts, picture - 1, 0))

    def after_draw(self) -> "Clues":
        return Clues(self.holds, tuple(doubt + 1 for doubt in self.doubts))
