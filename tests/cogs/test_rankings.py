import re

from msgspec.structs import replace

from parlour.tables.model import Presence
from tests.engine.mau_mau.positions import position
from tests.loopback.screen import controls, label, text


async def win(club, winner, *losers, computers=0, quitting=False):
    table = await club.start("maumau", [winner, *losers], computers=computers)
    if quitting:
        await table.press(losers[0], "leave")
    await table.rig(position("9♥", ["K♥", *["Q♦", "8♦", "7♦"][: len(losers) + computers]]))
    await table.press_hand(winner, "K♥")
    return table


def lines(board):
    """Read each person's figures, in the order shown."""
    found = re.findall(r"^` *(\S+)` \*\*(\w+)\*\*(.*)", text(board), re.MULTILINE)
    return {name: [rank, *re.findall(r"\d+(?:[%?]| turns)?", figures)] for rank, name, figures in found}


async def test_wins_against_people_rank_and_wins_against_computers_order_a_tie(club, ann, ben, cat):
    await win(club, ann, cat)
    await win(club, ben, cat)
    await win(club, ben, computers=1)

    board = lines(await club.command(cat, "leaderboard"))

    assert list(board.items()) == [
        ("GuestB", ["1", "1", "1"]),
        ("GuestA", ["1", "1", "0"]),
        ("GuestC", ["3", "0", "0"]),
    ]


async def test_beating_computers_or_a_friend_who_quits_at_once_lifts_no_rank(club, ann, ben, cat):
    await win(club, cat, ann)
    before = [lines(await club.command(ann, "leaderboard", order=order))["GuestA"][:2] for order in ("wins", "rating")]

    for _ in range(5):
        await win(club, ann, computers=1)
        await win(club, ann, ben, quitting=True)

    after = [lines(await club.command(ann, "leaderboard", order=order))["GuestA"][:2] for order in ("wins", "rating")]
    assert after == before


async def test_the_result_shows_the_change_of_rating_among_people_only(club, ann, ben):
    among_people, with_computer = await win(club, ann, ben), await win(club, ann, computers=1)

    assert re.search(r"GuestA.*rating \d+\? \(\+\d+\)\n.*GuestB.*\(-\d+\)", text(among_people.public))
    assert "rating" not in text(with_computer.public)


async def test_the_board_is_paged_and_always_has_the_askers_line(club, ann):
    winners = [club.member(f"Winner{number}") for number in range(11)]
    for winner in winners:
        await win(club, winner, ann)

    first = await club.command(ann, "leaderboard", game="maumau")
    second = await club.press(ann, first, "Next")

    assert len(lines(first)) == 11
    assert lines(first)["GuestA"] == lines(second)["GuestA"] == ["12", "0", "0"]
    assert len(lines(first) | lines(second)) == 12
    assert [label(one) for one in controls(second)] == ["All games", "Previous"]
    assert "**GuestB**, you are not on this board" in text(await club.command(club.people[1], "leaderboard"))


async def test_a_period_leaves_out_older_games_and_a_win_rate_needs_five(club, ann, ben, cat):
    for _ in range(5):
        await win(club, ann, ben)
    await club.wait(8 * 24 * 3600)
    await win(club, cat, ben)

    assert list(lines(await club.command(cat, "leaderboard", period="week"))) == ["GuestC", "GuestB"]
    by_rate = lines(await club.command(cat, "leaderboard", period="month", order="win_rate"))
    assert (by_rate["GuestA"][:2], by_rate["GuestC"][:2]) == (["1", "100%"], ["–", "100%"])


async def test_old_maid_counts_on_its_own_board_alone(club, ann, ben):
    table = await club.start("oldmaid", [ann, ben])
    await table.finish()
    (winner,) = table.named("🏆")

    assert lines(await club.command(winner, "leaderboard"))[winner.name][1] == "0"
    assert lines(await club.command(winner, "leaderboard", game="oldmaid"))[winner.name][1] == "1"
    assert "rating" not in text(table.public)


async def test_solo_matching_has_a_board_for_each_size(club, ann):
    table = await club.start("matching", [ann], size=16)
    await table.finish()
    turns = re.search(r"found in (\d+ turns)", text(table.public))[1]

    assert lines(await club.command(ann, "leaderboard", game="solo-16")) == {"GuestA": ["1", turns]}
    assert lines(await club.press(ann, await club.command(ann, "leaderboard"), "board", ["solo-24"])) == {}


async def test_stats_show_games_wins_streaks_and_the_record_against_a_rival(club, ann, ben, cat):
    await win(club, ann, ben)
    await win(club, ann, ben)
    await win(club, ben, ann)
    await win(club, ann, computers=1)

    stats = text(await club.command(cat, "stats", player=ann, rival=ben))

    assert "**Mau Mau** · 4 games" in stats
    assert "2 wins against people · 1 win against computers" in stats
    assert "1 now, 2 at best" in stats
    assert "2 ahead, 1 behind, 0 level" in stats
    assert "No finished games" in text(await club.command(cat, "stats"))


async def test_stats_show_the_quickest_slap(club, ann, ben):
    table = await club.start("slapjack", [ann, ben])
    await table.finish()

    assert re.search(r"Quickest slap: \d+ ms", text(await club.command(ann, "stats")))


async def test_ending_a_game_costs_the_host_rating_and_gives_the_other_none(club, ann, ben):
    await club.start("gofish", [ann, ben])

    await club.press(ann, await club.command(ann, "endgame"), "confirm")

    board = lines(await club.command(ann, "leaderboard", order="rating"))
    assert list(board) == ["GuestA"]
    assert int(board["GuestA"][1].rstrip("?")) < 1000


async def test_a_win_that_a_computer_played_for_an_absent_person_lifts_no_rank(club, ann, ben, cat):
    table = await club.start("maumau", [ann, ben, cat])
    away = replace(table.live.table.players[0], presence=Presence.AWAY)
    await club.as_bot(table.live.change(lambda before: before.with_player(0, away)))

    await table.rig(position("9♥", ["K♥", "Q♦", "8♦"]))
    await club.wait(5)

    assert table.named("🏆") == [ann]
    for period in ("week", "all"):
        assert lines(await club.command(ann, "leaderboard", period=period))["GuestA"][1] == "0"
