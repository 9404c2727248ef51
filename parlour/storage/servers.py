"""Servers' defaults, and how long their data is kept."""

import logging
from collections.abc import Callable, Collection, Iterator
from datetime import timedelta

import msgspec
from sqlalchemy import ColumnElement, Connection, Table, delete, select, tuple_, union, update

from parlour.storage.model import ServerDefaults
from parlour.storage.ownership import Shards
from parlour.storage.schema import DIRECT_MESSAGES, bests, names, results, servers, standings, tables, upsert

RETENTION = timedelta(days=30)

_log = logging.getLogger(__name__)
_ROWS_AT_ONCE = 500
_TABLES_AT_ONCE = 20
"""Each takes its history with it."""


def defaults(connection: Connection, server: int) -> ServerDefaults:
    text = connection.scalar(select(servers.c.defaults).filter_by(server_id=server))
    try:
        return msgspec.json.decode(text or "{}", type=ServerDefaults)
    except msgspec.DecodeError:
        _log.warning("The settings of server %d cannot be read, so it gets the usual ones.", server)
        return ServerDefaults()


def set_defaults(connection: Connection, server: int, chosen: ServerDefaults) -> None:
    row = {"server_id": server, "defaults": msgspec.json.encode(chosen).decode()}
    connection.execute(upsert(connection, servers, "defaults"), row)


def mark_removed(connection: Connection, removed: Collection[int], now: int) -> None:
    """Start the countdown for each server, unless it is already running."""
    if removed:
        rows = [{"server_id": server, "removed_at": now} for server in removed]
        connection.execute(upsert(connection, servers, "removed_at", when=lambda old, new: old.is_(None)), rows)


def mark_present(connection: Connection, present: Collection[int]) -> None:
    for server in present:
        connection.execute(update(servers).filter_by(server_id=server).values(removed_at=None))


def known(connection: Connection, shards: Shards) -> tuple[set[int], set[int]]:
    """Find this process's servers that have any data, and those of them that are marked as removed."""
    everywhere = union(*(select(table.c.server_id) for table in (tables, names, servers))).subquery()
    query = select(everywhere).where(shards.hold(everywhere.c.server_id), everywhere.c.server_id != DIRECT_MESSAGES)
    removed = select(servers.c.server_id).where(shards.hold(servers.c.server_id), servers.c.removed_at.is_not(None))
    return set(connection.scalars(query)), set(connection.scalars(removed))


def prunings(shards: Shards, cutoff: int) -> Iterator[Callable[[Connection], int]]:
    """List the jobs that delete a batch of what expired before `cutoff`. Repeat each until it deletes nothing."""
    yield _pruning(tables, (tables.c.ended_at < cutoff) & shards.hold(tables.c.server_id))
    expired = select(servers.c.server_id).where(servers.c.removed_at < cutoff, shards.hold(servers.c.server_id))
    for table in (tables, results, standings, bests, names, servers):
        yield _pruning(table, table.c.server_id.in_(expired.correlate(None)))


def _pruning(table: Table, condition: ColumnElement[bool]) -> Callable[[Connection], int]:
    size = _TABLES_AT_ONCE if table is tables else _ROWS_AT_ONCE
    batch = select(*table.primary_key).where(condition).limit(size).correlate(None)
    return lambda connection: connection.execute(delete(table).where(tuple_(*table.primary_key).in_(batch))).rowcount
