import re

import pytest

from parlour.screens.names import bold, plain, told_apart


@pytest.mark.parametrize(
    "name", ["@everyone", "<@123>", "**x** __y__ ~~z~~ ||s||", "[a](https://b.example)", "`c`", "# d", "\\", ":smile:"]
)
def test_markdown_mentions_and_links_stay_text(name):
    inner = bold(plain(name))[2:-2]

    assert re.sub(r"\\(.)", r"\1", inner) == name
    assert not set(re.sub(r"\\.", "", inner)) & set("\\*_~|`<>#[]:@/")


def test_right_to_left_text_cannot_turn_the_rest_of_its_line():
    assert plain("שלום") == "\u2068שלום\u2069"
    assert plain("a\u202eb\u2067c\nd") == "abcd"


def test_a_name_cannot_pass_for_a_turn_a_win_or_a_slap_jack():
    assert plain("▶️🏆🃏🐸") == "□□□🐸"


def test_a_name_of_nothing_still_shows():
    assert plain(" \u200e") == "?"


def test_namesakes_are_told_apart_even_from_someone_named_like_the_result():
    assert told_apart(["Sam", "sam", "Kim"]) == ["Sam", "sam (2)", "Kim"]
    assert len(set(told_apart(["Sam (2)", "Sam", "Sam", "Sam (3)", "Sam"]))) == 5
