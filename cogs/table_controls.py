"""What the controls of a table do."""

from collections.abc import Awaitable, Callable
from functools import partial

from cogs import opening
from cogs.request import EXPECTED, Request, reading
from cogs.visit import Visit
from engine.game import Level, Reason, Refused
from parlour.screens import manual, notes
from parlour.screens.catalog import SCREENS
from parlour.screens.controls import Control
from parlour.screens.layout import note
from parlour.screens.lobby import REMOVE
from parlour.screens.stage import Draft
from parlour.tables import departures, lobby, play
from parlour.tables.denial import Denial
from parlour.tables.model import Options, TableId, UserId


async def handle(request: Request, control: Control) -> None:
    hall, table = request.venue.hall, TableId(control.table)
    live = hall.get(table) or await hall.recall(table)
    if (live.place.server, live.place.channel) != (request.server, request.channel):
        request.venue.courier.release_if_ended(live)
        raise Refused(Denial.NO_SUCH_TABLE)
    with Visit(request, live) as visit:
        _recognise_table(visit, control)
        try:
            await _HANDLERS.get(control.verb, _play)(visit, control)
        except EXPECTED as refusal:
            await _refuse(visit, control, refusal)


def _recognise_table(visit: Visit, control: Control) -> None:
    """Of two copies, the newer is the table. A crash between posting one and storing its id leaves two."""
    tapped, table = visit.request.tapped, visit.display.table
    if tapped and tapped > (table.message or 0) and _on_copy_of_table(visit, control):
        table.follow(tapped)


def _on_copy_of_table(visit: Visit, control: Control) -> bool:
    may_be_reminder = control.verb == "hand"
    return not visit.on_table and not visit.request.on_private_message and not may_be_reminder


def _on_hand(visit: Visit, control: Control) -> bool:
    table, request = visit.live.table, visit.request
    return (
        request.on_private_message
        and control.verb in ("hand", "pictures", *SCREENS[table.game].verbs)
        and table.dealer is not None
        and any(player.user == request.user for player in table.players)
    )


async def _show(visit: Visit, control: Control, notice: str | None = None) -> None:
    """Answer with the present state of the tapped message."""
    request = visit.request
    if visit.on_table:
        await visit.display.table.answer(request.reply)
    elif request.tapped and _on_hand(visit, control):
        hand = await visit.display.hand_of(request.user, request.say)
        hand.follow(request.tapped)
        hand.explain(notice)
        await hand.answer(request.reply)
    else:
        await request.reply.acknowledge()
        if request.tapped and visit.display.table.message and _on_copy_of_table(visit, control):
            await visit.display.channel.delete(request.tapped, request.reply.token)


async def _refuse(visit: Visit, control: Control, refusal: Exception) -> None:
    sentence = visit.request.explain(refusal)
    if not sentence or _is_merely_late(visit, control, refusal) or _on_hand(visit, control):
        await _show(visit, control, sentence)
        return
    if visit.on_table and visit.display.table.behind:
        await _show(visit, control)
    await visit.request.reply.send(note(sentence))


def _is_merely_late(visit: Visit, control: Control, refusal: Exception) -> bool:
    """Tell a double tap, or a player's loss of a game's last race: the table says all, and a note would push it up."""
    if not visit.on_table or not isinstance(refusal, Refused):
        return False
    racing = control.stamp is not None and visit.request.user in visit.live.table.people
    return refusal.reason is Reason.STALE or (racing and refusal.reason is Denial.CLOSED)


async def _play(visit: Visit, control: Control) -> None:
    screen = SCREENS[visit.live.table.game]
    if control.verb not in screen.verbs:
        raise Refused(Reason.IMPOSSIBLE)
    with reading():
        meaning = screen.read(control)
    if isinstance(meaning, Draft):
        await _prepare(visit, meaning)
    else:
        await visit.live.play(visit.request.user, meaning)
    await _show(visit, control)


async def _prepare(visit: Visit, draft: Draft) -> None:
    live, request = visit.live, visit.request
    await live.welcome(request.user)
    view = live.scene(play.require_seat(live.table, request.user)).view
    if view is None or draft.turn != view.turn:
        raise Refused(Reason.STALE)
    if not SCREENS[live.table.game].completions(view, draft):
        raise Refused(Reason.IMPOSSIBLE if view.to_move == view.seat else Reason.NOT_YOUR_TURN)
    (await visit.display.hand_of(request.user, request.say)).draft = draft


async def _hand(visit: Visit, control: Control) -> None:
    request = visit.request
    if not _on_hand(visit, control):
        await visit.post_hand()
        return
    await visit.live.welcome(request.user)
    if control.arguments == ("back",):
        (await visit.display.hand_of(request.user, request.say)).draft = None
    await _show(visit, control)


async def _pictures(visit: Visit, control: Control) -> None:
    request, wanted = visit.request, control.arguments == ("1",)
    await visit.live.welcome(request.user)
    await request.venue.database.set_pictures(request.user, wanted)
    request.venue.courier.set_pictures(request.user, pictures=wanted)
    await _show(visit, control)


async def _rules(visit: Visit, control: Control) -> None:
    request, table = visit.request, visit.live.table
    await visit.live.welcome(request.user)
    if not control.arguments:
        await request.reply.send(manual.rules_page(request.say, table.game, table=table))
        return
    with reading():
        page = manual.Page(control.arguments[1])
    await request.show(manual.rules_page(request.say, table.game, page, table))


async def _join(visit: Visit, control: Control) -> None:
    await visit.request.venue.hall.join(visit.live, visit.request.person)
    await _show(visit, control)


async def _add_computer(visit: Visit, control: Control) -> None:
    await visit.live.change(partial(lobby.add_computer, by=visit.request.user))
    await _show(visit, control)


async def _change_seat(visit: Visit, control: Control) -> None:
    with reading():
        change, who = control.values[0].split(":")
        if change == REMOVE:
            changed = partial(lobby.remove, who=UserId(int(who)) if who.isdecimal() else who)
        else:
            changed = partial(lobby.set_level, computer=who, level=Level(change))
    await visit.live.change(partial(changed, by=visit.request.user))
    await _show(visit, control)


async def _set_house_rules(visit: Visit, control: Control) -> None:
    rules: Options = {rule.name: rule.name in control.values for rule in SCREENS[visit.live.table.game].house_rules}
    await visit.live.change(partial(lobby.set_house_rules, by=visit.request.user, rules=rules))
    await _show(visit, control)


async def _start(visit: Visit, control: Control) -> None:
    await visit.live.deal(visit.request.user)
    await _show(visit, control)
    visit.leave_token()
    await visit.display.deal_hands()


async def _end(visit: Visit, control: Control) -> None:
    request = visit.request
    await visit.live.change(partial(departures.end, user=request.user, moderator=request.moderator))
    await request.show(notes.game_ended(request.say))


async def _post_table(visit: Visit, control: Control) -> None:
    if visit.live.table.ending:
        raise Refused(Denial.CLOSED)
    await visit.post_table()


async def _next_game(visit: Visit, control: Control) -> None:
    finished = visit.live.table
    await opening.go_on(visit.request, finished, control.values[0] if control.values else finished.game)


_HANDLERS: dict[str, Callable[[Visit, Control], Awaitable[None]]] = {
    "join": _join,
    "computer": _add_computer,
    "seats": _change_seat,
    "house": _set_house_rules,
    "start": _start,
    "hand": _hand,
    "pictures": _pictures,
    "rules": _rules,
    "table": _post_table,
    "leave": lambda visit, _: visit.leave(),
    "confirm": _end,
    "rematch": _next_game,
    "next": _next_game,
}
