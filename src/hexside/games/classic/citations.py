"""Which rule a ruling cites. Rules code names a setting, as in `zones.kind`."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from hexside.core.ruling import Limit, Note
from hexside.games.classic.settings import Change, Chapter, Restriction, Settings, Wording

TOPICS = Settings.__struct_fields__


def numbered(prefix: str, number: str) -> str:
    return f"{prefix}-{'-'.join(number.split())}"


def id_of_change(prefix: str, change: Change) -> str:
    return numbered(prefix, change.name or change.rule)


def wordings(settings: Settings) -> Iterator[tuple[str, Wording]]:
    """Each part of the settings that can have a number and words of its own, by its path."""
    for topic in TOPICS:
        section = getattr(settings, topic)
        yield from _within(topic, section if isinstance(section, Wording) else Wording())
    for code, outcome in settings.results.items():
        yield f"results.{code}", outcome
    for kind, effects in settings.weather.kinds.items():
        yield from _within(f"weather.kinds.{kind}", effects)
    for at, goal in enumerate(settings.victory.goals):
        yield f"victory.goals.{at}", goal
    for at, reminder in enumerate(settings.reminders):
        yield f"reminders.{at}", reminder


def id_at(prefix: str, path: str, wording: Wording) -> str:
    """Empty for a part that has neither a number nor words, and so goes by its section's."""
    if wording.rule:
        return numbered(prefix, wording.rule)
    if path in TOPICS or (wording.text and not path.startswith("reminders.")):
        return f"{prefix}-base-{re.sub(r'[._]', '-', path)}"
    return ""


def paths_changed(change: Change) -> Iterator[str]:
    yield from _leaves("", change.settings)
    yield from _leaves("terrain.", change.terrain)
    yield from _leaves("units.", change.units)
    yield from (f"cells.{cell.table}.{cell.column}.{cell.die}" for cell in change.cells)


class Citations:
    def __init__(
        self,
        prefix: str,
        parts: Mapping[str, Wording],
        changes: Sequence[Change],
        warn: Sequence[str],
    ) -> None:
        ids = {path: id_at(prefix, path, wording) for path, wording in parts.items()}
        self._ids = {path: rule for path, rule in ids.items() if rule}
        self._changed = [
            (path + ".", id_of_change(prefix, change))
            for change in changes
            for path in paths_changed(change)
        ]
        self._known: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._lenient = tuple(
            path + "."
            for path, part in parts.items()
            if ids[path] in warn or (isinstance(part, Restriction) and part.warn)
        )
        self.warned = {*warn, *(self.rule(path) for path in parts if self.only_warns(path))}

    def only_warns(self, path: str) -> bool:
        """By setting, since two kinds of weather may go by one rule and only one of them warn."""
        return (path + ".").startswith(self._lenient)

    def rule(self, path: str) -> str:
        """The narrowest rule that covers a setting."""
        while path and path not in self._ids:
            path = path.rpartition(".")[0]
        return self._ids.get(path, "")

    def amended(self, *paths: str) -> tuple[str, ...]:
        """The errata and house rules in force that have changed any of these."""
        if not self._changed:
            return ()
        return tuple(
            dict.fromkeys(
                rule
                for path in paths
                for changed, rule in self._changed
                if changed.startswith(path + ".") or path.startswith(changed)
            )
        )

    def cite(self, *paths: str) -> tuple[str, ...]:
        """The rules for these settings, and then whatever has changed them."""
        found = self._known.get(paths)
        if found is None:
            every = (*map(self.rule, paths), *self.amended(*paths))
            found = self._known[paths] = tuple(filter(None, dict.fromkeys(every)))
        return found

    def said(self, words: str, /, *paths: str, **facts: Any) -> Note:
        return Note(words, self.cite(*paths), facts)

    def breach(self, words: str, /, *paths: str, **facts: Any) -> Note:
        """An objection that only warns, if its rule is set to."""
        return (Limit if self.only_warns(paths[0]) else Note)(words, self.cite(*paths), facts)

    def waives(self, objection: Note) -> bool:
        return isinstance(objection, Limit)


def _within(path: str, section: Wording) -> Iterator[tuple[str, Wording]]:
    yield path, section
    if isinstance(section, Chapter):
        yield from ((f"{path}.{setting}", own) for setting, own in section.cites.items())


def _leaves(start: str, table: Mapping[str, Any]) -> Iterator[str]:
    for key, value in table.items():
        if isinstance(value, dict) and value:
            yield from _leaves(f"{start}{key}.", value)
        else:
            yield f"{start}{key}"
