"""What a folder's game can use of the lessons, the aid and the cases that came with its rules."""

from collections import Counter, defaultdict
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from hexside.components.files import read_toml
from hexside.components.teaching import Guide, Reminder, Topic, read_aid, read_guide
from hexside.core.errors import InputError
from hexside.core.rulebook import TableRule
from hexside.core.ruling import IllegalAction, plain
from hexside.match.cases import Case
from hexside.match.game import Game, installed_game

GAMES_REMEMBERED = 16
"""A folder gives a new game each time it is saved."""


class Shown(NamedTuple):
    case: Case
    game: Game
    """The one that it was written for."""


def stand_in_of(game: Game) -> Game | None:
    """The installed game, if this is an owner's copy of one."""
    return installed_game(game.package) if game.owners and game.folder != game.owners else None


def _data_of(game: Game) -> Path:
    """Holds any guide.toml and aid.toml."""
    return game.folder if game.folder == game.owners else game.folder / "data"


@lru_cache(maxsize=GAMES_REMEMBERED)
def cases_of(game: Game) -> dict[str, Shown]:
    """A folder's own, less any that `hexside check` would refuse, and those of its rules."""
    stand_in = stand_in_of(game)
    found = dict(cases_of(stand_in)) if stand_in else {}
    for path in sorted((game.owners or game.folder).glob("cases/*.toml")):
        with suppress(InputError):
            found[path.stem] = Shown(read_toml(path, Case), game)
    return found


@lru_cache(maxsize=GAMES_REMEMBERED)
def guide_of(game: Game) -> Guide | None:
    """A folder has one only if its lessons play out as they were written."""
    guide, stand_in = read_guide(_data_of(game), game.kit), stand_in_of(game)
    if guide is None or game.owners is None:
        return guide
    try:
        course = _course(game, guide)
    except (InputError, IllegalAction, IndexError):
        return None
    return guide if stand_in is None or course == _course(stand_in, guide) else None


def aid_of(game: Game) -> list[Topic]:
    """A game made from data alone has short rules, which serve if nobody has written an aid."""
    topics, book = read_aid(_data_of(game), game.kit), game.rulebook
    if topics or not game.kit.about.ruleset:
        return topics
    optional = (clause for reading in book.readings.values() for clause in reading.clauses)
    left_out = {*map(book.table, TableRule), *optional}
    # Rules that share their words say only that they are not in use, or head others.
    uses = Counter(rule.text for rule in book.rules.values())
    chapters = defaultdict(list)
    for rule in book.rules.values():
        if rule.id not in left_out and uses[rule.text] == 1:
            chapters[rule.chapter].append(Reminder(rule.text, (rule.id,)))
    return [Topic(title, tuple(lines)) for title, lines in chapters.items()]


def _course(game: Game, guide: Guide) -> list[Any]:
    """The figures of each ruling, and where the units stand after it."""
    match, course = game.start(guide.scenario, seed=guide.seed), []
    for text in (text for lesson in guide.lessons for text in lesson.do):
        side, _, action = text.rpartition(": ")
        ruling = match.play(side or match.to_act[0], action)
        facts = [plain(note.facts) for note in (*ruling.notes, *ruling.sequel)]
        course.append((facts, {key: unit.hex for key, unit in match.position.units.items()}))
    return course
