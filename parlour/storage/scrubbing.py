"""Gets erased data out of an SQLite file's bytes.

`secure_delete` is not enough: when rows move between pages, copies stay behind in the gaps, and old pages stay in the
write-ahead log. The file's `user_version` says that a scrub is due, so that a crash cannot forget one.
"""

from sqlalchemy import Connection

from parlour.storage.problems import LOCKED, unavailable

QUICK_BYTES = 64 * 2**20
"""Moves wait while a file is rewritten, so a larger one is left for the next tidying."""


def request(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        connection.exec_driver_sql("PRAGMA user_version=1")


def scrub(connection: Connection, largest: int | None) -> None:
    """Rewrite the file, if that was requested and it is at most `largest` bytes. Needs to be outside a transaction."""

    def pragma(name: str) -> int:
        return int(connection.exec_driver_sql(f"PRAGMA {name}").scalar_one())

    if connection.dialect.name != "sqlite" or not pragma("user_version"):
        return
    rewrite = largest is None or pragma("page_count") * pragma("page_size") <= largest
    if rewrite:
        connection.exec_driver_sql("VACUUM")
    if pragma("wal_checkpoint(TRUNCATE)"):
        raise unavailable(LOCKED)
    if rewrite:
        connection.exec_driver_sql("PRAGMA user_version=0")
