"""Translates statements, and so whole functions."""

import ast
from collections.abc import Callable, Sequence
from contextlib import suppress

from boardsim.kit.language import (
    arrays,
    attributes,
    calls,
    containers,
    expressions,
    kinds,
    library,
    operators,
    primitives,
)
from boardsim.kit.language.emitter import FALSE, TRUE
from boardsim.kit.language.expressions import condition
from boardsim.kit.language.flow import STEPS, Flow, Label, Scope
from boardsim.kit.language.kinds import NONE, Array, Unusable, Value, known, thing_of, whole
from boardsim.kit.language.passing import kept
from boardsim.kit.language.refusals import OUTSIDE, PLAIN, DeadEndError, RefusedError, SlipError
from boardsim.kit.numbers import MOST_STEPS
from boardsim.kit.texts import is_range_call, leaves_of

_REFUSED = Value(Unusable(PLAIN))
"""Stands for what has been refused, so that the rest of the code is still searched for slips."""
_ADVICE = {
    ast.Try: "test with if, in place of try and except",
    ast.Import: "move the import to the top of the file",
    ast.ImportFrom: "move the import to the top of the file",
    ast.Global: f"a method cannot set a variable outside itself; {OUTSIDE}",
    ast.Nonlocal: "a function cannot set a variable outside itself; have it return the value",
    ast.Delete: "take an item out of a list with pop, in place of del",
}


