from random import Random
from statistics import mean

import pytest

from benchmarks.arena import scores
from engine.game import Level, conclude
from engine.slap_jack import GAME
from tests.engine.pictures import ADA, BEN
from tests.engine.slap_jack.positions import position, slap


def plans(state, level, seat=BEN):
    return [conclude(GAME.think(GAME.view(state, seat), level, Random(seed))) for seed in range(600)]


@pytest.mark.parametrize("level", Level)
def test_a_computer_slaps_in_human_time_and_sometimes_not_at_all(level):
    delays = [plan.seconds for plan in plans(position("J 1", "2", flips=1), level) if plan]

    assert 500 < len(delays) < 600
    assert 0.65 <= min(delays) < max(delays) <= 2.2


def test_a_weaker_computer_slaps_falsely_more_often():
    easy, normal, hard = (sum(map(bool, plans(position("1 2", "3", flips=1), level))) for level in Level)

    assert 60 > easy > normal > hard > 0


def test_a_computer_does_not_twitch_on_its_last_chance():
    assert not any(plans(position("1", "2", "3", flips=1), Level.EASY, ADA))


def test_a_beaten_computer_carries_on_with_the_same_slap_once():
    waiting = position("J 1", "2", flips=1)
    beaten, _ = slap(waiting, ADA)

    assert plans(beaten, Level.HARD) == plans(waiting, Level.HARD)
    assert not any(plans(slap(beaten, BEN)[0], Level.HARD))


@pytest.mark.parametrize(("strong", "weak"), [(Level.NORMAL, Level.EASY), (Level.HARD, Level.NORMAL)])
def test_a_stronger_level_nearly_always_wins(strong, weak):
    assert mean(scores(GAME, strong, weak, games=40, seed=0)) > 0.8
