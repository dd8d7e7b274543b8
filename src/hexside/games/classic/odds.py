"""From the two strengths to a column of the combat table."""

from fractions import Fraction
from math import floor
from typing import NamedTuple

from hexside.core.ruling import Item, Note
from hexside.games.classic.attackers import Battle
from hexside.games.classic.position import Play
from hexside.games.classic.strengths import Combat, Strength, figure
from hexside.mechanics.odds import CombatTable, DifferentialTable, OddsTable

_BEYOND_ANY_SHIFT = 999


class Assessment(NamedTuple):
    note: Note
    """The whole combat so far. The preview and the log both use it."""
    column: str = ""
    modifier: int = 0
    certain: str = ""
    """The result of an attack beyond the table, where that needs no roll."""
    below: bool = False
    cover: float = 1
    chances: dict[str, int] = {}
    """How many falls of the dice give each result."""


def assess(play: Play, side: str, battle: Battle) -> Assessment:
    combat, rule, law = Combat(play, side, battle), play.settings.combat, play.law
    attack, defense, targets = combat.attack(), combat.defense(), battle.targets
    facts = {
        "hex": targets[0],
        "hexes": targets,
        "attack": figure(attack),
        "defense": figure(defense),
    }
    if not battle.attackers and not battle.air:
        words = "The defence of {hexes:name} is {defense}. No attacker is committed yet."
        return Assessment(Note(words, law.cite("attacks.who"), facts, tuple(combat.items)))
    table = play.charts.tables[battle.table]
    shifts = combat.modifiers("shift", 1)
    dice = combat.modifiers("die", 1 if play.charts.high_is_good[battle.table] else -1)
    index, odds = _unshifted(table, attack, defense)
    last, paths = len(table.columns) - 1, ["combat.table"]
    if shifts.total and not 0 <= index <= last:
        paths.append("combat.shifts_from")
        # An end of the table that has a result or a ban of its own is not a column to start from.
        plain = rule.below.lower() == "lowest" if index < 0 else rule.above.lower() == "highest"
        if rule.shifts_from == "table" and plain:
            index = max(0, min(index, last))
    index += shifts.total
    if battle.lowered:
        index = min(index, table.columns.index(battle.lowered))
        paths.append("combat.may_lower")
    beyond = "" if battle.column else "below" if index < 0 else "above" if index > last else ""
    column = battle.column or table.shifted(index, 0)
    certain = play.charts.beyond.get(beyond, "")
    chances = {certain: len(play.charts.rolls)} if certain else table.chances(column, dice.total)
    paths += [f"combat.{beyond}"] * bool(beyond)
    paths += ["combat.other_tables"] * (battle.table != "combat")
    paths += ["attacks.several_hexes"] * (len(targets) > 1)
    facts |= {"odds": odds, "shift": shifts.total, "modifier": dice.total, "column": column}
    if isinstance(table, DifferentialTable):
        facts["differential"] = int(odds)
    note = Note(
        "Attack on {hexes:name}: {attack} against {defense} is {odds}; shift {shift:+}; "
        + (f"that is {beyond} the table, and so {{certain}}" if certain else "column {column}")
        + ("; {modifier:+} to the roll" if dice.total and not certain else "")
        + (", set by override." if battle.column else "."),
        tuple(dict.fromkeys((*law.cite(*paths), *combat.amendments()))),
        facts | {"chances": chances} | ({"certain": certain} if certain else {}),
        (
            *combat.items,
            *(Item(f"Shift: {item.label}", item.value, item.cites) for item in shifts.items),
            *(Item(f"Roll: {item.label}", item.value, item.cites) for item in dice.items),
        ),
    )
    below = beyond == "below"
    return Assessment(note, column, dice.total, certain, below, float(combat.cover), chances)


def _unshifted(table: CombatTable, attack: Strength, defense: Strength) -> tuple[int, str]:
    """The place among the columns, which may lie beyond them, and its name."""
    if isinstance(table, DifferentialTable):
        difference = floor(attack - defense)
        return table.index(difference), f"{difference:+}" if difference else "0"
    assert isinstance(table, OddsTable)
    if not (attack and defense):
        index = _BEYOND_ANY_SHIFT if attack else -_BEYOND_ANY_SHIFT
        return index, f"{figure(attack)}:{figure(defense)}"
    ratio = Fraction(attack) / defense
    return table.odds(ratio.numerator, ratio.denominator)
