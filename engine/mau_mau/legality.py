"""What a seat may do, judged from its view alone. One check stands behind both "can" and "do"."""

from enum import Enum

from engine.cards import Card, Rank, Suit
from engine.game import Reason, Seat
from engine.mau_mau.model import AnyAction, Call, Catch, Draw, Duty, Move, Pass, Play, Refusal, Standing, View

_DEMANDS = {
    Duty.SEVEN: Refusal.ANSWER_THE_SEVEN,
    Duty.EIGHT: Refusal.ANSWER_THE_EIGHT,
    Duty.ACE: Refusal.COVER_THE_ACE,
    Duty.DRAWN: Refusal.ONLY_THE_DRAWN_CARD,
}


def fits(card: Card, top: Card, suit: Suit | None, *, no_jack_on_jack: bool = False) -> bool:
    """Tell whether `card` goes on `top`, with `suit` to follow. An Ace's cover is any card that fits it."""
    if card.rank is Rank.JACK:
        return not (no_jack_on_jack and top.rank is Rank.JACK)
    return suit is None or card.suit is suit or card.rank is top.rank


def playable(view: View) -> list[Card]:
    """List the cards that the seat may play now."""
    if view.seat != view.to_move:
        return []
    return [card for card in view.hand if _card_refusal(view, card) is None]


def catchable(view: View) -> list[Seat]:
    """List the other seats that can be caught now."""
    return [Seat(seat) for seat, it in enumerate(view.standings) if it is Standing.CATCHABLE and seat != view.seat]


def legal_actions(view: View) -> list[AnyAction]:
    plays = [
        Play(view.turn, card, suit) for card in playable(view) for suit in (Suit if card.rank is Rank.JACK else [None])
    ]
    others: list[AnyAction] = [Draw(view.turn), Pass(view.turn), Call(), Catch()]
    return [*plays, *(action for action in others if refusal(view, action) is None)]


def refusal(view: View, action: AnyAction) -> Enum | None:
    """Say why the seat may not take this action, if it may not."""
    if view.over:
        return Reason.GAME_OVER
    if view.seat is None:
        return Reason.IMPOSSIBLE
    if view.to_move is None:
        return Refusal.BETWEEN_ROUNDS
    match action:
        case Play() | Draw() | Pass():
            return _move_refusal(view, action)
        case Call():
            return _call_refusal(view, view.standings[view.seat])
        case Catch():
            return _catch_refusal(view)
    return Reason.IMPOSSIBLE


def _move_refusal(view: View, move: Move) -> Enum | None:
    if move.turn != view.turn:
        return Reason.STALE
    if view.seat != view.to_move:
        return Reason.NOT_YOUR_TURN
    match move:
        case Play(card=card, suit=suit):
            if card not in view.hand or (card.rank is Rank.JACK) == (suit is None):
                return Reason.IMPOSSIBLE
            return _card_refusal(view, card)
        case Draw():
            if view.duty in (Duty.EIGHT, Duty.DRAWN) or (view.duty is Duty.ACE and playable(view)):
                return _DEMANDS[view.duty]
            return None if view.duty is Duty.SEVEN or view.can_draw else Refusal.NOTHING_TO_DRAW
        case Pass():
            stuck = view.duty is Duty.NONE and not view.can_draw and not playable(view)
            if stuck or view.duty in (Duty.EIGHT, Duty.DRAWN):
                return None
            return _DEMANDS.get(view.duty, Refusal.CANNOT_PASS)


def _card_refusal(view: View, card: Card) -> Refusal | None:
    if view.duty in (Duty.SEVEN, Duty.EIGHT):
        return None if card.rank is view.top.rank else _DEMANDS[view.duty]
    if view.duty is Duty.DRAWN:
        return None if card == view.drawn else _DEMANDS[view.duty]
    if fits(card, view.top, view.suit, no_jack_on_jack=view.options.no_jack_on_jack):
        return None
    return Refusal.JACK_ON_JACK if card.rank is Rank.JACK else _DEMANDS.get(view.duty, Refusal.DOES_NOT_FIT)


def _call_refusal(view: View, standing: Standing) -> Refusal | None:
    if view.options.auto_mau:
        return Refusal.CALLED_FOR_YOU
    if standing in (Standing.EARLY, Standing.MAU, Standing.MAU_MAU):
        return Refusal.ALREADY_CALLED
    return Refusal.TOO_EARLY_TO_CALL if len(view.hand) > 2 else None


def _catch_refusal(view: View) -> Refusal | None:
    if catchable(view):
        return None
    in_grace = any(it is Standing.GRACE and seat != view.seat for seat, it in enumerate(view.standings))
    return Refusal.TOO_EARLY_TO_CATCH if in_grace else Refusal.NOBODY_TO_CATCH
