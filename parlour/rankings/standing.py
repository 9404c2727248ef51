"""How one table's results change the running totals of its people."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.game import Value
from parlour.rankings.model import Rating
from parlour.rankings.rating import Entrant, Skill, forfeit, rate
from parlour.tables.model import Company


class Standing(Value, frozen=True):
    """A person's totals at one game on one server."""

    games: int = 0
    people_games: int = 0
    people_wins: int = 0
    computer_wins: int = 0
    streak: int = 0
    best_streak: int = 0
    rated_games: int = 0
    mu: float = Skill().mu
    sigma: float = Skill().sigma

    @property
    def skill(self) -> Skill:
        return Skill(self.mu, self.sigma)

    @property
    def rating(self) -> Rating | None:
        return Rating(self.skill.points, self.rated_games) if self.rated_games else None


class Finish(Value, frozen=True):
    """How a person did at one table, and where they stood before it."""

    standing: Standing
    place: int
    won: bool
    took_part: bool


def advance(finishes: Sequence[Finish], company: Company, *, rated: bool, finished: bool = True) -> list[Standing]:
    """Give each person's standing after the game. One that was not finished has only the losses of its leavers."""
    standings = [_count(finish, company) for finish in finishes]
    if not rated or (finished and len(finishes) < 2):
        return standings
    field = [Entrant(finish.standing.skill, finish.place, finish.took_part) for finish in finishes]
    skills = rate(field) if finished else [forfeit(entrant.skill) for entrant in field]
    return [
        replace(standing, rated_games=standing.rated_games + 1, mu=skill.mu, sigma=skill.sigma)
        for standing, skill in zip(standings, skills, strict=True)
    ]


def _count(finish: Finish, company: Company) -> Standing:
    standing, won = finish.standing, finish.won
    if company is Company.NOBODY:
        return replace(standing, games=standing.games + 1)
    among_people = company is Company.PEOPLE
    streak = standing.streak + 1 if won else 0
    return replace(
        standing,
        games=standing.games + 1,
        people_games=standing.people_games + among_people,
        people_wins=standing.people_wins + (won and among_people and finish.took_part),
        computer_wins=standing.computer_wins + (won and not among_people),
        streak=streak,
        best_streak=max(streak, standing.best_streak),
    )
