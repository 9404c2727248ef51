"""Turns the problems of the settings and the database into faults."""

from collections.abc import Iterator
from contextlib import contextmanager

from parlour.cli.faults import NEEDS_MENDING, Fault
from parlour.settings import SettingsProblem
from parlour.storage.problems import DatabaseProblem


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except SettingsProblem as problem:
        raise Fault(str(problem), NEEDS_MENDING) from None
    except DatabaseProblem as problem:
        # Many of these pass, and the database is opened before a gateway login is spent.
        raise Fault(str(problem)) from None
