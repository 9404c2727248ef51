from collections import Counter
from random import Random

import pytest

from engine.cards import DECK_OF_52
from engine.game import Feat, Reason
from engine.matching import GAME
from engine.matching.model import Matched, Missed, Options, Refusal, Stalled, TurnCard
from engine.matching.rules import apply, deal, outcome, view
from tests.engine.matching.positions import position, turn
from tests.engine.pictures import ADA, BEN, CY, refused

BOARD = "1 2 3 4 1 2 3 4"


def after_19_idle_turns(seats=2):
    return turn(position(BOARD, seats), *[0, 1] * 20)[0]


def test_the_whole_deck_is_every_card_but_the_old_maid_face_down():
    state = deal(Options(52), 2, 1, ADA)

    assert Counter(state.board) == Counter(DECK_OF_52)
    assert (view(state, ADA).showing, view(state, ADA).seen) == ({}, ())


@pytest.mark.parametrize(("options", "pairs"), [(Options(16), 8), (Options(), 12)])
def test_the_smaller_boards_hold_distinct_pairs(options, pairs):
    assert list(Counter(deal(options, 2, 1, ADA).board).values()) == [2] * pairs


def test_the_youngest_starts_by_sitting_on_the_dealers_left():
    assert GAME.youngest_starts
    assert deal(Options(), 3, 1, BEN).to_move == CY


def test_the_first_card_is_shown_to_all_and_the_turn_goes_on():
    table = view(turn(position(BOARD), 2)[0], None)

    assert (table.showing, table.first, table.turn, table.to_move) == ({2: 3}, 2, 0, ADA)


def test_a_pair_is_taken_face_down_and_you_go_again():
    state, events = turn(position(BOARD), 4, 0)
    table = view(state, None)

    assert events == [Matched(ADA, (4, 0), 1)]
    assert table.owners == (ADA, None, None, None, ADA, None, None, None)
    assert (table.showing, table.scores, table.turn, table.to_move) == ({}, (1, 0), 1, ADA)


def test_any_two_of_four_copies_match():
    assert view(turn(position("1 1 1 1"), 0, 3, 2, 1)[0], None).scores == (2, 0)


def test_a_miss_passes_the_turn_and_stays_visible():
    state, events = turn(position(BOARD, 3), 0, 1)

    assert events == [Missed(ADA, (0, 1), (1, 2))]
    assert (view(state, None).showing, state.to_move) == ({0: 1, 1: 2}, BEN)


@pytest.mark.parametrize(("third", "showing"), [(2, {2: 3}), (1, {1: 2})])
def test_the_next_card_turns_a_miss_back_and_may_be_one_of_the_two(third, showing):
    assert view(turn(position(BOARD), 0, 1, third)[0], None).showing == showing


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (ADA, TurnCard(1, 1), Refusal.ALREADY_UP),
        (ADA, TurnCard(1, 0), Refusal.ALREADY_TAKEN),
        (ADA, TurnCard(0, 2), Reason.STALE),
        (BEN, TurnCard(1, 2), Reason.NOT_YOUR_TURN),
        (ADA, TurnCard(1, 8), Reason.IMPOSSIBLE),
        (ADA, TurnCard(1, -1), Reason.IMPOSSIBLE),
    ],
)
def test_only_the_player_to_move_turns_a_card_and_only_one_that_is_face_down(seat, action, reason):
    state, _ = turn(position(BOARD), 0, 4, 1)

    with refused(reason):
        apply(state, seat, action)


def test_most_pairs_wins():
    state, events = turn(position(BOARD, 3), 0, 4, 1, 2, 1, 5, 2, 6, 3, 7)

    assert outcome(state).places == (2, 1, 3)
    assert events == [Matched(BEN, (3, 7), 4)]


def test_20_idle_turns_end_the_game_on_its_score():
    state = after_19_idle_turns()
    assert outcome(state) is None

    state, events = turn(state, 1, 0)
    assert events[-1] == Stalled()
    assert outcome(state).places == (1, 1)


@pytest.mark.parametrize("progress", [(2, 0), (0, 2), (0, 4)])
def test_an_unseen_card_or_a_pair_starts_the_count_again(progress):
    assert turn(after_19_idle_turns(), *progress)[0].idle_turns == 0


def test_the_timers_turns_do_not_count_as_idle():
    assert turn(after_19_idle_turns(), 0, 1, by_timer=True)[0].idle_turns == 19


def test_the_timer_finishes_a_turn_that_was_begun():
    state, _ = turn(position(BOARD), 0)
    move = GAME.default_move(view(state, ADA), Random(0))

    assert move.by_timer
    assert apply(state, ADA, move)[0].turn == 1


def test_solo_play_never_stalls_and_is_scored_in_turns():
    state, events = turn(after_19_idle_turns(seats=1), 0, 1, 0, 4, 1, 5, 2, 6, 3, 7)

    assert events[-1] == Feat(ADA, "solo-8", 25)
    assert outcome(state).places == (1,)
