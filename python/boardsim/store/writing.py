"""Keeps the finished chunks of a run, so that it can go on after any kind of stop."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from boardsim.agents.seating import Agent, own_among
from boardsim.agents.specs import NativeAgent
from boardsim.agents.weights import Weights, shipped_checksum
from boardsim.model.game import Game
from boardsim.store.folder import (
    LOCK,
    MANIFEST,
    RESULT,
    SIMULATION,
    SUBFOLDERS,
    WEIGHTS,
    Folder,
    log,
)
from boardsim.store.manifest import Run
from boardsim.store.sealed import DamagedError, seal
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import InputError, naming, require
from boardsim.support.files import DRAFT_SUFFIX, make_folder, replacing
from boardsim.support.version import __version__


class Store(Folder):
    """A folder that this process has locked, and may write."""

    def __init__(self, path: Path, manifest: dict[str, Any], run: Run) -> None:
        super().__init__(path)
        self._manifest, self._run, self._chunks = manifest, run, self.chunks()

    @property
    def may_play_otherwise(self) -> bool:
        """No revision vouches that another release has compiled a designer's code alike."""
        return bool(self._run.game._code) and self._manifest["boardsim"] != __version__

    def identity_of(self, agent: Agent) -> dict[str, str]:
        """A name and a version tell agents apart, unless two in this run have the same."""
        identity, game = agent.identity(), self._run.game
        if isinstance(agent, NativeAgent):
            # The manifest does not vouch for an agent that only checks, nor for one that changed.
            revision = game._revisions[agent.name]
            if self._manifest["revisions"].get(agent.name) == revision:
                return identity
            return identity | {"revision": f"{revision} {shipped_checksum(game._training)}"}
        codes = {each.code for each in own_among(self._run.agents) if each.identity() == identity}
        return identity | ({"code": getattr(agent, "code", "")} if len(codes) > 1 else {})

    def vouch(self) -> None:
        """The stored games have passed their checks, so the manifest may now describe this run."""
        own = self._manifest | {"games": self._run.games, "code": self._run.manifest()["code"]}
        if own != self._manifest:
            self._write(self.path / MANIFEST, seal(own, indent=1))
            self._manifest = own

    def key_of(self, job: object) -> str:
        """Takes a job's identity. Jobs with the same key play the same games on the same deals."""
        return SIMULATION if self._manifest["command"] == "simulate" else fingerprint(job)

    def finished(self, key: str, deals: range) -> Iterator[dict[str, Any]]:
        """The sums of the whole chunks within these deals, in order and without overlap."""
        position = deals.start
        for chunk in list(self._chunks.get(key, [])):
            if position <= chunk.start < chunk.stop <= deals.stop:
                try:
                    data = self.sums(key, chunk, self._manifest["id"])
                except DamagedError as damage:
                    log.warning("%s: %s, so its games are played again.", self.path, damage)
                    self._discard(key, chunk)
                    continue
                position = chunk.stop
                yield data
            elif key == SIMULATION and chunk.start < deals.stop:
                # Copies of a folder were merged, and its rows would be there twice.
                self._discard(key, chunk)

    def keep(self, key: str, chunk: range, sums: dict[str, Any], files: dict[str, bytes]) -> None:
        """The file of the sums comes last, and so vouches for the others."""
        for kind, content in files.items():
            self._write(self.file(key, chunk, kind), content)
        checksums = {kind: hashlib.sha256(content).hexdigest() for kind, content in files.items()}
        heading = {"run": self._manifest["id"], "job": key, "files": checksums}
        self._write(self.file(key, chunk), seal(heading | sums))

    def keep_weights(self, game: Game, weights: Weights, fit: int) -> None:
        self._write(self._weights_file(game, fit), weights.to_text().encode())

    def keep_result(self, result: dict[str, Any]) -> None:
        self._write(self.path / RESULT, seal({"games": self._manifest["games"], "result": result}))

    def _write(self, path: Path, content: bytes) -> None:
        with _writing(self.path):
            make_folder(path.parent)
            with replacing(path, self.path) as file:
                file.write(content)

    def _discard(self, key: str, chunk: range) -> None:
        self._chunks[key].remove(chunk)
        with _writing(self.path):
            for kind in SUBFOLDERS:
                self.file(key, chunk, kind).unlink(missing_ok=True)

    def _tidy(self) -> None:
        """Remove what a killed process left half done, so that no game's row is there twice."""
        left = set(filter(_is_draft, self.path.iterdir()))
        for kind in SUBFOLDERS.keys() - {"json"}:
            left |= set((self.path / SUBFOLDERS[kind]).glob(f"{SIMULATION}-*-*.{kind}"))
            left -= {self.file(SIMULATION, each, kind) for each in self._chunks.get(SIMULATION, [])}
        with _writing(self.path):
            for path in left:
                path.unlink()


@contextmanager
def open_store(path: Path, run: Run) -> Iterator[Store]:
    """A folder with anything but this run, or in use, is refused and left as it is."""
    import filelock  # It takes longer to import than a short run takes to play.

    manifest = run.manifest()
    _stored_manifest(path, run)
    with _writing(path):
        make_folder(path)
        try:
            lock = filelock.FileLock(path / LOCK).acquire(blocking=False)
        except filelock.Timeout:
            raise InputError(f"{path}: another run is using it") from None
    with lock:
        fixed = {k: v for k, v in manifest.items() if k not in ("games", "engine", "cpu")}
        stored = _stored_manifest(path, run)
        store = Store(path, stored or manifest | {"id": fingerprint(fixed)}, run)
        store._tidy()
        if not stored:
            store._write(path / MANIFEST, seal(store._manifest, indent=1))
        yield store


def _stored_manifest(path: Path, run: Run) -> dict[str, Any] | None:
    with _writing(path):
        held = list(path.iterdir()) if path.exists() else []
    if all(each.name == LOCK or _is_draft(each) for each in held):
        return None
    with naming(path):
        advice = "choose a new or empty folder"
        require(path / MANIFEST in held, f"it holds other files, and no {MANIFEST}; {advice}")
        stored = (folder := Folder(path)).manifest()
        if not folder.chunks() and path / RESULT not in held:
            return None  # Its run failed before any game was kept.
        run.check_continues(stored, folder.finished_games(stored))
    return stored


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = ". What is stored is safe, and the same command goes on from there"
        has_run = os.path.lexists(folder / MANIFEST)
        raise InputError(f"cannot write in {folder}: {error.strerror}{advice * has_run}") from None


def _is_draft(path: Path) -> bool:
    own = (f".{MANIFEST}.", f".{RESULT}.")
    is_weights = f".{WEIGHTS}." in path.name
    is_chunk = any(f".{kind}." in path.name for kind in SUBFOLDERS) and path.name.count("-") == 2
    return path.suffix == DRAFT_SUFFIX and (path.name.startswith(own) or is_chunk or is_weights)
