"""A position of a designer's game as text."""

import textwrap
from typing import Any

from boardsim.kit.blueprint import FieldSpec
from boardsim.kit.layout import Layout
from boardsim.kit.positions import HIDDEN
from boardsim.model.definition import Position


def describe(layout: Layout, position: Position) -> str:
    turn = f"round {position['round']}: seat {position['player'] + 1} to act"
    lines = [f"{layout.blueprint.title}, {'the end' if position['is_over'] else turn}"]
    fields = [(span.name, field) for span, field in layout.fields if not field.of]
    lines += [_line(name, field, position[name]) for name, field in fields if not field.per_seat]
    for seat in range(layout.players):
        own = [_line(name, field, position[name][seat]) for name, field in fields if field.per_seat]
        own += _shown_to(layout, position, seat)
        if len(own) == 1 and "\n" not in own[0]:
            lines.append(f"Seat {seat + 1}  {own[0]}")
        elif own:
            lines += [f"Seat {seat + 1}", textwrap.indent("\n".join(own), "  ")]
    return "\n".join(lines)


def _shown_to(layout: Layout, position: Position, seat: int) -> list[str]:
    lines = []
    for span, field in layout.fields:
        if field.of and (seen := position[span.name][seat]):
            hidden = layout.blueprint.fields[field.of]
            for owner, value in enumerate(seen if hidden.per_seat else [seen]):
                whose = f"seat {owner + 1}'s " if hidden.per_seat else ""
                if value and not (hidden.per_seat and owner == seat):
                    lines.append(_line(f"has seen of {whose}{field.of}", hidden, value))
    return lines


def _line(name: str, field: FieldSpec, value: Any) -> str:
    label = name.replace("_", " ")
    if field.kind == "pile" and isinstance(value, int):
        return f"{label}: {f'{value} hidden' if value else 'empty'}"
    if field.kind == "pile":
        held = (kind + (f" x{count}" if count != 1 else "") for kind, count in value.items())
        return f"{label}: {', '.join(held) or 'empty'}"
    if field.kind == "secret":
        return f"{label}: {'hidden' if value is HIDDEN else value or 'none'}"
    if len(field.shape) == 2:
        width = max(len(_text(cell)) for row in value for cell in row)
        rows = (" ".join(_text(cell).rjust(width) for cell in row) for row in value)
        return "\n  ".join([f"{label}:", *rows])
    return f"{label}: {' '.join(map(_text, value if field.shape else [value]))}"


def _text(value: object) -> str:
    return "none" if value is None else str(value)
