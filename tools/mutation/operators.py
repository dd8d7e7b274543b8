"""The small changes that are made to a part."""

import ast
from collections import Counter
from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any

from mutation.scope import SHOWN, Part, digest

_COMPARISONS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq,),
    ast.NotEq: (ast.Eq,),
    ast.Is: (ast.IsNot,),
    ast.IsNot: (ast.Is,),
    ast.In: (ast.NotIn,),
    ast.NotIn: (ast.In,),
}
_ARITHMETIC: dict[type, type] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.FloorDiv,
    ast.FloorDiv: ast.Mult,
    ast.Div: ast.Mult,
    ast.Mod: ast.FloorDiv,
    ast.Pow: ast.Mult,
    ast.BitAnd: ast.BitOr,
    ast.BitOr: ast.BitAnd,
    ast.LShift: ast.RShift,
    ast.RShift: ast.LShift,
}
_OPPOSITES = {"min": "max", "max": "min", "any": "all", "all": "any"}
_OPPOSITES |= {"ceil": "floor", "floor": "ceil"}
_WORDING = SHOWN | {"counted", "listed", "unknown", "cast", "lru_cache"}
_NOT_RUN = {"annotation", "returns", "decorator_list"}


@dataclass(eq=False)
class Mutant:
    part: Part
    statement: int
    """Its place in `part.statements`."""
    old: Any
    new: ast.AST
    kind: str
    code: str
    """The first line of its statement."""
    change: str

    @property
    def id(self) -> str:
        return digest(self.part.key, self.code, self.change)


def mutants_of(part: Part) -> Iterator[Mutant]:
    seen: Counter[tuple[str, str]] = Counter()
    codes: dict[ast.stmt, str] = {}
    for statement, node, is_test in _sites(part.node, part.node, False):
        for kind, new in _changes(part, node, is_test):
            if statement not in codes:
                codes[statement] = _head(statement)
            code, change = codes[statement], f"{_head(node)}  ->  {_head(new)}"
            seen[code, change] += 1
            change += f"  (no. {seen[code, change]})" * (seen[code, change] > 1)
            yield Mutant(part, part.statements.index(statement), node, new, kind, code, change)


def _head(node: ast.AST) -> str:
    return ast.unparse(node).partition("\n")[0]


def _sites(node: ast.AST, at: ast.stmt, is_test: bool) -> Iterator[tuple[ast.stmt, ast.AST, bool]]:
    """Each node outside annotations and messages, its statement, and whether it is a condition."""
    if _is_message(node):
        return
    at = node if isinstance(node, ast.stmt) else at
    yield at, node, is_test
    if isinstance(node, ast.Raise):
        return
    for name, value in ast.iter_fields(node):
        for child in value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST) and name not in _NOT_RUN:
                yield from _sites(child, at, name in ("test", "ifs"))


def _is_message(node: ast.AST) -> bool:
    match node:
        case ast.JoinedStr() | ast.Assert() | ast.keyword(arg="strict" | "maxsize"):
            return True
        case ast.Constant(value=str(text)):
            return " " in text
        case ast.Call(func=ast.Name(id=name)):
            return name in _WORDING
        case ast.BinOp(left=one, right=other) | ast.IfExp(body=one, orelse=other):
            return _is_prose(one) or _is_prose(other)
        case ast.AugAssign(value=value):
            return _is_prose(value)
    return False


def _is_prose(node: ast.expr) -> bool:
    """An f-string with no space in it may be an id."""
    if isinstance(node, ast.JoinedStr):
        return any(map(_is_message, node.values))
    return _is_message(node)


def _changes(part: Part, node: ast.AST, is_test: bool) -> Iterator[tuple[str, ast.AST]]:
    if is_test and isinstance(node, ast.expr):
        yield "condition", ast.Constant(True)
        if not isinstance(node, ast.Compare | ast.UnaryOp):
            yield "condition", ast.UnaryOp(ast.Not(), node)
    match node:
        case ast.Constant(value=bool(truth)):
            yield "truth", ast.Constant(not truth)
        case ast.Constant(value=int(number) | float(number)):
            yield "number", ast.Constant(number + 1)
            yield "number", ast.Constant(number - 1)
        case ast.Compare(ops=ops):
            for at, op in enumerate(ops):
                for other in _COMPARISONS[type(op)]:
                    yield "comparison", _with(node, ops=[*ops[:at], other(), *ops[at + 1 :]])
        case ast.BoolOp(op=joint, values=values):
            yield "condition", _with(node, op=ast.Or() if isinstance(joint, ast.And) else ast.And())
            for dropped in values:
                rest = [value for value in values if value is not dropped]
                yield "condition", _with(node, values=rest) if rest[1:] else rest[0]
        case ast.UnaryOp(op=ast.Not()):
            yield "condition", node.operand
        case ast.UnaryOp(op=ast.USub()):
            yield "arithmetic", node.operand
        case ast.BinOp() | ast.AugAssign() if type(node.op) in _ARITHMETIC:
            yield "arithmetic", _with(node, op=_ARITHMETIC[type(node.op)]())
        case ast.Call(func=ast.Name(id=name)) if name in _OPPOSITES:
            yield "choice", _with(node, func=ast.Name(_OPPOSITES[name], ast.Load()))
    if node is not part.node and _can_go(part, node):
        yield "statement", ast.Pass()


def _can_go(part: Part, node: ast.AST) -> bool:
    """Not the first binding of a name, nor a returned value: without them it merely crashes."""
    match node:
        case ast.Expr(value=ast.Constant()):
            return False
        case ast.Assign(targets=[ast.Name(id=name)]):
            return not _is_prose(node.value) and any(
                isinstance(each, ast.Name | ast.arg)
                and (each.id if isinstance(each, ast.Name) else each.arg) == name
                and each.lineno < node.lineno
                for each in ast.walk(part.node)
            )
        case ast.Assign(targets=[ast.Attribute() | ast.Subscript()]):
            return part.name != "__init__"
        case ast.Return(value=None):
            return True
    return isinstance(
        node, ast.Expr | ast.AugAssign | ast.Raise | ast.Break | ast.Continue | ast.Delete
    )


def _with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy(node)
    vars(changed).update(fields)
    return changed
