import pytest

from tests.discord_limits import message_faults


def button(number=0, **changes):
    return {"type": 2, "style": 2, "label": "x", "custom_id": f"b{number}"} | changes


def menu(options=1, placeholder="", **changes):
    listed = [{"label": "x", "value": str(number)} | changes for number in range(options)]
    return {"type": 3, "custom_id": "menu", "placeholder": placeholder, "options": listed}


def row(*children):
    return {"type": 1, "components": list(children)}


def words(length=1, **changes):
    return {"type": 10, "content": "x" * length} | changes


def section(*children, **accessory):
    return {"type": 9, "components": list(children), **accessory}


def gallery(name):
    return {"type": 12, "items": [{"media": {"url": f"attachment://{name}"}}]}


def message(*children, **changes):
    return {
        "components": [{"type": 17, "components": list(children)}],
        "attachments": [{"filename": "a.png"}],
    } | changes


@pytest.mark.parametrize(
    ("limit", "build"),
    [
        (40, lambda n: message(section(words(), accessory=button()), *[words()] * (n - 4))),
        (5, lambda n: message(row(*map(button, range(n))))),
        (25, lambda n: message(row(menu(n)))),
        (100, lambda n: message(row(button(custom_id="x" * n)))),
        (80, lambda n: message(row(button(label="x" * n)))),
        (100, lambda n: message(row(menu(label="x" * n)))),
        (100, lambda n: message(row(menu(value="x" * n)))),
        (100, lambda n: message(row(menu(description="x" * n)))),
        (150, lambda n: message(row(menu(placeholder="x" * n)))),
        (4000, lambda n: message(words(n - 1), section(words(), accessory=button()))),
        (3, lambda n: message(section(*[words()] * n, accessory=button()))),
        (2000, lambda n: {"flags": 0, "content": "x" * n}),
    ],
)
def test_a_limit_may_be_reached_but_not_passed(limit, build):
    assert message_faults(build(limit)) == []
    (fault,) = message_faults(build(limit + 1))
    assert f": {limit + 1}, not" in fault


@pytest.mark.parametrize(
    ("payload", "named"),
    [
        (message(row(button()), section(words(), accessory=button())), "repeated custom_id"),
        (message(words(id=7), words(id=7)), "repeated id"),
        (message(row(menu(), button())), "one menu"),
        (message(row()), "buttons in a row"),
        (message(row(button(label=""))), "label"),
        (message(row(button(emoji={"name": "🃏"}), button(1, emoji={"name": "🂡"}))), "🂡"),
        (message(row(menu(2, value="same"))), "share a value"),
        (message(section(words())), "section"),
        (message(button()), "bare control"),
        (message(words(0)), "empty text"),
        (message(gallery("a.png"), gallery("b.png")), "b.png"),
        (message(words(), content="x"), "content or embeds"),
        (message(words(), flags=64), "flag"),
    ],
)
def test_a_fault_is_named(payload, named):
    (fault,) = message_faults(payload)
    assert named in fault
