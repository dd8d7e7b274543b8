"""A folder's rulebook: a rule for each section and each number, and a switch for each change."""

from collections.abc import Iterator, Mapping
from contextvars import Context
from typing import Any, NamedTuple

from msgspec.structs import replace

from hexside.components.files import fit
from hexside.components.kit import Kit
from hexside.components.problems import collecting
from hexside.components.shapes import try_fit
from hexside.core.rulebook import Reading, Rule, Rulebook
from hexside.core.ruling import counted
from hexside.games.classic.changes import laid_over, reading_of
from hexside.games.classic.charts import Charts, parts_of, terrain_kinds
from hexside.games.classic.citations import TOPICS, Citations, id_at, id_of_change, paths_changed
from hexside.games.classic.design import Design
from hexside.games.classic.settings import (
    Change,
    Conditions,
    Restriction,
    Sequence,
    Settings,
    Wording,
)
from hexside.games.classic.spelling import code_of, in_full
from hexside.games.classic.terrain import Kind
from hexside.games.classic.wording import Words

_HEADINGS = {
    "sequence": ("Sequence of play", "The turn"),
    "movement": ("Movement", "Moving"),
    "terrain": ("Movement", "Terrain"),
    "zones": ("Movement", "Zones of control"),
    "stacking": ("Movement", "Stacking"),
    "attacks": ("Combat", "Who attacks"),
    "combat": ("Combat", "The combat table"),
    "results": ("Combat", "Results"),
    "steps": ("Combat", "Steps"),
    "retreat": ("Combat", "Retreat"),
    "advance": ("Combat", "Advance after combat"),
    "artillery": ("Combat", "Artillery"),
    "air": ("Combat", "Air points"),
    "night": ("Conditions", "Night"),
    "weather": ("Conditions", "Weather"),
    "demoralisation": ("Conditions", "Demoralisation"),
    "supply": ("Conditions", "Supply"),
    "reinforcements": ("New units", "Reinforcements"),
    "replacements": ("New units", "Replacements"),
    "victory": ("Victory", "Victory"),
    "reminders": ("Special rules", "Special rules"),
}
_UNUSED = "Not in this game"


class _Version(NamedTuple):
    """The rules under one scenario, or with one erratum."""

    parts: Mapping[str, Wording]
    law: Citations
    words: Words

    def rules(self, prefix: str) -> dict[str, Rule]:
        """A number that several parts share is one rule."""
        found: dict[str, Rule] = {}
        for topic in TOPICS:
            lines = self.words.lines(topic)
            for path, part in self.parts.items():
                if path.partition(".")[0] == topic and (key := id_at(prefix, path, part)):
                    rule = self._rule(key, path, lines)
                    if known := found.get(key):
                        text = (
                            known.text if rule.chapter == _UNUSED else f"{known.text} {rule.text}"
                        )
                        rule = replace(known, text=text, waivable=known.waivable or rule.waivable)
                    found[key] = rule
        return found

    def _rule(self, key: str, path: str, lines: list[tuple[str, str]]) -> Rule:
        part, (topic, *rest) = self.parts[path], path.split(".")
        chapter, title = _HEADINGS[topic]
        own = (
            text
            for at, text in lines
            if f"{at}.".startswith(f"{path}.") and self._owner(at) == path
        )
        text = " ".join(part.text.split()) if topic != "reminders" else ""
        named = getattr(part, "title", "") or getattr(part, "name", "")
        last = rest[-1].replace("_", " ") if rest and not rest[-1].isdigit() else ""
        limit = any(
            isinstance(self.parts.get(each), Restriction)
            for each in (topic, ".".join(path.split(".")[:3]))
        )
        said = text or " ".join(own)
        return Rule(
            id=key,
            source="reported",
            chapter=chapter if lines or text else _UNUSED,
            title=named or (f"{title}: {last}" if last else title),
            text=said
            or (
                "It is as the settings of the game give it."
                if lines
                else "This game has no such rule."
            ),
            waivable=limit and bool(lines),
            warns=limit and bool(lines) and key in self.law.warned,
            number=part.rule,
            reworded=bool(text),
        )

    def _owner(self, path: str) -> str:
        """The narrowest part with a rule of its own."""
        while path and not (path in self.parts and id_at("", path, self.parts[path])):
            path = path.rpartition(".")[0]
        return path


