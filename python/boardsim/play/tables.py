"""One row per game, as Arrow tables and Parquet files. docs/spec/formats.md lists the columns."""

import io
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from boardsim.model.game import Game
from boardsim.play.jobs import Rows
from boardsim.play.setups import Setup
from boardsim.report.tidy import arrow, labeled
from boardsim.support.errors import require

_BY_GAME = ("rounds", "moves", "cut_short")
_TOO_LARGE = "does not fit its column, which holds up to 32,767; store the run without --per-game"


def to_table(game: Game, rows: Rows) -> Any:
    def by_seat(name: str, columns: Any) -> Rows:
        return {f"{name}_{seat}": columns[:, seat] for seat in range(game.players)}

    flat = {"index": rows["index"]} | by_seat("score", rows["scores"])
    flat |= by_seat("winner", rows["winners"]) | {name: rows[name] for name in _BY_GAME}
    for place, part in enumerate(game.score_parts):
        flat |= by_seat(f"part_{part}", rows["score_parts"][..., place])
    if "features" in rows:
        # All files of a store must have the same types, so a large count cannot get a wider one.
        features = rows["features"].astype("int16")
        fits = (features == rows["features"]).all(axis=(0, 1))
        for name, place in feature_columns(game).items():
            require(fits[place], f"a count of {name!r} {_TOO_LARGE}")
            flat |= by_seat(name, features[..., place])
    return arrow().table(flat)


def feature_columns(game: Game) -> dict[str, int]:
    """Names such as `move -1` and `move +1`, which have one plain form, stay as they are."""
    places = {n: p for kind in game._features for n, p in game._feature_places(kind).items()}
    plain = {label: re.sub(r"\W+", "_", label.lower()) for label in places}
    times = Counter(plain.values())
    return {name if times[name] == 1 else label: places[label] for label, name in plain.items()}


def read_table(files: Sequence[Path], names: list[str] | None = None) -> Any:
    return arrow("pyarrow.parquet").read_table(list(files), columns=names, partitioning=None)


def read_rows(game: Game, files: Sequence[Path]) -> Rows:
    """What `to_table` was given, without the features."""
    import numpy as np

    def by_seat(name: str) -> Any:
        table = read_table(files, [f"{name}_{seat}" for seat in range(game.players)])
        return np.stack([column.to_numpy() for column in table.columns], axis=1)

    plain = read_table(files, ["index", *_BY_GAME])
    return {name: plain[name].to_numpy() for name in plain.column_names} | {
        "scores": by_seat("score"),
        "winners": by_seat("winner"),
        "score_parts": np.stack([by_seat(f"part_{part}") for part in game.score_parts], axis=2),
    }


def join_rows(parts: Sequence[Rows]) -> Rows:
    import numpy as np

    if len(parts) == 1:
        return parts[0]
    return {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}


class ParquetFile:
    """Gathers one Parquet file in memory, a row group at a time."""

    def __init__(self, setup: Setup, seed: int) -> None:
        self._setup, self._seed, self._bytes = setup, seed, io.BytesIO()
        self._writer: Any = None

    def add(self, rows: Rows) -> None:
        setup, game = self._setup, self._setup.game
        played = {"game": game.name, "players": game.players, "rules": game.changed_rules}
        played |= {"agents": setup.labels, "seed": self._seed, "start": setup.position}
        table = labeled(to_table(game, rows), played)
        self._writer = self._writer or arrow("pyarrow.parquet").ParquetWriter(
            self._bytes, table.schema, compression="zstd", use_dictionary=table.column_names[1:]
        )
        self._writer.write_table(table)

    def finish(self) -> bytes:
        self._writer.close()
        return self._bytes.getvalue()
