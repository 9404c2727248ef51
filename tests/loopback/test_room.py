import pytest

from tests.loopback.launch import keep_to_loopback
from tests.loopback.room import open_room


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("raise ValueError", "Traceback"),
        ("import os; print(os.environ['DISCORD_TOKEN'])", "token is in the log"),
    ],
)
async def test_a_room_fails_on_leaving_if_the_log_holds_what_it_must_not(tmp_path, source, complaint):
    (script := tmp_path / "script.py").write_text(source)

    async def run():
        async with open_room(script, start=False) as room:
            await (await room.launch()).exited()

    with pytest.raises(AssertionError, match=complaint):
        await run()


async def test_a_bot_that_exits_unasked_fails_the_wait_for_it(tmp_path):
    (script := tmp_path / "script.py").write_text("raise SystemExit(3)")

    with pytest.raises(AssertionError, match="exited with 3"):
        async with open_room(script):
            pass


def test_the_launcher_lets_only_loopback_through():
    keep_to_loopback("socket.connect", (None, ("127.0.0.1", 1)))
    with pytest.raises(PermissionError):
        keep_to_loopback("socket.connect", (None, ("elsewhere.invalid", 1)))
    with pytest.raises(PermissionError):
        keep_to_loopback("socket.getaddrinfo", ("elsewhere.invalid", 1))
