from engine.matching.model import TurnCard
from engine.matching.rules import State, apply
from tests.engine.pictures import ADA, cards


def position(board, seats=2):
    return State(0, ADA, cards(board), (None,) * len(cards(board)), (0,) * seats)


def turn(state, *positions, by_timer=False):
    """Turn cards for whoever is to move, and return the events of the last."""
    for at in positions:
        state, events = apply(state, state.to_move, TurnCard(state.turn, at, by_timer))
    return state, list(events)
