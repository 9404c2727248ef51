"""The database: SQLite or PostgreSQL. The bot uses `database.Database`, and the command line `admin`."""
