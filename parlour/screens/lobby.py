"""The table before the deal."""

from collections.abc import Sequence
from typing import Any

from engine.catalog import GAMES
from engine.game import Seat
from parlour.language import Voice
from parlour.screens import names, narration
from parlour.screens.catalog import SCREENS
from parlour.screens.controls import control_id
from parlour.screens.game import HouseRule
from parlour.screens.layout import Menu, Option, Row, Screen, Style, rows, screen, small, text
from parlour.screens.stage import Stage
from parlour.tables.model import Options

REMOVE = "remove"


def lobby(stage: Stage[Any]) -> Screen:
    say, table = stage.say, stage.table
    game, seats = SCREENS[table.game], GAMES[table.game].seats
    has_room, can_start = len(table.players) < max(seats), len(table.players) in seats
    buttons = [
        stage.button(say("Join"), "join", style=Style.BLUE, enabled=has_room and table.place.server is not None),
        stage.button(say("Add computer"), "computer", enabled=has_room),
        stage.button(say("Start"), "start", style=Style.GREEN if can_start else Style.GREY),
        stage.button(say("Leave"), "leave"),
        stage.button(say("Rules"), "rules"),
    ]
    return screen(
        text(narration.title(say, table.game), say(game.summary)),
        text(*(_seat(stage, seat) for seat, _ in table.seats), *_series(stage)),
        text(_next_step(stage), small(_options(stage)), small(narration.house_rules(say, table))),
        *rows(buttons, width=3),
        house_rules_menu(say, control_id("house", table.id), game.house_rules, table.setup.options),
        _seats_menu(stage),
    )


def house_rules_menu(say: Voice, custom_id: str, rules: Sequence[HouseRule], chosen: Options) -> Row | None:
    options = tuple(
        Option(say(rule.label), rule.name, say(rule.description), default=bool(chosen.get(rule.name))) for rule in rules
    )
    return Row((Menu(custom_id, say("House rules"), options, 0, len(options)),)) if options else None


def _seat(stage: Stage[Any], seat: Seat) -> str:
    say, player = stage.say, stage.table.players[seat]
    if player.user is None:
        level = f" · {say(narration.LEVELS[player.level])}" if GAMES[stage.table.game].skill else ""
        return f"🤖 {stage.name(seat)}{level}"
    if player.user == stage.table.host:
        return f"👑 {stage.name(seat)} · " + say("host")
    return f"🙂 {stage.name(seat)}"


def _series(stage: Stage[Any]) -> list[str | None]:
    series, people = stage.table.series, stage.table.people
    if series is None or stage.plain:
        return []
    missing = ", ".join(names.bold(names.plain(one.name)) for one in series.regulars if one.user not in (None, *people))
    return [
        small(stage.say("Not seated yet: {names}", names=missing)) if missing else None,
        small(narration.tally(stage, series.games, series.regulars)),
    ]


def _next_step(stage: Stage[Any]) -> str:
    say, seats, taken = stage.say, GAMES[stage.table.game].seats, len(stage.table.players)
    if taken < min(seats):
        if stage.table.place.server is None:
            return say("Add a computer to play against.")
        return say("Wait for a friend to join, or add a computer.")
    if taken == max(seats):
        return say("The table is full. The host can start.")
    return say.plural(
        "The host can start. There is room for {n} more player.",
        "The host can start. There is room for {n} more players.",
        max(seats) - taken,
    )


def _options(stage: Stage[Any]) -> str:
    say, table = stage.say, stage.table
    game, defaults = GAMES[table.game], GAMES[table.game].options_type()
    parts = [] if game.real_time else [narration.timer(say, table.setup.timer)]
    for choice in SCREENS[table.game].choices:
        value: Any = table.setup.options.get(choice.name, getattr(defaults, choice.name))
        parts.append(say(choice.labels[value]))
    return " · ".join(parts)


def _seats_menu(stage: Stage[Any]) -> Row | None:
    """Name people by id and computers by name, since seats shift when somebody leaves."""
    say, table = stage.say, stage.table
    levels, removals = [], []
    for seat, player in table.seats:
        name = stage.label(seat)
        if player.user is None and GAMES[table.game].skill:
            levels += [
                Option(say("Set {name} to {level}", name=name, level=say(word)), f"{level}:{player.name}")
                for level, word in narration.LEVELS.items()
                if level is not player.level
            ]
        if player.user != table.host:
            removals.append(Option(say("Remove {name}", name=name), f"{REMOVE}:{player.user or player.name}"))
    placeholder = say("Levels and seats") if levels else say("Remove a player")
    return Row((Menu(control_id("seats", table.id), placeholder, (*levels, *removals)),)) if removals else None
