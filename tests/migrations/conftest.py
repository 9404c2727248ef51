from tests.databases import database_url, postgres_url, sqlite_url  # noqa: F401
