"""Whether a second new card is worth the risk of showing it to players who forget nothing.

This is Zwick and Paterson's analysis of the memory game, extended to pictures with four copies. It leaves out their
pass, two known cards, which would stall the game.
"""

from collections.abc import Generator, Iterator
from functools import cache
from itertools import product
from typing import NamedTuple


class Board(NamedTuple):
    """How many pictures have four or two copies left, with none of them seen or with one."""

    fours: int
    seen_fours: int
    twos: int
    seen_twos: int


class _Turning(NamedTuple):
    """One kind of unseen card, and the board once it has been turned and any pair taken."""

    cards: int
    pairs: bool
    copies: int
    board: Board


def _turnings(board: Board) -> Iterator[_Turning]:
    fours, seen_fours, twos, seen_twos = board
    if fours:
        yield _Turning(4 * fours, False, 4, Board(fours - 1, seen_fours + 1, twos, seen_twos))
    if seen_fours:
        yield _Turning(3 * seen_fours, True, 4, Board(fours, seen_fours - 1, twos + 1, seen_twos))
    if twos:
        yield _Turning(2 * twos, False, 2, Board(fours, seen_fours, twos - 1, seen_twos + 1))
    if seen_twos:
        yield _Turning(seen_twos, True, 2, Board(fours, seen_fours, twos, seen_twos - 1))


@cache
def _lead(board: Board) -> float:
    """Return by how many pairs the player to move can expect to outscore the other from here."""
    total = unseen = 0.0
    for cards, pairs, copies, after in _turnings(board):
        if pairs:
            lead = 1 + _lead(after)
        elif after.seen_fours + after.seen_twos > 1:
            lead = max(_gamble(after, copies), -_lead(after))
        else:
            lead = _gamble(after, copies)
        total += cards * lead
        unseen += cards
    return total / unseen if unseen else 0


def _gamble(board: Board, first_copies: int) -> float:
    """Return the lead to expect from turning an unseen card second."""
    total = unseen = 0.0
    for cards, pairs, copies, after in _turnings(board):
        partners = copies - 1 if pairs and copies == first_copies else 0
        # A partner keeps the turn. Any other card hands over the board, and any pair that it reveals.
        total += (partners - (cards - partners)) * (pairs + _lead(after))
        unseen += cards
    return total / unseen


def worth_a_gamble(board: Board, first_copies: int) -> Generator[None, None, bool]:
    """Tell whether to turn an unseen card after a first one, counted in `board`, whose partner is not known."""
    fours, pictures = board.fours + board.seen_fours, sum(board)
    # Working up from the smallest boards leaves each step little to compute, and so lets it yield.
    for four in range(fours + 1):
        for two in range(pictures - four + 1):
            for seen_fours, seen_twos in product(range(four + 1), range(two + 1)):
                _lead(Board(four - seen_fours, seen_fours, two - seen_twos, seen_twos))
            yield
    return _gamble(board, first_copies) >= -_lead(board)
