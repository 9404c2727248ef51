"""What leaderboards and statistics show."""

from enum import StrEnum, auto
from typing import Generic, TypeVar

from engine.game import Value
from parlour.tables.model import UserId

PAGE_SIZE = 10
MINIMUM_GAMES = 5
"""Against people, to be ranked by win rate."""
PROVISIONAL_GAMES = 5
"""A rating is provisional until it rests on this many."""


class Period(StrEnum):
    """How far back a leaderboard looks."""

    WEEK = auto()
    MONTH = auto()
    ALL = auto()

    @property
    def days(self) -> int | None:
        return {Period.WEEK: 7, Period.MONTH: 30}.get(self)


class Order(StrEnum):
    """What a leaderboard ranks by. Only games against people count."""

    WINS = auto()
    WIN_RATE = auto()
    RATING = auto()


class Rating(Value, frozen=True):
    """Skill, in the points that players see."""

    points: int
    games: int

    @property
    def provisional(self) -> bool:
        return self.games < PROVISIONAL_GAMES


class Line(Value, frozen=True):
    """A person on a leaderboard."""

    rank: int | None
    """Shared by those who are level. None without enough games for this order."""
    user: UserId
    name: str
    games: int
    people_games: int
    people_wins: int
    computer_wins: int
    rating: Rating | None

    @property
    def win_rate(self) -> float:
        """Give the share of games against people that were won."""
        return self.people_wins / self.people_games if self.people_games else 0.0


class FeatLine(Value, frozen=True):
    """A person on a board of personal bests."""

    rank: int
    user: UserId
    name: str
    value: int


LineT = TypeVar("LineT", Line, FeatLine)


class Board(Value, Generic[LineT], frozen=True):
    """One page of a leaderboard."""

    lines: tuple[LineT, ...]
    page: int
    """From 1."""
    pages: int
    """At least 1."""
    own: LineT | None
    """The asker's, whichever page it is on. None if they have no game here."""


class GameStats(Value, frozen=True):
    """A person's record at one game."""

    game: str
    games: int
    people_games: int
    people_wins: int
    computer_wins: int
    streak: int
    best_streak: int
    rating: Rating | None
    bests: dict[str, int]
    """By kind of feat."""


class Rivalry(Value, frozen=True):
    """The finished games of one kind that two people played together."""

    game: str
    games: int
    ahead: int
    behind: int

    @property
    def level(self) -> int:
        return self.games - self.ahead - self.behind
