"""A PostgreSQL server of one test's own, which it may stop and start."""

import asyncio
import contextlib
import os
import shutil
import signal
import socket
import tempfile
from pathlib import Path

import pytest

from tests.databases import run_sql

_USER = "postgres" if os.name == "posix" and os.geteuid() == 0 else None  # the server refuses to run as root


class Cluster:
    def __init__(self, programs, folder):
        self._programs, self._folder = programs, folder
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self._port = probe.getsockname()[1]
        self.url = f"postgresql://parlour@127.0.0.1:{self._port}/postgres"

    async def create(self):
        await self._run("initdb", "--username=parlour", "--auth=trust", "--encoding=UTF8", "--no-locale", "--no-sync")

    async def start(self):
        options = f"-p {self._port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c fsync=off"
        await self._run("pg_ctl", "start", "--log=server.log", "--options", options)

    async def stop(self):
        await self._run("pg_ctl", "stop", "--mode=fast")

    @contextlib.asynccontextmanager
    async def frozen(self):
        """Have the connections that are open now neither answer nor close."""
        clients = "SELECT pid FROM pg_stat_activity WHERE backend_type = 'client backend' AND pid <> pg_backend_pid()"
        backends = [pid for (pid,) in await run_sql(self.url.replace("://", "+asyncpg://"), clients)]
        _send(signal.SIGSTOP, backends)
        try:
            yield
        finally:
            _send(signal.SIGCONT, backends)

    async def _run(self, program, *arguments):
        process = await asyncio.create_subprocess_exec(
            self._programs / program,
            "--pgdata=data",
            *arguments,
            cwd=self._folder,
            user=_USER,
            stdout=asyncio.subprocess.DEVNULL,
            stderr=asyncio.subprocess.PIPE,
        )
        _, errors = await process.communicate()
        assert process.returncode == 0, errors.decode()


def _send(number, processes):
    for pid in processes:
        with contextlib.suppress(ProcessLookupError):
            os.kill(pid, number)


def _find_programs():
    found = shutil.which("pg_ctl") or max(Path("/usr/lib/postgresql").glob("*/bin/pg_ctl"), default=None)
    if not os.environ.get("PARLOUR_TEST_POSTGRES") or not found:
        pytest.skip("needs PARLOUR_TEST_POSTGRES, and PostgreSQL's server programs")
    return Path(found).resolve().parent


@contextlib.asynccontextmanager
async def own_cluster():
    programs = _find_programs()
    with tempfile.TemporaryDirectory() as folder:
        if _USER:
            shutil.chown(folder, _USER)
        cluster = Cluster(programs, folder)
        await cluster.create()
        await cluster.start()
        try:
            yield cluster
        finally:
            with contextlib.suppress(AssertionError):  # a test that failed may have left it stopped
                await cluster.stop()
