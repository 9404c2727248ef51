"""The two decks."""

from enum import IntEnum, StrEnum
from typing import NamedTuple


class Suit(StrEnum):
    """A suit, in the order in which hands are sorted: the colours alternate."""

    CLUBS = "♣"
    DIAMONDS = "♦"
    SPADES = "♠"
    HEARTS = "♥"


class Rank(StrEnum):
    """A rank of the 32-card deck, lowest first."""

    SEVEN = "7"
    EIGHT = "8"
    NINE = "9"
    TEN = "10"
    JACK = "J"
    QUEEN = "Q"
    KING = "K"
    ACE = "A"


class Card(NamedTuple):
    """A card of the 32-card deck."""

    rank: Rank
    suit: Suit

    def __str__(self) -> str:
        return self.rank + self.suit

    @classmethod
    def parse(cls, text: str) -> "Card":
        """Read a card such as `10♦`. Raises `ValueError`."""
        return cls(Rank(text[:-1]), Suit(text[-1:]))


SUITED_DECK = tuple(Card(rank, suit) for suit in Suit for rank in Rank)


class Picture(IntEnum):
    """A card of the spring picture deck. The first twelve show their number."""

    CHOCOLATE_BUNNY = 1
    TEACHER = 2
    POLICE_RABBIT = 3
    CHICK = 4
    LAMB = 5
    TULIP = 6
    BUTTERFLY = 7
    BEE = 8
    FROG = 9
    RAINBOW = 10
    LADYBIRD = 11
    CARROT = 12
    SLAP_JACK = 13
    OLD_MAID = 14


PICTURES = tuple(picture for picture in Picture if picture < Picture.SLAP_JACK)
DECK_OF_48 = tuple(picture for picture in PICTURES for _ in range(4))
DECK_OF_52 = (*DECK_OF_48, *[Picture.SLAP_JACK] * 4)
DECK_OF_53 = (*DECK_OF_52, Picture.OLD_MAID)
