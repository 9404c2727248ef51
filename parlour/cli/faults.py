"""How a command fails: with one sentence, and a status that tells a supervisor whether to try again."""

FAILED = 1
NEEDS_MENDING = 78
"""No restart can help. This is EX_CONFIG, which systemd knows by name."""

PORTAL = "https://discord.com/developers/applications"
NO_TOKEN = (
    f"DISCORD_TOKEN is not set: put a bot's token from {PORTAL} in .env, "
    "or play without one with `parlour demo` (`make demo` in a clone)."
)


class Fault(Exception):
    """Names the cause and the cure, and never a secret."""

    def __init__(self, sentence: str, status: int = FAILED) -> None:
        super().__init__(sentence)
        self.status = status


class TokenRefused(Fault):
    """Discord does not know the token, or has reset it."""

    def __init__(self) -> None:
        cure = f"choose Reset Token on the application's Bot page at {PORTAL}, and set the new one"
        super().__init__(f"Discord refused DISCORD_TOKEN: {cure}.", NEEDS_MENDING)
