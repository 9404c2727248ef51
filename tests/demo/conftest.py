import pytest

from parlour.demo import throwaway


@pytest.fixture
async def server(monkeypatch):
    monkeypatch.delenv("TIME_SCALE", raising=False)
    async with throwaway.server() as opened:
        yield opened
        opened.env.raise_errors()
