"""Going round the table."""

from collections.abc import Sequence
from typing import TypeVar

from engine.game import Reason, Refused, Seat

T = TypeVar("T")


def left_of(seat: Seat, seats: int) -> Seat:
    return Seat((seat + 1) % seats)


def with_cards(hands: Sequence[Sequence[object]], start: int) -> list[Seat]:
    """List the seats that have cards, going left from `start`, itself included."""
    around = (Seat((start + step) % len(hands)) for step in range(len(hands)))
    return [seat for seat in around if hands[seat]]


def deal_round(cards: tuple[T, ...], seats: int, dealer: Seat) -> tuple[tuple[T, ...], ...]:
    """Deal the cards one at a time from the dealer's left, and return each seat's share."""
    return tuple(cards[(seat - dealer - 1) % seats :: seats] for seat in range(seats))


def put(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    """Return the values with the one at `index` replaced."""
    return (*values[:index], value, *values[index + 1 :])


def mover(seat: Seat | None, meant_for: int, *, to_move: Seat | None, turn: int) -> Seat:
    """Return the seat if this turn is theirs, in a game that always waits for somebody. Raises `Refused`."""
    if to_move is None:
        raise Refused(Reason.GAME_OVER)
    if meant_for != turn:
        raise Refused(Reason.STALE)
    if seat != to_move:
        raise Refused(Reason.NOT_YOUR_TURN)
    return to_move
