"""A piece's definition: its traits, with those of its prototypes put in their places."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree.ElementTree import Element

from hexside.core.errors import InputError, quoted
from hexside.importers import limits
from hexside.importers.limits import Allowance, OverLimitError
from hexside.importers.vassal.strings import every, field, nested, split

_OF_USE = ("piece", "prototype", "mark", "PROP", "emb2", "emb", "label", "basicName")


class Trait(NamedTuple):
    kind: str
    fields: list[str]
    """The kind is field 0."""
    state: str
    shared: bool
    """Whether it comes from a prototype."""


class Piece(NamedTuple):
    name: str
    image: str
    traits: list[Trait]
    """The outermost first."""

    def properties(self) -> dict[str, str]:
        found = {"BasicName": self.name}
        for trait in reversed(self.traits):
            if trait.kind == "mark":
                names = split(";".join(trait.fields[1:]), ",")
                found |= zip(names, split(trait.state, ","), strict=False)
            elif trait.kind == "PROP":
                found[field(trait.fields, 1)] = trait.state
        return found


class Decoder:
    def __init__(self, module: Element) -> None:
        self.missing: dict[str, None] = {}
        self.looping: dict[str, None] = {}
        self._texts = {
            each.get("name", ""): each.text or "" for each in every(module, "PrototypeDefinition")
        }
        self._prototypes: dict[tuple[str, str], list[Trait]] = {}
        self._all_traits = Allowance(limits.MAX_ALL_TRAITS, "traits, with prototypes expanded")
        self._characters = Allowance(limits.MAX_DECODED_CHARACTERS, "characters decoded")

    def piece(self, text: str) -> Piece:
        """Raises InputError if the text is not a piece."""
        *traits, basic = self._traits(text, shared=False)
        each = Allowance(limits.MAX_TRAITS, "traits in one piece, with prototypes expanded")
        expanded = list(self._expanded(traits, (), each))
        return Piece(field(basic.fields, 4), field(basic.fields, 3).strip(), expanded)

    def _expanded(
        self, traits: list[Trait], path: tuple[str, ...], each: Allowance
    ) -> Iterator[Trait]:
        each.spend(len(traits))
        self._all_traits.spend(len(traits))
        for trait in traits:
            name = field(trait.fields, 1)
            if trait.kind != "prototype":
                self._characters.spend(len(trait.state) + sum(map(len, trait.fields)))
                yield trait
            elif name in path:
                self.looping[name] = None
            elif len(path) >= limits.MAX_PROTOTYPE_DEPTH:
                raise OverLimitError(
                    f"the prototype {quoted(name)} is nested deeper than the limit of "
                    f"{limits.MAX_PROTOTYPE_DEPTH} levels."
                )
            else:
                inner = self._prototype(name, field(trait.fields, 2))
                yield from self._expanded(inner, (*path, name), each)

    def _prototype(self, name: str, arguments: str) -> list[Trait]:
        if (name, arguments) not in self._prototypes:
            text = self._texts.get(name, "")
            for key, equals, value in (pair.partition("=") for pair in split(arguments, ",")):
                if equals:
                    self._check_length(len(text) + text.count(f"${key}$") * len(value))
                    text = text.replace(f"${key}$", value)
            try:
                self._prototypes[name, arguments] = self._traits(text, shared=True)[:-1]
            except OverLimitError:
                raise
            except InputError:
                self._prototypes[name, arguments] = []
                # One with no traits is saved with no text.
                if name and (text.strip() or name not in self._texts):
                    self.missing[name] = None
        return self._prototypes[name, arguments]

    def _traits(self, text: str, *, shared: bool) -> list[Trait]:
        """Those that are of use to us, ending with the basic piece."""
        self._check_length(len(text))
        command = split(text.lstrip(), "/", 3)
        if len(command) < 3 or command[0] != "+":
            raise InputError("it is not a piece.")
        self._all_traits.spend(command[2].count("\t"))
        states = nested(field(command, 3))
        traits = []
        for at, kind in enumerate(nested(command[2])):
            if kind.partition(";")[0] in _OF_USE:
                fields = split(kind, ";")
                traits.append(Trait(fields[0], fields, field(states, at), shared))
        if not traits or traits[-1].kind != "piece":
            raise InputError("it has no basic piece.")
        return traits

    def _check_length(self, length: int) -> None:
        Allowance(limits.MAX_PIECE_CHARACTERS, "characters in one piece").spend(length)
        self._characters.spend(length)
