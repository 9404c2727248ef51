from collections import Counter
from random import Random
from statistics import mean, median

import pytest

from engine.cards import DECK_OF_52, Picture
from engine.game import Absent, Delayed, Feat, Reason
from engine.slap_jack.model import Cover, EndGrace, Flip, Flipped, Options, RanOut, Refusal, Slap, Speed, Took, WentOut
from engine.slap_jack.referee import legal_actions
from engine.slap_jack.rules import apply, deal, outcome, pauses, view
from tests.engine.pictures import ADA, BEN, CY, DEE, cards, refused
from tests.engine.slap_jack import probe
from tests.engine.slap_jack.positions import counts, end_grace, flip, next_flip, position, slap


def test_52_cards_are_dealt_into_piles_that_nobody_sees():
    state = deal(Options(), 3, 1, dealer=ADA)

    assert probe.cards(state) == Counter(DECK_OF_52)
    assert counts(state) == (17, 18, 17)
    assert view(state, ADA) == view(deal(Options(), 3, 2, dealer=ADA), ADA)


def test_top_cards_are_flipped_in_turn_from_the_dealers_left():
    state = deal(Options(), 3, 1, dealer=ADA)

    assert apply(state, None, Flip(0))[1] == [Flipped(BEN, state.piles[BEN][0])]
    assert [view(flip(state, times), None).flipper for times in range(5)] == [None, BEN, CY, ADA, BEN]


@pytest.mark.parametrize(("speed", "seconds"), [(Speed.RELAXED, 2.2), (Speed.NORMAL, 1.5), (Speed.FAST, 1.0)])
def test_flips_keep_their_pace_but_no_beat(speed, seconds):
    state = position("1 " * 30, "2 " * 30, speed=speed)
    delays = [next_flip(state := flip(state)).seconds for _ in range(50)]

    assert mean(delays) == pytest.approx(seconds, rel=0.07)
    assert max(delays) - min(delays) > seconds / 3


@pytest.mark.parametrize(
    ("seat", "action", "reason"),
    [
        (ADA, Flip(1), Reason.IMPOSSIBLE),
        (None, Slap(1), Reason.IMPOSSIBLE),
        (None, Flip(0), Reason.STALE),
        (None, Cover(1), Reason.STALE),
        (None, EndGrace(1), Reason.STALE),
    ],
)
def test_only_the_clock_flips_and_only_as_it_said_it_would(seat, action, reason):
    with refused(reason):
        apply(position("1 2", "3 4", flips=1), seat, action)


def test_the_first_to_slap_puts_the_centre_under_their_pile_and_flips_next():
    state, events = slap(position("1 5", "J 6", "7", flips=2), ADA, ms=640)

    assert events == [Took(ADA, 2, jack_left=False), Feat(ADA, "slap", 640)]
    assert (state.piles[ADA], view(state, None).top) == (cards("5 1 J"), None)
    assert view(flip(state), None).flipper == ADA


def test_a_slap_too_quick_for_a_human_wins_but_sets_no_record():
    assert slap(position("J 1", "2", flips=1), BEN, ms=149)[1] == [Took(BEN, 1, jack_left=False)]


def test_a_take_leaves_time_to_read_the_photo_finish():
    state, _ = slap(position("J 1", "2", flips=1), BEN)

    assert next_flip(state).seconds > next_flip(position("3 1", "2", flips=1)).seconds + 0.5


@pytest.mark.parametrize("speed", Speed)
def test_a_slap_jack_is_covered_after_3_s_and_forgiven_for_1_s_more(speed):
    state = position("J 1", "2 3", flips=1, speed=speed)
    assert pauses(state) == [Delayed(Cover(1), 3)]

    state = flip(state)
    assert (view(state, None).top, view(state, None).centre) == (2, 2)
    assert Delayed(EndGrace(1), 1) in pauses(state)


def test_a_player_who_runs_out_is_passed_over_but_may_slap_back_in():
    state, events = apply(position("1", "2 3 4", "5 J 6"), None, Flip(0))
    assert events[-1] == RanOut(ADA)

    state = flip(state, 4)
    assert view(state, None).last_chance == (ADA,)

    state, _ = slap(state, ADA)
    assert (counts(state), view(state, None).last_chance) == ((5, 1, 1), ())


