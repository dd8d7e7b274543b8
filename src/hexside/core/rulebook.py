"""A game's rules as text, and the choices made among them for one game."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Literal

from msgspec import Struct

from hexside.core.errors import InputError, unknown

Source = Literal["errata", "reported", "reconstructed"]

EVERY_LIMIT = "all"


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    id: str
    source: Source
    chapter: str
    title: str
    text: str
    off: str = ""
    """What holds when the rule is switched off. Only such rules can be."""
    settled: str = ""
    """How we read a smaller doubt, for which there is no option."""
    waivable: bool = False
    """Whether this limit of ours can be set to warn and not refuse."""
    waived: str = ""
    """What then goes ahead, if only its objections of the kind `Limit` give way."""
    warns: bool = False
    """The game's folder sets it to warn."""
    number: str = ""
    """Its number in the owner's or the designer's own rules."""
    reworded: bool = False
    """Its title or its text is the owner's."""
    printed: tuple[str, ...] = ()
    """Its numbers in the printed rulebook, as far as the sheet gives them."""
    amends: str = ""
    """The base rule under which a clause of the errata belongs."""
    covers: Literal["", "errata"] = ""
    """Switching it off switches off every rule of this source that can be."""


class Reading(Struct, frozen=True, forbid_unknown_fields=True):
    """A place where the sheet can be read in more than one way."""

    name: str
    clauses: tuple[str, ...]
    default: str
    choices: dict[str, str]
    reason: str
    optional: bool = False
    """It is no doubt in the sheet, but an optional rule of the game."""


class Options(Struct, frozen=True):
    """What was chosen when the game began. Every reading is stated, defaults too."""

    off: tuple[str, ...] = ()
    readings: dict[str, str] = {}
    warn: tuple[str, ...] = ()


class TableRule(StrEnum):
    """Rules of the umpire's own, which every rulebook has under its prefix."""

    TURN = "turn-to-act"
    ACTIONS = "actions"
    DICE = "dice"
    UNDO = "undo"
    OVERRIDE = "override"
    TAKE_BACK = "take-back"
    RESIGN = "resign"
    MAIL = "mail"


_TABLE_RULES = {
    TableRule.TURN: (
        "Whose turn it is",
        "Only a side that is due to act may act, and nobody may once the game is over.",
    ),
    TableRule.ACTIONS: (
        "Actions",
        "An action is a verb, followed by the unit and the hex that it concerns.",
    ),
    TableRule.DICE: (
        "Dice and draws",
        "Rolls and draws come from the game's seed, or are typed in if the game began that way. "
        "A typed one must be among the possible outcomes.",
    ),
    TableRule.UNDO: (
        "Taking an action back",
        "You may take back your own actions, last first, until a die is rolled, "
        "a secret is revealed or play passes to another side.",
    ),
    TableRule.OVERRIDE: (
        "Overruling the umpire",
        "Your printed rules may differ from ours. Any side may propose to move, flip, add or "
        "remove a unit, to set a track, a column or a result, or to skip a phase. It happens "
        "when all other sides consent, and is marked in the log.",
    ),
    TableRule.TAKE_BACK: (
        "Taking a move back by agreement",
        "Any side may ask to take back its last move, with all that has followed it. That happens "
        "when all other sides consent. Dice are then rolled afresh. A game with secret orders "
        "cannot go back past their revealing, or past the making of a unit.",
    ),
    TableRule.RESIGN: (
        "Resigning",
        "Any side may resign, which ends the game. The other side wins, or of two others the one "
        "with more victory points.",
    ),
    TableRule.MAIL: (
        "Play by mail",
        "One player at a time holds the move, and passes it on with a turn file. While a sealed "
        "roll or sealed orders wait to be opened, nothing can be done but to resign.",
    ),
}


class Rulebook:
    def __init__(self, prefix: str, rules: Iterable[Rule], readings: Iterable[Reading]) -> None:
        self.prefix = prefix
        table = [
            Rule(self.table(key), "reconstructed", "At the table", title, text)
            for key, (title, text) in _TABLE_RULES.items()
        ]
        self.rules = {rule.id: rule for rule in rules}
        self.rules |= {rule.id: rule for rule in table if rule.id not in self.rules}
        self.readings = {reading.name: reading for reading in readings}
        every = self.rules.values()
        self.wholly_waivable = frozenset(r.id for r in every if r.waivable and not r.waived)
        self.citations = {
            rule.id: f"{rule.number} ({rule.id})" if rule.number else rule.id
            for rule in every
            if rule.number or rule.reworded
        }
        self.quotations = {
            rule.id: f"Your rule {rule.number or rule.id}: {rule.text}"
            for rule in every
            if rule.reworded
        }

    def table(self, rule: TableRule) -> str:
        return f"{self.prefix}-base-{rule}"

    def rule(self, clause: str) -> Rule:
        for rule in self.rules.values():
            if str(clause).lower() in (rule.id.lower(), rule.id.lower().partition("-")[2]):
                return rule
        numbered = [r for r in self.rules.values() if r.number and r.number == str(clause)]
        if len(numbered) == 1:
            return numbered[0]
        raise InputError(unknown("clause", clause, self.rules))

    def search(self, words: Iterable[str]) -> list[Rule]:
        """The rules that hold every word, in their id, number, heading or text."""
        wanted = " ".join(words).lower().split()

        def holds(rule: Rule) -> bool:
            parts = (rule.id, rule.source, rule.chapter, rule.title, rule.text, rule.settled)
            text = " ".join((*parts, rule.number, *rule.printed)).lower()
            return all(word in text for word in wanted)

        return [rule for rule in self.rules.values() if holds(rule)]

    def choose(
        self,
        off: Iterable[str] = (),
        readings: Mapping[str, str] | None = None,
        warn: Iterable[str] = (),
    ) -> Options:
        chosen = {name: reading.default for name, reading in self.readings.items()}
        if not isinstance(readings or {}, Mapping):
            raise InputError("Give the readings as a mapping of names to values.")
        for name, value in (readings or {}).items():
            if name not in self.readings:
                raise InputError(unknown("reading", name, self.readings))
            if value not in self.readings[name].choices:
                raise InputError(unknown(f"{name} reading", value, self.readings[name].choices))
            chosen[name] = value
        rules = self.rules.values()
        named = self._among(off, [rule.id for rule in rules if rule.off], "switched off")
        sources = {self.rules[clause].covers for clause in named}
        covered = [rule.id for rule in rules if rule.off and rule.source in sources]
        return Options(
            off=tuple(sorted({*named, *covered})),
            readings=chosen,
            warn=self._warnings([warn] if isinstance(warn, str) else list(warn or ())),
        )

    def _warnings(self, asked: list[str]) -> tuple[str, ...]:
        limits = [rule.id for rule in self.rules.values() if rule.waivable]
        named = [clause for clause in asked if str(clause).lower() != EVERY_LIMIT]
        for rule in map(self.rule, named):
            if rule.source == "errata" and not rule.waivable:
                raise InputError(f"{rule.id} cannot be set to warn: it is errata, which binds.")
        stated = [rule.id for rule in self.rules.values() if rule.warns]
        return self._among([*named, *(stated if named == asked else limits)], limits, "set to warn")

    def _among(self, clauses: Iterable[str], allowed: list[str], done: str) -> tuple[str, ...]:
        ids = {
            self.rule(clause).id
            for clause in ([clauses] if isinstance(clauses, str) else clauses or ())
        }
        for clause in sorted(ids.difference(allowed)):
            raise InputError(f"{clause} cannot be {done}. These can: {', '.join(allowed) or '-'}.")
        return tuple(sorted(ids))
