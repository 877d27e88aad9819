"""Gathers the benchmarks' figures, and prints them as tables at the end."""

from collections import defaultdict

import pytest

_TABLES = defaultdict(list)


@pytest.fixture
def report():
    """Add a row of text cells to a table, which is named by its headings."""
    return lambda headings, *cells: _TABLES[headings].append(cells)


def pytest_terminal_summary(terminalreporter):
    for headings, rows in _TABLES.items():
        widths = [max(map(len, column)) for column in zip(headings, *rows, strict=True)]
        terminalreporter.write_line("")
        for row in (headings, ["-" * width for width in widths], *rows):
            cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
            terminalreporter.write_line(f"| {' | '.join(cells)} |")
