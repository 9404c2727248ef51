"""The table after its end."""

from typing import Any

from parlour.language import later
from parlour.screens import narration
from parlour.screens.catalog import SCREENS
from parlour.screens.controls import control_id
from parlour.screens.layout import Colour, Emoji, Menu, Option, Row, Screen, Style, rows, screen, small, text
from parlour.screens.stage import Stage
from parlour.tables import lobby
from parlour.tables.model import Closure, RatingChange, Result

_CLOSURES = {
    Closure.UNPLAYED: later("Only computers played, so this game has no result."),
    Closure.ABANDONED: later("This table closed because everyone left."),
    Closure.ENDED: later("This game was ended early by its host or a moderator. Nobody wins."),
    Closure.IDLE_LOBBY: later("This lobby closed because nobody started the game."),
    Closure.ALL_AWAY: later("This table closed because everyone was away. There is no result."),
    Closure.SILENT: later("This table closed after a day of silence. There is no result."),
    Closure.PLACE_GONE: later("This table closed because its channel is gone."),
}


def ended(stage: Stage[Any]) -> Screen:
    say, table = stage.say, stage.table
    assert table.ending is not None
    heading = narration.title(say, table.game)
    if table.ending.closure is not Closure.FINISHED:
        again = say("Open a new table with `/{command}`.", command=table.game)
        return screen(text(heading, say(_CLOSURES[table.ending.closure]), small(again)), colour=Colour.GREY)
    results = sorted(table.ending.results, key=lambda result: result.place)
    provisional = any(result.rating and result.rating.provisional for result in results)
    return screen(
        text(heading, *(f"> {line}" for line in narration.recent_events(stage)[-2:])),
        text(*SCREENS[table.game].finale(stage)),
        text(*(_line(stage, result) for result in results)),
        text(
            small(narration.tally(stage, lobby.games_played(table), lobby.tally(table))),
            small(say("A rating with a ? is still provisional.")) if provisional else None,
        ),
        *rows([stage.button(say("Rematch"), "rematch", style=Style.GREEN)]),
        _other_games(stage),
        colour=Colour.GOLD,
    )


def _line(stage: Stage[Any], result: Result) -> str:
    player = stage.table.players[result.seat]
    parts = [
        stage.name(result.seat) + (" 🤖" if player.user is None and not player.has_left else ""),
        stage.say("left the game") if player.has_left else SCREENS[stage.table.game].score(stage, result.seat),
        result.rating and _rating(stage, result.rating),
    ]
    # A digit and a full stop would be a list, which Discord numbers by itself whatever the ties.
    place = "🏆" if result.won else f"{result.place}\ufe0f\N{COMBINING ENCLOSING KEYCAP}"
    return f"{place} " + " · ".join(part for part in parts if part)


def _rating(stage: Stage[Any], rating: RatingChange) -> str:
    now = f"{rating.after}?" if rating.provisional else rating.after
    change = f"{rating.after - rating.before:+}"
    return stage.say("rating {rating} ({change})", rating=now, change=change)


def _other_games(stage: Stage[Any]) -> Row | None:
    say = stage.say
    options = tuple(
        Option(say(SCREENS[game].title), game, say(SCREENS[game].summary), Emoji(SCREENS[game].emoji))
        for game in lobby.games_for(stage.table)
        if game != stage.table.game
    )
    return Row((Menu(control_id("next", stage.table.id), say("Go on to another game"), options),)) if options else None