def test_a_last_chance_is_lost_to_a_quicker_slap():
    state, events = slap(position("1", "J 2", "3", flips=2), CY)

    assert events[-1] == WentOut(ADA)
    with refused(Refusal.OUT):
        slap(flip(state), ADA)


def test_a_last_chance_is_lost_when_the_slap_jack_is_covered_but_not_by_whoever_covers_it():
    table = view(position("1", "J 2", "3", "4", flips=3), None)

    assert (table.out, table.last_chance) == ((ADA,), (CY,))


def test_the_game_ends_as_soon_as_only_one_player_has_cards():
    state = position("1", "2", flips=1)

    assert (outcome(state).places, view(state, None).winner, pauses(state)) == ((2, 1), BEN, [])
    with refused(Reason.GAME_OVER):
        slap(state, ADA)


def test_a_last_card_that_is_a_slap_jack_can_still_be_slapped():
    state, _ = slap(position("J", "2", flips=1), ADA)

    assert (outcome(state), counts(state)) == (None, (1, 1))


def test_left_unslapped_it_ends_the_game_without_another_flip():
    state, events = apply(position("J", "2", flips=1), None, Cover(1))
    table = view(state, None)

    assert events == [WentOut(ADA)]
    assert (table.winner, table.turn, table.jack_waiting) == (BEN, 1, False)


@pytest.mark.parametrize(("number", "won"), [(249, 2), (250, 1)])
def test_from_flip_250_a_slapped_jack_leaves_the_game(number, won):
    state, events = slap(position("1 2", "J 3", flippers=(ADA,) * (number - 2), flips=2), ADA)

    assert events == [Took(ADA, won, jack_left=number == 250)]
    assert state.piles[ADA] == cards("2 1 J")[: 1 + won]


def test_a_taker_left_with_no_cards_is_passed_over():
    state, _ = slap(position("J", "1 2", "3", flippers=(ADA,) * 260, flips=1), ADA)
    table = view(flip(state), None)

    assert (table.flipper, table.last_chance) == (BEN, (ADA,))


def test_the_others_are_placed_in_reverse_order_of_going_out():
    state, _ = slap(position("1", "2", "J 3", "4 5", flips=3), DEE)

    assert outcome(flip(state, 2)).places == (3, 3, 2, 1)


def absent_at_next_flip(state):
    return [event.seat for event in apply(state, None, next_flip(state).action)[1] if isinstance(event, Absent)]


def test_letting_three_slap_jacks_pass_counts_as_away_once():
    state = position("J J 1 1", "J J 2 2", flips=2)
    assert absent_at_next_flip(state) == []

    state, _ = slap(flip(state), ADA)
    assert absent_at_next_flip(state) == [BEN]
    assert absent_at_next_flip(flip(state)) == []


@pytest.mark.parametrize("late_on", [2, 3])
def test_a_late_slap_shows_that_you_are_there(late_on):
    state, _ = slap(position("J J 1", "J 2", flips=3), ADA)
    state, _ = slap(state, BEN, on=late_on)

    assert absent_at_next_flip(state) == []


def test_a_player_who_is_out_is_never_away():
    assert absent_at_next_flip(position("J", "J J 1", "J 2", flips=3)) == [BEN, CY]


def duel(seed, slapper):
    state = deal(Options(), 2, seed, dealer=seed % 2)
    while not outcome(state):
        state = flip(end_grace(state) if state.grace else state)
        if (seat := slapper(state)) is not None:
            state, _ = slap(state, seat)
    return state


def test_two_equal_players_take_a_median_of_about_106_flips():
    chance = Random(0)
    games = [duel(seed, lambda state: chance.randrange(2) if state.jack_waiting else None) for seed in range(400)]

    assert median(game.turn for game in games) == pytest.approx(106, rel=0.1)


def test_a_player_who_slaps_every_card_gets_every_slap_jack_and_never_wins():
    games = [duel(seed, lambda state: ADA if legal_actions(view(state, ADA)) else None) for seed in range(150)]

    assert not any(Picture.SLAP_JACK in game.centre for game in games)
    assert {view(game, None).winner for game in games} == {BEN}
