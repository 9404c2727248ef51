"""Skill, estimated by openskill's Plackett-Luce model, which allows for table size and ties."""

from collections.abc import Sequence

from openskill.models import PlackettLuce

from engine.game import Value

_MODEL = PlackettLuce()
_STARTING_POINTS = 1000
_POINTS_PER_MU = 20


class Skill(Value, frozen=True):
    """An estimate and its uncertainty."""

    mu: float = _MODEL.mu
    sigma: float = _MODEL.sigma

    @property
    def points(self) -> int:
        """Show the estimate alone: less its uncertainty, it could rise after a loss."""
        return _STARTING_POINTS + round(_POINTS_PER_MU * (self.mu - _MODEL.mu))


class Entrant(Value, frozen=True):
    """A person in a rated game."""

    skill: Skill
    place: int
    took_part: bool = True


def rate(field: Sequence[Entrant]) -> list[Skill]:
    """Rate those who took part among themselves, and each of the others as last of the whole field."""
    contenders = [entrant for entrant in field if entrant.took_part]
    rated = iter(_contest([one.skill for one in contenders], [one.place for one in contenders]))
    return [next(rated) if entrant.took_part else _as_last(field, n) for n, entrant in enumerate(field)]


def forfeit(skill: Skill) -> Skill:
    """Rate walking out of a game that nobody won as a loss to an equal, so that it is no way to spare a rating."""
    return _contest([skill, skill], [2, 1])[0]


def _as_last(field: Sequence[Entrant], quitter: int) -> Skill:
    places = [entrant.place for entrant in field]
    places[quitter] = max(places) + 1
    return _contest([entrant.skill for entrant in field], places)[quitter]


def _contest(skills: list[Skill], places: list[int]) -> list[Skill]:
    if len(skills) < 2:
        return skills
    teams = _MODEL.rate([[_MODEL.rating(skill.mu, skill.sigma)] for skill in skills], ranks=[*map(float, places)])
    return [Skill(rating.mu, rating.sigma) for (rating,) in teams]
