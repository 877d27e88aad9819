"""Calls. A designer's function is translated once for each kind of arguments, and ours in place."""

import ast
import functools
import inspect
from collections import ChainMap
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from types import FunctionType
from typing import Any

from boardsim.kit import declarations, draws, numbers, showing
from boardsim.kit.language import kinds, library
from boardsim.kit.language.emitter import CONTEXT
from boardsim.kit.language.flow import STEPS, Flow, Scope
from boardsim.kit.language.kinds import ADDRESS, NONE, NOTHING, Value, thing_of
from boardsim.kit.language.passing import Bound, Closure, kept, passing_in
from boardsim.kit.language.primitives import Primitive
from boardsim.kit.language.program import Translated
from boardsim.kit.language.refusals import PLAIN, DeadEndError, RefusedError
from boardsim.kit.snapshot import is_of_chance
from boardsim.kit.texts import TEXT, Definition, Written, written_for

_OURS = [vars(module) for module in (library, draws, declarations, showing)]
_MOST_INLINED_BLOCKS = 500
_ADVICE = {
    "print": "print works only in the interpreted game",
    "breakpoint": "a debugger works only in the interpreted game",
    "map": "write a list such as [f(n) for n in row] in place of map",
    "filter": "write a list such as [n for n in row if f(n)] in place of filter",
    "dict": "keep a dict beside the class, or use a list",
    "reshape": "declare the field with rows and columns, as in kit.Field((3, 4))",
    **dict.fromkeys(("float", "round", "ceil", "floor", "sqrt", "mean"), numbers.FRACTION),
}
NO_TEXT = "cannot be found, as for code typed at a prompt; save it in a file"
OWN_CHANCE = "take all luck from the argument chance, as in chance.roll(6)"


def advice_on(name: str) -> str:
    return _ADVICE.get(name, f"a method cannot use {name}; {PLAIN}")


def call(flow: Flow, callee: Value, given: Sequence[Value], keywords: dict[str, Value]) -> Value:
    function = named = thing_of(flow.present(callee))
    if isinstance(named, Bound):
        function, given = named.function, [named.receiver, *given]
    with suppress(TypeError):  # It has no hash.
        function = library.FUNCTIONS.get(function, function)
    if isinstance(function, Primitive):
        try:
            inspect.signature(function.translate).bind(flow, *given, **keywords)
        except TypeError as error:
            raise RefusedError(f"check this call's arguments ({error})") from None
        return function.translate(flow, *given, **keywords) or Value(NONE)
    if isinstance(function, Closure):
        arguments = _bind(function.tree, given, keywords, {})
        return _in_place(flow, function.tree, function.scope, function.scope.file, arguments)
    if isinstance(function, FunctionType) and (written := _written(function)):
        return _call_function(flow, function, written, given, keywords)
    if is_of_chance(function):
        raise RefusedError(OWN_CHANCE)
    raise RefusedError(advice_on(callee.kind.noun) if function else "this is not a function")


def _written(function: FunctionType) -> Written | None:
    if _is_ours(function):
        return _our_text(function)
    if hasattr(function, TEXT) and not getattr(function, TEXT):
        raise RefusedError(f"the text of {function.__name__} {NO_TEXT}")
    return getattr(function, TEXT, None)


def _is_ours(function: FunctionType) -> bool:
    return any(function.__globals__ is names for names in _OURS)


@functools.cache
def _our_text(function: FunctionType) -> Written | None:
    return written_for(function.__code__, {})


def _call_function(
    flow: Flow,
    function: FunctionType,
    written: Written,
    given: Sequence[Value],
    keywords: dict[str, Value],
) -> Value:
    positional = [each.arg for each in (*written.tree.args.posonlyargs, *written.tree.args.args)]
    defaults = dict(zip(positional[::-1], (function.__defaults__ or ())[::-1], strict=False))
    defaults |= function.__kwdefaults__ or {}
    usual = {name: flow.program.constants.value_of(value) for name, value in defaults.items()}
    arguments = _bind(written.tree, given, keywords, usual)
    if _is_ours(function):
        return _in_place(flow, written.tree, _names_of(function), "", arguments)
    if any(passing_in(value.kind) for value in arguments.values()):
        return _in_place(flow, written.tree, _names_of(function), written.file, arguments)
    translated = translate_function(flow, function, written, arguments)
    flow.writes_fields |= translated.writes_fields
    words = [_typed(value.kind.layout, value.words) for value in arguments.values()]
    result = _result_type(translated.result)
    answer = flow.get(
        f"call {result} @{translated.name}({', '.join(filter(None, [CONTEXT, *words]))})"
    )
    flow.require(flow.get(f"extractvalue {result} {answer}, 0"))
    places = range(1, len(translated.result.layout) + 1)
    value = Value(
        translated.result, (*(flow.get(f"extractvalue {result} {answer}, {n}") for n in places),)
    )
    return flow.fail() if value.kind == NOTHING else value


def _names_of(function: FunctionType) -> Mapping[str, Any]:
    cells = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It is still empty.
            cells[name] = cell.cell_contents
    return ChainMap(cells, function.__globals__, function.__globals__["__builtins__"])


