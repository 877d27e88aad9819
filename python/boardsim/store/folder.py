"""Reads the folder of a stored run. docs/spec/formats.md describes it."""

import hashlib
import logging
import re
from collections import defaultdict
from collections.abc import Container, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from boardsim.agents.weights import Weights, read_weights
from boardsim.model.game import Game
from boardsim.store.manifest import STORE_FORMAT
from boardsim.store.sealed import DamagedError, unseal
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import InputError, brief

MANIFEST = "manifest.json"
RESULT = "result.json"
LOCK = "lock"
WEIGHTS = "weights"
# A simulation has one job, so it needs no key that later releases would have to work out alike.
SIMULATION = "games"
SUBFOLDERS = {"json": "chunks", "parquet": "games", "jsonl": "records"}
_CHUNK_NAME = re.compile(r"(\w+)-(\d{1,20})-(\d{1,20})\.json")

log = logging.getLogger("boardsim")


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path

    def file(self, key: str, chunk: range, kind: str = "json") -> Path:
        return self.path / SUBFOLDERS[kind] / f"{key}-{chunk.start:015}-{chunk.stop:015}.{kind}"

    def row_files(self, chunks: Iterable[range]) -> list[Path]:
        return [self.file(SIMULATION, chunk, "parquet").resolve() for chunk in chunks]

    def manifest(self) -> dict[str, Any]:
        if not (self.path / MANIFEST).is_file():
            raise InputError("it holds no stored run" if self.path.is_dir() else "no such folder")
        manifest = unseal(self.path / MANIFEST)
        if manifest.get("format") != STORE_FORMAT:
            found = brief(manifest.get("format"))
            raise InputError(f"its format is {found}, but this release reads {STORE_FORMAT}")
        return manifest

    def chunks(self) -> dict[str, list[range]]:
        """By job, in order and with the longest first."""
        found = defaultdict(list)
        for path in (self.path / SUBFOLDERS["json"]).glob("*.json"):
            if name := _CHUNK_NAME.fullmatch(path.name):
                found[name[1]].append(range(int(name[2]), int(name[3])))
        return {key: sorted(own, key=lambda r: (r.start, -r.stop)) for key, own in found.items()}

    def weights(self, game: Game, fit: int = 0) -> Weights | None:
        """Those that the run has fitted for itself."""
        path = self._weights_file(game, fit)
        return read_weights(path, game) if path.exists() else None

    def _weights_file(self, game: Game, fit: int) -> Path:
        key = fingerprint([game.players, game._definition.rules_to_fit()])
        return self.path / WEIGHTS / (f"{key}-{fit}.weights" if fit else f"{key}.weights")

    def finished_games(self, manifest: dict[str, Any]) -> int:
        """The size of the run, if it has been finished. One that was only asked for counts as 0."""
        with suppress(DamagedError):
            return int(unseal(self.path / RESULT)["games"] or 0)
        reached = 0
        for chunk in self.chunks().get(SIMULATION, []):
            reached = chunk.stop if chunk.start == reached else reached
        games = int(manifest["games"] or 0)
        return games if reached >= games else 0

    def sums(
        self, key: str, chunk: range, run: str, kinds: Container[str] = SUBFOLDERS
    ) -> dict[str, Any]:
        """Raises `DamagedError` unless it is this run's, and whole with these kinds of file."""
        data = unseal(path := self.file(key, chunk))
        found = [data.get("run"), data.get("job"), data.get("start")]
        if found != [run, key, chunk.start] or data["tallies"][0]["games"] != len(chunk):
            raise DamagedError(f"{path.name} belongs to other games")
        for kind, checksum in data["files"].items():
            if kind in kinds:
                _check_file(self.file(key, chunk, kind), checksum)
        return data


def _check_file(path: Path, checksum: str) -> None:
    try:
        with path.open("rb") as file:
            found = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError as error:
        raise DamagedError(f"cannot read {path.name}: {error.strerror}") from None
    if found != checksum:
        raise DamagedError(f"{path.name} is cut off or altered")
