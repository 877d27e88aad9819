"""Finds the text from which a function was made. Both engines are built from that text."""

import __future__

import ast
import functools
import linecache
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from types import CodeType
from typing import Any

from boardsim.support.errors import require

TEXT = "_boardsim_text"
"""The attribute in which each function of a snapshot has its `Written`, or `None`."""
Definition = ast.FunctionDef | ast.Lambda
_COMPARED = ("co_code", "co_names", "co_varnames", "co_freevars", "co_argcount", "co_name")


@dataclass(frozen=True)
class Written:
    file: str
    text: str
    """That of the whole file."""
    line: int
    column: int

    @property
    def tree(self) -> Definition:
        return _definitions(self.text)[self.line, self.column]

    @classmethod
    def of_text(cls, file: str, text: str) -> "Written":
        """The text's first function."""
        return cls(file, text, *min(_definitions(text)))


def written_for(code: CodeType, texts: Mapping[str, str]) -> Written | None:
    """`texts` has some files as they were when they ran. Code typed at a prompt has no text."""
    file = code.co_filename
    text = texts.get(file) or text_of(file)
    # pytest rewrites the code of a test file, which then fits no text.
    is_rewritten = any("@" in name for each in _within(code) for name in each.co_names)
    flags = code.co_flags & __future__.annotations.compiler_flag
    twins = [code] if is_rewritten else _twins(code, text, flags)
    for twin in sorted(twins, key=lambda each: [*each.co_positions()] != [*code.co_positions()]):
        nodes = [node for node in _definitions(text).values() if _has_made(node, twin)]
        if nodes:
            return Written(file, text, *max((node.lineno, node.col_offset) for node in nodes))
    complaint = f"{file} has changed since it was imported; reload it, or start Python again"
    require(not text or file.startswith("<") or bool(twins), complaint)
    return None


def text_of(file: str) -> str:
    if file == "<string>" and sys.argv[:1] == ["-c"]:
        return sys.orig_argv[-len(sys.argv)]
    linecache.checkcache(file)
    return "".join(linecache.getlines(file))


def _twins(code: CodeType, text: str, flags: int) -> list[CodeType]:
    """A notebook compiles each statement by itself, which gives slightly other code."""
    for is_apart in (False, True):
        made = _compiled(text, flags, is_apart).get(code.co_name, [])
        if twins := [each for each in made if _essence(each) == _essence(code)]:
            return twins
    return []


@functools.lru_cache(maxsize=32)
def _compiled(text: str, flags: int, is_apart: bool) -> dict[str, list[CodeType]]:
    found: dict[str, list[CodeType]] = {}
    try:
        body = ast.parse(text).body
        for part in [[each] for each in body] if is_apart else [body]:
            options = flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
            module = compile(ast.Module(part, []), "", "exec", options, dont_inherit=True)
            for code in _within(module):
                found.setdefault(code.co_name, []).append(code)
    except (SyntaxError, ValueError):
        return {}
    return found


def _within(code: CodeType) -> Iterator[CodeType]:
    yield code
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield from _within(inner)


def _essence(value: Any) -> object:
    """All of some code but its place in the file."""
    if isinstance(value, CodeType):
        return [*(getattr(value, name) for name in _COMPARED), *map(_essence, value.co_consts)]
    return type(value), value


def _has_made(node: Definition, code: CodeType) -> bool:
    if isinstance(node, ast.FunctionDef):
        first_line = min([node.lineno, *(each.lineno for each in node.decorator_list)])
        return (node.name, first_line) == (code.co_name, code.co_firstlineno)
    if (code.co_name, code.co_firstlineno) != ("<lambda>", node.lineno):
        return False
    body: Any = node.body
    spans = [((a, c), (b, d)) for a, b, c, d in code.co_positions() if a and d]
    start, end = (body.lineno, body.col_offset), (body.end_lineno, body.end_col_offset)
    return all(start <= first and last <= end for first, last in spans)


@functools.lru_cache(maxsize=256)
def _definitions(text: str) -> dict[tuple[int, int], Definition]:
    nodes = list(ast.walk(ast.parse(text)))
    for owner in reversed([node for node in nodes if isinstance(node, ast.ClassDef)]):
        # Python puts the name of the class before one such as `self.__count`.
        for node in (each for each in ast.walk(owner) if isinstance(each, ast.Attribute)):
            if node.attr.startswith("__") and not node.attr.endswith("__"):
                node.attr = f"_{owner.name.lstrip('_')}{node.attr}"
    return {(n.lineno, n.col_offset): n for n in nodes if isinstance(n, Definition)}


def leaves_of(target: ast.expr) -> list[ast.expr]:
    """The single targets in one such as `a, (b, c)`."""
    if isinstance(target, ast.Tuple | ast.List):
        return [leaf for each in target.elts for leaf in leaves_of(each)]
    return [target.value if isinstance(target, ast.Starred) else target]


def is_range_call(node: ast.expr) -> bool:
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") == "range"