class Translator(Flow):
    def for_function(self, signature: object) -> Flow:
        return Translator(self.program, signature)

    def call(self, name: str, *arguments: Value) -> Value:
        return calls.call(self, known(getattr(library, name)), arguments, {})

    def evaluate(self, node: ast.expr) -> Value:
        with self.at(node):
            return expressions.translate(self, node)
        return _REFUSED

    def execute(self, statements: Sequence[ast.stmt]) -> None:
        for statement in statements:
            with self.at(statement):
                self._execute(statement)

    def _execute(self, node: ast.stmt) -> None:
        match node:
            case ast.Expr():
                self._do(node.value)
            case ast.Assign():
                value = self.evaluate(node.value)
                for target in node.targets:
                    self._assign_all(target, value, keeps_rows=len(node.targets) == 1)
            case ast.AnnAssign():
                if node.value:
                    self.assign(node.target, self.evaluate(node.value))
            case ast.AugAssign():
                self._change(node)
            case ast.If():
                sides = (lambda: self.execute(node.body)), (lambda: self.execute(node.orelse))
                self.choose(condition(self, node.test), *sides)
            case ast.Match():
                self._match(self.evaluate(node.subject), node.cases)
            case ast.While() | ast.For():
                self._loop(node)
            case ast.Continue() | ast.Break():
                self.leave(self.scope.loops[-1][isinstance(node, ast.Break)])
            case ast.Return():
                self.give_back(kept(self.evaluate(node.value)) if node.value else Value(NONE))
            case ast.Raise():
                self.fail()
            case ast.Assert():
                self.require(condition(self, node.test))
            case ast.FunctionDef():
                self.assign(ast.Name(node.name, ast.Store()), expressions.closure(self, node))
            case ast.Pass():
                pass
            case _:
                for name in _names_set_in(node):
                    self.assign(name, _REFUSED)
                raise RefusedError(_ADVICE.get(type(node), PLAIN))

    def _do(self, node: ast.expr) -> None:
        if isinstance(node, ast.Constant):
            return
        operators.refuse_uncalled(self.evaluate(node))
        effects = (ast.Call, ast.NamedExpr, ast.Yield, ast.YieldFrom)
        if isinstance(node, ast.Compare) or not any(isinstance(n, effects) for n in ast.walk(node)):
            raise SlipError("this line changes nothing; to set something, write = or +=")

    def assign(self, target: ast.expr, value: Value) -> None:
        self._assign_all(target, value, keeps_rows=False)

    def _assign_all(self, target: ast.expr, value: Value, keeps_rows: bool) -> None:
        """With `keeps_rows`, a swap of two rows does what is meant."""
        leaves = leaves_of(target)
        values = [_REFUSED] * len(leaves)
        with self.at(self.node):
            if keeps_rows or len(leaves) == 1 or all(isinstance(n, ast.Name) for n in leaves):
                values = self._unpacked(target, value)
            else:
                raise RefusedError("set fields and items on a line of their own")
        copies = list(values)
        if len(leaves) > 1 and not all(isinstance(leaf, ast.Name) for leaf in leaves):
            copies = [arrays.copy_of(self, v) if isinstance(v.kind, Array) else v for v in values]
        for leaf, own, copy in zip(leaves, values, copies, strict=True):
            self._store(leaf, own, copy)

    def _unpacked(self, target: ast.expr, value: Value) -> list[Value]:
        if not isinstance(target, ast.Tuple | ast.List):
            return [value]
        if any(isinstance(each, ast.Starred) for each in target.elts):
            raise RefusedError("take the rest with a slice, in place of *")
        items = containers.unpack(self, value, len(target.elts))
        return [
            leaf for pair in zip(target.elts, items, strict=True) for leaf in self._unpacked(*pair)
        ]

    def _store(self, target: ast.expr, value: Value, copy: Value) -> None:
        if isinstance(target, ast.Attribute):
            attributes.set_attribute(self, self.evaluate(target.value), target.attr, copy)
        elif isinstance(target, ast.Subscript):
            container, key = self.present(self.evaluate(target.value)), self.evaluate(target.slice)
            is_array = isinstance(container.kind, Array)
            containers.set_item(self, container, key, copy if is_array else value)
        elif isinstance(target, ast.Name) and isinstance(
            own := self.scope.owner_of(target.id), Scope
        ):
            self.variables[own.site, target.id] = _REFUSED
            self.variables[own.site, target.id] = kept(value, True) if self.scope.file else value

    def _change(self, node: ast.AugAssign) -> None:
        def changed(old: Value) -> Value:
            return operators.in_place(self, type(node.op), old, self.evaluate(node.value))

        target = node.target
        if isinstance(target, ast.Name):
            self.assign(target, changed(self.evaluate(target)))
            return
        owner = self.present(self.evaluate(target.value))
        if isinstance(target, ast.Attribute):
            new = changed(old := attributes.get_attribute(self, owner, target.attr))
            is_field = owner == attributes.GAME and target.attr in self.program.layout.spans
            if not (is_field and isinstance(old.kind, Array)):
                attributes.set_attribute(self, owner, target.attr, new)
            return
        key = self.evaluate(target.slice)
        new = changed(old := containers.get_item(self, owner, key))
        is_view = isinstance(owner.kind, Array) and isinstance(old.kind, Array)
        if arrays.is_mask(key) or not is_view:
            containers.set_item(self, owner, key, new)

    def _loop(self, node: ast.While | ast.For) -> None:
        scope, broken = self.scope, Label()

        def step(prepare: Callable[[], None]) -> None:
            prepare()
            if scope.file:
                self._count_step()
            scope.loops.append((continued := Label(), broken))
            with suppress(DeadEndError):
                self.execute(node.body)
                self.leave(continued)
            scope.loops.pop()
            self.arrive(continued)

        self.begin_loop()
        with suppress(DeadEndError):
            if isinstance(node, ast.For):
                items = self._items_of(node.iter)
                containers.each(self, items, lambda n: step(lambda: self.assign(node.target, n)))
            else:
                ended = Label()
                test = lambda: self.leave_unless(condition(self, node.test), ended)  # noqa: E731
                self.repeat(lambda: step(test))
                self.arrive(ended)
            self.execute(node.orelse)
            self.leave(broken)
        self.arrive(broken)

    def _items_of(self, node: ast.expr) -> Value:
        with self.at(node):
            assert isinstance(node, ast.Call) or not is_range_call(node)
            if is_range_call(node) and thing_of(self.evaluate(node.func)) is range:  # type: ignore[attr-defined]
                return expressions.call_with(self, known(primitives.any_range), node)  # type: ignore[arg-type]
            items = self.evaluate(node)
            return items if thing_of(items) else known(containers.cursor_of(self, items))
        return kinds.tuple_of([_REFUSED])

    def _count_step(self) -> None:
        self.add_step()
        steps = self.wrapping("add", self.variables[self.scope.site, STEPS].word, "1")
        self.require(self.test("sle", steps, str(MOST_STEPS)))
        self.variables[self.scope.site, STEPS] = whole(steps)

    def _match(self, subject: Value, cases: Sequence[ast.match_case]) -> None:
        if not cases:
            return
        case, fits = cases[0], self._fits(subject, cases[0].pattern)
        if guard := case.guard:
            passes = lambda: self.as_bool(condition(self, guard))  # noqa: E731
            fits = self.is_set(self.choose(fits, passes, lambda: self.as_bool(FALSE)).word)
        self.choose(fits, lambda: self.execute(case.body), lambda: self._match(subject, cases[1:]))

    def _fits(self, subject: Value, pattern: ast.pattern) -> str:
        match pattern:
            case ast.MatchValue():
                return operators.equal(self, subject, self.evaluate(pattern.value))
            case ast.MatchOr(patterns=[first, *others]):
                fits = self._fits(subject, first)
                return (
                    self.either(fits, self._fits(subject, ast.MatchOr(others))) if others else fits
                )
            case ast.MatchAs(pattern=None, name=None):
                return TRUE
        raise RefusedError("a case takes numbers, with | between them, or _; otherwise use if")


def _names_set_in(node: ast.stmt) -> list[ast.Name]:
    names = (each for each in ast.walk(node) if isinstance(each, ast.Name))
    return [name for name in names if isinstance(name.ctx, ast.Store)]
