"""All that a designer's game declares, as checked data. A store keeps it, so its form stays."""

import fnmatch
import itertools
import keyword
import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property
from string import Formatter
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import BeforeValidator, Field, StrictBool, StrictInt, StrictStr, model_validator

from boardsim.kit import declarations
from boardsim.kit.tables.files import MOST_ROWS
from boardsim.kit.tables.spec import TableRule, TableSpec
from boardsim.model.sides import Aim, Sides
from boardsim.rules.schema import Schema
from boardsim.rules.spelling import Spelling, composed
from boardsim.rules.validation import validate
from boardsim.support.errors import InputError, brief, require

MOST_ACTIONS = 60_000
MOST_NUMBERS = 200_000
MOST_ROLES = 32
CHANCE_WORD = "chance"
# A position, a rule file or the call that makes a game has a use of its own for these.
_RESERVED = {
    *("format", "game", "name", "rules", "seat_bonus", "unseen", "title"),
    *("players", "player", "round", "apply", "is_over", "score", "actions"),
    *dir(declarations.Game),
}
RENAME = "if the name means something else in your game, rename it"

Number = Annotated[StrictInt, Field(ge=-(10**9), le=10**9)]
Word = Annotated[StrictStr, Field(min_length=1, max_length=100)]
Words = Annotated[tuple[Word, ...], Field(max_length=MOST_ROWS)]


def _require_distinct(what: str, names: Iterable[object]) -> None:
    for name, times in Counter(names).items():
        require(times == 1, f"{what} {name!r} comes twice")


def _numbers_as_words(names: object) -> object:
    return [str(n) if type(n) is int else n for n in names] if isinstance(names, list) else names


def is_reference(part: object) -> bool:
    return isinstance(part, dict) and isinstance(part.get("rule"), str)


class RuleSpec(Schema):
    default: Any
    low: Number
    high: Number
    doc: StrictStr

    @model_validator(mode="after")
    def _check(self) -> Self:
        numbers = self.numbers(self.default)
        is_whole = type(self.default) is bool or all(type(each) is int for each in numbers)
        kinds = "a whole number, a list of them, True or False"
        require(bool(numbers) and is_whole, f"its default should be {kinds}")
        fits = type(self.default) is bool or all(self.low <= n <= self.high for n in numbers)
        require(fits, f"its default is outside low={self.low} to high={self.high}")
        return self

    @staticmethod
    def numbers(value: Any) -> list[Any]:
        return list(value) if isinstance(value, list | tuple) else [value]


class FieldSpec(Schema):
    """Its `size` and `start` may follow rules, each as `{"rule": NAME}`, until it is `resolved`."""

    kind: Literal["field", "pile", "secret", "shown"]
    size: tuple[Any, ...] = Field((), max_length=2)
    per_seat: StrictBool
    private: StrictBool = False
    start: Any
    low: Number = 0
    high: Number = 32767
    names: Annotated[Words, BeforeValidator(_numbers_as_words)]
    role: StrictBool = False
    of: StrictStr = ""
    """The hidden field of which this has what was shown."""

    @property
    def followed_rules(self) -> list[str]:
        return [part["rule"] for part in (*self.size, self.start) if is_reference(part)]

    def resolved(self, value_of: Callable[[str], Any]) -> "FieldSpec":
        if not self.followed_rules:
            return self
        *size, start = (
            value_of(part["rule"]) if is_reference(part) else part
            for part in (*self.size, self.start)
        )
        data = self.model_dump() | {"size": size, "start": start}
        return validate(FieldSpec, data, InputError, Blueprint.MOST_VALUES)

    @property
    def shape(self) -> tuple[int, ...]:
        """For one seat."""
        return (len(self.names),) if self.kind == "pile" else self.size

    @property
    def bounds(self) -> tuple[int, int]:
        if self.kind == "pile" or not self.names:
            return self.low, self.high
        return -1, len(self.names) - 1

    @property
    def first_values(self) -> list[Any]:
        if not isinstance(self.start, list):
            return [self.start] * math.prod(self.shape)
        return [value for row in self.start for value in RuleSpec.numbers(row)]

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(self.kind in ("field", "shown") or bool(self.names), "it needs a list of names")
        is_open = self.kind != "field" or not self.private
        require(is_open, "everyone sees a kit.Field; hide a number in kit.Secret(range(...))")
        _require_distinct("the name", map(composed, self.names))
        is_role = self.kind == "field" and self.per_seat and not self.size and len(self.names) > 1
        require(not self.role or is_role, "role=True needs per_seat=True and names, and no size")
        require(not self.role or len(self.names) <= MOST_ROLES, f"the limit is {MOST_ROLES} roles")
        if self.followed_rules:
            return self
        is_size = all(type(length) is int and length > 0 for length in self.size)
        require(is_size, f"size should be whole numbers from 1 on, not {brief(self.size)}")
        count = math.prod(self.size)
        require(count <= MOST_NUMBERS, f"it holds {count:,} numbers; the limit is {MOST_NUMBERS:,}")
        (low, high), values, width = self.bounds, self.first_values, math.prod(self.shape)
        require(
            all(isinstance(value, int) for value in values),
            f"start should be whole numbers, not {brief(self.start)}; setup can work one out",
        )
        require(len(values) == width, f"start has {len(values)} numbers, and needs {width}")
        require(all(low <= v <= high for v in values), f"start is outside {low:,} to {high:,}")
        return self


