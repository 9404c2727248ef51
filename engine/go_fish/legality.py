"""What a seat may ask, judged from its view alone. One check stands behind both "can" and "do"."""

from enum import Enum

from engine.cards import Picture
from engine.game import Reason, Seat
from engine.go_fish.model import Ask, Refusal, View


def refusal(view: View, target: Seat, picture: Picture) -> Enum | None:
    if picture not in view.hand or target == view.seat or not 0 <= target < len(view.counts):
        return Reason.IMPOSSIBLE
    if not view.counts[target]:
        return Refusal.NO_CARDS
    if (target, picture) in view.failed:
        return Refusal.ALREADY_ASKED
    return None


def legal_actions(view: View) -> list[Ask]:
    if view.seat != view.to_move:
        return []
    return [
        Ask(view.turn, target, picture)
        for picture in view.hand
        for target in map(Seat, range(len(view.counts)))
        if not refusal(view, target, picture)
    ]
