"""How far the errata sheet stands behind a ruling, so that no rule of ours settles a dispute."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from hexside.core.errors import InputError
from hexside.core.rulebook import Rulebook
from hexside.core.ruling import Namer, Note, Ruling
from hexside.core.state import CHANCE
from hexside.match.cases import Case, Finding, try_case
from hexside.match.game import Game

# Facts that are read off one of our tables, and not off the sheet.
_FROM_TABLES = ("column", "result", "chances", "cost")


class Standing(StrEnum):
    SETTLED = "settled"
    READING = "reading"
    PARTLY = "partly"
    SILENT = "silent"


_IN_WORDS = {
    Standing.SETTLED: "The errata sheet settles this.",
    Standing.READING: "It depends on how the sheet is read. Agree on a reading.",
    Standing.PARTLY: "The sheet settles only the lines marked errata. For the rest it is silent, "
    "and your printed rules decide.",
    Standing.SILENT: "The sheet is silent, so your printed rules decide. What follows is only "
    "what our stand-in rules would say.",
}


@dataclass
class _Trial:
    """The steps of a case, and what the game then waits for."""

    findings: list[Finding]
    rolls: list[str]
    prompt: str


def answer(case: Case, game: Game) -> dict[str, Any]:
    """The ruling on each step of a case, with what it rests on, as JSON."""
    trial = _try(case, game)
    book = game.rulebook
    others = list(_under_other_readings(case, game))
    steps = []
    for at, finding in enumerate(trial.findings):
        ruling, lenient = finding.ruling, _past_our_limits(case, game, at, finding.ruling)
        # The sheet may forbid it too, for a reason that one of our limits came before.
        if not lenient.legal and _is_errata(book, lenient.notes[0].cites[0]):
            ruling = lenient
        differing = [
            (name, value, other.findings[at].ruling)
            for name, value, other in others
            if _substance(other.findings[at].ruling) != _substance(finding.ruling)
        ]
        standing = Standing.READING if differing else standing_of(ruling, book)
        steps.append(
            _describe(ruling, book)
            | {
                "do": finding.actions,
                "standing": standing,
                "summary": _IN_WORDS[standing],
                "readings": _readings(case, book, ruling, differing),
                "failures": finding.failures,
                "unused_dice": finding.unused_dice,
            }
        )
    return {"steps": steps, "rolls": trial.rolls, "prompt": trial.prompt}


def standing_of(ruling: Ruling, book: Rulebook) -> Standing:
    notes = (*ruling.notes, *ruling.sequel) if ruling.legal else ruling.notes
    errata = [_is_errata(book, clause) for note in notes for clause in note.cited()]
    if not any(errata):
        return Standing.SILENT
    if not ruling.legal:
        return Standing.SETTLED if errata[0] else Standing.PARTLY
    # A yes says that no rule forbids it, and we have only the sheet's to go by.
    ours = not all(errata) or any(map(_reads_a_table, notes))
    return Standing.PARTLY if ours else Standing.SETTLED


def _try(case: Case, game: Game) -> _Trial:
    match, findings = try_case(case, game)
    rolls = [action.words[0] for action in match.legal_actions(CHANCE)]
    play = match.position
    return _Trial(findings, rolls, play.state.stack[-1].prompt(play, CHANCE).text if rolls else "")


def _under_other_readings(case: Case, game: Game) -> Iterator[tuple[str, str, _Trial]]:
    for name, reading in game.rulebook.readings.items():
        chosen = case.readings.get(name, reading.default)
        for value in (value for value in reading.choices if value != chosen):
            if reading.optional:
                continue
            try:
                yield name, value, _try(replace(case, readings=case.readings | {name: value}), game)
            except InputError:
                continue  # The position, or its dice, cannot arise under that reading.


def _past_our_limits(case: Case, game: Game, at: int, ruling: Ruling) -> Ruling:
    """The ruling on a step once each limit of ours that refuses it only warns."""
    while not ruling.legal:
        clause = ruling.notes[0].cites[0]
        if clause in case.warn or not game.rulebook.rules[clause].waivable:
            break
        case = replace(case, warn=(*case.warn, clause), steps=case.steps[: at + 1])
        try:
            ruling = _try(case, game).findings[at].ruling
        except InputError:
            break
    return ruling


def _substance(ruling: Ruling) -> object:
    notes = (*ruling.notes, *ruling.sequel)
    return ruling.legal, [note.facts for note in notes] if ruling.legal else None


def _readings(
    case: Case, book: Rulebook, ruling: Ruling, differing: Sequence[tuple[str, str, Ruling]]
) -> list[dict[str, Any]]:
    """Each reading that matters, with the ruling under every choice."""
    described = []
    for name in dict.fromkeys(name for name, _, _ in differing):
        reading, rulings = book.readings[name], {v: r for n, v, r in differing if n == name}
        choices = [
            {
                "value": value,
                "text": text,
                "chosen": value == case.readings.get(name, reading.default),
            }
            | _describe(rulings.get(value, ruling), book)
            for value, text in reading.choices.items()
        ]
        described.append({"name": name, "reason": reading.reason, "choices": choices})
    return described


def _describe(ruling: Ruling, book: Rulebook) -> dict[str, Any]:
    notes = [_line(note, ruling.name, book) for note in (*ruling.notes, *ruling.sequel)]
    return {"legal": ruling.legal, "notes": notes}


def _line(note: Note, name: Namer, book: Rulebook) -> dict[str, Any]:
    line = note.describe(name)
    line["source"] = _source(book, note.cites)
    line["stand_in"] = _reads_a_table(note)
    for item in line["items"]:
        item["source"] = _source(book, item["cites"])
    return line


def _source(book: Rulebook, cites: Sequence[str]) -> str:
    """`mixed` if the sheet has a part in it, and ours too. A line that cites nothing is ours."""
    sources = {book.rules[clause].source for clause in cites} or {"reconstructed"}
    if len(sources) == 1:
        return sources.pop()
    return "mixed" if "errata" in sources else "reconstructed"


def _is_errata(book: Rulebook, clause: str) -> bool:
    return book.rules[clause].source == "errata"


def _reads_a_table(note: Note) -> bool:
    return any(fact in note.facts for fact in _FROM_TABLES)
