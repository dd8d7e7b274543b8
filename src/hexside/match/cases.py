"""Case files: a position, some actions and the right rulings, run as a real game is."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct
from msgspec.structs import replace

from hexside.components.files import keyword, read_toml, reading, respelt
from hexside.components.kit import Scenario, overlay
from hexside.components.maps import blank_map
from hexside.components.package import BoundRules
from hexside.components.shapes import as_known, field_names
from hexside.core.action import Unreadable
from hexside.core.errors import InputError, unknown
from hexside.core.ruleset import Staging
from hexside.core.ruling import IllegalAction, MalformedAction, Note, Ruling
from hexside.core.state import CHANCE, State
from hexside.core.umpire import inquire
from hexside.match.case_game import game_of_case
from hexside.match.dice import Dice
from hexside.match.expectations import mismatches, read_expectation
from hexside.match.game import Game, bind, start_match
from hexside.match.match import Match

ASK = "ask"
MAX_STEPS = 1000
BLANK_TURNS = 99


class CaseStep(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    do: str | Annotated[tuple[str, ...], Meta(max_length=MAX_STEPS)] = ()
    dice: int | str | tuple[int | str, ...] = ()
    expect: dict[str, Any] = {}


class Case(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    game: str
    title: str = ""
    clauses: tuple[str, ...] = ()
    scenario: str = ""
    phase: str = ""
    side: str = ""
    turn: Annotated[int, Meta(ge=1, le=BLANK_TURNS)] = 1
    off: tuple[str, ...] = ()
    readings: dict[str, str] = {}
    warn: tuple[str, ...] = ()
    conditions: dict[str, Any] = {}
    terrain: dict[str, str | tuple[str, ...]] = {}
    units: dict[str, dict[str, Any]] = {}
    steps: Annotated[tuple[CaseStep, ...], Meta(max_length=MAX_STEPS)] = ()


@dataclass
class Finding:
    """The ruling on one step, and how it differs from what the case expects."""

    actions: list[str]
    ruling: Ruling
    failures: list[str]
    unused_dice: list[str]


@dataclass
class Verdict:
    file: Path
    title: str
    match: Match
    """As the last step left it."""
    steps: list[Finding] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not any(step.failures for step in self.steps)

    def describe(self) -> dict[str, Any]:
        steps = [
            s.ruling.describe()
            | {"do": s.actions, "failures": s.failures, "unused_dice": s.unused_dice}
            for s in self.steps
        ]
        return {"file": str(self.file), "title": self.title, "passed": self.passed, "steps": steps}


def cases_by_clause(game: Game) -> dict[str, list[Path]]:
    found: dict[str, list[Path]] = {}
    for path in sorted(game.folder.glob("cases/*.toml")):
        for clause in read_toml(path, Case).clauses:
            found.setdefault(clause, []).append(path)
    return found


def judge(
    path: Path,
    off: tuple[str, ...] = (),
    readings: dict[str, str] | None = None,
    components: Path | None = None,
    warn: tuple[str, ...] = (),
) -> Verdict:
    case = read_toml(path, Case)
    readings = case.readings | (readings or {})
    case = replace(case, off=case.off + off, readings=readings, warn=case.warn + warn)
    with reading(path):
        match, findings = try_case(case, game_of_case(case.game, path, components))
    return Verdict(path, case.title, match, findings)


def try_case(case: Case, game: Game) -> tuple[Match, list[Finding]]:
    """The ruling on each step, and the match as the last one left it."""
    if not case.steps:
        raise InputError("the case has no [[steps]], so there is nothing to rule on. Add one.")
    match, findings = stage(case, game), []
    opening = match.record.entries[-1].events
    for number, step in enumerate(case.steps, 1):
        with reading(f"step {number}"):
            findings.append(run_step(match, case, step, opening if number == 1 else ()))
    return match, findings


def stage(case: Case, game: Game) -> Match:
    return start_match(*lay_out(case, game), Dice(0), "typed")


def lay_out(case: Case, game: Game) -> tuple[BoundRules, State[Any, Any]]:
    """The position exactly as stated, before anything automatic has happened."""
    with reading("clauses"):
        for clause in case.clauses:
            game.rulebook.rule(clause)
    kit, name = game.kit, "case"
    if case.scenario:
        name = as_known(case.scenario, kit.scenarios)
        card = kit.only(name).scenarios[name]
    else:
        card = Scenario(case.title, BLANK_TURNS)
        kit = replace(kit, map=blank_map(next(iter(kit.about.legend))))
    conditions = overlay(card.conditions, respelt(case.conditions, card.conditions))
    card = replace(card, conditions=conditions, file="")
    with reading("terrain"):
        terrain = {key: as_list(names) for key, names in case.terrain.items()}
        kit = replace(kit, map=kit.map.painted(terrain, kit.about.legend), scenarios={name: card})
    rules = bind(kit, name, game.rulebook.choose(case.off, _readings(case, game), case.warn))
    side = as_known(keyword(case.side), rules.sides) or rules.sides[0]
    if side not in rules.sides:
        raise InputError(f"side: {unknown('side', side, rules.sides)}")
    units = {}
    for key, fields in case.units.items():
        with reading(f"unit {key}"):
            units[key] = field_names(fields)
    return rules, rules.stage(Staging(keyword(case.phase), side, case.turn, units))


def _readings(case: Case, game: Game) -> dict[str, str]:
    known, chosen = game.rulebook.readings, {}
    for typed, value in case.readings.items():
        name = as_known(typed, known)
        chosen[name] = as_known(value, known[name].choices) if name in known else value
    return chosen


def run_step(match: Match, case: Case, step: CaseStep, opening: tuple[Note, ...]) -> Finding:
    with reading("expect"):
        expectation = read_expectation(step.expect)
    dice, actions = as_list(step.dice), as_list(step.do)
    events = [*opening, *_roll(match, dice)]
    ruling = Ruling(True, [], name=match.rules.namer(match.position.units))
    for text in actions:
        ruling = _play(match, case, text)
        if not ruling.legal:
            break
        events += [*ruling.sequel, *_roll(match, dice)]
    if actions:
        ruling = Ruling(ruling.legal, ruling.notes, events, ruling.name)
    else:
        ruling = Ruling(True, events, name=ruling.name)
    with reading("expect"):
        return Finding(actions, ruling, list(mismatches(expectation, ruling, match)), dice)


def _play(match: Match, case: Case, text: str) -> Ruling:
    if text.lower().split()[:1] == [ASK]:
        try:
            return inquire(match.rules, match.position, text.split()[1:])
        except Unreadable as error:
            raise InputError(f"{text.strip()[:60]!r}: {error}") from None
    named, colon, rest = text.partition(":")
    if colon and len(named.split()) == 1:
        side, text = named.strip().lower(), rest
    else:
        # The case's own side, unless only others are due.
        side = keyword(case.side) or match.sides[0]
        due = [other for other in match.to_act if other != CHANCE]
        side = due[0] if due and side not in due else side
    try:
        return match.play(side, text)
    except MalformedAction as error:
        raise InputError(f"{text.strip()[:60]!r}: {error.ruling.facts['reason']}") from None
    except IllegalAction as refusal:
        return refusal.ruling


def _roll(match: Match, dice: list[str]) -> list[Note]:
    """Use up the step's dice for as long as chance is due."""
    events: list[Note] = []
    while dice and CHANCE in match.to_act:
        outcome = dice.pop(0)
        try:
            ruling = match.play(CHANCE, f"{match.legal_actions(CHANCE)[0].verb} {outcome}")
        except IllegalAction as refusal:
            raise InputError(f"dice: {outcome[:60]!r} cannot come up here. {refusal}") from None
        events += [*ruling.notes, *ruling.sequel]
    return events


def as_list(value: int | str | tuple[int | str, ...]) -> list[str]:
    return [str(each) for each in (value if isinstance(value, tuple) else (value,))]
