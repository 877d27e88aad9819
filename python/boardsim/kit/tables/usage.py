"""Finds which columns a game's code reads, since only those have to make sense."""

import ast
from collections.abc import Sequence
from types import FunctionType

from boardsim.kit.texts import TEXT
from boardsim.usercode.loading import operands


def columns_read(table: str, functions: Sequence[FunctionType]) -> tuple[list[str], list[str]]:
    """The names that are surely read of `self.<table>`, and those that may be, as by a helper."""

    def is_table(node: ast.expr) -> bool:
        match node:
            case ast.Attribute(ast.Name("self"), name):
                return name == table
        return False

    surely, maybe = set[str](), set[str]()
    for function in functions:
        if not (written := getattr(function, TEXT)):
            maybe |= {*operands(function.__code__, "LOAD_ATTR")}
            continue
        nodes = list(ast.walk(written.tree))
        aliases = {
            getattr(node.targets[0], "id", None)
            for node in nodes
            if isinstance(node, ast.Assign) and is_table(node.value)
        }
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        for node in (n for n in nodes if isinstance(n, ast.Attribute) and id(n) not in called):
            owner = getattr(node.value, "id", "")
            if is_table(node.value) or owner in aliases:
                surely.add(node.attr)
            elif owner != "self" and not isinstance(node.value, ast.Attribute):
                maybe.add(node.attr)
    return sorted(surely), sorted(maybe)
