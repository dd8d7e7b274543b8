"""What the host of a server chooses. docs/hosting.md explains each."""

from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import urlsplit

from hexside.core.errors import InputError, quoted

RATE_AT_HOME = 2000
RATE_FOR_A_CLUB = 50


@dataclass(frozen=True)
class Settings:
    public_url: str = ""
    rate: int = RATE_AT_HOME
    """For one address: requests a second, and new games an hour."""
    webhook: str = field(default="", repr=False)
    smtp: str = ""
    mail_from: str = ""
    smtp_login: tuple[str, str] | None = field(default=None, repr=False)
    quiet_seconds: float = 300
    """The least time between two notices to one seat."""
    think_apart: bool = False
    """Whether computer players think in processes of their own."""
    folders: tuple[Path, ...] = ()
    """Owners' and designers' folders to offer, besides those in the data folder."""
    workshop: bool = False
    """Whether the page may change those folders."""

    def __post_init__(self) -> None:
        _check("--public-url", self.public_url, "https://games.example", ("http", "https"))
        _check("--webhook", self.webhook, "https://chat.example/hook", ("http", "https"), path=True)
        _check("--smtp", self.smtp, "smtp://mail.example:587", ("smtp", "smtps"))
        if self.smtp and not is_email(self.mail_from):
            raise InputError("--smtp needs --mail-from, the address that notices come from.")


def is_email(text: str) -> bool:
    """One plain address, which cannot be taken for two or for a header."""
    name, _, domain = text.partition("@")
    allowed = all(c.isascii() and (c.isalnum() or c in ".+_-'") for c in name + domain)
    return allowed and bool(name) and "." in domain.strip(".")


def _check(flag: str, url: str, like: str, schemes: tuple[str, ...], path: bool = False) -> None:
    try:
        parts = urlsplit(url)
        sound = parts.scheme in schemes and parts.hostname and parts.port != 0
        plain = path or not (parts.path.strip("/") or parts.query or parts.fragment)
        if not url or (sound and plain and not parts.username and url.isascii()):
            return
    except ValueError:
        pass
    shown = "" if path else f" {quoted(url)}"  # A webhook's address is a secret.
    raise InputError(
        f"{flag}{shown}: write it like {like}" + (", with no path." * (not path) or ".")
    )
