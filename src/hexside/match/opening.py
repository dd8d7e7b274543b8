"""Opening a record under today's rules."""

from os import PathLike
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from hexside.components.files import read_toml, reading
from hexside.components.kit import overlay
from hexside.components.package import BoundRules
from hexside.core.errors import InputError
from hexside.core.ruling import plain
from hexside.games import find_package
from hexside.match.game import bind
from hexside.match.mail.match import MailMatch
from hexside.match.match import Match
from hexside.match.patch import Json, difference
from hexside.match.record import Entry, Header, Record
from hexside.match.recordfile import RecordFile

# A folder is checked as it is read, but a record's kit may have been written by anything.
_UNCHECKED = (LookupError, ValueError, TypeError, AttributeError, ArithmeticError, StopIteration)


def open_match(path: str | PathLike[str], *, append: bool = False) -> Match:
    """Resume a saved match. With `append`, each action is in the file before `play` returns."""
    file, record = RecordFile.read(Path(path))
    stored = len(record.lines)
    with reading(path):
        match = resume_match(record)
    match.belong_to(file, stored, append=append)
    return match


def resume_match(record: Record) -> Match:
    rules = rules_of(record.header)
    state = migrated(record.header.package, record.state, record.state_format)
    latest = find_package(rules.package).state_format
    if record.state_format < latest:
        change = difference(record.state, state)
        record.add(Entry(action="migrate", change=change, closes="all", state_format=latest))
    try:
        return (MailMatch if record.header.mail else Match)(rules, record)
    except (msgspec.ValidationError, KeyError) as error:
        raise InputError(f"its lines do not add up to a position of this game ({error}).") from None


def rules_of(header: Header) -> BoundRules:
    """Today's rules with the record's own data. Numbers and readings added since take defaults."""
    package, numbers = find_package(header.package), header.kit.numbers
    if not package.folder_kit:
        usual = read_toml(package.folder / "data/numbers.toml", dict[str, Any])
        # The record may be on another map, so none of our hexes are added to it.
        numbers = overlay(usual | dict(package.fitting.on_a_new_map), numbers)
    kit = replace(header.kit, numbers=numbers).only(header.scenario)
    chosen = header.options
    try:
        options = package.rulebook(kit).choose(chosen.off, chosen.readings, chosen.warn)
        return bind(kit, header.scenario, options)
    except InputError:
        raise
    except _UNCHECKED as error:
        raise InputError(f"its components do not make a game ({error!r}).") from None


def migrated(game: str, state: Json, state_format: int) -> Json:
    package = find_package(game)
    if state_format > package.state_format:
        raise InputError(
            f"its positions have format {state_format}, which is newer than this Hexside reads "
            f"({package.state_format}). Upgrade Hexside to open it."
        )
    copy: Json = plain(state)
    for migrate in package.migrations[state_format - 1 :]:
        migrate(copy)
    return copy