class ActionSpec(Schema):
    name: Word
    secret: StrictBool = False
    parameters: dict[str, Annotated[tuple[Any, ...], Field(min_length=1)]] = {}

    @model_validator(mode="after")
    def _check(self) -> Self:
        blanks = {blank for _, blank, _, _ in Formatter().parse(self.name) if blank is not None}
        for blank in sorted(blanks ^ self.parameters.keys()):
            raise InputError(
                f"{self.name!r} needs both {{{blank}}} in its name and a list for it, as in "
                'kit.Action("take {count}", count=range(1, 4))'
            )
        for name, values in self.parameters.items():
            is_free = name.isidentifier() and not keyword.iskeyword(name)
            require(is_free and name not in ("self", "action", "chance"), f"rename {{{name}}}")
            kinds = {*map(type, values)}
            are_small = kinds == {int} and max(map(abs, values)) <= 10**9
            require(are_small or kinds == {str}, f"{name} should be all numbers or all words")
        return self


class OptionSpec(Schema):
    name: Word
    actions: Words = Field(min_length=1)
    doc: StrictStr
    group: Word | None


class Choice(NamedTuple):
    """One action that can be taken."""

    name: str
    place: int
    """That of its declaration among the game's `actions`."""
    parameters: dict[str, int]


class Blueprint(Schema):
    MOST_VALUES: ClassVar = 3_000_000
    title: Word
    seats: tuple[Annotated[StrictInt, Field(ge=1, le=8)], ...] = Field(min_length=1)
    actions: tuple[ActionSpec, ...] = Field(min_length=1)
    rules: dict[str, RuleSpec]
    fields: dict[str, FieldSpec]
    score_parts: tuple[Word, ...] = Field(min_length=1, max_length=16)
    options: tuple[OptionSpec, ...] = Field(max_length=64)
    most_actions: StrictInt = Field(ge=1, le=60_000)
    teams: tuple[tuple[StrictInt, ...], ...] = ()
    has_is_won: StrictBool = False
    plays_for: Literal["win", "points"] = "win"
    tables: dict[str, TableSpec] = {}

    def to_json(self) -> str:
        """A fingerprint covers it, so what version 0.2 lacked is there only where it is used."""
        later = _unused(self, "teams", "has_is_won", "plays_for", "tables")
        in_fields = {name: _unused(field, "role", "of") for name, field in self.fields.items()}
        return self.model_dump_json(exclude=later | {"fields": in_fields})

    def sides(self, players: int) -> Sides:
        teams = self.teams or tuple((seat,) for seat in range(players))
        present = (tuple(seat for seat in sorted(team) if seat < players) for team in teams)
        seats = tuple(filter(None, present))
        if self.has_is_won:
            return Sides((tuple(range(players)),), Aim.SUCCESS)
        if len(seats) == players:
            seats = tuple(sorted(seats))
        return Sides(seats, Aim.WIN if seats[1:] and self.plays_for == "win" else Aim.POINTS)

    @classmethod
    def of_data(cls, data: object) -> Self:
        return validate(cls, data, InputError, cls.MOST_VALUES)

    @property
    def name(self) -> str:
        return "_".join(self.title.lower().split())

    @property
    def player_counts(self) -> range:
        return range(self.seats[0], self.seats[-1] + 1)

    @property
    def usual_players(self) -> int:
        return 2 if 2 in self.seats else self.seats[0]

    @property
    def hides(self) -> bool:
        return any(field.private for field in self.fields.values())

    @property
    def roles(self) -> tuple[str, ...]:
        return next((field.names for field in self.fields.values() if field.role), ())

    @cached_property
    def followed_rules(self) -> set[str]:
        """Those that give a field its size or its start. A column is such as `cards.qty`."""
        return {name for field in self.fields.values() for name in field.followed_rules}

    @cached_property
    def table_rules(self) -> dict[str, TableRule]:
        return {name: TableRule(spec, self.spelling) for name, spec in self.tables.items()}

    @cached_property
    def spelling(self) -> Spelling:
        named = [self.title, *self.rules, *self.score_parts, *(o.name for o in self.options)]
        named += [w for name, t in self.tables.items() for w in (name, *t.names, *t.columns)]
        return Spelling.as_in(repr([named, self.actions, [o.group for o in self.options]]))

    @cached_property
    def choices(self) -> list[Choice]:
        """By the actions' numbers."""
        choices = []
        for place, action in enumerate(self.actions):
            for picked in itertools.product(*map(enumerate, action.parameters.values())):
                named = dict(zip(action.parameters, picked, strict=True))
                name = action.name.format(**{key: value for key, (_, value) in named.items()})
                numbers = {key: n if isinstance(v, str) else v for key, (n, v) in named.items()}
                choices.append(Choice(" ".join(name.split()), place, numbers))
        return choices

    def actions_of(self, option: OptionSpec) -> list[int]:
        patterns = [self.spelling.words(each).replace("[", "[[]") for each in option.actions]
        return [
            number
            for number, choice in enumerate(self.choices)
            if any(
                fnmatch.fnmatchcase(self.spelling.words(choice.name), pattern)
                for pattern in patterns
            )
        ]

    @model_validator(mode="after")
    def _check(self) -> Self:
        require(self.seats == tuple(self.player_counts), "seats should be a number or a range")
        require(self.name.isidentifier(), f"{self.title!r} is not the name of a class")
        count = sum(math.prod(map(len, each.parameters.values())) for each in self.actions)
        require(count <= MOST_ACTIONS, f"it has {count:,} actions; the limit is {MOST_ACTIONS:,}")
        names = [self.spelling.words(choice.name) for choice in self.choices]
        _require_distinct("the action", names)
        for name in names:
            is_free = name.split()[:1] not in ([], [CHANCE_WORD]) and name.isprintable()
            require(is_free, f"an action cannot be called {name!r}")
        for name in sorted({*self.rules, *self.fields, *self.tables} & _RESERVED):
            raise InputError(f"boardsim has a use of its own for the name {name}; choose another")
        options = [option.name for option in self.options]
        groups = [option.group for option in self.options if option.group]
        for name in (*self.rules, *self.tables, *self.score_parts, *options, *groups):
            is_plain = re.fullmatch(r"[^\W_]\w*", name) and name == self.spelling.name(name)
            require(bool(is_plain), f"write {name!r} in lower case, with _ between its words")
        in_teams, all_seats = sorted(sum(self.teams, ())), list(range(self.seats[-1]))
        require(
            not self.teams or (in_teams == all_seats and all(self.teams)),
            f"teams should have each seat from 0 to {all_seats[-1]} once; {RENAME}",
        )
        _require_distinct("the score part", (*self.score_parts, "seat_bonus"))
        _require_distinct("the option", options)
        require(sum(f.role for f in self.fields.values()) <= 1, "only one field can have role=True")
        shown = {name: field.of for name, field in self.fields.items() if field.kind == "shown"}
        _require_distinct("kit.Shown for", shown.values())
        for name, hidden in shown.items():
            is_hidden = hidden in self.fields and self.fields[hidden].private
            require(is_hidden, f"{name} should be of a private pile or a secret of this class")
        columns = {f"{name}.{each}" for name, t in self.tables.items() for each in t.columns}
        require(self.followed_rules <= {*self.rules, *columns}, "a field follows an unknown rule")
        for option in self.options:
            patterns = ", ".join(map(repr, option.actions))
            example = f"an action is called {self.choices[-1].name!r}, for example"
            complaint = f"the option {option.name} matches no action with {patterns}; {example}"
            require(bool(self.actions_of(option)), complaint)
        return self


def _unused(part: Schema, *names: str) -> dict[str, Any]:
    defaults = type(part).model_fields
    return {name: True for name in names if getattr(part, name) == defaults[name].default}
