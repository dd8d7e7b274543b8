"""The answer to a click, or to the computer's deed: all that the page needs, in one round trip."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from msgspec import Meta, Struct

from hexside.match.match import Match
from hexside.web.forced import Forced, forced_step
from hexside.web.shelf import Shelf
from hexside.web.table import table_of, without_held


class Wanted(Struct, forbid_unknown_fields=True):
    forced: bool = False
    """Go on through the steps that leave this seat no choice."""
    since: Annotated[int, Meta(ge=0)] = 0
    held: frozenset[str] = frozenset()
    """The keys of the drawings that the page has already."""


def answer_to(
    match: Match,
    side: str,
    wanted: Wanted,
    players: Mapping[str, str],
    taken: Sequence[Forced],
    shelf: Shelf | None,
) -> dict[str, Any]:
    table = table_of(match, side, wanted.since, shelf)
    return {
        "played": 0,
        "refusal": None,
        "taken": [step._asdict() for step in taken],
        "forced": forced_step(match, side) is not None,
        "art": without_held(table, wanted.held),
        "table": table,
        "players": players,
    }
