from collections import Counter
from itertools import islice

from msgspec.structs import replace

from engine.cards import Picture
from engine.shuffle import Shuffler
from engine.slap_jack.model import Cover, EndGrace, Flip, Gesture, Slap


def cards(state):
    return Counter(sum(state.piles, state.centre + (Picture.SLAP_JACK,) * state.jacks_gone))


def disguise(state, seat, chance):
    hidden = sum(state.piles, ())
    loose = iter(chance.sample(hidden, len(hidden)))
    piles = tuple(tuple(islice(loose, len(pile))) for pile in state.piles)
    return replace(state, piles=piles, shuffler=Shuffler.of(chance.getrandbits(128)))


def candidates(state):
    """Slaps on earlier flips are left out: many apply, though only those on the present flip are listed."""
    slaps = [Slap(turn, by=gesture) for turn in (-1, state.turn, state.turn + 1) for gesture in Gesture]
    return [*slaps, Flip(state.turn), Cover(state.turn), EndGrace(state.grace or 0)]
