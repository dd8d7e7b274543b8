"""How far the errata sheet stands behind a ruling, so that no rule of ours settles a dispute."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from msgspec.structs import replace

from hexside.core.errors import InputError
from hexside.core.rulebook import Rulebook
from hexside.core.ruling import Namer, Note, Ruling
from hexside.core.state import CHANCE
from hexside.match.cases import ASK, Case, Finding, try_case
from hexside.match.game import Game
from hexside.match.record import Entry

# Facts that are read off one of our tables, and not off the sheet.
_FROM_TABLES = ("column", "result", "chances", "cost", "price")
# Totals and tests into which our rules or charts have gone, whether or not the line cites them.
_WORKED_OUT = ("odds", "differential", "superiority", "left", "terrain")


class Standing(StrEnum):
    SETTLED = "settled"
    READING = "reading"
    PARTLY = "partly"
    SILENT = "silent"
    SET_ASIDE = "set-aside"


_IN_WORDS = {
    Standing.SETTLED: "The errata sheet settles this.",
    Standing.READING: "It depends on how the sheet is read. Agree on a reading.",
    Standing.PARTLY: "The sheet settles only the lines marked errata. For the rest it is silent, "
    "and your printed rules decide.",
    Standing.SILENT: "The sheet is silent, so your printed rules decide. What follows is only "
    "what our stand-in rules would say.",
    Standing.SET_ASIDE: "The sheet has something to say, but you have switched it off.",
}
# A game made from data alone has all its rules, and none of them is ours.
_OF_A_DESIGN = {
    Standing.SETTLED: "The game's rules settle this.",
    Standing.SET_ASIDE: "An erratum changes this, but you have switched it off.",
}


@dataclass
class _Outcome:
    """The ruling on one step, apart from what happened before its first action."""

    ruling: Ruling
    opening: Sequence[Note]
    standing: Standing

    def substance(self) -> object:
        """What must differ for a reading or a switch to matter."""
        ruling = self.ruling
        if ruling.legal:
            return [(note.words, note.facts) for note in (*ruling.notes, *ruling.sequel)]
        # A no that is the sheet's under one reading may be only ours under another.
        return self.standing


def answer(case: Case, game: Game) -> dict[str, Any]:
    """The ruling on each step of a case, with what it rests on, as JSON."""
    book, in_words = game.rulebook, _IN_WORDS | (_OF_A_DESIGN if _is_designed(game) else {})
    match, findings = try_case(case, game)
    outcomes = _outcomes(case, game, findings, match.record.entries)
    others = {
        (name, value): _as_far_as_it_goes(
            replace(case, readings=case.readings | {name: value}), game
        )
        for name, reading in book.readings.items()
        for value in reading.choices
        if not reading.optional and value != case.readings.get(name, reading.default)
    }
    ours_off = tuple(clause for clause in case.off if not _sets_errata_aside(book, clause))
    restored = _as_far_as_it_goes(replace(case, off=ours_off), game) if ours_off != case.off else []
    steps = []
    for at, (finding, outcome) in enumerate(zip(findings, outcomes, strict=True)):
        differing = {key: run[at] for key, run in others.items() if _differs(run, at, outcome)}
        in_force = restored[at] if _differs(restored, at, outcome) else None
        standing = Standing.READING if differing else outcome.standing
        standing = Standing.SET_ASIDE if in_force else standing
        steps.append(
            _describe(outcome, game)
            | {
                "do": finding.actions,
                "standing": standing,
                "summary": in_words[standing],
                "readings": _readings(case, game, outcome, differing),
                "with_errata": in_force and _describe(in_force, game),
                "as_chosen": outcome.standing,
                "failures": finding.failures,
                "unused_dice": finding.unused_dice,
            }
        )
    rolls = [action.words[0] for action in match.legal_actions(CHANCE)]
    play = match.position
    prompt = play.state.stack[-1].prompt(play, CHANCE).text if rolls else ""
    return {"steps": steps, "rolls": rolls, "prompt": prompt}


def standing_of(ruling: Ruling, book: Rulebook, *, acted: bool = True) -> Standing:
    """`acted` is false for an inquiry or an event, which applies just the rules that it cites."""
    notes = (*ruling.notes, *ruling.sequel) if ruling.legal else ruling.notes
    if not any(_is_errata(book, clause) for note in notes for clause in note.cited()):
        return Standing.SILENT
    if any(fact in note.facts for note in notes for fact in (*_FROM_TABLES, *_WORKED_OUT)):
        return Standing.PARTLY
    lines = [cites for note in notes for cites in (note.cites, *(i.cites for i in note.items))]
    if ruling.legal:
        # Allowing an action says that no rule forbids it, and most rules are not on the sheet.
        whole = not acted and all(_source(book, cites) == "errata" for cites in lines)
    else:
        ours = any(book.rules[c].source == "reconstructed" for cites in lines for c in cites)
        whole = not ours and _source(book, notes[0].cites[:1]) == "errata"
    return Standing.SETTLED if whole else Standing.PARTLY


def _outcomes(
    case: Case, game: Game, findings: Sequence[Finding], entries: Sequence[Entry]
) -> list[_Outcome]:
    # What happens as the game starts up, such as an erratum on the set-up, answers no question.
    opening = next(entry.events for entry in entries if not entry.side)
    outcomes = []
    for at, finding in enumerate(findings):
        ruling, before = finding.ruling, opening if at == 0 and finding.actions else ()
        lenient = ruling if _is_designed(game) else _past_our_limits(case, game, at, ruling)
        # The sheet may forbid it too, for a reason that one of our limits came before.
        if not lenient.legal and _is_errata(game.rulebook, lenient.notes[0].cites[0]):
            ruling = lenient
        ruling = Ruling(ruling.legal, ruling.notes, ruling.sequel[len(before) :], ruling.name)
        acted = any(text.lower().split()[:1] != [ASK] for text in finding.actions[-1:])
        standing = standing_of(ruling, game.rulebook, acted=acted)
        outcomes.append(
            _Outcome(ruling, before, Standing.SETTLED if _is_designed(game) else standing)
        )
    return outcomes


def _as_far_as_it_goes(case: Case, game: Game) -> list[_Outcome]:
    """Under other rules a late step, or its dice, may not arise. The earlier ones still count."""
    outcomes, sound, count, broken = list[_Outcome](), 0, len(case.steps), len(case.steps) + 1
    while count > sound:
        part = replace(case, steps=case.steps[:count])
        try:
            match, findings = try_case(part, game)
            outcomes, sound = _outcomes(part, game, findings, match.record.entries), count
        except InputError:
            broken = count
        count = (sound + broken) // 2
    return outcomes


def _differs(other: Sequence[_Outcome], at: int, outcome: _Outcome) -> bool:
    return at < len(other) and other[at].substance() != outcome.substance()


def _past_our_limits(case: Case, game: Game, at: int, ruling: Ruling) -> Ruling:
    """The ruling on a step once each limit of ours that refuses it only warns."""
    while not ruling.legal:
        clause = ruling.notes[0].cites[0]
        if clause in case.warn or not game.rulebook.rules[clause].waivable:
            break
        case = replace(case, warn=(*case.warn, clause), steps=case.steps[: at + 1])
        try:
            ruling = try_case(case, game)[1][at].ruling
        except InputError:
            break
    return ruling


def _readings(
    case: Case, game: Game, outcome: _Outcome, differing: dict[tuple[str, str], _Outcome]
) -> list[dict[str, Any]]:
    """Each reading that matters, with the ruling under every choice."""
    described = []
    for name in dict.fromkeys(name for name, _ in differing):
        reading = game.rulebook.readings[name]
        chosen = case.readings.get(name, reading.default)
        choices = [
            {"value": value, "text": text, "chosen": value == chosen}
            | _describe(differing.get((name, value), outcome), game)
            for value, text in reading.choices.items()
        ]
        described.append({"name": name, "reason": reading.reason, "choices": choices})
    return described


def _describe(outcome: _Outcome, game: Game) -> dict[str, Any]:
    ruling, book = outcome.ruling, game.rulebook
    notes = (*ruling.notes, *ruling.sequel)
    cited = dict.fromkeys(book.rules[clause] for note in notes for clause in note.cited())
    return {
        "legal": ruling.legal,
        "standing": outcome.standing,
        "notes": [_line(note, ruling.name, game) for note in notes],
        "opening": [_line(note, ruling.name, game) for note in outcome.opening],
        # Where a clause leaves a small doubt, the way that we take it is ours.
        "glosses": [
            {"clause": rule.id, "text": rule.settled}
            for rule in cited
            if rule.source == "errata" and rule.settled
        ],
    }


def _line(note: Note, name: Namer, game: Game) -> dict[str, Any]:
    line, book = note.describe(name), game.rulebook
    line["source"] = _source(book, note.cites)
    line["from_table"] = any(fact in note.facts for fact in _FROM_TABLES)
    line["stand_in"] = line["from_table"] and not _is_designed(game)
    for item in line["items"]:
        item["source"] = _source(book, item["cites"])
    return line


def _source(book: Rulebook, cites: Sequence[str]) -> str:
    """`mixed` if the sheet has a part in it, and ours too. A line that cites nothing is ours."""
    sources = {book.rules[clause].source for clause in cites} or {"reconstructed"}
    if len(sources) == 1:
        return sources.pop()
    return "mixed" if "errata" in sources else "reconstructed"


def _is_designed(game: Game) -> bool:
    return bool(game.kit.about.ruleset)


def _is_errata(book: Rulebook, clause: str) -> bool:
    return book.rules[clause].source == "errata"


def _sets_errata_aside(book: Rulebook, clause: str) -> bool:
    rule = book.rule(clause)
    return "errata" in (rule.source, rule.covers)
