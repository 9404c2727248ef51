"""Kills, stops and backups."""

import asyncio
import re
import shutil
import time

from msgspec.structs import replace

from engine.mau_mau.model import Standing
from tests.engine.mau_mau.positions import position
from tests.loopback.screen import controls, sketch, text
from tests.process.corner import Corner, button, patient_room, query


def syncs(room):
    return sum(request.route == "commands" and request.method == "PUT" for request in room.discord.requests)


def deadline(table):
    return int(re.search(r"<t:(\d+):R>", text(table.public()))[1])


def untimed(message):
    return re.sub(r"<t:\d+:R>", "", sketch(message))


async def test_after_a_kill_old_buttons_work_hands_are_the_same_and_the_timer_starts_afresh():
    async with patient_room(TIME_SCALE=1) as room:
        await room.start_bot()
        corners = {game: Corner(room) for game in ("maumau", "gofish", "oldmaid", "matching")}
        tables = {corner: await corner.start(game, timer=600) for game, corner in corners.items()}

        async def move(corner, table):
            revision = corner.stored(table).revision
            while corner.stored(table).revision == revision:
                await table.step()
            await corner.requests()

        for life in range(2):
            await asyncio.gather(*(move(*pair) for pair in tables.items()))
            hands = {(table, one): table.hand(one) for table in tables.values() for one in table.people}
            await room.bot.kill()
            states = [corner.stored(table).state for corner, table in tables.items()]
            room.discord.commands = room.discord.commands[life:]
            await asyncio.sleep(1)  # deadlines are whole seconds
            started = int(time.time())
            await room.start_bot()

            for table in tables.values():
                await table.until(lambda table=table, started=started: deadline(table) >= started + 600)
            for (table, one), hand in hands.items():
                if hand:
                    await table.tap(one, hand, button(hand, "Refresh"))
                    await table.until(lambda t=table, one=one, hand=hand: untimed(t.hand(one)) == untimed(hand))
            assert [corner.stored(table).state for corner, table in tables.items()] == states
            assert syncs(room) == 1 + life  # only once Discord's list has lost a command


async def test_a_move_stored_but_never_shown_is_drawn_at_start_up_and_the_reminder_comes_afresh():
    async with patient_room(TIME_SCALE=0.02) as room:
        await room.start_bot()
        corner = Corner(room)
        table = await corner.start("oldmaid", seats=3, timer=0)
        (reminder,) = await table.until(table.reminders)
        await corner.until(lambda: corner.stored(table).table.place.reminder)
        drawer, stale, backs = table.next_move()
        board = table.public()

        never = corner.trouble(gate=asyncio.Event())
        room.discord.tap(drawer, stale, backs[0])
        await corner.until(lambda: never.hits)
        await room.bot.kill()
        assert table.public() == board
        room.discord.trouble.clear()
        await room.start_bot()

        await table.until(lambda: table.to_move() not in ([], [drawer]))
        await table.until(lambda: [one["id"] != reminder["id"] for one in table.reminders()] == [True])
        assert room.discord.messages.pings[-1] == table.to_move()[0].id
        await room.discord.tap(drawer, stale, backs[0])
        assert "already moved on" in text(room.discord.messages.get(stale["id"]))
        assert corner.stored(table).state.turn == 1


async def test_a_table_posted_just_before_a_kill_is_removed_when_it_is_tapped():
    async with patient_room() as room:
        corner = Corner(room)
        table = await corner.plant("matching", 1)
        async with corner.holding("channel", "POST", gate="answer_gate"):
            await room.start_bot()
            twin = await table.until(table.public)
            await room.bot.kill()
        await room.start_bot()
        await table.until(lambda: table.public()["id"] != twin["id"])

        await room.discord.tap(table.people[0], twin, controls(twin, "move")[0])

        await table.until(lambda: "First card" in text(table.public()))
        await table.until(lambda: len(room.discord.messages.in_channel(corner.channel)) == 1)


