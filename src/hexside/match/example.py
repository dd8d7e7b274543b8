"""A case as a rulebook's example: who moved or attacked where, and the rulings in brief."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from hexside.components.maps import hexside_ends
from hexside.components.package import BoundRules
from hexside.core.errors import InputError
from hexside.core.ruling import Note, Ruling
from hexside.core.state import CHANCE
from hexside.core.view import View
from hexside.drawing.diagram import Arrow, Shown, draw_diagram
from hexside.hexes.labels import Hex, meant
from hexside.match.cases import Case, CaseStep, as_list, lay_out, run_step, stage
from hexside.match.game import Game
from hexside.match.match import Match

MOST_STEPS_TOLD = 2


@dataclass
class _Step:
    ruling: Ruling
    tested: bool
    """The case expects something of it."""
    asked: bool
    pointed: bool
    """Its last action is about some unit, hex or figure."""
    arrows: list[Arrow]
    outcome: list[str]


class Example:
    """It plays the case once, and can then be told for any of its clauses."""

    def __init__(self, case: Case, game: Game) -> None:
        self._case, self._book = case, game.rulebook
        self._rules, state = lay_out(case, game)
        state.stack = ()
        self._start = View(None, (), [], state, self._rules).describe()
        self._named: list[Hex] = []
        self._watched: list[Hex] = []
        match = stage(case, game)
        opening = match.record.entries[-1].events
        self._steps = [
            self._play(match, step, () if index else opening)
            for index, step in enumerate(case.steps)
        ]

    def describe(self, clause: str = "") -> dict[str, Any]:
        told = self._worth_telling(clause)
        numbers = {at: str(n) for n, at in enumerate(told, 1)} if told[1:] else {}
        arrows: dict[tuple[str, tuple[Hex, ...]], Arrow] = {}
        for at, step in enumerate(self._steps):
            if at in told or (step.ruling.legal and at < max(told, default=len(self._steps))):
                for arrow in step.arrows:
                    label = numbers.get(at, "") if arrow == step.arrows[-1] else ""
                    if label or arrow[:2] not in arrows:
                        arrows[arrow[:2]] = arrow._replace(label=label)
        # One arrow needs no number.
        drawn = [a if len(arrows) > 1 else a._replace(label="") for a in arrows.values()]
        return {
            "title": self._case.title,
            "given": list(self._given()),
            "rulings": [self._tell(self._steps[at], clause) for at in told],
        } | self._draw(drawn)

    def _draw(self, arrows: Sequence[Arrow]) -> dict[str, Any]:
        board, case = self._rules.board, self._case
        stated = [u for u in self._start["units"] if u["id"] in case.units and u["hex"]]
        painted = [label for key in case.terrain for label in _hexes_in(key, board.index)]
        wanted = [label for arrow in arrows for label in arrow.path]
        wanted += self._watched if wanted else []
        named = [label for label in (*self._watched, *self._named) if label in board]
        others = [h for h in (*named, *(u["hex"] for u in stated), *painted) if h in board]
        if not wanted and not others:
            return {"art": None, "outside": []}
        art, hexes = draw_diagram(self._rules, self._start, arrows, wanted, others)
        # Counters far apart that nothing refers to are there only to keep the game going.
        if not (wanted or named or painted) and sum(u["hex"] in hexes for u in stated) < min(
            2, len(stated)
        ):
            return {"art": None, "outside": []}
        outside = [
            f"{unit['name']} in {unit['hex']}" for unit in stated if unit["hex"] not in hexes
        ]
        return {"art": str(art), "outside": outside}

    def _given(self) -> Iterator[str]:
        """How the case departs from the rules as the book states them."""
        case, book = self._case, self._book
        yield from (f"With {book.rule(clause).id} switched off." for clause in case.off)
        yield from (f"With {book.rule(clause).id} set to warn." for clause in case.warn)
        for name, value in case.readings.items():
            reading = book.readings[name]
            if value != reading.default:
                kind = "optional rule" if reading.optional else "reading"
                yield f"With the {kind} {name} set to “{value}”."

    def _worth_telling(self, clause: str) -> list[int]:
        def worth(at: int) -> tuple[bool, ...]:
            ruling = self._steps[at].ruling
            notes = (*ruling.notes, *ruling.sequel)
            return any(clause in note.cited() for note in notes), not ruling.legal, at > 0

        spoken = [at for at, step in enumerate(self._steps) if self._tell(step, clause)["text"]]
        tested = [at for at in spoken if self._steps[at].tested] or spoken
        return sorted(sorted(tested, key=worth, reverse=True)[:MOST_STEPS_TOLD])

    def _tell(self, step: _Step, clause: str) -> dict[str, Any]:
        """The notes that cite the clause, or failing those, whatever comes nearest."""
        ruling = step.ruling
        notes = [*ruling.notes, *ruling.sequel] if ruling.legal else list(ruling.notes[:1])
        # A roll may repeat the reckoning that an earlier step has shown.
        earlier = self._steps[: next(at for at, each in enumerate(self._steps) if each is step)]
        shown = [
            n for each in earlier for n in (*each.ruling.notes, *each.ruling.sequel) if n.items
        ]
        notes = [note for note in notes if note not in shown] or notes
        for about in ({clause}, set(self._case.clauses)):
            if cited := [note for note in notes if about.intersection(note.cited())]:
                break
        results = [note for note in notes if "result" in note.facts or "die" in note.facts]
        # The ruling on a bare `done` says nothing of the point.
        plain = list(ruling.notes[-1:]) if step.pointed or not ruling.legal else []
        words = []
        for note in (cited or results or plain)[: 1 if self._steps[1:] else 2]:
            words.append(note.sentence(ruling.name))
            lines = [item for item in note.items if about.intersection(item.cites)][:2]
            words += [f"{i.label}: {i.value}." if i.value else f"{i.label}." for i in lines]
        if not cited and ruling.legal:
            words += step.outcome[:2]
        return {"legal": ruling.legal, "asked": step.asked, "text": " ".join(dict.fromkeys(words))}

    def _play(self, match: Match, step: CaseStep, opening: Sequence[Note]) -> _Step:
        """One action at a time, to see what each does on the map."""
        dice, events, arrows = as_list(step.dice), list(opening), []
        actions = as_list(step.do)
        for text in actions or [""]:
            side = _actor(match, self._case, text)
            before = match.view(side).describe()
            finding = run_step(match, self._case, CaseStep(text or (), tuple(dice)), ())
            ruling, dice = finding.ruling, finding.unused_dice
            events += ruling.sequel if text else ruling.notes
            places = _places(before)
            words = text.rpartition(":")[2].split()[1:]
            self._named += [places.get(word, word) for word in words]
            after = match.view(side).describe()
            arrows += _arrows(words, side, ruling, before, after, self._rules)
            if not ruling.legal:
                break
        watched = [*step.expect.get("units", ()), *step.expect.get("counters", ())]
        self._watched += [at for key, at in _places(self._start).items() if key in watched]
        return _Step(
            Ruling(ruling.legal, ruling.notes if actions else (), events, ruling.name),
            tested=bool(step.expect),
            asked=text.startswith("ask "),
            pointed=bool(words or ruling.facts),
            arrows=arrows,
            outcome=list(_outcome(step, watched, self._start, after)),
        )


def _outcome(step: CaseStep, watched: Sequence[str], start: Shown, after: Shown) -> Iterator[str]:
    """What the case looks for that no note need mention: marks on counters, and what is offered."""
    was = {unit["id"]: [badge["text"] for badge in unit["badges"]] for unit in start["units"]}
    for unit in after["units"]:
        if unit["id"] in watched and unit["id"] in was:
            old, new = was[unit["id"]], [badge["text"] for badge in unit["badges"]]
            yield from (f"{unit['name']} is now marked “{m}”." for m in new if m not in old)
            yield from (f"{unit['name']} is no longer marked “{m}”." for m in old if m not in new)
    for key, heading in (("offers", "Now allowed"), ("not_offers", "Not allowed")):
        if actions := step.expect.get(key):
            yield f"{heading}: {', '.join(as_list(tuple(actions))[:3])}."


def _actor(match: Match, case: Case, text: str) -> str:
    named = text.partition(":")[0].strip().lower()
    due = [side for side in match.to_act if side != CHANCE] or list(match.sides)
    return named if named in match.sides else case.side if case.side in due else due[0]


def _places(shown: Shown) -> dict[str, Hex]:
    return {unit["id"]: unit["hex"] for unit in shown["units"] if unit["hex"]}


def _arrows(
    words: Sequence[str],
    side: str,
    ruling: Ruling,
    before: Shown,
    after: Shown,
    rules: BoundRules,
) -> list[Arrow]:
    """What one action shows, from the words after its verb and the position either side of it."""
    was, now, hexes = _places(before), _places(after), rules.board.index
    enemies = {unit["id"] for unit in before["units"] if unit["side"] != side}
    prompt, next_prompt = before["prompt"] or {}, after["prompt"] or {}
    goals = [w for w in words if w in hexes] or [was[w] for w in words if w in enemies]
    actors = [w for w in words if w in was and [was[w]] != goals[:1]] or prompt.get("chosen", ())
    origins = [was[key] for key in actors if key in was]
    if not ruling.legal:
        goal = goals[0] if goals else prompt.get("target", "")
        paths = [(origin, goal) for origin in origins or [goal]]
        return _drawn([Arrow("refused", path) for path in paths], hexes)

    found = []
    routes = [tuple(n.facts.get("route", ())) for n in (*ruling.notes, *ruling.sequel)]
    for plot in after["plots"]:
        if plot not in before["plots"] and plot["kind"] != "line":
            found += [Arrow("attack", (label,)) for label in plot["area"]]
            if plot["kind"] != "mark":
                found.append(Arrow("move" if plot["kind"] == "move" else "attack", plot["path"]))
    # With secret orders, a move has been drawn when it was plotted.
    for key, end in now.items():
        start = was.get(key, "")
        if start != end and not rules.secret_orders:
            route = next((r for r in routes if r[-1:] == (end,)), (end,))
            found.append(Arrow("move", (start, *route)))
    if target := next_prompt.get("target"):
        attackers = [now[key] for key in next_prompt["chosen"] if key in now]
        found += [Arrow("attack", (origin, target)) for origin in attackers]
    if goals and not found and not target:
        if origins and goals[0] in (was[key] for key in enemies if key in was):
            found += [Arrow("attack", (origin, goals[0])) for origin in origins]
        elif goals[0] in words:
            found.append(Arrow("hex", (goals[0],)))
    return _drawn(found, hexes)


def _drawn(arrows: Sequence[Arrow], hexes: Mapping[Hex, int]) -> list[Arrow]:
    """Each once, and without the parts that are off the map or go nowhere."""
    paths = [(a.kind, tuple(h for h, _ in groupby(a.path) if h in hexes)) for a in arrows]
    return [Arrow(kind, path) for kind, path in dict.fromkeys(paths) if path]


def _hexes_in(key: str, hexes: Collection[Hex]) -> Sequence[Hex]:
    """Of a hex or a hexside that a case paints."""
    if where := meant(key, hexes):
        return [where]
    try:
        return hexside_ends(key, hexes)
    except InputError:  # It lies outside the scenario's area.
        return []
