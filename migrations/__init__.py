"""Alembic's revisions of the schema. They import no application code, which changes after they are written."""
