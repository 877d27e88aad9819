"""Figures as Arrow tables and data frames, which carry what was played."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from boardsim.stats.estimate import Estimate
from boardsim.support.extras import import_extra
from boardsim.support.version import __version__

Row = tuple[dict[str, Any], str, Estimate]
"""What tells one figure from the others, the name of its metric, and the figure."""

_KEY = "boardsim"
LAST_COLUMNS = ("metric", "value", "low", "high")


def arrow(module: str = "pyarrow") -> Any:
    return import_extra(module, "parquet", "a table")


def tidy_table(rows: Sequence[Row]) -> Any:
    """A row for each figure. A label that a row lacks is null."""
    names = dict.fromkeys(name for labels, _, _ in rows for name in labels)
    columns = {name: [labels.get(name) for labels, _, _ in rows] for name in names}
    columns["metric"] = arrow().array([metric for _, metric, _ in rows], "string")
    for end in LAST_COLUMNS[1:]:
        columns[end] = arrow().array([float(figure[end]) for _, _, figure in rows], "float64")
    return arrow().table(columns)


def labeled(table: Any, played: Mapping[str, Any]) -> Any:
    """Parquet files keep this metadata."""
    return table.replace_schema_metadata({_KEY: json.dumps({**played, "version": __version__})})


def to_frame(table: Any) -> Any:
    import_extra("pandas", "parquet", "a data frame")
    frame = table.to_pandas()
    frame.attrs[_KEY] = json.loads(table.schema.metadata[_KEY.encode()])
    return frame
