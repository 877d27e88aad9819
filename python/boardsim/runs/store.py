"""Keeps the finished chunks of a run, so that it can go on after any kind of stop."""

import errno
import fcntl
import hashlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from boardsim.errors import InputError, require
from boardsim.rules.files import DRAFT_SUFFIX, followed, naming, write_whole
from boardsim.runs.chunks import Chunk
from boardsim.runs.folder import MANIFEST, RESULT, SIMULATION, SUBFOLDERS, Folder, log
from boardsim.runs.jobs import Job
from boardsim.runs.manifest import Run, fingerprint
from boardsim.runs.sealed import DamagedError, seal

LOCK = "lock"
# The system's lock is per process, so threads need this too.
_open_folders: set[Path] = set()
_opening = threading.Lock()


class Store(Folder):
    def __init__(self, path: Path, manifest: dict[str, Any]) -> None:
        super().__init__(path)
        self._manifest = manifest
        self._stretches = self.stretches()

    def key_of(self, job: Job, seed: int) -> str:
        """Jobs with the same key play the same game on the same deal."""
        if self._manifest["command"] == "simulate":
            return SIMULATION
        arms = [
            [
                arm.game.players,
                arm.game._definition.rules.changed(),
                [agent.identity() for agent in arm.agents],
                arm.replicate,
                arm.probe.name,
                arm.branches,
            ]
            for arm in job.arms
        ]
        contrasts = [[[t.arm, t.measure.name, *t[2:]] for t in terms] for terms in job.contrasts]
        summer = getattr(getattr(job.summer, "func", job.summer), "__name__", None)
        return fingerprint([seed, arms, contrasts, summer])

    def finished(self, key: str, deals: range) -> Iterator[Chunk]:
        """The whole chunks within these deals, in order and without overlap."""
        position = deals.start
        for stretch in list(self._stretches.get(key, [])):
            if position <= stretch.start < stretch.stop <= deals.stop:
                try:
                    chunk = self.chunk(key, stretch, self._manifest["id"])
                except DamagedError as damage:
                    log.warning("%s: %s, so its games are played again.", self.path, damage)
                    self._discard(key, stretch)
                    continue
                position = stretch.stop
                yield chunk
            elif key == SIMULATION and stretch.start < deals.stop:
                # Copies of a folder were merged, and its rows would be there twice.
                self._discard(key, stretch)

    def keep(self, key: str, chunk: Chunk) -> None:
        """The chunk's own file comes last, and so vouches for the others."""
        for kind, content in chunk.files.items():
            self._write(self.file(key, chunk.deals, kind), content)
        files = {kind: hashlib.sha256(content).hexdigest() for kind, content in chunk.files.items()}
        heading = {"run": self._manifest["id"], "job": key, "files": files}
        self._write(self.file(key, chunk.deals), seal(heading | chunk.to_data()))

    def keep_result(self, result: dict[str, Any]) -> None:
        self._write(self.path / RESULT, seal({"games": self._manifest["games"], "result": result}))

    def _write(self, path: Path, content: bytes) -> None:
        with _writing(self.path):
            path.parent.mkdir(exist_ok=True)
            write_whole(path, content, self.path)

    def _discard(self, key: str, deals: range) -> None:
        self._stretches[key].remove(deals)
        with _writing(self.path):
            for kind in SUBFOLDERS:
                self.file(key, deals, kind).unlink(missing_ok=True)

    def _tidy(self) -> None:
        """Remove what a killed process left half done, so that no game's row is there twice."""
        with _writing(self.path):
            for draft in filter(_is_draft, self.path.iterdir()):
                draft.unlink()
            for kind in SUBFOLDERS.keys() - {"json"}:
                known = {
                    self.file(SIMULATION, r, kind) for r in self._stretches.get(SIMULATION, [])
                }
                for path in (self.path / SUBFOLDERS[kind]).glob(f"{SIMULATION}-*-*.{kind}"):
                    if path not in known:
                        path.unlink()


@contextmanager
def open_store(path: Path, run: Run) -> Iterator[Store]:
    """A folder with anything but this run, or in use, is refused and left as it is."""
    manifest = run.manifest()
    _stored_manifest(path, run)
    with _locked(path):
        stored = _stored_manifest(path, run)
        if stored:
            manifest = stored | {"games": run.games}
        else:
            manifest["id"] = fingerprint(
                {k: v for k, v in manifest.items() if k not in ("games", "engine", "cpu")}
            )
        store = Store(path, manifest)
        store._tidy()
        if manifest != stored:
            store._write(path / MANIFEST, seal(manifest, indent=1))
        yield store


def _stored_manifest(path: Path, run: Run) -> dict[str, Any] | None:
    with _writing(path):
        others = (
            [p for p in path.iterdir() if p.name != LOCK and not _is_draft(p)]
            if path.exists()
            else []
        )
    if not others:
        return None
    with naming(path):
        require(
            path / MANIFEST in others,
            f"it holds other files, and no {MANIFEST}; choose a new or empty folder",
        )
        stored = Folder(path).manifest()
        run.check_continues(stored)
    return stored


@contextmanager
def _locked(path: Path) -> Iterator[None]:
    """The system frees the lock when the process dies, and a forked worker does not inherit it."""
    in_use = InputError(f"{path}: another run is using it")
    with _opening:
        if (known_as := followed(path)) in _open_folders:
            raise in_use
        _open_folders.add(known_as)
    try:
        with _writing(path):
            path.mkdir(parents=True, exist_ok=True)
            lock = (path / LOCK).open("ab")
        with lock:
            with _writing(path):
                try:
                    fcntl.lockf(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                except OSError as error:
                    raise (
                        in_use if error.errno in (errno.EACCES, errno.EAGAIN) else error
                    ) from None
            yield
    finally:
        _open_folders.remove(known_as)


@contextmanager
def _writing(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        advice = ". What is stored is safe, and the same command goes on from there"
        try:
            has_run = (folder / MANIFEST).exists()
        except OSError:
            has_run = False
        raise InputError(f"cannot write in {folder}: {error.strerror}{advice * has_run}") from None


def _is_draft(path: Path) -> bool:
    own = (f".{MANIFEST}.", f".{RESULT}.")
    is_chunk = any(f".{kind}." in path.name for kind in SUBFOLDERS) and path.name.count("-") == 2
    return path.suffix == DRAFT_SUFFIX and (path.name.startswith(own) or is_chunk)