async def test_start_up_keeps_to_discords_rates():
    async with patient_room(TIME_SCALE=1) as room:
        crowded = Corner(room)
        tables = [await corner.plant("matching", 1) for corner in [crowded] * 8 + [Corner(room) for _ in range(60)]]
        room.discord.trouble.limit_rates(channel=(5, 1))
        await room.start_bot()

        await crowded.until(lambda: all(table.public() for table in tables))

        assert [request.error for request in room.discord.requests if request.kind == "channel"] == [None] * len(tables)


async def test_a_winning_move_sent_twice_against_the_timer_gives_one_result_through_a_restart():
    async with patient_room() as room:
        corner, last_card = Corner(room), position("9♥", ["10♥", "7♣ K♠"], auto_mau=True)
        tables = [await Corner(room).plant("maumau", 2, lambda _: last_card, timer=10) for _ in range(7)]
        await room.start_bot()

        async def win(table, after):
            board = await table.until(table.public)
            await asyncio.sleep(after)
            move = f"move:{table.id}:{last_card.turn}:10♥"
            await asyncio.gather(*(room.discord.tap(table.people[0], board, move) for _ in range(2)))
            await table.until(table.over)

        for _ in range(2):  # the timer falls due 0.5 s after the table is drawn
            await asyncio.gather(*map(win, tables, (0, 0.44, 0.46, 0.48, 0.49, 0.5, 0.6)))
            if not room.stops:
                await room.bot.kill()
                await room.start_bot()

        for table in tables:
            assert corner.results(table) == [one.id for one in table.people]
            assert table.winners() == table.people[:1]
        assert query(room, "SELECT DISTINCT games FROM standings") == [(1,)]


async def test_two_catches_at_once_cost_one_card_and_an_unreadable_table_is_suspended_alone():
    async with patient_room() as room:
        corner, state = Corner(room), position("9♥", ["7♥ 8♥", "7♣ K♠", "Q♦"])
        forgetful = replace(state.players[2], standing=Standing.CATCHABLE)
        table = await corner.plant("maumau", 3, lambda _: replace(state, players=(*state.players[:2], forgetful)))
        broken = await Corner(room).plant("maumau", 2, lambda _: position("9♥", ["K♦", "K♣"]))
        query(room, "UPDATE tables SET snapshot = replace(snapshot, '\"pile\":', '\"K♦\":') WHERE id = ?", broken.id)
        row = query(room, "SELECT * FROM tables WHERE id = ?", broken.id)
        await room.start_bot()
        board = await table.until(table.public)

        await asyncio.gather(*(room.discord.tap(one, board, f"catch:{table.id}") for one in table.people[:2]))
        answer = await room.reply(room.discord.tap(broken.people[0], board, f"hand:{broken.id}"))

        assert [len(player.hand) for player in corner.stored(table).state.players] == [2, 2, 2]
        assert "suspended" in text(answer)
        assert query(room, "SELECT * FROM tables WHERE id = ?", broken.id) == row
        assert f"Table {broken.id} is suspended" in room.log
        assert "♦" not in room.log


async def test_sigterm_finishes_what_is_in_flight_and_a_backup_taken_in_play_restores():
    async with patient_room() as room:
        await room.start_bot()
        corner = Corner(room)
        table = await corner.start("matching", seats=1, size=16)
        await corner.shown_card(table)
        backed_up = sketch(table.public()).partition("First card")[2]
        status, _, errors = await room.parlour("backup", "copy.db")
        assert status == 0, errors

        limited = corner.trouble("callback", error=429, retry_after=0.5, times=1)
        corner.turn_card(table)
        await corner.until(lambda: limited.hits)
        assert await room.bot.terminate() == 0
        assert "1 turn" in text(table.public())

        for leftover in room.folder.glob("parlour.db-*"):
            leftover.unlink()
        shutil.copy(room.folder / "copy.db", room.database)
        await room.start_bot()
        await table.until(lambda: sketch(table.public()).partition("First card")[2] == backed_up)
        while controls(table.public(), "move"):
            await table.step()
        assert corner.results(table) == [table.people[0].id]
