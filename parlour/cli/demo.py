"""`parlour demo`."""

from parlour import demo
from parlour.cli.faults import Fault


class NotInstalled(Fault):
    """The `demo` extra is missing."""


def play(*, terminal: bool) -> None:
    try:
        demo.run(terminal)
    except demo.MissingExtra as missing:
        raise NotInstalled(str(missing)) from None