def write_rulebook(kit: Kit) -> Rulebook:
    prefix, design = kit.about.prefix, fit(kit.numbers, Design)
    kinds = Context().run(_quietly, kit)
    usual = _version(kit, kinds)
    by_scenario = {}
    for card in kit.scenarios.values():
        conditions = in_full(card.conditions, Conditions)
        stated = conditions and not try_fit(conditions, Conditions)[1]
        by_scenario[card.title] = (_version(kit, kinds, conditions) if stated else usual).rules(
            prefix
        )
    rules = _merged(by_scenario or {"": usual.rules(prefix)})
    readings = []
    for change in (*design.errata, *design.house_rules):
        changed = _version(kit, Context().run(_quietly, kit, change), change.settings)
        rules = rules | {
            key: rule for key, rule in changed.rules(prefix).items() if key not in rules
        }
        rule = _change(prefix, change, usual, changed, is_erratum=change in design.errata)
        for key in map(changed.law.rule, paths_changed(change)):
            if key in rules and rules[key].chapter == _UNUSED:
                rules[key] = replace(
                    changed.rules(prefix)[key],
                    text=f"It applies only with {rule.title}. " + changed.rules(prefix)[key].text,
                )
        rules[rule.id] = rule
        if change.optional:
            choices = {"off": "It is not used.", "on": rule.text}
            readings.append(
                Reading(reading_of(change), (rule.id,), "off", choices, rule.title, True)
            )
    order = [
        *dict.fromkeys(chapter for chapter, _ in _HEADINGS.values()),
        "Errata",
        "House rules",
        _UNUSED,
    ]
    return Rulebook(prefix, sorted(rules.values(), key=lambda r: order.index(r.chapter)), readings)


def briefing(kit: Kit, charts: Charts) -> str:
    """How to win under the rules in force, for a scenario that does not say."""
    settings, sides = charts.settings, {key: side.name for key, side in kit.about.sides.items()}
    words = Words(settings, sides, charts.terrain.kinds, ())
    how = " ".join(settings.victory.text.split() or (text for _, text in words.lines("victory")))
    broken = (text for at, text in words.lines("demoralisation") if at == "demoralisation.loses")
    return " ".join([f"The game lasts {counted(charts.turns, 'turn')}.", how, *broken])


def _quietly(kit: Kit, *changes: Change) -> dict[str, Kind]:
    """The chart's mistakes are reported where it is read for play."""
    with collecting():
        return terrain_kinds(kit, changes)
    return {}


def _version(kit: Kit, kinds: Mapping[str, Kind], *layers: dict[str, Any]) -> _Version:
    settings = fit(laid_over(kit, *layers), Settings)
    tables = [table for name, table in kit.tables.items() if name not in ("units", "terrain")]
    cells = {
        code_of(cell)
        for table in tables
        for row in table.rows
        for cell in row[1:]
        if len(cell) < 25
    }
    sides = {key: side.name for key, side in kit.about.sides.items()}
    parts = parts_of(settings, kinds)
    return _Version(
        parts, Citations(kit.about.prefix, parts, (), ()), Words(settings, sides, kinds, cells)
    )


def _merged(by_scenario: Mapping[str, Mapping[str, Rule]]) -> dict[str, Rule]:
    """A rule that differs between scenarios is worded for each."""
    rules = {}
    for key in dict.fromkeys(key for each in by_scenario.values() for key in each):
        versions = {title: each[key] for title, each in by_scenario.items() if key in each}
        texts: dict[str, list[str]] = {}
        for title, rule in versions.items():
            texts.setdefault(rule.text, []).append(title)
        rule = min(versions.values(), key=lambda rule: rule.chapter == _UNUSED)
        if len(texts) > 1 or len(versions) < len(by_scenario):
            rule = replace(
                rule, text=" ".join(f"In {', '.join(t)}: {text}" for text, t in texts.items())
            )
        rules[key] = replace(rule, warns=all(each.warns for each in versions.values()))
    return rules


def _change(
    prefix: str, change: Change, usual: _Version, changed: _Version, *, is_erratum: bool
) -> Rule:
    text = " ".join(change.text.split())
    paths = [path.replace("cells.", "combat.", 1) for path in paths_changed(change)]
    amends = next(filter(None, map(usual.law.rule, paths)), "")
    return Rule(
        id=id_of_change(prefix, change),
        source="errata" if is_erratum else "reported",
        chapter="Errata" if is_erratum else "House rules",
        title=change.title or change.name or change.rule,
        text=text or " ".join(_differences(change, usual, changed)) or "It restates the settings.",
        off="" if change.optional else "The game is played without it.",
        number=change.rule,
        reworded=bool(text),
        amends=amends if is_erratum else "",
    )


def _differences(change: Change, usual: _Version, changed: _Version) -> Iterator[str]:
    for topic in TOPICS:
        before, after = usual.words.lines(topic), changed.words.lines(topic)
        yield from (text for at, text in after if (at, text) not in before)
        kept = {at for at, _ in after}
        yield from (f'No longer: "{text}"' for at, text in before if at not in kept)
    if turns := change.settings.get("sequence", {}).get("turns"):
        yield f"The game lasts {counted(fit({'turns': turns}, Sequence).turns, 'turn')}."
    for cell in change.cells:
        yield f"On the {cell.column} column, a roll of {cell.die} is {cell.result}."
    for key, fields in change.units.items():
        values = ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in fields.items())
        yield f"The counter {key} has {values}."
