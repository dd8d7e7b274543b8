"""Which code is rules, cut into parts: functions, methods and constants."""

import ast
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from hashlib import blake2b
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SOURCE = ROOT / "src" / "hexside"
MECHANICS = "mechanics"
GAMES = sorted(path.parents[1].name for path in SOURCE.glob("games/*/data/rules.toml"))
PACKAGES = [*GAMES, "classic", MECHANICS]

OTHER_FILES = {"__init__", "clauses", "desk", "display", "forms", "inquiries", "overlays", "panels"}
OTHER_CLASSIC_FILES = {"book", "checks", "folder", "legend", "spelling", "wording"}
OTHER_FUNCTIONS = {"faults", "indexes", "hint", "hints"}
SHOWN = {"Chart", "Dial", "Face", "Marker", "Panel", "Prompt", "Stake", "Track"}
"""A function that returns one of these only says how things look."""


def digest(*texts: str) -> str:
    return blake2b("\0".join(texts).encode(), digest_size=5).hexdigest()


def names_in(node: ast.AST) -> set[str]:
    return {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}


@dataclass(eq=False)
class Part:
    package: str
    path: Path
    owner: str
    """Its class, if it has one."""
    name: str
    node: ast.FunctionDef | ast.Assign | ast.AnnAssign
    stamp: str
    """Changes when its text does."""
    clauses: list[str] = field(default_factory=list)
    """The errata that it cites, or helps to apply."""

    @property
    def title(self) -> str:
        return f"{self.owner}.{self.name}".lstrip(".")

    @property
    def key(self) -> str:
        return f"{self.package}/{self.path.name}:{self.title}"

    @property
    def module(self) -> str:
        return ".".join(self.path.relative_to(SOURCE.parent).with_suffix("").parts)

    @property
    def is_constant(self) -> bool:
        return not isinstance(self.node, ast.FunctionDef)

    @cached_property
    def statements(self) -> list[ast.stmt]:
        return [each for each in ast.walk(self.node) if isinstance(each, ast.stmt)]

    @cached_property
    def names(self) -> set[str]:
        return names_in(self.node)

    @cached_property
    def attributes(self) -> set[str]:
        return {each.attr for each in ast.walk(self.node) if isinstance(each, ast.Attribute)}

    def shares_class_with(self, other: "Part") -> bool:
        """A class's constant may be read only by `core`, as it runs the class's methods."""
        return bool(self.owner) and (self.path, self.owner) == (other.path, other.owner)

    def mentions(self, other: "Part") -> bool:
        if other.owner:
            return other.name in self.attributes
        if self.path == other.path:
            return other.name in self.names
        if other.path.stem in self.names and other.name in self.attributes:
            return True
        return other.name in self.names and (other.module, other.name) in _imports(self.path)


def folder_of(package: str) -> Path:
    return SOURCE / package if package == MECHANICS else SOURCE / "games" / package


@cache
def parts_of(package: str) -> list[Part]:
    others = OTHER_FILES | (OTHER_CLASSIC_FILES if package == "classic" else set())
    paths = [path for path in sorted(folder_of(package).glob("*.py")) if path.stem not in others]
    return [part for path in paths for part in _parts(package, path, "", _read(path)[0].body)]


@cache
def _read(path: Path) -> tuple[ast.Module, list[str]]:
    text = path.read_text(encoding="utf-8")
    return ast.parse(text), text.split("\n")


@cache
def _imports(path: Path) -> set[tuple[str | None, str]]:
    lines = [each for each in _read(path)[0].body if isinstance(each, ast.ImportFrom)]
    return {(line.module, alias.name) for line in lines for alias in line.names}


def _parts(package: str, path: Path, owner: str, body: list[ast.stmt]) -> Iterator[Part]:
    for node in body:
        match node:
            case ast.ClassDef() if not owner and "Enum" not in "".join(map(ast.dump, node.bases)):
                yield from _parts(package, path, node.name, node.body)
                continue
            case ast.FunctionDef(name=name):
                returns = names_in(node.returns) if node.returns else set()
                if name in OTHER_FUNCTIONS or returns & SHOWN:
                    continue
            case ast.Assign(targets=[ast.Name(id=name)]) if not name.startswith("__"):
                if names_in(node) & {"Annotated", "Literal", "TypeVar", "Callable"}:
                    continue
            case ast.AnnAssign(target=ast.Name(id=name), value=ast.expr()):
                if owner and "ClassVar" not in names_in(node.annotation):
                    continue
            case _:
                continue
        stamp = digest(*_read(path)[1][node.lineno - 1 : node.end_lineno])
        yield Part(package, path, owner, name, node, stamp)


def mark_errata(package: str, errata: set[str]) -> None:
    """Give each part the errata that it cites, and pass them down to its helpers and constants.

    A helper is a function, method or constant of the package that cites nothing itself. The chain
    goes on through functions and constants, and ends at a method in another file.
    """
    text = (folder_of(package) / "clauses.py").read_text(encoding="utf-8")
    ids, parts = dict(re.findall(r'(\w+) = "(.+)"', text)), parts_of(package)
    cited = {part: set(_cited(part.node, ids)) for part in parts}
    tables = {part: cited[part] for part in parts if part.is_constant and cited[part]}
    for table, clauses in tables.items():
        for part in parts:
            is_its_own = not table.owner or (part.path, part.owner) == (table.path, table.owner)
            if is_its_own and not part.is_constant and part.mentions(table):
                cited[part] = cited[part] | clauses
    for part in parts:
        part.clauses = sorted(cited[part] & errata)
    helpers = [part for part in parts if not cited[part]]
    names = [part.name for part in parts]
    users = [part for part in parts if part.clauses]
    for user in users:
        for helper in helpers:
            if not helper.clauses and user.mentions(helper):
                is_near = helper.path == user.path
                if not helper.owner or is_near or names.count(helper.name) == 1:
                    helper.clauses = user.clauses
                    users += [helper] * (is_near or not helper.owner)


def _cited(node: ast.AST, ids: dict[str, str]) -> Iterator[str]:
    for each in ast.walk(node):
        match each:
            case ast.Attribute(value=ast.Name(id="Clause"), attr=name) if name in ids:
                yield ids[name]
