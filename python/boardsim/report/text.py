"""Numbers and users' text, as the terminal shows them."""

from collections.abc import Iterable, Iterator
from typing import Any

from rich import box
from rich.table import Table
from rich.text import Text

from boardsim.analysis.wording import changed_rules, plural


def printable(text: str) -> str:
    """Escape control characters, so that a name from a file cannot drive the terminal."""
    return "".join(c if c.isprintable() or c == "\n" else repr(c)[1:-1] for c in text)


def heading(result: Any, setting: str = "") -> Iterator[Text]:
    """What was played, for a result of any kind."""
    if result.partial:
        yield Text("Partial result: the run was stopped before its end.", style="bold yellow")
    yield Text(
        f"{result.game.capitalize()}, {plural(result.players, 'player')}, "
        f"{printable(changed_rules(result.rules))}{setting}: "
        f"{plural(result.games, 'game')}, seed {result.seed}",
        style="bold",
    )


def notes(sentences: Iterable[str]) -> list[Text]:
    return [Text(printable(sentence), style="yellow") for sentence in sentences]


def new_table(names: Iterable[str], numbers: Iterable[str]) -> Table:
    """A table with columns of text, and then of figures."""
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for title in names:
        table.add_column(title, overflow="fold")
    for title in numbers:
        table.add_column(title, justify="right", overflow="fold")
    return table
