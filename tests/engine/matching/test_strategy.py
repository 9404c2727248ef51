from random import Random
from statistics import mean

import pytest

from benchmarks.arena import scores
from engine.game import Level, conclude
from engine.matching import GAME
from engine.matching.model import Options
from engine.matching.odds import Board, worth_a_gamble
from tests.engine.matching.positions import position, turn
from tests.engine.pictures import ADA

BOARD = "1 2 3 4 5 6 7 8 1 2 3 4 5 6 7 8"


def plan(state, level, seed=0):
    return conclude(GAME.think(GAME.view(state, state.to_move), level, Random(seed)))


def picks(state, level):
    return {plan(state, level, seed).action.position for seed in range(20)}


@pytest.mark.parametrize(("level", "remembered"), [(Level.EASY, 2), (Level.NORMAL, 4), (Level.HARD, 6)])
def test_each_level_remembers_so_many_cards(level, remembered):
    state, _ = turn(position(BOARD), *range(6))

    found = [at for at in range(6) if picks(turn(state, at + 8)[0], level) == {at}]

    assert found == list(range(6))[-remembered:]


def test_a_forgotten_card_does_not_come_back_when_later_ones_are_taken():
    state, _ = turn(position(BOARD), 0, 1, 2, 3, 2, 10, 3, 11, 9)

    assert picks(state, Level.NORMAL) == {1}
    assert len(picks(state, Level.EASY)) > 1


def test_a_known_pair_is_taken_first():
    assert picks(turn(position(BOARD), 0, 1, 2, 8)[0], Level.NORMAL) == {0}


def test_a_computer_leaves_time_to_see_a_missed_pair():
    fresh = position(BOARD)

    assert plan(turn(fresh, 0, 1)[0], Level.EASY).seconds > plan(fresh, Level.EASY).seconds + 1


@pytest.mark.parametrize(("known", "gamble"), [(1, True), (2, False), (3, True), (4, False)])
def test_early_on_a_gamble_pays_only_with_an_odd_number_of_cards_known(known, gamble):
    assert conclude(worth_a_gamble(Board(0, 0, 12 - known - 1, known + 1), 2)) is gamble


def test_hard_holds_back_with_a_known_card_in_a_duel():
    board = "1 2 3 4 5 6 7 8 9 10 11 12 " * 2

    assert picks(turn(position(board), 0, 1, 2)[0], Level.HARD) == {1}
    assert picks(turn(position(board, seats=3), 0, 1, 2)[0], Level.HARD).isdisjoint({0, 1})


def test_a_perfect_memory_clears_12_pairs_in_18_85_turns():
    def turns(seed):
        state = GAME.deal(Options(), 1, seed, ADA)
        chance = Random(-seed - 1)
        while not GAME.outcome(state):
            state, _ = GAME.apply(state, ADA, conclude(GAME.think(GAME.view(state, ADA), Level.HARD, chance)).action)
        return state.turn

    assert mean(map(turns, range(400))) == pytest.approx(18.85, abs=0.12)


@pytest.mark.parametrize(
    ("strong", "weak", "size"),
    [(Level.NORMAL, Level.EASY, 24), (Level.HARD, Level.NORMAL, 24), (Level.HARD, Level.NORMAL, 52)],
)
def test_a_stronger_level_nearly_always_wins(strong, weak, size):
    assert mean(scores(GAME, strong, weak, games=1200 // size, seed=0, options=Options(size))) > 0.8
