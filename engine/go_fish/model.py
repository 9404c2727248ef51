"""What can be done, seen and told in Go Fish."""

from enum import Enum, auto

from engine import game
from engine.cards import Picture
from engine.game import Action, Event, Seat, Value
from engine.go_fish.clues import Clues
from engine.pairs import Hand, Pairs


class Options(Value, frozen=True):
    """Go Fish has none."""


class Ask(Action, frozen=True):
    """Ask another player for a picture that you hold."""

    turn: int
    target: Seat
    picture: Picture


class Refusal(Enum):
    """Why an ask may be refused, besides the reasons of every game."""

    NO_CARDS = auto()
    """The player asked has none."""
    ALREADY_ASKED = auto()
    """The pile is gone, and that player has since said no to that picture."""


class Given(Event, frozen=True):
    """`seat` asked `target` for a picture, was given it and laid down the pair."""

    seat: Seat
    target: Seat
    picture: Picture


class Denied(Event, frozen=True):
    """`seat` asked `target` for a picture in vain."""

    seat: Seat
    target: Seat
    picture: Picture


class Fished(Event, frozen=True):
    """A player who was denied drew a card."""

    seat: Seat
    pair: Picture | None
    """The pair that it made."""
    lucky: bool
    """It was the picture asked for, which earns another ask."""


class Refilled(Event, frozen=True):
    """A player with no cards drew one."""

    seat: Seat


class View(game.View, frozen=True):
    """The table, and one seat's secrets. Nobody is to move once the game is over."""

    hand: Hand
    drawn: Picture | None
    """The card that this seat last drew, which it may no longer hold."""
    dealt_pairs: Pairs
    """This seat's face-down pairs."""
    counts: tuple[int, ...]
    """How many cards each seat holds."""
    scores: tuple[int, ...]
    """How many pairs each seat has, face down or up."""
    face_up: tuple[Pairs, ...]
    """The pairs that each seat has made in play, oldest first."""
    pile: int
    failed: tuple[tuple[Seat, Picture], ...]
    """Who has said no to what since the pile ran out."""
    clues: tuple[Clues, ...]
