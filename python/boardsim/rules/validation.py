"""Checks data against a schema, and words the first fault as one line."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import Any, TypeVar, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from boardsim.support.errors import InputError, RulesError, brief, unknown_name

ModelT = TypeVar("ModelT", bound=BaseModel)
_QUOTED = re.compile(r"'(-?\d+|true|false)'")


def validate(
    schema: type[ModelT],
    data: object,
    error_type: type[InputError] = RulesError,
    most_values: int = 10_000,
) -> ModelT:
    # Pydantic reports every fault, and takes a kilobyte for each.
    values = [data]
    for value in values:
        if isinstance(value, dict | list | tuple):
            values += value.values() if isinstance(value, dict) else value
            if len(values) > most_values:
                raise error_type(f"there are more than {most_values:,} values")
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        faults = error.errors(include_url=False)
        # A misspelled key also shows as a missing one, and the misspelling says more.
        fault = next((each for each in faults if each["type"] == "extra_forbidden"), faults[0])
        raise error_type(_describe(schema, fault)) from None


def key_path(steps: Sequence[str | int]) -> str:
    """Write a place in nested data as `--set` takes it."""
    return "".join(f"[{s}]" if isinstance(s, int) else f".{s}" for s in steps).lstrip(".")


def heading_hint(name: object, value: object, known: Collection[str]) -> str:
    """What to say of an unknown table, such as [rules], if its keys are known without it."""
    is_heading = isinstance(value, dict) and any(key in known for key in value)
    return f"unknown table {brief(name)}; remove the line that names it" if is_heading else ""


def _describe(schema: type[BaseModel], fault: ErrorDetails) -> str:
    steps, kind, value = fault["loc"], fault["type"], fault["input"]
    context = fault.get("ctx", {})
    where = key_path(steps)
    if kind == "extra_forbidden":
        known = _keys_at(schema, steps[:-1])
        complaint = heading_hint(steps[-1], value, known) or unknown_name("key", steps[-1], known)
        if steps[-1] in schema.model_fields:
            complaint = f"{steps[-1]} is not a key of it; move it above the first [table]"
        return f"{key_path(steps[:-1])}: {complaint}" if len(steps) > 1 else complaint
    if kind == "missing":
        return f"{where} is missing"
    if kind == "too_long":
        return f"{where} has {len(value)} entries; the limit is {context['max_length']}"
    if kind == "too_short":
        return f"{where} has {len(value)} entries, and needs {context['min_length']}"
    if kind in ("model_type", "dict_type"):
        return f"{where or 'it'} should be a table of keys and values, not {brief(value)}"
    if kind == "literal_error" and isinstance(value, str):
        names = context["expected"].replace(" or ", ", ").replace("'", "").split(", ")
        return f"{where}: {unknown_name('name', value, names)}"
    message = fault["msg"].removeprefix("Value error, ").removeprefix("Input ")
    message = message.replace("greater than or equal to", "at least")
    message = message.replace("less than or equal to", "at most").replace("a valid i", "an i")
    if message.startswith("should"):
        is_quoted = kind in ("int_type", "bool_type") and _QUOTED.fullmatch(brief(value))
        return f"{where} {message}, not {brief(value)}" + (
            "; leave out the quotes" if is_quoted else ""
        )
    return f"{where}: {message}" if where else message


def _keys_at(schema: type[BaseModel], steps: Sequence[str | int]) -> list[str]:
    for step in steps:
        if isinstance(step, str) and step in schema.model_fields:
            schema = next(_models_in(schema.model_fields[step].annotation), schema)
    return list(schema.model_fields)


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if arguments := get_args(annotation):
        for argument in arguments:
            yield from _models_in(argument)
    elif isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