def _bind(
    tree: Definition, given: Sequence[Value], keywords: dict[str, Value], defaults: dict[str, Value]
) -> dict[str, Value]:
    own = tree.args
    if own.vararg or own.kwarg:
        raise RefusedError("a function cannot take *args or **keywords; name each argument")
    names = [each.arg for each in (*own.posonlyargs, *own.args, *own.kwonlyargs)]
    by_keyword = names[max(len(given), len(own.posonlyargs)) :]
    arguments = defaults | dict(zip(names, given, strict=False)) | keywords
    is_too_many = len(given) > len(names) - len(own.kwonlyargs)
    if is_too_many or not keywords.keys() <= {*by_keyword} or arguments.keys() != {*names}:
        raise RefusedError(f"check this call's arguments, which should be ({ast.unparse(own)})")
    return {name: arguments[name] for name in names}


@contextmanager
def _calling(flow: Flow, tree: Definition) -> Iterator[None]:
    if any(tree is caller for caller in flow.program.callers):
        raise RefusedError("a function cannot call itself; write a loop")
    flow.program.callers.append(tree)
    try:
        yield
    finally:
        flow.program.callers.pop()


def _in_place(
    flow: Flow,
    tree: Definition,
    outer: Scope | Mapping[str, Any],
    file: str,
    arguments: dict[str, Value],
) -> Value:
    scope = Scope(flow.new_site(), local_names(tree), outer, file)
    if not file:
        return _run(flow, tree, scope, arguments)
    with _calling(flow, tree):
        return _run(flow, tree, scope, {name: kept(own, True) for name, own in arguments.items()})


def _run(flow: Flow, tree: Definition, scope: Scope, arguments: dict[str, Value]) -> Value:
    flow.forget(scope)
    arguments = arguments | {STEPS: kinds.whole(0)} if scope.file else arguments
    flow.variables |= {(scope.site, name): value for name, value in arguments.items()}
    with flow.within(scope), suppress(DeadEndError):
        if isinstance(tree, ast.Lambda):
            flow.give_back(kept(flow.evaluate(tree.body)))
        flow.execute(tree.body)
        flow.give_back(Value(NONE))
    return flow.arrive(scope.returns)


def translate_function(
    caller: Flow, function: FunctionType, written: Written, arguments: dict[str, Value]
) -> Translated:
    program, signature = caller.program, (function, tuple(v.kind for v in arguments.values()))
    if signature in program.functions:
        return program.functions[signature]
    flow, result = caller.for_function(signature), Value(NOTHING)
    own = {name: flow.new_value(value.kind) for name, value in arguments.items()}
    scope = Scope((), local_names(written.tree), _names_of(function), written.file)
    (free_scratch,) = flow.load("%call", [ADDRESS])
    with _calling(flow, written.tree), suppress(DeadEndError):
        result = _run(flow, written.tree, scope, own)
        lists = (part for value in own.values() for part in kinds.parts_of(value.kind))
        if ADDRESS not in result.kind.layout and not any(getattr(k, "sites", ()) for k in lists):
            flow.store(
                "%call", [ADDRESS], [free_scratch]
            )  # Nothing that it has made can outlast it.
        packed, whole_type = "undef", _result_type(result.kind)
        cells = zip(("i1", *result.kind.layout), ("true", *result.words), strict=True)
        for place, (kind, word) in enumerate(cells):
            packed = flow.get(f"insertvalue {whole_type} {packed}, {kind} {word}, {place}")
        flow.do(f"ret {whole_type} {packed}")
    name, whole_type = f"f{len(program.functions)}", _result_type(result.kind)
    taken = [CONTEXT, *filter(None, (_typed(v.kind.layout, v.words) for v in own.values()))]
    # The entry calls it with constants, which leave only a part of it in each place.
    is_listed = function is program.code.game.is_legal and len(flow.blocks) <= _MOST_INLINED_BLOCKS
    inlining = "alwaysinline" if is_listed else "inlinehint"
    heading = f"internal {whole_type} @{name}({', '.join(taken)}) nounwind {inlining}"
    text = flow.to_text(heading, f"{whole_type} zeroinitializer")
    program.functions[signature] = Translated(name, result.kind, flow.writes_fields, text)
    return program.functions[signature]


def _result_type(kind: kinds.Kind) -> str:
    """Its first member is false if the function has failed."""
    return f"{{{', '.join(('i1', *kind.layout))}}}"


def _typed(layout: Sequence[str], words: Sequence[str]) -> str:
    return ", ".join(map(" ".join, zip(layout, words, strict=True)))


@functools.lru_cache(maxsize=1024)
def local_names(tree: Definition) -> frozenset[str]:
    names = {each.arg for each in ast.walk(tree.args) if isinstance(each, ast.arg)}
    nodes: list[ast.AST] = [*tree.body] if isinstance(tree.body, list) else [tree.body]
    for node in nodes:
        if isinstance(node, ast.FunctionDef | ast.MatchAs):
            names |= {node.name or ""}
        if isinstance(node, ast.Name) and not isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.comprehension):
            nodes += [node.iter, *node.ifs]
        elif not isinstance(node, Definition):
            nodes += ast.iter_child_nodes(node)
    return frozenset(names)
