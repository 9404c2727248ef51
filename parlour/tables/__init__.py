"""Lobbies, seats, arrival order and deadlines. Knows nothing of Discord or SQL."""
