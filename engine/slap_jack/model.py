"""What can be done, seen and told in Slap Jack. `turn` is the number of the flip, and 0 before the first."""

from enum import Enum, StrEnum, auto

from engine import game
from engine.cards import Picture
from engine.game import Action, Event, Seat, Timed, Value

SUDDEN_DEATH = 250
"""From this flip on, each Slap Jack that is slapped leaves the game."""


class Speed(StrEnum):
    """How quickly the cards are flipped."""

    RELAXED = auto()
    NORMAL = auto()
    FAST = auto()


class Options(Value, frozen=True):
    """The pace of the game."""

    speed: Speed = Speed.NORMAL


class Gesture(StrEnum):
    """How a slap was made."""

    BUTTON = auto()
    REACTION = auto()
    REMOVAL = auto()
    """Taking a reaction away."""


class Slap(Timed, frozen=True):
    """Slap the card of flip `turn`."""

    by: Gesture = Gesture.BUTTON


class Flip(Action, frozen=True):
    """The clock flips the card that follows flip `turn`."""

    turn: int


class Cover(Action, frozen=True):
    """The clock gives up on the Slap Jack of flip `turn`: it is covered, or the game ends."""

    turn: int


class EndGrace(Action, frozen=True):
    """The clock stops forgiving slaps meant for the Slap Jack of flip `turn`."""

    turn: int


Move = Slap | Flip | Cover | EndGrace


class Refusal(Enum):
    """Why a slap may change nothing, besides the reasons of every game. None of them costs a card."""

    TOO_LATE = auto()
    EMPTY_CENTRE = auto()
    ALREADY_PAID = auto()
    NO_SLAP_JACK = auto()
    """A reaction was taken away from an ordinary card."""
    OUT = auto()


class Flipped(Event, frozen=True):
    """A player's top card landed on the centre."""

    seat: Seat
    picture: Picture


class Took(Event, frozen=True):
    """A player slapped first and took the centre."""

    seat: Seat
    cards: int
    jack_left: bool
    """The Slap Jack left the game, and is not among the `cards`."""


class SlappedLate(Event, frozen=True):
    """A player slapped a Slap Jack that had gone, which costs nothing."""

    seat: Seat
    missed_by_ms: int | None
    """None outside a photo finish."""


class SlappedFalsely(Event, frozen=True):
    """A player slapped the ordinary card of flip `turn`."""

    seat: Seat
    turn: int
    paid_to: Seat | None
    """None if there was no card to give, or nobody to take it."""


class RanOut(Event, frozen=True):
    """A player has no cards, and one chance to slap their way back."""

    seat: Seat


class WentOut(Event, frozen=True):
    """A player is out of the game."""

    seat: Seat


class Take(Value, frozen=True):
    """The photo finish for the Slap Jack of flip `turn`."""

    turn: int
    seat: Seat
    cards: int
    elapsed_ms: int
    knocked_out: tuple[Seat, ...]
    """Those whose last chance it was."""
    misses: tuple[tuple[Seat, int], ...] = ()
    """Who else slapped, in order of arrival, and how many milliseconds too late."""


class View(game.View, frozen=True):
    """The table, which is the same for everyone. Nobody is ever to move."""

    speed: Speed
    top: Picture | None
    centre: int
    flipper: Seat | None
    """Who made the latest flip."""
    jack_waiting: bool
    """A Slap Jack lies on top and can be won."""
    counts: tuple[int, ...]
    """How many cards are in each seat's pile."""
    last_chance: tuple[Seat, ...]
    out: tuple[Seat, ...]
    """The first to go out comes first."""
    winner: Seat | None
    take: Take | None
    """The latest."""
    false_slap: SlappedFalsely | None
    """The latest."""
    jacks: tuple[int, ...]
    """The flips that were Slap Jacks."""
    grace: int | None
    """The flip of a Slap Jack that was covered or taken within the last second."""
    paid_for: tuple[int, ...]
    """The latest flip on which each seat slapped falsely, or 0."""
    unslapped: tuple[int, ...]
    """How many Slap Jacks each seat has been shown since it last slapped."""
