"""Changing the code of this process. Only a forked copy ever does it, and no file is written."""

import ast
import builtins
import gc
import sys
from collections.abc import Iterable
from inspect import CO_GENERATOR
from mmap import mmap
from types import CodeType, FunctionType
from typing import Any

from mutation.operators import Mutant
from mutation.scope import Part


class Program:
    """The parts, and the live functions that were made from them."""

    def __init__(self, parts: list[Part]) -> None:
        self.parts = parts
        self.constants = [part for part in parts if part.is_constant]
        live: dict[tuple[str, str, int], list[FunctionType]] = {}
        for each in gc.get_objects():
            if type(each) is FunctionType:
                code = each.__code__
                place = (each.__globals__.get("__name__", ""), code.co_name, code.co_firstlineno)
                live.setdefault(place, []).append(each)
        self._functions: dict[Part, list[FunctionType]] = {}
        for part in parts:
            if isinstance(node := part.node, ast.FunctionDef):
                first = min([node.lineno, *(each.lineno for each in node.decorator_list)])
                place = (part.module, part.name, first)
                if place not in live:
                    raise SystemExit(f"{part.path} changed while it was being read. Run again.")
                self._functions[part] = live[place]

    def derived(self, part: Part) -> list[Part]:
        """The constants that are worked out from a part, each after those that it needs."""
        found = [part]
        for source in found:
            found += [c for c in self.constants if c not in found and c.mentions(source)]
        return found[1:]

    def apply(self, mutant: Mutant, for_real: bool) -> None:
        """A control goes through all of this but the change itself."""
        if for_real:
            _Replace(mutant.old, mutant.new).visit(mutant.part.node)
        for part in (mutant.part, *self.derived(mutant.part)):
            if isinstance(part.node, ast.FunctionDef):
                self._recompile(part, part.node)
                self._renew_defaults(part, part.node)
                continue
            self._reassign(part)
            for user in self._functions:
                if isinstance(user.node, ast.FunctionDef) and part.name in user.names:
                    self._renew_defaults(user, user.node)

    def plant_probes(self, reached: mmap) -> None:
        """Each statement of each part, in order, marks its own byte when it runs."""
        vars(builtins)["__reached__"], start = reached, 0
        for part in self.parts:
            numbers = {each: start + at for at, each in enumerate(part.statements)}
            start += len(numbers)
            if isinstance(part.node, ast.FunctionDef):
                for node in list(ast.walk(part.node)):
                    for name in ("body", "orelse", "finalbody"):
                        if isinstance(block := getattr(node, name, None), list):
                            block[:] = [new for old in block for new in (_probe(numbers[old]), old)]
                part.node.body.insert(0, _probe(numbers[part.node]))
                self._recompile(part, part.node)

    def _recompile(self, part: Part, node: ast.FunctionDef) -> None:
        functions = self._functions[part]
        if functions[0].__code__.co_flags & CO_GENERATOR:
            node.body += ast.parse("if False: yield").body  # Its only `yield` may have gone.
        module = ast.parse(f"class {part.owner or '_'}: pass")
        holder: Any = module.body[0] if part.owner else module
        holder.body = [node]
        if "__class__" in functions[0].__code__.co_freevars:
            node.body += ast.parse("if False: __class__").body  # And so may its only `super()`.
        code = compile(ast.fix_missing_locations(module), str(part.path), "exec")
        for name in part.title.split("."):
            code = next(c for c in code.co_consts if isinstance(c, CodeType) and c.co_name == name)
        for function in functions:
            function.__code__ = code

    def _renew_defaults(self, part: Part, node: ast.FunctionDef) -> None:
        named = zip(node.args.kwonlyargs, node.args.kw_defaults, strict=True)
        by_name = {arg.arg: _value(part, value) for arg, value in named if value}
        for function in self._functions[part]:
            function.__defaults__ = tuple(_value(part, each) for each in node.args.defaults) or None
            function.__kwdefaults__ = by_name or None

    def _reassign(self, part: Part) -> None:
        assert not isinstance(part.node, ast.FunctionDef) and part.node.value
        home, new = sys.modules[part.module], _value(part, part.node.value)
        if part.owner:
            setattr(getattr(home, part.owner), part.name, new)
            return
        old = getattr(home, part.name)
        for name, module in list(sys.modules.items()):
            if name.startswith("hexside.") and vars(module).get(part.name, home) is old:
                setattr(module, part.name, new)


def forget(modules: Iterable[str]) -> None:
    """Empty these modules' caches, which hold what the unchanged rules worked out."""
    for name in modules:
        for value in vars(sys.modules[name]).values():
            for each in (value, *(vars(value).values() if isinstance(value, type) else ())):
                if hasattr(type(each), "cache_clear"):
                    each.cache_clear()


def _value(part: Part, node: ast.expr) -> Any:
    home = sys.modules[part.module]
    code = compile(ast.fix_missing_locations(ast.Expression(node)), str(part.path), "eval")
    return eval(code, vars(home), dict(vars(getattr(home, part.owner))) if part.owner else None)


def _probe(number: int) -> ast.stmt:
    byte = ast.Subscript(ast.Name("__reached__", ast.Load()), ast.Constant(number), ast.Store())
    return ast.Assign([byte], ast.Constant(1))


class _Replace(ast.NodeTransformer):
    def __init__(self, old: ast.AST, new: ast.AST) -> None:
        self.old, self.new = old, new

    def visit(self, node: ast.AST) -> ast.AST:
        return ast.copy_location(self.new, node) if node is self.old else self.generic_visit(node)
