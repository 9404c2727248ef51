from collections import Counter
from itertools import islice

from msgspec.structs import replace

from engine.cards import Picture
from engine.go_fish.model import Ask


def cards(state):
    return Counter(sum(state.hands + 2 * (state.face_down + state.face_up), state.pile))


def disguise(state, seat, chance):
    others = [other for other in range(len(state.hands)) if other != seat]
    hands, drawn = list(state.hands), list(state.drawn)
    unknown = {other: [card for card in hands[other] if card not in state.clues[other].holds] for other in others}
    hidden = sum(unknown.values(), list(state.pile))
    face_down = [pair for other in others for pair in state.face_down[other]]
    loose = iter(chance.sample(hidden, len(hidden)))
    pairs = iter(chance.sample(face_down, len(face_down)))
    for other in others:
        hands[other] = tuple(sorted((*state.clues[other].holds, *islice(loose, len(unknown[other])))))
        drawn[other] = drawn[other] and chance.choice(hands[other] or [drawn[other]])
    face_down = [down if at == seat else tuple(islice(pairs, len(down))) for at, down in enumerate(state.face_down)]
    return replace(state, hands=tuple(hands), pile=tuple(loose), face_down=tuple(face_down), drawn=tuple(drawn))


def candidates(state):
    asks = [Ask(state.turn, target, picture) for target in range(-1, len(state.hands) + 1) for picture in Picture]
    held = () if state.to_move is None else state.hands[state.to_move]
    return asks + [replace(ask, turn=state.turn + off) for ask in asks if ask.picture in held for off in (-1, 1)]
