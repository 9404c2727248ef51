from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from engine.cards import DECK_OF_48
from engine.game import Reason
from engine.go_fish import GAME
from engine.go_fish.legality import legal_actions
from engine.go_fish.model import Ask, Denied, Fished, Given, Options, Refilled, Refusal
from engine.go_fish.rules import apply, deal, outcome, view
from engine.pairs import lay_down
from tests.engine.go_fish import probe
from tests.engine.go_fish.positions import ask, position
from tests.engine.pictures import ADA, BEN, CY, cards, refused


@pytest.mark.parametrize("seats", GAME.seats)
def test_five_each_are_dealt_from_48_and_their_pairs_go_down(seats):
    state = deal(Options(), seats, 7, ADA)

    assert probe.cards(state) == Counter(DECK_OF_48)
    assert len(state.pile) == 48 - 5 * seats
    for hand, pairs in zip(state.hands, state.face_down, strict=True):
        assert len(hand) + 2 * len(pairs) == 5
        assert list(hand) == sorted(set(hand))


def test_three_alike_make_one_pair_and_leave_a_card():
    assert lay_down(cards("4 2 4 1 4")) == (cards("1 2 4"), cards("4"))


def test_four_alike_make_two_pairs():
    assert lay_down(cards("4 4 1 4 4")) == (cards("1"), cards("4 4"))


def test_others_learn_only_how_many_pairs_were_dealt():
    state = position("1", "2", face_down=(cards("5 6"), ()))

    assert view(state, ADA).dealt_pairs == cards("5 6")
    assert view(state, BEN).scores == (2, 0)
    assert view(state, BEN) == view(replace(state, face_down=(cards("7 8"), ())), BEN)


def test_the_dealers_left_starts():
    assert [deal(Options(), 3, 1, dealer).to_move for dealer in (ADA, BEN, CY)] == [BEN, CY, ADA]


def test_you_may_ask_any_other_player_for_any_picture_that_you_hold():
    asks = legal_actions(view(position("1 2", "3", "4"), ADA))

    assert {(each.target, each.picture) for each in asks} == {(BEN, 1), (BEN, 2), (CY, 1), (CY, 2)}


@pytest.mark.parametrize(("target", "picture"), [(BEN, 3), (ADA, 1), (CY, 1), (-1, 1)])
def test_you_cannot_ask_for_what_you_lack_nor_ask_yourself_or_nobody(target, picture):
    with refused(Reason.IMPOSSIBLE):
        ask(position("1", "3"), target, picture)


def test_nobody_asks_out_of_turn():
    with refused(Reason.NOT_YOUR_TURN):
        apply(position("1", "3"), BEN, Ask(0, ADA, 3))


def test_a_double_tap_asks_once():
    state, _ = ask(position("1 2", "1 3"), BEN, 1)

    with refused(Reason.STALE):
        apply(state, ADA, Ask(0, BEN, 1))


def test_a_card_handed_over_goes_down_face_up_and_you_ask_again():
    state, events = ask(position("1 2", "1 3", pile="4"), BEN, 1)

    assert events == [Given(ADA, BEN, 1)]
    assert state.hands == (cards("2"), cards("3"))
    assert view(state, None).face_up == (cards("1"), ())
    assert state.to_move == ADA


def test_a_no_draws_one_secret_card_and_passes_the_turn_left():
    state, events = ask(position("5", "2", "3", pile="4 6"), CY, 5)

    assert events == [Denied(ADA, CY, 5), Fished(ADA, None, lucky=False)]
    assert view(state, ADA).hand == cards("4 5")
    assert [view(state, seat).drawn for seat in (ADA, BEN, None)] == [4, None, None]
    assert state.to_move == BEN


def test_drawing_what_you_asked_for_earns_another_ask():
    state, events = ask(position("1 2", "3", pile="1 4"), BEN, 1)

    assert events[-1] == Fished(ADA, 1, lucky=True)
    assert state.to_move == ADA


def test_drawing_another_pair_still_passes_the_turn():
    state, events = ask(position("1 2", "3", pile="2 4"), BEN, 1)

    assert events[-1] == Fished(ADA, 2, lucky=False)
    assert view(state, None).scores == (1, 0)
    assert state.to_move == BEN


def test_a_hand_emptied_outside_its_turn_draws_at_once():
    state, events = ask(position("1 2", "1", pile="7 8"), BEN, 1)

    assert events[-1] == Refilled(BEN)
    assert state.hands[BEN] == cards("7")


def test_a_lucky_draw_that_empties_the_hand_draws_again():
    state, _ = ask(position("1", "2", pile="1 8"), BEN, 1)

    assert (state.hands[ADA], state.to_move) == (cards("8"), ADA)


def test_if_both_hands_empty_the_asker_draws_first():
    state, events = ask(position("1", "1", "7", pile="7", to_move=BEN), ADA, 1)

    assert events == [Given(BEN, ADA, 1), Refilled(BEN)]
    assert state.hands == ((), cards("7"), cards("7"))


def test_with_the_pile_gone_a_player_without_cards_asks_no_more_and_the_others_play_on():
    state, _ = ask(position("1", "1", "2", "2"), BEN, 1)

    assert state.to_move == CY
    assert outcome(state) is None


def test_with_no_pile_a_failed_ask_just_passes_the_turn():
    state, events = ask(position("1", "2", "1 2"), BEN, 1)

    assert events == [Denied(ADA, BEN, 1)]
    assert (state.hands[ADA], state.to_move) == (cards("1"), BEN)


def test_a_player_without_cards_cannot_be_asked():
    with refused(Refusal.NO_CARDS):
        ask(position("1", "", "1"), BEN, 1)


def test_an_ask_that_failed_with_the_pile_gone_cannot_be_repeated():
    state, _ = ask(position("1", "2", "1 2"), BEN, 1)
    state = replace(state, to_move=ADA)

    assert legal_actions(view(state, ADA)) == [Ask(1, CY, 1)]
    with refused(Refusal.ALREADY_ASKED):
        ask(state, BEN, 1)


def test_the_ask_that_drew_the_last_card_may_be_repeated():
    state, _ = ask(position("1", "2", "1", pile="2"), BEN, 1)

    assert Ask(1, BEN, 1) in legal_actions(view(replace(state, to_move=ADA), ADA))


def test_most_pairs_wins_and_a_tie_for_first_is_shared():
    state, _ = ask(position("1", "1", "", face_down=(cards("2"), cards("3"), cards("4 5"))), BEN, 1)

    assert outcome(state).places == (1, 3, 1)
    with refused(Reason.GAME_OVER):
        apply(state, ADA, Ask(1, BEN, 1))


@pytest.mark.parametrize("seats", GAME.seats)
def test_all_24_pairs_go_down_and_the_clues_never_lie(seats):
    state, chance = deal(Options(), seats, seats, ADA), Random(0)
    while not outcome(state):
        state, _ = apply(state, state.to_move, GAME.default_move(view(state, state.to_move), chance))
        for hand, clues in zip(state.hands, state.clues, strict=True):
            assert set(clues.holds) <= set(hand)
            assert all(clues.doubt(picture) for picture in hand)

    assert sum(view(state, None).scores) == 24
