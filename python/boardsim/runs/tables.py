"""One row per game, as Arrow tables and Parquet files. docs/long-runs.md lists the columns."""

import io
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from boardsim.extras import import_extra
from boardsim.games.features import named_features
from boardsim.games.game import Game
from boardsim.runs.jobs import Columns

_BY_GAME = ("rounds", "moves", "cut_short")


def arrow(module: str = "pyarrow") -> Any:
    return import_extra(module, "parquet", "a table of games")


def to_table(game: Game, columns: Columns) -> Any:
    seats = range(game.players)
    flat = {"index": columns["index"]}
    flat |= {f"score_{seat}": columns["scores"][:, seat] for seat in seats}
    flat |= {f"winner_{seat}": columns["winners"][:, seat] for seat in seats}
    flat |= {name: columns[name] for name in _BY_GAME}
    for place, part in enumerate(game.score_parts):
        flat |= {f"part_{part}_{seat}": columns["score_parts"][:, seat, place] for seat in seats}
    if "measurements" in columns:
        by_feature = columns["measurements"].astype(np.int16).T
        width = len(by_feature) // game.players
        for label, place in named_features(game._definition.features()):
            name = re.sub(r"\W+", "_", label)
            flat |= {f"{name}_{seat}": by_feature[seat * width + place] for seat in seats}
    return arrow().table(flat)


def read_table(files: Sequence[Path], names: list[str] | None = None) -> Any:
    return arrow("pyarrow.parquet").read_table(list(files), columns=names, partitioning=None)


def read_columns(game: Game, files: Sequence[Path]) -> Columns:
    """What `to_table` was given, without the features."""

    def by_seat(name: str) -> Any:
        table = read_table(files, [f"{name}_{seat}" for seat in range(game.players)])
        return np.stack([column.to_numpy() for column in table.columns], axis=1)

    plain = read_table(files, ["index", *_BY_GAME])
    return {name: plain[name].to_numpy() for name in plain.column_names} | {
        "scores": by_seat("score"),
        "winners": by_seat("winner"),
        "score_parts": np.stack([by_seat(f"part_{part}") for part in game.score_parts], axis=2),
    }


class ParquetRows:
    """Gathers one Parquet file in memory, a row group at a time."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self._bytes = io.BytesIO()
        self._writer: Any = None

    def add(self, columns: Columns) -> None:
        table = to_table(self._game, columns)
        if self._writer is None:
            self._writer = arrow("pyarrow.parquet").ParquetWriter(
                self._bytes,
                table.schema,
                compression="zstd",
                use_dictionary=table.column_names[1:],
            )
        self._writer.write_table(table)

    def finish(self) -> bytes:
        self._writer.close()
        return self._bytes.getvalue()
