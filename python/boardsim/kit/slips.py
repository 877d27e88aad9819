"""Refuses what is legal Python but surely a slip, for every engine.

The translation finds the slips that show in the kinds of values. Those here need the declarations.
"""

import ast
from collections.abc import Iterator, Sequence

from boardsim.kit.blueprint import Blueprint
from boardsim.kit.code import Code
from boardsim.kit.language.refusals import Complaint
from boardsim.kit.language.translation import translate
from boardsim.kit.texts import TEXT, leaves_of
from boardsim.usercode.loading import is_library

Found = Iterator[tuple[int, str]]


def require_no_slip(code: Code, players: int) -> None:
    if slip := next(_slips_in(code), None) or translate(code, players, ()).slip:
        error = code.error_at("has a slip", *slip)
        error._kind = "slip"
        raise error


def _slips_in(code: Code) -> Iterator[Complaint]:
    fields = _Fields(code.blueprint)
    for written in filter(None, (getattr(function, TEXT) for function in code.functions)):
        tree = written.tree
        found = [*fields.compared_with_no_place(tree), *_late_imports(tree)]
        if isinstance(tree, ast.FunctionDef):
            found += _Rows(fields).used_as_copies(tree.body)
        yield from (Complaint(written.file, *each) for each in found)


def _late_imports(tree: ast.AST) -> Found:
    """Such a module would be no part of the snapshot."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import | ast.ImportFrom):
            names = [n.name for n in node.names] if isinstance(node, ast.Import) else [node.module]
            if not all(name and is_library(name) for name in names):
                yield node.lineno, "move the import to the top of the file"


class _Fields:
    def __init__(self, blueprint: Blueprint) -> None:
        self._fields = blueprint.fields

    def part_named(self, node: ast.expr) -> tuple[str, int]:
        """The field that this is a part of, if any, and how many axes are left of it."""
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "self":
            if field := self._fields.get(node.attr):
                return node.attr, len(field.shape) + field.per_seat
        elif isinstance(node, ast.Subscript):
            name, axes = self.part_named(node.value)
            keys = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
            return name, axes - sum(not isinstance(key, ast.Slice) for key in keys)
        return "", 0

    def compared_with_no_place(self, tree: ast.AST) -> Found:
        for node in ast.walk(tree):
            match node:
                case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(int(number))]):
                    field = self._fields.get(name := self.part_named(left)[0])
                    if field and field.kind != "pile" and 0 < len(field.names) <= number:
                        places = f"from 0 to {len(field.names) - 1}, and is never {number}"
                        yield node.lineno, f"{name} holds the place of one of its names, {places}"


class _Rows:
    """Follows variables such as `kept = self.hand[0]`, which change along with their field."""

    def __init__(self, fields: _Fields) -> None:
        self._fields = fields
        self._rows: dict[str, ast.expr] = {}
        self._overwritten: dict[str, bool] = {}
        """For a variable whose field has had a row replaced, whether that was surely its own."""

    def used_as_copies(self, statements: Sequence[ast.stmt]) -> Found:
        for node in statements:
            if isinstance(node, ast.Assign | ast.AugAssign):
                yield from self._after_assignment(node)
            before, after = dict(self._overwritten), dict[str, bool]()
            for block in (getattr(node, "body", []), getattr(node, "orelse", [])):
                self._overwritten = dict(before)
                yield from self.used_as_copies(block)
                if not block or not isinstance(block[-1], ast.Return | ast.Continue | ast.Break):
                    after |= self._overwritten
            self._overwritten = after

    def _after_assignment(self, node: ast.Assign | ast.AugAssign) -> Found:
        is_plain = isinstance(node, ast.Assign)
        target = node.targets[0] if isinstance(node, ast.Assign) else node.target
        (field, axes), value = self._fields.part_named(target), getattr(node.value, "id", "")
        if field and value in self._overwritten:
            row = self._rows[value]
            if self._overwritten[value] or (is_plain and field == self._fields.part_named(row)[0]):
                text = ast.unparse(row)
                advice = f"to keep what it held, write {value} = {text}.copy()"
                yield node.lineno, f"{value} is {text} itself, and has changed with it; {advice}"
        mentioned = {each.id for each in ast.walk(node) if isinstance(each, ast.Name)}
        for name, row in self._rows.items():
            if name in mentioned:
                self._overwritten.pop(name, None)
            elif is_plain and axes > 0 and field == self._fields.part_named(row)[0]:
                covered = ast.unparse(target).removesuffix("[:]")
                self._overwritten[name] = covered in (ast.unparse(row), f"self.{field}")
        for leaf in leaves_of(target):
            self._rows.pop(getattr(leaf, "id", ""), None)
        if is_plain and isinstance(target, ast.Name) and self._fields.part_named(node.value)[1] > 0:
            self._rows[target.id] = node.value
