"""Easy remembers the last 2 cards and normal the last 4. Hard remembers all, and knows when not to reveal another."""

from random import Random

from engine.cards import Picture
from engine.game import Delayed, Level
from engine.matching.model import TurnCard, View
from engine.matching.rules import legal_actions

_MEMORY = {Level.EASY: 2, Level.NORMAL: 4, Level.HARD: 52}
_PACE = (1.5, 2.0)
_TIME_TO_MEMORISE = 1.5


def default_move(view: View, chance: Random) -> TurnCard:
    return TurnCard(view.turn, chance.choice(legal_actions(view)).position, by_timer=True)


def decide(view: View, level: Level, chance: Random) -> Delayed[TurnCard] | None:
    if view.seat != view.to_move:
        return None
    known = dict(list(view.seen.items())[-_MEMORY[level] :])
    # Shuffling the whole board gives both cards of a turn the same order to go by.
    order = chance.sample(range(len(view.owners)), len(view.owners))
    unknown = [at for at in order if view.owners[at] is None and at not in known and at != view.first]
    if view.first is None:
        position = (_paired(known) or unknown)[0]
        wait = _TIME_TO_MEMORISE if view.showing else 0
    else:
        partners = [at for at, picture in known.items() if picture == view.showing[view.first] and at != view.first]
        position = (partners or unknown)[0]
        wait = 0
    return Delayed(TurnCard(view.turn, position), chance.uniform(*_PACE) + wait)


def _paired(known: dict[int, Picture]) -> list[int]:
    pictures = list(known.values())
    return [position for position, picture in known.items() if pictures.count(picture) > 1]
