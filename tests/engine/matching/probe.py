from collections import Counter

from msgspec.structs import replace

from engine.matching.model import TurnCard


def cards(state):
    in_play = [card for card, owner in zip(state.board, state.owners, strict=True) if owner is None]
    return Counter([*in_play, *state.paired * 2])


def disguise(state, seat, chance):
    known = {state.first, *(card.position for card in state.seen)}
    unseen = [at for at, owner in enumerate(state.owners) if owner is None and at not in known]
    moved = dict(zip(unseen, chance.sample(unseen, len(unseen)), strict=True))
    return replace(state, board=tuple(state.board[moved.get(at, at)] for at in range(len(state.board))))


def candidates(state):
    return [TurnCard(state.turn + off, position) for off in (-1, 0, 1) for position in range(-1, len(state.board) + 1)]
