"""Adds to a designer's functions the checks that neither Python nor compiled code would make."""

import ast
from collections.abc import Collection, Iterator
from types import CodeType
from typing import Any

MOST_STEPS = 100_000
FRACTION = "a field or a score holds whole numbers only; divide with // in place of /"
WHOLE = "_boardsim_whole"
"""The name under which the guarded code calls `whole`."""
_CONSUMERS = ("sum", "min", "max", "any", "all", "sorted", "list", "set")
_COUNT = "_boardsim_steps = 0"
_STEP = f"""
_boardsim_steps += 1
if _boardsim_steps > {MOST_STEPS}:
    raise RuntimeError("this loop has not ended after {MOST_STEPS:,} steps")
"""

Key = tuple[str, int]


def whole(value: Any) -> Any:
    """Compiled code would cut a fraction off without a word."""
    if isinstance(value, float) or getattr(getattr(value, "dtype", None), "kind", "") == "f":
        raise TypeError(FRACTION)
    return value


def key_of(code: CodeType) -> Key:
    return code.co_name, code.co_firstlineno


def guarded_code(text: str, file: str, arrays: Collection[str]) -> dict[Key, CodeType]:
    """Each function of a file. `arrays` names the fields that hold several numbers."""
    try:
        tree = ast.fix_missing_locations(_Guards(arrays).visit(ast.parse(text)))
        module = compile(tree, file, "exec", dont_inherit=True)
    except SyntaxError:  # A notebook's cell need not be plain Python.
        return {}
    return {key_of(code): code for code in _within(module) if code.co_name != "<lambda>"}


def _within(code: CodeType) -> Iterator[CodeType]:
    for inner in (each for each in code.co_consts if isinstance(each, CodeType)):
        yield inner
        yield from _within(inner)


def _placed(text: str, place: ast.AST) -> list[ast.stmt]:
    """Statements that a traceback or a debugger takes for part of the line at `place`."""
    statements = ast.parse(text).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        ast.copy_location(node, place)
        node.end_lineno = getattr(place, "lineno", None)  # type: ignore[attr-defined]
        node.end_col_offset = getattr(place, "col_offset", None)  # type: ignore[attr-defined]
    return statements


def _is_field(target: ast.expr) -> bool:
    return _is_field(target.value) if isinstance(target, ast.Subscript) else hasattr(target, "attr")


class _Guards(ast.NodeTransformer):
    def __init__(self, arrays: Collection[str]) -> None:
        self._arrays = arrays

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(each, ast.While | ast.For) for each in ast.walk(node)):
            node.body[:0] = _placed(_COUNT, node.body[0])
        return node

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body[:0] = _placed(_STEP, node)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        return self.visit_While(node)

    def visit_Assign(self, node: ast.Assign | ast.AugAssign) -> ast.AST:
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        if any(map(_is_field, targets)):
            if isinstance(getattr(node, "op", None), ast.Div):
                node.value = ast.BinOp(node.value, ast.Div(), ast.Constant(1))
            call = ast.Call(ast.Name(WHOLE, ast.Load()), [node.value], [])
            node.value = ast.copy_location(call, node.value)
        return self.generic_visit(node)

    def visit_AugAssign(self, node: ast.AugAssign) -> Any:
        field = node.target
        if not (isinstance(field, ast.Attribute) and field.attr in self._arrays):
            return self.visit_Assign(node)
        # The field changes in place, and to assign it as well would take seconds to compile.
        naming = _placed(f"_boardsim_field = {ast.unparse(field)}", node)
        self.visit_Assign(node)
        node.target = ast.copy_location(ast.Name("_boardsim_field", ast.Store()), node)
        return [*naming, node]

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """Numba takes a list where it takes no generator."""
        if getattr(node.func, "id", "") in _CONSUMERS:
            node.args = [
                ast.copy_location(ast.ListComp(each.elt, each.generators), each)
                if isinstance(each, ast.GeneratorExp)
                else each
                for each in node.args
            ]
        return self.generic_visit(node)

    def visit_Attribute(self, node: ast.Attribute) -> ast.AST:
        """Numba would copy a whole field without a look at the size of what it is given."""
        self.generic_visit(node)
        if not (isinstance(node.ctx, ast.Store) and node.attr in self._arrays):
            return node
        node.ctx = ast.Load()
        return ast.copy_location(ast.Subscript(node, ast.Slice(), ast.Store()), node)
