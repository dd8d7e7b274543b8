"""The phases of a turn, written out for both sides."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from hexside.games.classic.settings import Phase, PhaseKind, Reminder
from hexside.games.classic.spelling import key_of


def turn_of(stated: Sequence[Phase], sides: Sequence[str]) -> tuple[Phase, ...]:
    """Replacements, reinforcements and supply take their usual places if they are not listed."""
    phases: list[Phase] = []
    for named, each in groupby(stated, key=lambda phase: bool(phase.side)):
        run = list(each)
        phases += run if named else [replace(phase, side=side) for side in sides for phase in run]
    unlisted: tuple[PhaseKind, ...] = ("reinforcements", "replacements", "supply")
    for side in sides:
        for kind in unlisted:
            own = [at for at, phase in enumerate(phases) if phase.side == side] or [len(phases)]
            if any(phase.side == side and phase.kind == kind for phase in phases):
                continue
            moves = [at for at in own if at < len(phases) and phases[at].kind == "movement"]
            at = {"supply": own[-1] + 1, "reinforcements": (moves or own)[0]}.get(kind, own[0])
            phases.insert(at, Phase(kind=kind, side=side))
    return tuple(phases)


def title_of(phase: Phase) -> str:
    return phase.name or phase.kind.capitalize()


def is_played(phase: Phase, turn: int) -> bool:
    return not phase.turns or turn in phase.turns


def is_called(phase: Phase, word: str) -> bool:
    word = key_of(word).removesuffix("-phase")
    return phase.kind in (word, word + "s") or word == key_of(phase.name).removesuffix("-phase")


def is_due(reminder: Reminder, turn: int, phase: Phase) -> bool:
    return (
        (not reminder.turns or turn in reminder.turns)
        and reminder.side in ("", phase.side)
        and (not reminder.phase or is_called(phase, reminder.phase))
    )
