"""Rewrites a designer's function for the interpreted game, with the checks of numbers.py."""

import ast
import copy
from itertools import count
from types import CodeType
from typing import Any

from boardsim.kit.numbers import MOST_STEPS
from boardsim.kit.texts import Written, is_range_call, leaves_of

NUMBERS = "_boardsim_numbers"
"""The global name under which guarded code finds numbers.py."""
_OPERATORS = {
    ast.Add: "add",
    ast.Sub: "sub",
    ast.Mult: "mul",
    ast.MatMult: "matmul",
    ast.Div: "truediv",
    ast.FloorDiv: "floordiv",
    ast.Mod: "mod",
    ast.Pow: "pow",
    ast.LShift: "lshift",
    ast.RShift: "rshift",
    ast.BitAnd: "__and__",
    ast.BitOr: "__or__",
    ast.BitXor: "xor",
}
_TAKE_STEP = f"{NUMBERS}.steps.take()"
_STEP = f"""
{_TAKE_STEP}
_boardsim_steps += 1
if _boardsim_steps > {MOST_STEPS}:
    raise RuntimeError("this loop has not ended after {MOST_STEPS:,} steps")
"""


def guarded_code(written: Written, free_names: tuple[str, ...]) -> CodeType:
    """Its free variables are among `free_names`, but need not be all of them."""
    node = copy.deepcopy(written.tree)
    # The function has these already, and they would be evaluated in another scope.
    node.args.defaults, node.args.kw_defaults = [], [None] * len(node.args.kwonlyargs)
    for argument in (each for each in ast.walk(node.args) if isinstance(each, ast.arg)):
        argument.annotation = None
    if isinstance(node, ast.FunctionDef):
        node.decorator_list, node.returns, node.name = [], None, f"<{node.name}>"
    module: Any = ast.parse(f"def outer({', '.join(free_names)}): pass")
    guarded = _Guards().visit(node)
    module.body[0].body = [ast.Expr(guarded) if isinstance(node, ast.Lambda) else guarded]
    code = compile(ast.fix_missing_locations(module), written.file, "exec", dont_inherit=True)
    for _ in ("outer", "the function"):
        code = next(each for each in code.co_consts if isinstance(each, CodeType))
    return code.replace(co_name=getattr(written.tree, "name", code.co_name))


def _placed(text: str, place: ast.stmt | ast.expr) -> list[ast.stmt]:
    """Statements that a traceback or a debugger takes for part of the line at `place`."""
    statements = ast.parse(text).body
    for node in (node for statement in statements for node in ast.walk(statement)):
        vars(node).update(lineno=place.lineno, end_lineno=place.lineno)
        vars(node).update(col_offset=place.col_offset, end_col_offset=place.col_offset)
    return statements


def _call(name: str, place: ast.AST, *arguments: ast.expr) -> ast.expr:
    function = ast.Attribute(ast.Name(NUMBERS, ast.Load()), name, ast.Load())
    return ast.copy_location(ast.Call(function, [*arguments], []), place)


class _Guards(ast.NodeTransformer):
    def __init__(self) -> None:
        self._numbers = count()

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        self.generic_visit(node)
        if any(isinstance(each, ast.While | ast.For) for each in ast.walk(node)):
            node.body[:0] = _placed("_boardsim_steps = 0", node.body[0])
        return node

    def visit_While(self, node: ast.While | ast.For) -> ast.AST:
        self.generic_visit(node)
        node.body[:0] = _placed(_STEP, node)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        may_be_long, plain_call = is_range_call(node.iter), node.iter
        self.visit_While(node)
        if may_be_long:
            node.iter = plain_call
        return node

    def visit_comprehension(self, node: ast.comprehension) -> ast.AST:
        self.generic_visit(node)
        (step,) = _placed(_TAKE_STEP, node.target)
        node.ifs.insert(0, step.value)  # type: ignore[attr-defined]
        return node

    def visit_Call(self, node: ast.Call | ast.UnaryOp) -> ast.AST:
        self.generic_visit(node)
        return _call("plain", node, node)

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.AST:
        return self.visit_Call(node) if isinstance(node.op, ast.USub) else self.generic_visit(node)

    def visit_MatchValue(self, node: ast.MatchValue) -> ast.AST:
        return node

    def visit_BinOp(self, node: ast.BinOp) -> ast.AST:
        self.generic_visit(node)
        name = ast.Constant(_OPERATORS[type(node.op)])
        return _call("operate", node, name, node.left, node.right)

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.stmt]:
        self.generic_visit(node)
        target, steps = node.target, list[ast.stmt]()
        # Each part of the target is evaluated once.
        if not isinstance(target, ast.Name):
            target.value = self._kept(target.value, steps)
        if isinstance(target, ast.Subscript):
            target.slice = self._kept(target.slice, steps)
        old = copy.copy(target)
        old.ctx = ast.Load()
        name = ast.Constant("i" + _OPERATORS[type(node.op)].strip("_"))
        steps.append(ast.Assign([target], _call("operate", node, name, old, node.value)))
        return [ast.copy_location(step, node) for step in steps]

    def visit_Assign(self, node: ast.Assign) -> ast.AST | list[ast.stmt]:
        self.generic_visit(node)
        whole = node.targets[0]
        targets = leaves_of(whole)
        stores = any(isinstance(each, ast.Attribute | ast.Subscript) for each in targets)
        if len(node.targets) > 1 or len(targets) < 2 or not stores:
            return node
        names = {id(target): f"_boardsim_{next(self._numbers)}" for target in targets}
        node.targets = [_with_names(whole, names)]
        steps: list[ast.stmt] = [node]
        values = [ast.Name(name, ast.Load()) for name in names.values()]
        copies = [self._kept(_call("copy_if_array", node, value), steps) for value in values]
        for target, value, kept in zip(targets, values, copies, strict=True):
            if isinstance(target, ast.Subscript):
                steps += [ast.Expr(_call("store", node, value, kept, target.value, target.slice))]
            else:
                steps += [ast.Assign([target], value if isinstance(target, ast.Name) else kept)]
        return [ast.copy_location(step, node) for step in steps]

    def _kept(self, value: ast.expr, steps: list[ast.stmt]) -> ast.expr:
        name = f"_boardsim_{next(self._numbers)}"
        steps.append(ast.Assign([ast.Name(name, ast.Store())], value))
        return ast.Name(name, ast.Load())


def _with_names(target: ast.expr, names: dict[int, str]) -> ast.expr:
    if isinstance(target, ast.Tuple | ast.List):
        return ast.Tuple([_with_names(each, names) for each in target.elts], ast.Store())
    if isinstance(target, ast.Starred):
        return ast.Starred(_with_names(target.value, names), ast.Store())
    return ast.Name(names[id(target)], ast.Store())
