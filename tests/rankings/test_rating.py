from hypothesis import given, settings
from hypothesis import strategies as st

from parlour.rankings.rating import Entrant, Skill, rate

NEW = Skill()
skills = st.builds(Skill, st.floats(10, 40), st.floats(1, 8.4))


def points(*places):
    return [skill.points for skill in rate([Entrant(NEW, place) for place in places])]


def test_points_start_round_and_follow_the_places():
    first, second, third = points(1, 2, 3)
    assert NEW.points == 1000
    assert first > second > third
    assert first > NEW.points > third


def test_equals_who_tie_stay_equal():
    assert points(1, 1) == [1000, 1000]
    assert len(set(points(1, 2, 2))) == 2


def test_second_of_six_is_a_good_result_and_second_of_two_is_not():
    assert points(1, 2, 3, 4, 5, 6)[1] > NEW.points > points(1, 2)[1]


@settings(derandomize=True, max_examples=100)
@given(st.lists(skills, min_size=2, max_size=4), st.lists(skills, min_size=1, max_size=2))
def test_quick_quitters_lose_and_lift_nobody(stayers, quitters):
    contest = [Entrant(skill, place) for place, skill in enumerate(stayers, 1)]

    after = rate([*(Entrant(skill, len(stayers) + 1, took_part=False) for skill in quitters), *contest])

    assert after[len(quitters) :] == rate(contest)
    assert all(now.mu < before.mu for now, before in zip(after, quitters, strict=False))
