from engine.cards import Picture
from engine.go_fish.clues import Clues
from engine.go_fish.model import Ask
from engine.go_fish.rules import State, apply
from tests.engine.pictures import ADA, cards


def position(*hands, pile="", to_move=ADA, face_down=None):
    held, nothing = tuple(map(cards, hands)), ((),) * len(hands)
    clues = tuple(Clues.dealt(len(hand)) for hand in held)
    return State(0, to_move, held, cards(pile), face_down or nothing, nothing, (None,) * len(hands), clues)


def ask(state, target, picture):
    return apply(state, state.to_move, Ask(state.turn, target, Picture(picture)))
