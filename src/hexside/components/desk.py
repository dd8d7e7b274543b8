"""What a game tells the rules desk: the questions, the counters, and how to state a position."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from msgspec import NODEFAULT, Struct, inspect

from hexside.components.kit import Kit
from hexside.core.ruling import plain
from hexside.hexes.labels import Hex

Fields = dict[str, Any]

Actions = Callable[[Any, Sequence[Any], Hex], list[str]]
"""(the position, the units asked about, the hex) -> the actions that put a question."""


def ask(what: str) -> Actions:
    """Put one of the game's inquiries about each unit."""
    return lambda play, units, where: [f"ask {what} {unit.id} {where}".strip() for unit in units]


def order(word: str) -> Actions:
    """Select each unit, and then act on the hex."""
    return lambda play, units, where: [*(f"select {unit.id}" for unit in units), f"{word} {where}"]


@dataclass(frozen=True, kw_only=True)
class Question:
    id: str
    label: str
    phase: str
    """Where in the sequence of play a case puts it."""
    actions: Actions
    many: bool = False
    """Whether it can be asked of several units together."""
    hex: str = ""
    """What the hex is to the question, such as `target`, if it needs one."""
    resolve: tuple[str, ...] = ()
    """The actions that lead on from a yes to the dice."""
    replies: Callable[[Any], list[str]] | None = None
    """(the position after those) -> the enemy's actions, if any must come before the dice."""


class Restated(NamedTuple):
    """A position in a game, as a case on its scenario would state it."""

    conditions: Fields
    units: dict[str, Fields]
    terrain: dict[str, tuple[str, ...]] = {}


@dataclass(frozen=True, kw_only=True)
class Desk:
    questions: tuple[Question, ...]
    restate: Callable[[Any], Restated]
    counters: Mapping[str, Fields]
    """Ready-made units to drop on the map, by name. One with no side can be given to any."""
    unit: type[Struct]
    unit_fields: Mapping[str, str]
    """Those that a player may type, with their labels."""
    conditions: type[Struct]
    condition_fields: Mapping[str, str] = field(default_factory=dict)
    """The same. A nested one has dots in its name."""
    areas: Mapping[str, str] = field(default_factory=dict)
    """Conditions that are lists of hexes, and so can be painted, with their labels."""
    counter_areas: Mapping[str, str] = field(default_factory=dict)
    """For a counter that needs a home, the area to which the hex where it is dropped is added."""
    unit_choices: Mapping[str, Callable[[Kit], Sequence[str]]] = field(default_factory=dict)
    """For a unit's field whose values are listed in the game's components, those values."""
    condition_choices: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The same for a condition."""
    special_rules: tuple[str, ...] = ()
    """Rules that the players apply themselves, and so that no answer takes into account."""
    fitted: "Callable[[Desk, Sequence[Any]], Desk] | None" = None
    """For a ruleset with no game of its own: (this desk, each scenario's rules) -> a folder's."""

    @property
    def named(self) -> bool:
        """Whether a stated unit takes a name, and a label to print on its counter."""
        return {"name", "label"} <= set(self.unit.__struct_fields__)

    def describe(self, kit: Kit | None = None) -> dict[str, Any]:
        listed = {
            name: {"kind": "choice", "choices": list(values(kit))}
            for name, values in self.unit_choices.items()
            if kit
        }
        conditions = {
            name: {"kind": "choice", "choices": list(values), "default": None}
            for name, values in self.condition_choices.items()
        }
        return {
            "questions": [
                {
                    "id": q.id,
                    "label": q.label,
                    "many": q.many,
                    "hex": q.hex,
                    "dice": bool(q.resolve),
                }
                for q in self.questions
            ],
            "counters": [
                {"name": name, "fields": plain(row), "area": self.counter_areas.get(name, "")}
                for name, row in self.counters.items()
            ],
            "named": self.named,
            "unit_fields": [
                each | listed.get(each["name"], {}) for each in _form(self.unit, self.unit_fields)
            ],
            "condition_fields": [
                each | conditions.get(each["name"], {})
                for each in _form(self.conditions, self.condition_fields)
            ],
            "special_rules": list(self.special_rules),
            "areas": [{"name": name, "label": label} for name, label in self.areas.items()],
        }


def _form(shape: type[Struct], labels: Mapping[str, str]) -> Iterator[dict[str, Any]]:
    """Each field as a control: its kind, any choices, and any default."""
    for name, label in labels.items():
        info: Any = inspect.type_info(shape)
        default = None
        for part in name.split("."):
            if isinstance(info, inspect.DictType):
                info, default = info.value_type, None
                continue
            found = next(each for each in info.fields if each.encode_name == part)
            info = found.type.types[0] if isinstance(found.type, inspect.UnionType) else found.type
            default = None if found.default is NODEFAULT else found.default
        yield {"name": name, "label": label, "default": plain(default)} | _control(info)


def _control(info: inspect.Type) -> dict[str, Any]:
    if isinstance(info, inspect.EnumType):
        return {"kind": "choice", "choices": [member.value for member in info.cls]}
    if isinstance(info, inspect.LiteralType):
        return {"kind": "choice", "choices": list(info.values)}
    if isinstance(info, inspect.IntType):
        return {"kind": "number", "least": info.ge, "most": info.le}
    if isinstance(info, inspect.CollectionType):
        return {"kind": "list"}
    return {"kind": "flag" if isinstance(info, inspect.BoolType) else "text"}
