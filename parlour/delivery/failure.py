"""Discord's many errors, sorted by what can be done about them."""

from enum import Enum, auto

import discord


class Trouble(Enum):
    """What went wrong with a request."""

    TOKEN_DEAD = auto()
    MESSAGE_GONE = auto()
    PLACE_GONE = auto()
    FORBIDDEN = auto()
    NO_UPLOADS = auto()
    """A permission is missing, and it may be only the one to attach files."""
    FROZEN = auto()
    """This message takes no more edits, but a new one may be posted."""
    REJECTED = auto()
    """The content is the reason."""
    PASSING = auto()
    """An outage or a rate limit. The request may or may not have had its effect."""


_MISSING_PERMISSIONS = 50013
_BY_CODE = {
    10003: Trouble.PLACE_GONE,
    10004: Trouble.PLACE_GONE,
    10008: Trouble.MESSAGE_GONE,
    10015: Trouble.TOKEN_DEAD,
    10062: Trouble.TOKEN_DEAD,  # the answer came too late
    30046: Trouble.FROZEN,  # too many edits to a message over an hour old
    40060: Trouble.TOKEN_DEAD,  # answered already
    50027: Trouble.TOKEN_DEAD,
    50083: Trouble.FROZEN,  # an archived thread
    160005: Trouble.FORBIDDEN,  # a locked thread
    200000: Trouble.REJECTED,  # AutoMod
}
_BY_STATUS = {
    400: Trouble.REJECTED,
    401: Trouble.TOKEN_DEAD,
    403: Trouble.FORBIDDEN,
    404: Trouble.MESSAGE_GONE,
    413: Trouble.REJECTED,
}


class Failure(Exception):
    """A request failed. The message fits one line of a log, and holds no token and no content."""

    def __init__(self, trouble: Trouble, detail: str) -> None:
        super().__init__(f"{trouble.name.lower().replace('_', ' ')} ({detail})")
        self.trouble = trouble

    @property
    def leaves_unanswered(self) -> bool:
        """Tell whether an interaction whose answer failed like this can still get another."""
        return self.trouble not in (Trouble.TOKEN_DEAD, Trouble.PASSING)

    @classmethod
    def of(cls, error: Exception, *, uploading: bool) -> "Failure":
        if isinstance(error, discord.HTTPException):
            trouble = _BY_CODE.get(error.code) or _BY_STATUS.get(error.status, Trouble.PASSING)
            if uploading and error.code == _MISSING_PERMISSIONS:
                trouble = Trouble.NO_UPLOADS
            return cls(trouble, f"status {error.status}, code {error.code}")
        if isinstance(error, discord.RateLimited):
            return cls(Trouble.FROZEN, f"rate limited for {error.retry_after:.0f} s")
        return cls(Trouble.PASSING, type(error).__name__)
