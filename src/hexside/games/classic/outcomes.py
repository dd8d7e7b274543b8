"""The codes of the combat table, and what each one does."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from json import dumps

from msgspec.structs import replace

from hexside.core.errors import InputError, did_you_mean, quoted
from hexside.core.ruling import counted, listed
from hexside.games.classic.settings import Outcome
from hexside.games.classic.spelling import code_of

NOTHING = "-"

USUAL = {
    NOTHING: Outcome(),
    "NE": Outcome(),
    "AE": Outcome(eliminate="attacker"),
    "DE": Outcome(eliminate="defender"),
    "EX": Outcome(exchange="equal"),
    "EE": Outcome(exchange="equal"),
    "HEX": Outcome(exchange="half"),
    "AL": Outcome(attacker_steps=1),
    "DL": Outcome(defender_steps=1),
    "AR": Outcome(attacker_retreat=1),
    "DR": Outcome(defender_retreat=1),
    "BR": Outcome(attacker_retreat=1, defender_retreat=1),
    **{f"AR{n}": Outcome(attacker_retreat=n) for n in range(1, 7)},
    **{f"DR{n}": Outcome(defender_retreat=n) for n in range(1, 7)},
    **{f"AL{n}": Outcome(attacker_steps=n) for n in range(1, 7)},
    **{f"DL{n}": Outcome(defender_steps=n) for n in range(1, 7)},
}
"""A1 and D2 are not here: in some games they are steps, and in others hexes."""

_DASH = r"[-.*\u00b7\u2022\u2013\u2014]*"
_AMOUNTS = ("attacker_steps", "defender_steps", "attacker_retreat", "defender_retreat")
_TRIM = ("rule", "text", "name", "advance", "with_terrain")
"""Stating only these leaves a usual code its meaning."""


class Outcomes:
    def __init__(self, stated: Mapping[str, Outcome]) -> None:
        self._own = list(stated)
        self._known = dict(USUAL)
        for code, outcome in stated.items():
            if code in USUAL and _bare(outcome) == Outcome():
                outcome = replace(USUAL[code], **{name: getattr(outcome, name) for name in _TRIM})
            self._known[code] = outcome
        self._whole: dict[str, Outcome] = {}
        self._has_halves = any("/" in (code[:1], code[-1:]) for code in stated)
        self._parts: dict[str, list[str]] = {}

    def read(self, cell: str) -> str:
        """The code in a cell. Raises InputError if nothing says what it does."""
        code = code_of(cell)
        if code not in self._known and re.fullmatch(_DASH, code):
            return NOTHING
        if len(code) > 24 or not self.parts(code):
            raise InputError(self._complaint(cell))
        return code

    def unknown_in(self, cell: str) -> str:
        """The first part of a cell that nothing explains."""
        code = code_of(cell)[:24]
        if self._is_halved(code):
            left, right = code.split("/")
            return f"/{right}" if self._half(left, "{}/") else f"{left}/"
        pieces = re.split(r"[/+,&]|(?<=\d)(?=[AD]\d)", code)
        return next((piece for piece in pieces if piece and not self.parts(piece)), code)

    def _complaint(self, cell: str) -> str:
        code = self.unknown_in(cell)
        if "/" in (code[:1], code[-1:]):
            return (
                f"{quoted(cell)} has a half for each side, and there is no result {quoted(code)}. "
                "Say what each half does under [results] in game.toml, with the slash on its "
                'side, as in "1/" = { attacker_steps = 1 } and "/1" = { defender_steps = 1 }.'
            )
        near = did_you_mean(code, [*self._own, "AE", "AR", "DE", "DR", "EX", "NE"])
        near = near + " Or say" if near.startswith("Did") else "Say"
        whose = "attacker" if code.startswith("A") else "defender"
        return (
            f"There is no result {quoted(code)}. {near} what it does under [results] in "
            f"game.toml, as in {dumps(code, ensure_ascii=False)} = "
            f"{{ {whose}_steps = 1, {whose}_retreat = 2 }}."
        )

    def _is_halved(self, code: str) -> bool:
        """Whether its slash parts one side's fate from the other's, as in 1/2 or DR/-."""
        halves = code.split("/")
        if len(halves) != 2:
            return False
        by_place = halves[0] == halves[1] or any(not half[:1].isalpha() for half in halves)
        return self._has_halves or by_place

    def _half(self, half: str, form: str) -> list[str]:
        """Its codes, which `form` gives their slash: 2R before the slash is 2/ and R/."""
        if form.format(half) in self._known:
            return [form.format(half)]
        if re.fullmatch(_DASH, half):
            return [NOTHING]
        for end in range(len(half) - 1, 0, -1):
            first = form.format(half[:end])
            if first in self._known and not half[end - 1 : end + 1].isdigit():
                rest = self._half(half[end:], form)
                if rest:
                    return [first, *rest]
        return []

    def parts(self, code: str) -> list[str]:
        """The codes that a cell joins, as A1/D2 or D1R does. Empty if one is not known."""
        if code not in self._parts:
            self._parts[code] = [code] if code in self._known else self._split(code)
        return self._parts[code]

    def _split(self, code: str) -> list[str]:
        if self._is_halved(code):
            left, right = map(self._half, code.split("/"), ("{}/", "/{}"))
            if not (left and right):
                return []
            return [part for part in (*left, *right) if part != NOTHING] or [NOTHING]
        for end in range(len(code) - 1, 0, -1):
            if code[:end] in self._known:
                rest = self.parts(code[end + (code[end] in "/+,&") :])
                # AE and X are not AEX misspelt, but DR1 and 2 would be DR12.
                if rest and not code[end].isdigit():
                    return [code[:end], *rest]
        return []

    def __getitem__(self, code: str) -> Outcome:
        if code not in self._whole:
            self._whole[code] = self.together(self.parts(code))
        return self._whole[code]

    def together(self, parts: Sequence[str]) -> Outcome:
        """What these codes do in one cell."""
        whole = reduce(_joined, [self._known[part] for part in parts] or [Outcome()])
        silent = not (whole.defender_steps or whole.defender_retreat)
        if whole.exchange in ("equal", "half") and silent:
            return _joined(whole, Outcome(eliminate="defender"), whole.name)
        return whole

    def paths(self, code: str, *settings: str) -> list[str]:
        """For citing it, or some of its settings."""
        ends = [f".{setting}" for setting in settings] or [""]
        return [f"results.{part}{end}" for part in self.parts(code) for end in ends]

    def favour(self, code: str) -> float:
        """Roughly how good it is for the attacker."""
        outcome = self[code]
        wiped = {"defender": 4, "attacker": -4}.get(outcome.eliminate, 0)
        steps = outcome.defender_steps - outcome.attacker_steps
        hexes = outcome.defender_retreat - outcome.attacker_retreat
        return wiped + 1.5 * steps + 0.5 * hexes - {"equal": 3, "half": 2}.get(outcome.exchange, 0)

    def meaning(self, code: str) -> str:
        outcome, parts = self[code], []
        for role, wiped, steps, hexes in (
            ("defender", outcome.eliminate, outcome.defender_steps, outcome.defender_retreat),
            ("attacker", outcome.eliminate, outcome.attacker_steps, outcome.attacker_retreat),
        ):
            fates = [f"lose {counted(steps, 'step')}"] * bool(steps)
            if role == "attacker" and outcome.exchange in ("equal", "half"):
                half = "half " * (outcome.exchange == "half")
                what = "the defenders'" if only_drives_back(outcome) else "as much"
                fates.append(f"lose at least {half}{what} strength")
            fates += [f"retreat {counted(hexes, 'hex', 'hexes')}"] * bool(hexes)
            if fates := ["are eliminated"] if wiped in (role, "both") else fates:
                parts.append(f"the {role}s {listed(fates)}")
        if outcome.exchange == "weaker":
            parts.insert(0, "the weaker side is eliminated, and the other loses at least as much")
        if outcome.advance is not None:
            far = counted(outcome.advance, "hex", "hexes")
            parts.append(
                f"the victors may advance {far}" if outcome.advance else "none may advance"
            )
        return "; ".join(parts) or "no effect"


def only_drives_back(outcome: Outcome) -> bool:
    """The defenders retreat unhurt. In an exchange, the attackers pay for their whole strength."""
    unhurt = outcome.eliminate in ("nobody", "attacker") and not outcome.defender_steps
    return unhurt and outcome.defender_retreat > 0


def _bare(outcome: Outcome) -> Outcome:
    return replace(outcome, **{name: getattr(Outcome(), name) for name in _TRIM})


def _joined(a: Outcome, b: Outcome, name: str = "") -> Outcome:
    wiped = {a.eliminate, b.eliminate} - {"nobody"}
    return Outcome(
        name=name,
        eliminate="both" if len(wiped) > 1 else next(iter(wiped), "nobody"),
        exchange=b.exchange if a.exchange == "no" else a.exchange,
        with_terrain=a.with_terrain or b.with_terrain,
        advance=b.advance if a.advance is None else a.advance,
        **{field: getattr(a, field) + getattr(b, field) for field in _AMOUNTS},
    )
