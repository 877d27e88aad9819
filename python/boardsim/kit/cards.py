"""Finds the lists of cards in a designer's game, and the rules that belong to each card."""

import re
from collections.abc import Iterator
from contextlib import suppress

import numpy as np

from boardsim import _core
from boardsim.kit.blueprint import Blueprint
from boardsim.kit.code import Code
from boardsim.kit.layout import Layout
from boardsim.kit.tables.cells import LARGEST
from boardsim.model.cards import CardList, Number
from boardsim.support.errors import GameError
from boardsim.usercode.loading import operands

_SET_UPS = 16
_COST = re.compile(r"cost|price", re.IGNORECASE)

Names = tuple[str, ...]


def lists_in(blueprint: Blueprint) -> dict[Names, str]:
    """Every list of words in an action, and every table that is a pile's kinds. Roles are not."""
    named = {t.names: name for name, t in blueprint.tables.items() if t.names in _piled(blueprint)}
    tables = {table.names: name for name, table in blueprint.tables.items()}
    for action in blueprint.actions:
        for parameter, values in action.parameters.items():
            if isinstance(values[0], str) and len(values) > 1:
                named.setdefault(values, tables.get(values, parameter))
    named.pop(blueprint.roles, None)
    return named


def _piled(blueprint: Blueprint) -> set[Names]:
    return {field.names for field in blueprint.fields.values() if field.kind == "pile"}


def card_lists(code: Code, layout: Layout, native: _core.Game) -> list[CardList]:
    blueprint = layout.blueprint
    return [
        CardList(
            name,
            list(cards),
            _ways(blueprint, cards),
            {"card_of": _card_of(blueprint, cards), **(holders := _holders(layout, cards))},
            cards in _piled(blueprint),
            _piles(native, holders["shared_piles"], len(cards)),
            _numbers(code, layout, cards),
        )
        for cards, name in lists_in(blueprint).items()
    ]


def _parameters(blueprint: Blueprint, cards: Names) -> list[str | None]:
    """By declared action, the first of its parameters that names these cards."""
    return [
        next((name for name, values in action.parameters.items() if values == cards), None)
        for action in blueprint.actions
    ]


def _card_of(blueprint: Blueprint, cards: Names) -> list[int]:
    parameters = _parameters(blueprint, cards)
    return [each.parameters.get(parameters[each.place] or "", -1) for each in blueprint.choices]


def _ways(blueprint: Blueprint, cards: Names) -> dict[str, list[int]]:
    return {
        blueprint.actions[place].name: [int(each.place == place) for each in blueprint.choices]
        for place, parameter in enumerate(_parameters(blueprint, cards))
        if parameter
    }


def _holders(layout: Layout, cards: Names) -> dict[str, list[int]]:
    """cpp/kit/cards.hpp explains these."""
    found: dict[str, list[int]] = {
        "shared_piles": [],
        "own_piles": [],
        "own_places": [],
        "owners": [],
    }
    for span, field in layout.fields:
        if field.names == cards and field.kind == "pile":
            found["own_piles" if field.per_seat else "shared_piles"].append(span.first)
        elif field.names == cards and field.per_seat and field.kind != "shown":
            found["own_places"] += span.slots
            found["owners"] += np.repeat(
                range(layout.players), len(span.slots) // layout.players
            ).tolist()
    return found


def _piles(native: _core.Game, shared: list[int], count: int) -> list[int]:
    """Where each card mostly lies once the table is set up."""
    if len(shared) < 2:
        return []
    held = np.zeros((len(shared), count), int)
    for deal in range(_SET_UPS):
        with suppress(GameError):  # The run itself will meet the fault.
            state = native.new_state(_core.Stream.for_chance(0, deal))
            state.settle_chance()
            slots = state.position()["slots"]
            held += [slots[first : first + count] for first in shared]
    return list(held.argmax(axis=0).tolist())


def _numbers(code: Code, layout: Layout, cards: Names) -> list[list[Number]]:
    """A cost is named so. If none is, it is a number on which the legal actions depend."""
    found = list(_columns(layout, cards))
    costs = [bool(_COST.search(text)) for text, _, _ in found]
    if not any(costs):
        decisive = _read_by(code, "is_legal")
        costs = [name in decisive for _, name, _ in found]
    columns = (
        [n._replace(is_cost=c) for n in own] for (_, _, own), c in zip(found, costs, strict=True)
    )
    return list(map(list, zip(*columns, strict=True)))


def _columns(layout: Layout, cards: Names) -> Iterator[tuple[str, str, list[Number]]]:
    """Each with all that is said of it, and its name in the code."""
    blueprint = layout.blueprint
    for name, rule in blueprint.rules.items():
        if isinstance(rule.default, list) and len(rule.default) == len(cards):
            placed = enumerate(layout.numbers[name])
            numbers = [
                Number(f"{name}[{n}]", name, v, rule.low, rule.high, False) for n, v in placed
            ]
            yield f"{name} {rule.doc}", name, numbers
    for table, cells in blueprint.table_rules.items():
        for key, name in cells.columns.items() if cells.spec.names == cards else ():
            column, values = cells.spec.columns[name], layout.numbers[f"{table}.{name}"]
            if column.words or column.is_fixed or f"{table}.{name}" in blueprint.followed_rules:
                continue
            low = 0 if min(values) >= 0 else -LARGEST
            for place, ending in enumerate([f".{each}" for each in column.letters.lower()] or [""]):
                label, own = (key + ending).replace(".", " "), values[place :: column.width]
                numbers = [
                    Number(f"{table}.{row}.{key}{ending}", label, value, low, 9999, False)
                    for row, value in zip(cells.rows, own, strict=True)
                ]
                yield name, name, numbers


def _read_by(code: Code, method: str) -> set[str]:
    """All names that it uses, with those that its helpers do."""
    names, before = {method}, set[str]()
    while names != before:
        before = set(names)
        for function in (each for each in code.functions if each.__code__.co_name in before):
            names |= {*operands(function.__code__, "LOAD_ATTR", "LOAD_METHOD", "LOAD_GLOBAL")}
    return names
