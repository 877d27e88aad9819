"""The rules of a designer's game, with its tables, as a schema like that of any game."""

from typing import Annotated, Any, ClassVar

from pydantic import (
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    StrictBool,
    StrictInt,
    create_model,
)

from boardsim.kit.blueprint import Blueprint, RuleSpec
from boardsim.kit.layout import Layout
from boardsim.kit.source import Source
from boardsim.kit.tables.spec import TableRule
from boardsim.rules.schema import Ordered, Rules
from boardsim.support.errors import InputError, RulesError, require

_OWN_CHANCE = (
    "This game's code uses a random generator of its own, so its games cannot be repeated. Take "
    "all luck from the argument `chance`."
)


def schema_of(source: Source) -> type[Rules]:
    blueprint, has_own_chance = source.blueprint, bool(source.code and source.code.has_own_chance)
    tables = blueprint.table_rules

    class OwnRules(Rules):
        # Pydantic would search every loaded module for the text of a class that has none.
        model_config = ConfigDict(use_attribute_docstrings=False)
        spelling: ClassVar = blueprint.spelling
        most_values: ClassVar = Blueprint.MOST_VALUES

        def to_data(self) -> dict[str, Any]:
            """A table has only the cells that differ from its sheet."""
            own = {
                name: {row: dict(c) for row, c in getattr(self, name).items()} for name in tables
            }
            return self.model_dump(mode="json", exclude=set(tables)) | own

        def in_full(self) -> dict[str, Any]:
            return self.model_dump(mode="json")

        def for_record(self) -> dict[str, Any]:
            """Not only the changed ones, as the designer may change a default."""
            return self.to_data()

        def notes(self, players: int) -> list[str]:
            return [_OWN_CHANCE] if has_own_chance else []

        def check_players(self, players: int) -> None:
            super().check_players(players)
            try:
                if blueprint.followed_rules:
                    Layout(blueprint, players, self.to_data())
            except InputError as error:
                raise RulesError(str(error)) from None

    fields: dict[str, Any] = {name: _rule_field(rule) for name, rule in blueprint.rules.items()}
    fields |= {name: _table_field(name, table) for name, table in tables.items()}
    for name in fields:
        is_free = not hasattr(OwnRules, name) and not name.startswith("model_")
        require(is_free, f"boardsim has a use of its own for the name {name}; choose another")
    return create_model("Rules", __base__=OwnRules, **fields)


def _rule_field(rule: RuleSpec) -> tuple[Any, Any]:
    doc = rule.doc.rstrip(". ")
    if type(rule.default) is bool:
        return StrictBool, Field(rule.default, description=f"{doc or 'A switch'}: true or false.")
    number: Any = Annotated[StrictInt, Field(ge=rule.low, le=rule.high)]
    span = f"{rule.low:,} to {rule.high:,}"
    if not isinstance(rule.default, list):
        return number, Field(rule.default, description=f"{doc or 'A number'}: {span}.")
    size = len(rule.default)
    text = f"{doc or 'A list'}: {size} numbers, each {span}."
    limits = Field(tuple(rule.default), min_length=size, max_length=size, description=text)
    return Annotated[tuple[number, ...], Ordered], limits


def _table_field(name: str, table: TableRule) -> tuple[Any, Any]:
    text = f"The cells that differ from {table.spec.file}. In place of the next line, write "
    text += f"one as {name}.{table.example()}."
    kind = Annotated[Any, BeforeValidator(table.changes_in), PlainSerializer(table.in_full)]
    return kind, Field(default_factory=dict, description=text)
