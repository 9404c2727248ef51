"""`/leaderboard`."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from engine.catalog import GAMES
from parlour.language import Voice, later
from parlour.rankings.model import MINIMUM_GAMES, Board, FeatLine, Line, LineT, Order, Period, Rating
from parlour.screens import names
from parlour.screens.catalog import SCREENS
from parlour.screens.controls import NO_TABLE, control_id
from parlour.screens.layout import Button, Colour, Row, Screen, Style, rows, screen, small, text
from parlour.tables.model import Person

ALL_GAMES = "all"
FEATS = {kind: game for game in SCREENS.values() for kind in game.feats}
SUBJECTS = {name: game.title for name, game in SCREENS.items()} | {
    kind: game.feats[kind] for kind, game in FEATS.items()
}
PERIODS = {
    Period.WEEK: later("The last 7 days"),
    Period.MONTH: later("The last 30 days"),
    Period.ALL: later("All time"),
}
ORDERS = {Order.WINS: later("Wins"), Order.WIN_RATE: later("Win rate"), Order.RATING: later("Rating")}


class Query(NamedTuple):
    """Which board is shown."""

    subject: str
    period: Period
    order: Order


def wins(say: Voice, query: Query, board: Board[Line], asker: Person) -> Screen:
    headings = [say("Wins"), say("Bots")]
    if query.order is not Order.WINS:
        headings.insert(0, say(ORDERS[query.order]))

    def figures(line: Line) -> list[str]:
        counts = [str(line.people_wins), str(line.computer_wins)]
        if query.order is Order.WIN_RATE:
            return [f"{line.win_rate:.0%}", *counts]
        return [rating(line.rating) if line.rating else "–", *counts] if query.order is Order.RATING else counts

    return _board(say, query, board, asker, headings, figures, _footnotes(say, query))


def records(say: Voice, query: Query, board: Board[FeatLine], asker: Person) -> Screen:
    game = FEATS[query.subject]
    return _board(say, query, board, asker, [say("Best")], lambda line: [game.feat(say, line.value)], [])


def rating(of: Rating) -> str:
    return f"{of.points}?" if of.provisional else str(of.points)


def _board(
    say: Voice,
    query: Query,
    board: Board[LineT],
    asker: Person,
    headings: list[str],
    figures: Callable[[LineT], list[str]],
    footnotes: Sequence[str],
) -> Screen:
    lines: list[LineT] = list(board.lines)
    if board.own and all(line.user != asker.id for line in lines):
        lines.append(board.own)
    cells = [["#", *headings], *([str(line.rank or "–"), *figures(line)] for line in lines)]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    # Figures come first, in fixed width, since names of any length and script would push them out of line.
    aligned = [" ".join(f"`{cell:>{width}}`" for cell, width in zip(row, widths, strict=True)) for row in cells]
    who = [names.bold(name) for name in names.told_apart(names.plain(line.name) for line in lines)]
    listed = [
        f"{row} " + (say("{name} (you)", name=name) if line.user == asker.id else name)
        for row, name, line in zip(aligned[1:], who, lines, strict=True)
    ]
    absent = say("{name}, you are not on this board yet.", name=names.bold(names.plain(asker.name)))
    subject = say(SUBJECTS[query.subject]) if query.subject in SUBJECTS else say("All games")
    return screen(
        text(say("### Leaderboard"), f"{subject} · {say(PERIODS[query.period])}"),
        text(aligned[0] if lines else None, *listed[: len(board.lines)]),
        text(*listed[len(board.lines) :], None if board.own else absent),
        text(*map(small, footnotes if lines else ())),
        *_paging(say, query, board.page, board.pages),
        colour=Colour.GOLD,
    )


def _footnotes(say: Voice, query: Query) -> list[str]:
    notes = [say("Wins are against people. Bots are wins against computers, and order a tie.")]
    if query.order is Order.WIN_RATE:
        notes.append(
            say.plural("A rank needs {n} game against people.", "A rank needs {n} games against people.", MINIMUM_GAMES)
        )
    if query.order is Order.RATING:
        notes.append(say("A rating with a ? is still provisional."))
    luck = [say(SCREENS[name].title) for name, game in GAMES.items() if not game.skill]
    if query.subject == ALL_GAMES and luck:
        notes.append(say("Games of luck count only on their own board: {games}.", games=", ".join(luck)))
    elif query.order is Order.RATING and not GAMES[query.subject].skill:
        notes.append(say("A game of luck has no ratings."))
    return notes


def _paging(say: Voice, query: Query, page: int, pages: int) -> list[Row]:
    def button(label: str, target: int, *, enabled: bool) -> Button:
        return Button(control_id("board", NO_TABLE, *query, target), Style.GREY, label, disabled=not enabled)

    buttons = [
        button(say("Previous"), page - 1, enabled=page > 1),
        button(f"{page} / {pages}", page, enabled=False),
        button(say("Next"), page + 1, enabled=page < pages),
    ]
    return rows(buttons) if pages > 1 else []
