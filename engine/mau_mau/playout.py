"""A guessed deal played to its end, many times quicker than `rules` could. A set of cards is a 32-bit mask.

It leaves out the calls and the move limit, and every player in it is a sensible one.
"""

from collections.abc import Iterable
from random import Random

from engine.cards import SUITED_DECK, Card, Rank, Suit
from engine.mau_mau.model import Duty, Move, Play, View, points

_BITS = {card: 1 << index for index, card in enumerate(SUITED_DECK)}
_LONGEST = 120


def mask(cards: Iterable[Card]) -> int:
    return sum(_BITS[card] for card in cards)


def points_in(cards: int) -> int:
    return sum(value * (cards & rank).bit_count() for rank, value in _VALUES)


_OF_RANK = {rank: mask(card for card in SUITED_DECK if card.rank is rank) for rank in Rank}
_VALUES = [(cards, points([Card(rank, Suit.CLUBS)])) for rank, cards in _OF_RANK.items()]
SEVENS, _EIGHTS, _NINES = _OF_RANK[Rank.SEVEN], _OF_RANK[Rank.EIGHT], _OF_RANK[Rank.NINE]
JACKS, _ACES = _OF_RANK[Rank.JACK], _OF_RANK[Rank.ACE]
_OF_SUIT = {suit: mask(card for card in SUITED_DECK if card.suit is suit) & ~JACKS for suit in Suit}
_SAME_SUIT = {bit: _OF_SUIT[card.suit] for card, bit in _BITS.items()}
_FOLLOWERS = {bit: (_OF_SUIT[card.suit] | _OF_RANK[card.rank]) & ~JACKS for card, bit in _BITS.items()}


def followers(top: Card, suit: Suit | None) -> int:
    """Return the cards other than Jacks that go on `top`."""
    return ((_OF_SUIT[suit] if suit else mask(SUITED_DECK)) | _OF_RANK[top.rank]) & ~JACKS


class Playout:
    """Plays on from one view."""

    def __init__(self, view: View, chance: Random) -> None:
        self._view = view
        self._chance = chance
        self._wanted = followers(view.top, view.suit)
        self._buried = [_BITS[card] for card in view.discards[:-1]]
        self._aces = 0 if view.options.plain_aces else _ACES
        self._again = self._aces | (_EIGHTS if len(view.counts) == 2 else 0)
        self.steps = 0
        """The work done so far, in moves."""

    def run(self, first: Move, hands: list[int], pile: list[int]) -> tuple[list[int], bool]:
        """Make the first move and play on. Return the hands at the end, and whether a Jack was played last."""
        view, options, aces = self._view, self._view.options, self._aces
        assert view.to_move is not None
        hands, pile, buried = hands.copy(), pile.copy(), self._buried.copy()
        seat: int = view.to_move
        seats, direction, penalty = len(hands), view.direction, view.penalty
        top, wanted = _BITS[view.top], self._wanted
        skip, covering, kept = view.duty is Duty.EIGHT, view.duty is Duty.ACE, view.duty is Duty.DRAWN
        card = _BITS[first.card] if isinstance(first, Play) else 0
        named = _OF_SUIT[first.suit] if isinstance(first, Play) and first.suit else 0

        for step in range(_LONGEST):
            hand = hands[seat]
            jacks = 0 if options.no_jack_on_jack and top & JACKS else JACKS
            if step:
                named = 0
                card = hand & SEVENS if penalty else hand & _EIGHTS if skip else (hand & wanted or hand & jacks)
                if card & (card - 1):
                    card = self._best(card, hand, hands[(seat + direction) % seats])

            if not card and not skip and not kept:
                if len(pile) < (penalty or 1):
                    self._chance.shuffle(buried)
                    pile, buried = buried + pile, []
                    self.steps += len(pile) // 3
                if penalty:
                    hands[seat] = hand | sum(pile[-penalty:])
                    del pile[-penalty:]
                    penalty = 0
                    if not options.seven_skips:
                        continue
                elif pile:
                    drawn = pile.pop()
                    hand = hands[seat] = hand | drawn
                    if options.play_drawn and not covering:
                        card = drawn & (wanted | jacks)
            skip = covering = kept = False

            if card:
                hand = hands[seat] = hand ^ card
                buried.append(top)
                top, wanted = card, _FOLLOWERS[card]
                if card & aces:
                    covering = True
                    continue
                if not hand:
                    break
                if card & JACKS:
                    wanted = named or _longest_suit(hand)
                elif card & SEVENS:
                    penalty += 2
                elif card & _NINES:
                    direction = -direction
                elif card & _EIGHTS:
                    if options.eight_answers_eight:
                        skip = True
                    else:
                        seat += direction
            seat = (seat + direction) % seats

        self.steps += step + 4
        return hands, bool(top & JACKS)

    def _best(self, choices: int, hand: int, next_hand: int) -> int:
        best, best_merit = 0, -99
        self.steps += 1
        while choices:
            card = choices & -choices
            choices ^= card
            rest = hand ^ card
            merit = 2 * (rest & _SAME_SUIT[card]).bit_count()
            if card & self._again:
                merit += 8 if rest & _FOLLOWERS[card] else -8 if card & _ACES else -2
            elif card & SEVENS:
                merit += 5 if next_hand.bit_count() <= 2 else -1
            if merit > best_merit:
                best, best_merit = card, merit
        return best


def _longest_suit(hand: int) -> int:
    best, length = 0, -1
    for suit in _OF_SUIT.values():
        if (count := (hand & suit).bit_count()) > length:
            best, length = suit, count
    return best
