"""Mistakes in settings of the right shape: names of nothing, and choices that cannot work."""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cached_property

from hexside.components.kit import Kit
from hexside.components.lines import Keys
from hexside.components.problems import note, noting, warn
from hexside.components.shapes import Fault, suggested
from hexside.core.errors import InputError, quoted
from hexside.games.classic.citations import wordings
from hexside.games.classic.counters import rows_of
from hexside.games.classic.legend import is_road
from hexside.games.classic.outcomes import Outcomes
from hexside.games.classic.phases import is_called, turn_of
from hexside.games.classic.places import check_place, hexes_named
from hexside.games.classic.settings import Chapter, Settings
from hexside.games.classic.spelling import key_of, names_in
from hexside.hexes.board import Board

NUMBER = r"(?i)(?!base-)[\w\u00a7][\w\u00a7./() -]*"


class Checker:
    def __init__(self, kit: Kit) -> None:
        self._kit, legend = kit, kit.about.legend
        counters = rows_of(kit.tables["units"]).values()
        self._sides = list(kit.about.sides)
        formations = {key_of(row["formation"]) for row in counters if "formation" in row}
        self._types = {key_of(row.get("type", "infantry")) for row in counters}
        self._known: dict[str, Collection[str]] = {
            "side": self._sides,
            "group": [*self._sides, *sorted(formations)],
            "terrain": [key for key, feature in legend.items() if not feature.on_hexside],
            "road": [key for key, feature in legend.items() if is_road(feature)],
        }

    @cached_property
    def board(self) -> Board:
        return self._kit.map.board()

    def check(self, stated: Settings, whole: Settings, given: Collection[str]) -> None:
        """`stated` is what one file or erratum says, in its `given` sections, of the `whole`."""
        for keys, sort, name in names_in(stated, type(stated)):
            with noting(_place(keys)):
                self._check_name(sort, name, keys, whole)
        for keys, cause in self._faults(stated, whole):
            if keys[0] in given:
                note(str(Fault(keys, cause)))

    def _check_name(self, sort: str, name: str, keys: Keys, whole: Settings) -> None:
        if sort == "hex" and self._kit.map.terrain:
            check_place(self.board, name, self._known["terrain"])
        elif sort == "type" and name not in self._types and self._types:
            warn(f"No counter has the type {quoted(name)}", suggested(name, sorted(self._types)))
        elif sort == "weather" and name not in ("clear", *whole.weather.kinds):
            raise InputError(
                f"There is no weather {quoted(name)}. "
                f"{suggested(name, ['clear', *whole.weather.kinds])} "
                f"Or say what it does under [weather.kinds.{name[:40]}]."
            )
        elif sort == "result" and keys[0] != "results":
            Outcomes(whole.results).read(name)
        elif name not in self._known.get(sort, (name,)):
            what = {"group": "side or formation", "road": "road or railway"}.get(sort, sort)
            advice = (
                suggested(name, self._known[sort])
                if self._known[sort]
                else "Add it to the terrain chart."
            )
            if sort == "side" and keys[:2] == ("sequence", "phases"):
                advice += ' A phase of your own is written { name = "NAME", kind = "movement" }.'
            raise InputError(f"There is no {what} {quoted(name)}. {advice}")

    def _faults(self, stated: Settings, whole: Settings) -> Iterator[tuple[Keys, str]]:
        for path, part in wordings(stated):
            keys = tuple(
                int(key) if key.isdigit() and "results" not in path else key
                for key in path.split(".")
            )
            if part.rule and not re.fullmatch(NUMBER, part.rule):
                yield (
                    (*keys, "rule"),
                    f"{quoted(part.rule)} is no rule number. Write one such as 6.2.",
                )
            for name in part.cites if isinstance(part, Chapter) else ():
                settings = [f for f in part.__struct_fields__ if f not in Chapter.__struct_fields__]
                if name not in settings:
                    yield (
                        (*keys, "cites"),
                        f"There is no setting {quoted(name)}. {suggested(name, settings)}",
                    )
        phases = stated.sequence.phases
        for side in self._sides:
            if all(phase.side not in ("", side) for phase in phases):
                yield ("sequence", "phases"), f"the {side} side has no phase. Give it one."
        for at, phase in enumerate(phases):
            if phase.kind != "movement" and (phase.along or phase.allowance or phase.most):
                cause = "`along`, `allowance` and `most` are for movement phases. Delete them here."
                yield ("sequence", "phases", at), cause
        for end, words in (("below", ("lowest", "forbidden")), ("above", ("highest",))):
            value = getattr(stated.combat, end)
            if value.lower() not in words and not Outcomes(whole.results).parts(value.upper()):
                advice = f"Write {', '.join(words)} or a result of the table."
                yield ("combat", end), f"There is no value {quoted(value)}. {advice}"
        if whole.combat.faces**whole.combat.dice > 1000:
            yield (
                ("combat", "dice"),
                "the dice can fall in over 1,000 ways. Use fewer, or smaller ones.",
            )
        for at, goal in enumerate(stated.victory.goals):
            if not goal.side or not (goal.hold or goal.losses or goal.exited or goal.points):
                advice = "Give its `side`, and `hold`, `losses`, `exited` or `points`."
                yield ("victory", "goals", at), f"the goal is not complete. {advice}"
            held = len(hexes_named(self.board, goal.hold))
            if 0 < held < goal.hold_any:
                advice = f"Ask for {held} or fewer, or add to `hold`."
                yield ("victory", "goals", at, "hold_any"), f"it can never be reached. {advice}"
        for at, objective in enumerate(stated.victory.hexes):
            if not objective.at:
                yield ("victory", "hexes", at), 'it names no hex. Add one, as in at = ["0505"].'
        yield from _reminder_faults(stated, whole, self._sides)


def warn_of_late_turns(stated: Settings, last: int) -> None:
    """`last` is the last turn of the longest scenario."""
    timed: list[tuple[Keys, tuple[int, ...]]] = [
        (("night",), stated.night.turns),
        *((("sequence", "phases", at), p.turns) for at, p in enumerate(stated.sequence.phases)),
        *((("reminders", at), each.turns) for at, each in enumerate(stated.reminders)),
    ]
    for keys, turns in timed:
        if max(turns, default=0) > last:
            late = Fault((*keys, "turns"), f"turn {max(turns)} never comes, as the last is {last}")
            warn(str(late), "Choose an earlier turn, or make the game longer.")


def _reminder_faults(
    stated: Settings, whole: Settings, sides: Sequence[str]
) -> Iterator[tuple[Keys, str]]:
    phases = turn_of(whole.sequence.phases, sides)
    for at, reminder in enumerate(stated.reminders):
        if not reminder.text.strip():
            yield ("reminders", at), "the reminder says nothing. Give it a `text`."
        own = [phase for phase in phases if reminder.side in ("", phase.side)] or list(phases)
        if reminder.phase and not any(is_called(phase, reminder.phase) for phase in own):
            near = suggested(reminder.phase, dict.fromkeys(p.name or p.kind for p in own))
            yield ("reminders", at, "phase"), f"There is no phase {quoted(reminder.phase)}. {near}"


def _place(keys: Keys) -> str:
    return str(Fault(keys, "")).removesuffix(": ")
