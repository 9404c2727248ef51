"""`/help` and `/rules`."""

from enum import StrEnum, auto

from engine.catalog import GAMES
from parlour.language import Voice
from parlour.screens import narration
from parlour.screens.catalog import SCREENS
from parlour.screens.controls import NO_TABLE, control_id
from parlour.screens.layout import Button, Emoji, Row, Screen, Style, rows, screen, small, text
from parlour.tables.model import Table


class Page(StrEnum):
    """A page of a game's rules."""

    PRINTED = auto()
    OURS = auto()
    HOUSE = auto()


def help_page(say: Voice) -> Screen:
    games = [
        f"{game.emoji} `/{name}` · {_players(say, name)}\n-# {say(game.summary)}" for name, game in SCREENS.items()
    ]
    return screen(
        text(
            "### Parlour",
            say("A game's command opens a table. Friends tap **Join**, or you add computers and play alone."),
        ),
        text(*games),
        text(
            say("`/hand` brings back your cards, and `/table` the table."),
            say("`/leave` hands your seat to a computer, and `/endgame` ends a game for everyone."),
            say("`/rules` explains a game, and `/leaderboard` and `/stats` show who wins."),
            say("`/settings` sets this server's defaults, and `/privacy` shows or deletes your data."),
        ),
        text(small(say("Tap a game for its rules."))),
        *_game_buttons(say),
    )


def choose_rules(say: Voice) -> Screen:
    return screen(text(say("Tap a game for its rules.")), *_game_buttons(say))


def rules_page(say: Voice, name: str, page: Page = Page.PRINTED, table: Table | None = None) -> Screen:
    game = SCREENS[name]
    tabs = {Page.PRINTED: say("Printed rules"), Page.OURS: say("Parlour's rulings")}
    if game.house_rules:
        tabs[Page.HOUSE] = say("House rules")
    buttons = [
        Button(control_id("rules", table.id if table else NO_TABLE, name, tab), Style.GREY, label, disabled=tab is page)
        for tab, label in tabs.items()
    ]
    return screen(
        text(narration.title(say, name), f"{say(game.summary)} ({_players(say, name)})"),
        text(narration.house_rules(say, table) if table else None),
        text(*_body(say, name, page, table)),
        *rows(buttons),
    )


def _body(say: Voice, name: str, page: Page, table: Table | None) -> list[str]:
    game = SCREENS[name]
    if page is Page.PRINTED:
        numbered = [f"{number}. {say(rule)}" for number, rule in enumerate(game.printed_rules, 1)]
        return [say("**The printed rules**"), *numbered]
    if page is Page.OURS:
        everywhere = [say("Players who tie for first all win."), say("Whoever leaves a game is placed last.")]
        rulings = [f"- {rule}" for rule in (*map(say, game.our_rules), *everywhere)]
        return [say("**What Parlour decides where the printed rules are silent**"), *rulings]
    chosen = table.setup.options if table else {}
    switches = [
        f"{'✅' if chosen.get(rule.name) else '⬜'} **{say(rule.label)}**\n-# {say(rule.description)}"
        for rule in game.house_rules
    ]
    return [say("**House rules, which the host chooses in the lobby**"), *switches]


def _players(say: Voice, name: str) -> str:
    return say("{fewest}–{most} players", fewest=min(GAMES[name].seats), most=max(GAMES[name].seats))


def _game_buttons(say: Voice) -> list[Row]:
    return rows(
        (
            Button(control_id("rules", NO_TABLE, name), Style.GREY, say(game.title), Emoji(game.emoji))
            for name, game in SCREENS.items()
        ),
        width=3,
    )
