"""Ratings, standings and the values that leaderboards are made of. No SQL and no Discord."""
