"""Translates expressions."""

import ast
from collections.abc import Sequence

from boardsim.kit.language import attributes, calls, containers, kinds, operators
from boardsim.kit.language.flow import Flow, Scope
from boardsim.kit.language.kinds import NONE, UNSET, Value, known
from boardsim.kit.language.passing import Closure, Generator, Slice, Visit
from boardsim.kit.language.refusals import PLAIN, RefusedError
from boardsim.kit.texts import Definition, leaves_of

Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp
_ADVICE = {
    ast.JoinedStr: "a game makes no text; leave it out, or keep it to a raise",
    ast.DictComp: "keep a dict beside the class, or use a list",
    ast.Starred: "join lists with +, in place of *",
    ast.Yield: "return a list, in place of yield",
    ast.YieldFrom: "return a list, in place of yield",
}


def translate(flow: Flow, node: ast.expr) -> Value:
    evaluate = flow.evaluate
    match node:
        case ast.Constant():
            return flow.program.constants.value_of(node.value)
        case ast.Name():
            return _variable(flow, node.id)
        case ast.Attribute():
            return attributes.get_attribute(flow, evaluate(node.value), node.attr)
        case ast.Subscript():
            return containers.get_item(flow, evaluate(node.value), evaluate(node.slice))
        case ast.Slice():
            parts = (node.lower, node.upper, node.step)
            return known(Slice([evaluate(part) if part else Value(NONE) for part in parts]))
        case ast.Tuple():
            return kinds.tuple_of([*map(evaluate, node.elts)])
        case ast.List():
            return containers.new_list(flow, [*map(evaluate, node.elts)])
        case ast.Set():
            return flow.call("to_set", kinds.tuple_of([*map(evaluate, node.elts)]))
        case ast.Dict():
            return _dict(flow, node)
        case ast.BinOp():
            return operators.binary(flow, type(node.op), evaluate(node.left), evaluate(node.right))
        case ast.UnaryOp(op=ast.Not()):
            return flow.as_bool(flow.opposite(condition(flow, node.operand)))
        case ast.UnaryOp():
            return operators.unary(flow, type(node.op), evaluate(node.operand))
        case ast.BoolOp():
            return _either_or_both(flow, node.op, node.values, needs_value=True)
        case ast.Compare():
            return _chain(flow, evaluate(node.left), node.ops, node.comparators)
        case ast.IfExp():
            test = condition(flow, node.test)
            return flow.choose(test, lambda: evaluate(node.body), lambda: evaluate(node.orelse))
        case ast.NamedExpr():
            flow.assign(node.target, value := evaluate(node.value))
            return value
        case ast.Lambda():
            return closure(flow, node)
        case ast.ListComp() | ast.SetComp() | ast.GeneratorExp():
            return _comprehension(flow, node)
        case ast.Call():
            return _call(flow, node)
    raise RefusedError(_ADVICE.get(type(node), PLAIN))


def condition(flow: Flow, node: ast.expr) -> str:
    """Where only its truth counts, the sides of `and` and `or` may differ in kind."""
    if isinstance(node, ast.BoolOp):
        return flow.is_set(_either_or_both(flow, node.op, node.values, needs_value=False).word)
    with flow.at(node):
        return operators.truth(flow, flow.evaluate(node))
    return "undef"


def closure(flow: Flow, node: Definition) -> Value:
    has_defaults = node.args.defaults or any(node.args.kw_defaults)
    if has_defaults or getattr(node, "decorator_list", None):
        raise RefusedError("a function inside another takes no defaults and no decorator")
    return known(Closure(node, flow.scope))


def _variable(flow: Flow, name: str) -> Value:
    owner = flow.scope.owner_of(name)
    if isinstance(owner, Scope):
        is_set, value = flow.open(flow.variables.get((owner.site, name), Value(UNSET)), UNSET)
        flow.require(is_set)
        return flow.fail() if value.kind == kinds.NOTHING else value
    if name not in owner:
        raise RefusedError(f"there is no {name}; check its spelling")
    return flow.program.constants.value_of(owner[name])


