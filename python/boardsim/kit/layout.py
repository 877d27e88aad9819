"""Where each field lies among a state's numbers, called slots, and each rule beside them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from boardsim.kit.blueprint import MOST_NUMBERS, Blueprint, FieldSpec, RuleSpec
from boardsim.model.definition import Bounds, Fields
from boardsim.rules.spelling import free_name
from boardsim.support.errors import naming, require

_LAST_ROUND = 65535
_UNSEEN_SECRET = -2
_REMEMBERED = 3

Sizes = tuple[tuple[str, int], ...]
"""The rules that give fields their sizes, with their values."""


@dataclass(frozen=True)
class Span:
    name: str
    first: int
    shape: tuple[int, ...]
    """With the seat first, if it has one."""
    field: FieldSpec | None = None

    @property
    def slots(self) -> range:
        return range(self.first, self.first + math.prod(self.shape))

    def part(self, seat: int) -> slice:
        """The slots of one seat, or all if it has no seats."""
        assert self.field
        width = math.prod(self.field.shape)
        start = self.first + width * seat * self.field.per_seat
        return slice(start, start + width)


class Layout:
    """cpp/kit/layout.hpp is the other side. Only a rule that is a size needs new machine code."""

    def __init__(
        self, blueprint: Blueprint, players: int, rules: Mapping[str, Any] | None = None
    ) -> None:
        """A rule that is not among `rules` has its default."""
        self.blueprint, self.players = blueprint, players
        values, self.rule_spans = _rules_of(blueprint, rules or {})
        self.numbers = {name: [*map(int, RuleSpec.numbers(own))] for name, own in values.items()}
        """By rule, or for a table's column under a name such as `cards.cost`."""
        in_sizes = (size for field in blueprint.fields.values() for size in field.size)
        self.sizes = tuple((s["rule"], values[s["rule"]]) for s in in_sizes if isinstance(s, dict))
        self.spans: dict[str, Span] = {}
        self.size = 0
        self._add("player", ())
        self._add("round", ())
        for name, declared in blueprint.fields.items():
            with naming(f"the field {name}"):
                field = (
                    self._sized(declared) if declared.of else declared.resolved(values.__getitem__)
                )
            self._add(name, ((players,) if field.per_seat else ()) + field.shape, field)
        require(
            self.size - 2 <= MOST_NUMBERS,
            f"with {players} players, the fields of {blueprint.title} hold "
            f"{self.size - 2:,} numbers; the limit is {MOST_NUMBERS:,}",
        )
        self.switches = {n for n, rule in blueprint.rules.items() if type(rule.default) is bool}
        self.fields = [(span, span.field) for span in self.spans.values() if span.field]
        self.keeps_secrets = any(
            field.per_seat or self.pool_of(field) != span
            for span, field in self.fields
            if field.private
        )
        """As in cpp/kit/layout.hpp."""

    def _add(self, name: str, shape: tuple[int, ...], field: FieldSpec | None = None) -> None:
        self.spans[name] = span = Span(name, self.size, shape, field)
        self.size = span.slots.stop

    def _sized(self, shown: FieldSpec) -> FieldSpec:
        hidden = self.blueprint.fields[shown.of]
        size = ((self.players,) if hidden.per_seat else ()) + hidden.shape
        return shown.model_copy(update={"size": size})

    def owners(self, field: FieldSpec) -> range:
        return range(self.players if field.per_seat else 1)

    def pool_of(self, field: FieldSpec) -> Span:
        """The first private pile with the same kinds. What is unseen of these is pooled."""
        alike = ("pile", True, field.names)
        return next(s for s, f in self.fields if (f.kind, f.private, f.names) == alike)

    def span_at(self, slot: int) -> Span:
        return next(span for span in self.spans.values() if slot in span.slots)

    def limits(self) -> Fields:
        """The first value of each slot, and its lowest and highest."""
        rows = [(0, 0, self.players - 1), (1, 1, _LAST_ROUND)]
        for _, field in self.fields:
            rows += [(int(n), *field.bounds) for n in field.first_values] * len(self.owners(field))
        columns = map(list, zip(*rows, strict=True))
        return dict(zip(("start", "lows", "highs"), columns, strict=True))

    def sights(self) -> list[int]:
        """Five numbers for each field, which tell the core who sees it."""
        rows: list[int] = []
        for span, field in self.fields:
            sight = 0 if not field.private else 1 if field.kind == "pile" else 2
            pool = self.pool_of(field).first if sight == 1 else 0
            if field.of:
                sight, pool = 3, self.spans[field.of].first
            rows += [span.first, math.prod(field.shape), field.per_seat, sight, pool]
        return rows

    def observation_parts(self) -> dict[str, int]:
        seats = {self._part_name(span): field.per_seat for span, field in self.fields}
        return {
            name + (f"[{owner}]" if is_per_seat else ""): len(entries)
            for name, entries in self.observation_bounds().items()
            for is_per_seat in [seats.get(name, False)]
            for owner in range(self.players if is_per_seat else 1)
        }

    def observation_bounds(self) -> Bounds:
        """With every entry of one seat's part listed."""
        last = self.players - 1
        bounds = {"round": [(1, _LAST_ROUND)], "seat": [(0, last)], "mover": [(0, last)]}
        for span, field in self.fields:
            (low, high), width = field.bounds, math.prod(field.shape)
            entries = [(_UNSEEN_SECRET if field.kind == "secret" else low, high)] * width
            has_size = field.private and field.kind == "pile"
            bounds[self._part_name(span)] = entries + ([(0, high * width)] if has_size else [])
        return bounds

    def ordered_inputs(self) -> list[bool]:
        """For each of the `Inputs` of cpp/kit/network.hpp, whether it is an amount and no name."""
        ordered, bounds, unseen = [True, False, False], self.observation_bounds(), 0
        for span, field in self.fields:
            size = len(bounds[self._part_name(span)]) * len(self.owners(field))
            ordered += [field.kind == "pile" or not field.names] * size
            if field.private and field.kind == "pile" and self.pool_of(field) == span:
                unseen += len(field.names)
        ordered += [True] * (self.players + 1)
        if self.keeps_secrets:
            ordered += [True] * unseen + [False] * _REMEMBERED * self.players
        return ordered

    def _part_name(self, span: Span) -> str:
        is_ours = span.name in ("seat", "mover")
        return free_name(span.name, self.spans) if is_ours else span.name


def _rules_of(
    blueprint: Blueprint, rules: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Span]]:
    """The value of each rule and column, and its place among the numbers of them all."""
    values = {name: rules.get(name, rule.default) for name, rule in blueprint.rules.items()}
    shapes: dict[str, tuple[int, ...]] = {
        name: (len(own),) if isinstance(own, list) else () for name, own in values.items()
    }
    for table, cells in blueprint.table_rules.items():
        for name, numbers in cells.numbers(rules.get(table, {})).items():
            letters = len(cells.spec.columns[name].letters)
            values[f"{table}.{name}"] = numbers
            shapes[f"{table}.{name}"] = (
                (len(cells.rows), letters) if letters else (len(cells.rows),)
            )
    spans, first = {}, 0
    for name, shape in shapes.items():
        spans[name] = Span(name, first, shape)
        first += math.prod(shape)
    return values, spans
