"""What the lines of a game by mail hold besides actions. docs/mail.md describes them."""

from typing import Annotated

from msgspec import Meta, Struct

from hexside.core.action import Action
from hexside.match.replies import StandingOrders

MAX_MESSAGE_LENGTH = 2000

Digest = Annotated[str, Meta(pattern=r"^[0-9a-f]{64}\Z")]


class Opening(Struct, frozen=True):
    """What one seal was a commitment to."""

    written: int
    salt: Digest
    orders: tuple[Action, ...]


class Postmark(Struct, frozen=True):
    """All of a turn file but its moves."""

    number: Annotated[int, Meta(ge=1)]
    follows: str
    """The digest of the file before, which so names the whole history."""
    sender: str
    to: str
    """Who holds the move next; nobody once the game is over."""
    rules: Annotated[str, Meta(max_length=60)]
    state_format: int
    position: str
    message: Annotated[str, Meta(max_length=MAX_MESSAGE_LENGTH)]
    digest: str = ""


class Post(Struct, frozen=True, omit_defaults=True):
    link: Digest | None = None
    opened: tuple[Opening, ...] = ()
    standing: StandingOrders | None = None
    postmark: Postmark | None = None
