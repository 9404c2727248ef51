"""The screen of each game in `engine.catalog`."""

from parlour.screens.game import AnyScreen
from parlour.screens.games.go_fish import GoFish
from parlour.screens.games.matching import Matching
from parlour.screens.games.mau_mau import MauMau
from parlour.screens.games.old_maid import OldMaid
from parlour.screens.games.slap_jack import SlapJack

SCREENS: dict[str, AnyScreen] = {
    "maumau": MauMau(),
    "gofish": GoFish(),
    "oldmaid": OldMaid(),
    "slapjack": SlapJack(),
    "matching": Matching(),
}
