"""A game's guided first turn (guide.toml) and its one-page player aid (aid.toml)."""

from pathlib import Path

from msgspec.structs import replace

from hexside.components.files import read_toml
from hexside.components.kit import Kit, Section, filled


class Lesson(Section, frozen=True):
    say: str
    do: tuple[str, ...] = ()
    """Actions for whoever is due. Where several sides are, one begins with `SIDE:`."""
    auto: bool = False
    """The page plays them, and the learner only watches."""
    cites: tuple[str, ...] = ()


class Guide(Section, frozen=True):
    scenario: str
    seed: int
    """With it the dice fall as the lessons say."""
    lessons: tuple[Lesson, ...]


class Reminder(Section, frozen=True):
    text: str
    cites: tuple[str, ...]


class Topic(Section, frozen=True):
    title: str
    lines: tuple[Reminder, ...]


class _Aid(Section, frozen=True):
    topics: tuple[Topic, ...]


def read_guide(folder: Path, kit: Kit) -> Guide | None:
    if not (folder / "guide.toml").exists():
        return None
    guide = read_toml(folder / "guide.toml", Guide)
    return replace(guide, lessons=tuple(replace(x, say=filled(x.say, kit)) for x in guide.lessons))


def read_aid(folder: Path, kit: Kit) -> list[Topic]:
    if not (folder / "aid.toml").exists():
        return []
    return [
        Topic(
            topic.title, tuple(replace(line, text=filled(line.text, kit)) for line in topic.lines)
        )
        for topic in read_toml(folder / "aid.toml", _Aid).topics
    ]