def _either_or_both(
    flow: Flow, operator: ast.boolop, nodes: Sequence[ast.expr], needs_value: bool
) -> Value:
    first, *others = nodes
    value = flow.evaluate(first) if needs_value else flow.as_bool(condition(flow, first))
    if not others:
        return value
    test = operators.truth(flow, value)
    goes_on = test if isinstance(operator, ast.And) else flow.opposite(test)
    rest = lambda: _either_or_both(flow, operator, others, needs_value)  # noqa: E731
    return flow.choose(goes_on, rest, lambda: value)


def _chain(flow: Flow, left: Value, ops: Sequence[ast.cmpop], nodes: Sequence[ast.expr]) -> Value:
    right = flow.evaluate(nodes[0])
    holds = operators.compare(flow, type(ops[0]), left, right)
    if len(ops) == 1:
        return holds
    goes_on = operators.truth(flow, holds)
    return flow.choose(goes_on, lambda: _chain(flow, right, ops[1:], nodes[1:]), lambda: holds)


def _dict(flow: Flow, node: ast.Dict) -> Value:
    pairs = [
        (key and flow.evaluate(key), flow.evaluate(value))
        for key, value in zip(node.keys, node.values, strict=True)
    ]
    keys = [key for key, _ in pairs if key and len(key.words) == 1 and "%" not in key.word]
    if not pairs or len({key.word for key in keys}) < len(pairs):
        raise RefusedError("a dict in a method needs fixed keys, and cannot change; use a list")
    for key in keys:
        operators.require_hashable(key)
        if not isinstance(key.kind, kinds.Scalar):
            raise RefusedError("move this dict beside the class")
    halves = [flow.as_items(kinds.tuple_of(own)) for own in (keys, [value for _, value in pairs])]
    return Value(kinds.Dict(*(half.kind for half in halves)), kinds.tuple_of(halves).words)  # type: ignore[arg-type]


def _comprehension(flow: Flow, node: Comprehension) -> Value:
    targets = (leaf for loop in node.generators for leaf in leaves_of(loop.target))
    names = frozenset(target.id for target in targets if isinstance(target, ast.Name))
    scope = Scope(flow.new_site(), names, flow.scope, flow.scope.file)
    outermost = flow.present(flow.evaluate(node.generators[0].iter))

    def run(visit: Visit) -> None:
        consumer = flow.scope

        def enter(loops: Sequence[ast.comprehension], items: Value) -> None:
            def take(item: Value) -> None:
                flow.assign(loops[0].target, item)
                flow.add_step()
                passes(loops, loops[0].ifs)

            flow.begin_loop()
            containers.each(flow, items, take)

        def passes(loops: Sequence[ast.comprehension], tests: Sequence[ast.expr]) -> None:
            if tests:
                test = condition(flow, tests[0])
                flow.choose(test, lambda: passes(loops, tests[1:]), lambda: None)
            elif loops[1:]:
                enter(loops[1:], flow.evaluate(loops[1].iter))
            else:
                item = flow.evaluate(node.elt)
                with flow.within(consumer):
                    visit(item)

        flow.forget(scope)
        with flow.within(scope):
            enter(node.generators, outermost)
        flow.forget(scope)

    if isinstance(node, ast.GeneratorExp):
        return known(Generator(run))
    if isinstance(node, ast.SetComp):
        return flow.call("to_set", known(Generator(run)))
    items = containers.new_list(flow)
    run(lambda item: containers.append(flow, items, item))
    return items


def _call(flow: Flow, node: ast.Call) -> Value:
    callee = flow.evaluate(node.func)
    if kinds.thing_of(callee) is super and not node.args:
        return known(attributes.Super(kinds.thing_of(_variable(flow, "__class__"))))
    return call_with(flow, callee, node)


def call_with(flow: Flow, callee: Value, node: ast.Call) -> Value:
    given = []
    for argument in node.args:
        if isinstance(argument, ast.Starred):
            spread = flow.present(flow.evaluate(argument.value))
            if (count := getattr(flow.as_items(spread).kind, "length", None)) is None:
                raise RefusedError("* takes a tuple of a fixed length; name each argument")
            given += containers.unpack(flow, spread, count)
        else:
            given.append(flow.evaluate(argument))
    if not all(each.arg for each in node.keywords):
        raise RefusedError("name each argument, in place of **")
    keywords = {str(each.arg): flow.evaluate(each.value) for each in node.keywords}
    return calls.call(flow, callee, given, keywords)
