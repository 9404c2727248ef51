"""The two messages of every table: the public one and a person's hand."""

from typing import Any

from engine.catalog import GAMES
from engine.game import Seat
from parlour.language import Voice, voice
from parlour.screens import lobby, narration, result
from parlour.screens.catalog import SCREENS
from parlour.screens.layout import (
    Button,
    Colour,
    Screen,
    Section,
    Style,
    Text,
    rows,
    screen,
    small,
    text,
    without_emoji,
)
from parlour.screens.stage import Draft, Stage
from parlour.tables.duties import PAUSE_MINUTES
from parlour.tables.model import Presence
from parlour.tables.scene import Scene


def public(scene: Scene, *, plain: bool = False) -> Screen:
    stage: Stage[Any] = Stage(scene, voice(scene.place.language), plain=plain)
    if scene.table.ending:
        drawn = result.ended(stage)
    elif scene.table.in_lobby:
        drawn = lobby.lobby(stage)
    else:
        drawn = _game(stage)
    return without_emoji(drawn) if plain else drawn


def private(
    scene: Scene, say: Voice, draft: Draft | None, notice: str | None, *, pictures: bool, plain: bool = False
) -> Screen:
    stage: Stage[Any] = Stage(scene, say, pictures=pictures, plain=plain)
    if scene.table.ending:
        drawn = result.ended(stage, in_brief=True)
    elif scene.view.seat is None or not scene.table.players[scene.view.seat].seated:
        drawn = screen(Text(say("You have left this game. A computer plays your cards.")), colour=Colour.GREY)
    else:
        drawn = _hand(stage, draft, notice)
    return without_emoji(drawn) if plain else drawn


def _game(stage: Stage[Any]) -> Screen:
    say, game = stage.say, SCREENS[stage.table.game]
    board = game.board(stage)
    my_hand = stage.button(say("My hand"), "hand", style=Style.BLUE) if game.has_hands else None
    return screen(
        # Leave is for good, so it stays far from where thumbs are busy.
        Section((Text(_heading(stage)),), stage.button(say("Leave"), "leave")),
        text(*_seats(stage), *_state_of_play(stage)),
        _events(stage),
        text(*board.lines),
        board.illustration,
        *board.rows,
        *rows([my_hand, stage.button(say("Rules"), "rules")]),
    )


def _hand(stage: Stage[Any], draft: Draft | None, notice: str | None) -> Screen:
    say, game, view = stage.say, SCREENS[stage.table.game], stage.view
    hand = game.hand(stage, draft if draft and game.completions(view, draft) else None)
    return screen(
        text(_heading(stage), *_seats(stage), *_state_of_play(stage)),
        _events(stage),
        text(*game.board(stage).lines, *hand.lines),
        hand.illustration,
        text(hand.prompt, notice and f"⚠️ {notice}"),
        *hand.rows,
        *rows([stage.button(say("Refresh"), "hand"), stage.button(say("Rules"), "rules"), _picture_switch(stage)]),
        colour=Colour.YOUR_TURN if view.to_move == view.seat else Colour.FELT,
    )


def _picture_switch(stage: Stage[Any]) -> Button | None:
    if stage.plain or not (stage.scene.place.may_attach and SCREENS[stage.table.game].has_hands):
        return None
    label = stage.say("Hide pictures") if stage.pictures else stage.say("Show pictures")
    return stage.button(label, "pictures", int(not stage.pictures))


def _heading(stage: Stage[Any]) -> str:
    rules = narration.house_rules(stage.say, stage.table)
    return narration.title(stage.say, stage.table.game) + (f"\n{small(rules)}" if rules else "")


def _seats(stage: Stage[Any]) -> list[str]:
    return [_seat(stage, seat) for seat, _ in stage.table.seats]


def _seat(stage: Stage[Any], seat: Seat) -> str:
    say, player = stage.say, stage.table.players[seat]
    name = stage.name(seat) + (" 🤖" if player.automatic else "")
    parts = [
        say("{name} (you)", name=name) if seat == stage.view.seat else name,
        SCREENS[stage.table.game].standing(stage, seat),
    ]
    if player.presence is not Presence.HERE:
        parts.append(say("has left") if player.has_left else say("away"))
    return ("▶ " if seat == stage.view.to_move else "▫️ ") + " · ".join(parts)


def _state_of_play(stage: Stage[Any]) -> list[str | None]:
    say, scene = stage.say, stage.scene
    if scene.faulty:
        return [say("⚠️ Something went wrong here. Tap any button to try again, or end the game with `/endgame`.")]
    if scene.table.paused:
        return [
            say.plural(
                "⏸️ Everyone is away. Tap any button within {n} minute to go on.",
                "⏸️ Everyone is away. Tap any button within {n} minutes to go on.",
                PAUSE_MINUTES,
            )
        ]
    away = not GAMES[scene.table.game].real_time and any(p.presence is Presence.AWAY for p in scene.table.players)
    return [
        narration.deadline(say, scene.deadline) if scene.deadline else None,
        small(say("Away? Tap any button to take your seat back.")) if away else None,
    ]


def _events(stage: Stage[Any]) -> Text | None:
    return text(*(f"> {line}" for line in narration.recent_events(stage)))
