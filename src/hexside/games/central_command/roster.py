"""The units that can be picked up in the movement phase, kept from one action to the next."""

from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from hexside.core.action import Action
from hexside.core.ruling import Note
from hexside.games.central_command.position import Play
from hexside.games.central_command.units import AIR, Unit

Objections = Callable[[Play, str, Unit], Iterator[Note]]


class Roster(Struct, frozen=True):
    """Never changed once it is kept, since copies of a position share it."""

    side: str
    turn: int
    moved: tuple[str, ...]
    selects: dict[str, Action | None]
    """In the order of the counters."""
    dismounts: dict[str, Action | None]


def roster(play: Play, side: str, objections: Objections) -> list[Action]:
    """Each `select` and `dismount`. Only units that have changed or moved are tested again."""
    moved, turn, units = play.state.tracks.moved, play.state.turn, play.units
    kept: Roster | None = play.kept(Roster)
    if kept and (kept.side, kept.turn, kept.moved) == (side, turn, moved[: len(kept.moved)]):
        doubtful: Iterable[str] = play.changed.union(moved[len(kept.moved) :])
        selects, dismounts = kept.selects.copy(), kept.dismounts.copy()
    else:
        own = [unit for unit in units.values() if unit.side == side and unit.type not in AIR]
        doubtful = [unit.id for unit in own if unit.arrives <= turn and not unit.eliminated]
        selects = {unit.id: None for unit in own}
        dismounts = {unit.id: None for unit in own if unit.partner}
    for name in doubtful:
        unit = units[name]
        able = not (unit.mounted or name in moved) and play.allows(objections(play, side, unit))
        selects[name] = Action("select", name) if able else None
        if unit.partner:
            aboard = unit.mounted and unit.hex and unit.side == side
            dismounts[name] = Action("dismount", name) if aboard else None
    play.keep(Roster, Roster(side, turn, moved, selects, dismounts))
    play.changed.clear()
    return [*filter(None, selects.values()), *filter(None, dismounts.values())]
