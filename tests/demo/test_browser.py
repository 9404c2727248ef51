"""The demo in a real browser. Where there is none it skips, except in CI."""

import os
import re
from importlib.util import find_spec

import pytest

REQUIRED = os.environ.get("CI") == "true"
if not REQUIRED and not all(map(find_spec, ("playwright", "simcord", "markdown_it", "linkify_it"))):
    pytest.skip("needs playwright and the demo extra", allow_module_level=True)

from playwright.sync_api import expect  # noqa: E402

from tests.demo.visitor import CHROMIUM, demo_address, visit  # noqa: E402


@pytest.mark.skipif(not REQUIRED and not CHROMIUM, reason="needs chromium")
def test_a_visitor_plays_mau_mau_to_its_end_and_finds_it_on_the_leaderboard(tmp_path):
    assert CHROMIUM, "chromium is not on the PATH"
    with demo_address(TIME_SCALE="0.05", TMPDIR=str(tmp_path)) as address, visit(address, 390, 844) as visitor:
        newest = visitor.messages.last
        expect(newest).to_contain_text("/maumau")

        visitor.command("/maumau timer:0")
        visitor.tap("Add computer")
        visitor.sit_as("Player 2")
        visitor.tap("Join")
        visitor.sit_as("Player 1")
        visitor.tap("Start")
        expect(visitor.game).to_contain_text("Player 1 (you)")
        expect(visitor.game.get_by_alt_text(re.compile("Your cards"))).not_to_have_js_property("naturalWidth", 0)

        visitor.sit_as("Player 2")
        expect(visitor.game).to_contain_text("Player 2 (you)")
        visitor.command("/leave")
        visitor.page.reload()
        expect(visitor.game).to_contain_text("Player 1 (you)")
        expect(visitor.button("Refresh")).to_be_in_viewport()
        visitor.play_to_the_end()

        visitor.command("/leaderboard")
        expect(newest).to_contain_text(re.compile(r"Leaderboard.*Player 1 \(you\)", re.DOTALL))
    assert not list(tmp_path.iterdir())
