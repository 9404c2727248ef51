"""The list of games."""

from engine import mau_mau
from engine.game import AnyGame

GAMES: dict[str, AnyGame] = {game.name: game for game in (mau_mau.GAME,)}
