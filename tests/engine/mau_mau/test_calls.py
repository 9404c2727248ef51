import pytest

from engine.game import Reason, Refused
from engine.mau_mau import GAME
from engine.mau_mau.model import Called, Caught, Cause, Drew, Refusal, Standing
from tests.engine.mau_mau.positions import ADA, BEN, CAT, act, after, hand, position, refusal, wait


def uncalled():
    """Ada has just played down to one card in silence."""
    return after(position("10♥", ["K♥ Q♥", "7♥ 8♥ 9♣", "7♦ 8♦ 9♦"]), "K♥")


@pytest.mark.parametrize(("last", "mau_mau"), [("Q♦", False), ("J♦", True)])
def test_one_button_makes_the_right_call(last, mau_mau):
    state = after(position("10♥", [f"K♥ {last}", "7♣"]), "K♥")

    state, events = act(state, ADA, "call")

    assert events == [Called(ADA, mau_mau)]
    assert refusal(state, ADA, "call") is Refusal.ALREADY_CALLED


def test_an_early_call_is_secret_until_it_is_announced_with_the_play():
    before = position("10♥", ["K♥ J♦", "7♣"])

    state, events = act(before, ADA, "call")

    assert events == []
    assert GAME.view(state, ADA).standings[ADA] is Standing.EARLY
    assert all(GAME.view(state, seat) == GAME.view(before, seat) for seat in (BEN, None))
    assert act(state, ADA, "K♥")[1][-1] == Called(ADA, mau_mau=True)


def test_an_early_call_may_be_made_out_of_turn():
    state, _ = act(position("10♥", ["K♥ Q♦ 7♣", "Q♥ 8♣"]), BEN, "call")

    assert act(after(state, "K♥"), BEN, "Q♥")[1][-1] == Called(BEN, mau_mau=False)


def test_three_cards_are_too_many_for_a_call():
    assert refusal(uncalled(), BEN, "call") is Refusal.TOO_EARLY_TO_CALL


def test_a_call_lapses_when_the_hand_grows():
    state = after(position("10♥", ["K♥ Q♥", "7♣ 8♣ 9♣"]), "call", "K♥", "draw", "draw", "draw", "Q♥")

    assert GAME.view(state, None).standings[ADA] is Standing.GRACE


def test_the_card_drawn_for_a_last_ace_needs_a_new_call_with_its_own_time():
    covering = after(position("10♥", ["A♥ A♦", "7♣"]), "A♥")

    assert GAME.pauses(after(covering, "A♦")) not in ([], GAME.pauses(covering))
    assert GAME.view(after(covering, "call", "A♦"), None).standings[ADA] is Standing.GRACE


def test_a_catch_must_wait_three_seconds_whatever_others_do():
    state = uncalled()

    assert [pause.seconds for pause in GAME.pauses(state)] == [3]
    assert GAME.pauses(after(state, "draw")) == GAME.pauses(state)
    assert refusal(state, BEN, "catch") is Refusal.TOO_EARLY_TO_CATCH


def test_two_rivals_catching_together_cost_one_card():
    state, events = act(wait(uncalled()), CAT, "catch")

    assert events == [Caught(ADA, by=CAT), Drew(ADA, 1, Cause.CAUGHT)]
    assert len(hand(state, ADA)) == 2
    assert refusal(state, BEN, "catch") is Refusal.NOBODY_TO_CATCH


def test_a_catch_takes_everyone_who_is_catchable_but_the_catcher():
    state = wait(after(position("10♥", ["K♥ Q♦", "Q♥ 7♣", "9♣"]), "K♥", "Q♥"))

    assert GAME.view(act(state, CAT, "catch")[0], None).counts == (2, 2, 1)
    assert GAME.view(act(state, BEN, "catch")[0], None).counts == (2, 1, 1)


def test_a_call_protects_even_when_late():
    state, _ = act(wait(uncalled()), ADA, "call")

    assert refusal(state, BEN, "catch") is Refusal.NOBODY_TO_CATCH


def test_being_skipped_does_not_end_the_danger_but_acting_does():
    hands = ["K♥ Q♦", "8♥ 7♣ 9♣"]
    skipped = after(wait(after(position("10♥", hands), "K♥")), "8♥")
    passed = after(wait(after(position("10♥", hands, eight_answers_eight=True), "K♥")), "8♥", "pass")

    assert act(skipped, BEN, "catch")[1][0] == Caught(ADA, by=BEN)
    assert refusal(passed, BEN, "catch") is Refusal.NOBODY_TO_CATCH


def test_an_uncaught_win_stands():
    state = after(wait(uncalled()), "draw", "draw", "Q♥")

    assert GAME.outcome(state).places[ADA] == 1
    assert refusal(state, BEN, "catch") is Reason.GAME_OVER


def test_calls_catches_and_the_clock_leave_the_turn_alone():
    state = uncalled()

    assert {act(state, ADA, "call")[0].turn, wait(state).turn, act(wait(state), BEN, "catch")[0].turn} == {state.turn}


def test_a_clock_that_runs_on_after_the_call_is_stale():
    (pause,) = GAME.pauses(uncalled())

    with pytest.raises(Refused, match="STALE"):
        GAME.apply(act(uncalled(), ADA, "call")[0], None, pause.action)
