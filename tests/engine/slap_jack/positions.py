from msgspec.structs import replace

from engine.slap_jack.model import EndGrace, Gesture, Options, Slap
from engine.slap_jack.rules import apply, deal, pauses, view
from tests.engine.pictures import cards


def position(*piles, flips=0, **fields):
    """Ada flips first, and `flips` have been made."""
    state = deal(Options(), len(piles), 0, dealer=len(piles) - 1)
    return flip(replace(state, piles=tuple(map(cards, piles)), **fields), flips)


def next_flip(state):
    return next(pause for pause in pauses(state) if not isinstance(pause.action, EndGrace))


def flip(state, times=1):
    for _ in range(times):
        state, _ = apply(state, None, next_flip(state).action)
    return state


def end_grace(state):
    return apply(state, None, EndGrace(state.grace))[0]


def slap(state, seat, on=None, ms=0, by=Gesture.BUTTON):
    return apply(state, seat, Slap(state.turn if on is None else on, ms, by))


def counts(state):
    return view(state, None).counts
