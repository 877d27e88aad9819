"""The files of weights that `skilled` and `expert` play with. See docs/spec/formats.md."""

import base64
import functools
import json
import struct
from array import array
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Self

from boardsim import _core
from boardsim.agents import own_weights
from boardsim.agents.own_weights import Arrays, Settings
from boardsim.model.definition import Training
from boardsim.model.game import Game
from boardsim.support.checksums import checksum, fingerprint
from boardsim.support.errors import InputError, brief, naming, require
from boardsim.support.inputs import note_input
from boardsim.support.version import __version__

KIND = "boardsim weights"
FORMAT = 1
MAX_BYTES = 60_000_000
# Each design of a network, with its arrays. A network whose inputs or layers change needs a new
# name, so that older files are not misread.
NETWORKS = {
    "value-1": ("inputs", "outputs"),
    "value-2": ("large_inputs", "large_outputs"),
    "value-3": ("deep_inputs", "deep_second", "deep_outputs"),
    "policy-1": ("policy",),
    own_weights.OLD_DESIGN: own_weights.OLD_ARRAYS,
    own_weights.DESIGN: own_weights.ARRAYS,
}
# The largest numbers that a fit may write, where those are less than 16 bits hold.
_LIMITS = {"inputs": 500, "large_inputs": 500, "deep_inputs": 500, "policy": 4096}
_FOREIGN = "it is not a file of weights, which `boardsim fit` writes"


@dataclass(frozen=True)
class Weights:
    """Two are equal if they hold the same numbers, whatever their files are called."""

    checksum: str
    document: dict[str, Any] = field(compare=False, repr=False)
    """All that the file holds."""

    @classmethod
    def from_arrays(cls, arrays: Mapping[str, Iterable[int]], game: Game, is_general: bool) -> Self:
        """General weights are for any rules and any number of players."""
        networks = {
            design: {name: _encode(arrays[name]) for name in names}
            for design, names in NETWORKS.items()
            if names[0] in arrays
        }
        fitted_to = None if is_general else _table_of(game)
        heading = {"kind": KIND, "format": FORMAT, "boardsim": __version__, "game": game.name}
        if text := game._definition.marks_of_code().get("text"):
            heading["text"] = text
        document = heading | {"fitted_to": fitted_to, "networks": networks}
        return cls(fingerprint(networks), document | {"sha256": checksum(document)})

    @classmethod
    def from_document(cls, document: Any) -> Self:
        is_ours = isinstance(document, dict) and document.get("kind") == KIND
        require(is_ours, _FOREIGN)
        found = document.get("format")
        require(found == FORMAT, f"its format is {brief(found)}, but this release reads {FORMAT}")
        rest = {key: value for key, value in document.items() if key != "sha256"}
        require(
            document.get("sha256") == checksum(rest), "it is damaged: its checksum does not fit"
        )
        is_whole = {"game", "fitted_to"} <= rest.keys() and isinstance(rest.get("networks"), dict)
        is_whole = is_whole and isinstance(rest["fitted_to"], dict | None)
        require(is_whole, "it is damaged: a part is missing")
        return cls(fingerprint(document["networks"]), document)

    def to_text(self) -> str:
        return json.dumps(self.document, indent=1) + "\n"

    def is_fitted_to(self, game: Game) -> bool:
        fitted_to, table = self.document["fitted_to"], _table_of(game)
        return not fitted_to or all(
            fitted_to.get(key) == table[key] for key in ("players", "rules")
        )

    def require_for(self, game: Game) -> None:
        """The network of a designer's game means nothing at another table, or to other code."""
        if not (marks := game._definition.marks_of_code()):
            return
        fitted_to, again = self.document["fitted_to"] or {}, "run `boardsim fit` again"
        require(
            (players := fitted_to.get("players")) == game.players,
            f"its weights were fitted for {brief(players)} players, not {game.players}; {again}",
        )
        # Version 0.2 knew a game only by its bytecode.
        python = "" if "text" in self.document else ", or under another version of Python"
        require(
            fitted_to.get("code") == marks["code"] or self.document.get("text") == marks["text"],
            f"its weights were fitted to other code than {game._label} has now{python}; {again}",
        )

    def arrays(self) -> Arrays:
        """Those of the networks that this release knows."""
        return dict(_decode_known(self))

    @functools.cached_property
    def looks_ahead(self) -> bool:
        """Whether `skilled` does, in a designer's game."""
        settings = self.arrays().get("settings")
        return not settings or Settings.of(settings).breadth > 0


def arrays_for(game: Game, weights: Weights | None = None) -> Arrays:
    """What the agents play with. The shipped weights stand in for any network that is missing."""
    if weights and not game._training:
        return own_weights.playable(game, weights.arrays())
    return _completed(_shipped_for(game._training), weights)


def arrays_of(weights: _core.Weights) -> Arrays:
    return {name: array("h", weights.array(name)) for name in weights.names()}


def to_native(arrays: Arrays) -> _core.Weights:
    return _core.Weights({name: array("h", numbers).tobytes() for name, numbers in arrays.items()})


def native_weights(game: Game, weights: Weights | None) -> _core.Weights:
    """The same for the core. Agents with equal weights share them."""
    if not game._training:
        return _native_own(game, weights)
    return _native(_shipped_for(game._training), weights)


def shipped_checksum(training: Training | None) -> str | None:
    """Tells two installations apart, if someone has put other weights into one."""
    return shipped.checksum if (shipped := _shipped_for(training)) else None


def read_weights(path: Path, game: Game) -> Weights:
    note_input(path)
    with naming(path):
        raw = _bytes_of(path)
        weights = _from_bare_arrays(raw, game) or _from_json(raw)
        if weights.document["game"] == game.name:
            weights.require_for(game)
        return checked_for(game, weights)


def checked_for(game: Game, weights: Weights) -> Weights:
    owner = weights.document["game"]
    require(owner == game.name, f"its weights are for {brief(owner)}, not for {game.title}")
    _require_playable(game, weights)
    return weights


@functools.lru_cache(maxsize=8)
def _require_playable(game: Game, weights: Weights) -> None:
    own = weights.arrays()
    require(bool(own), "this release uses none of its networks; run `boardsim fit` again")
    if not game._training:
        own_weights.playable(game, own)
        return
    for name in own.keys() & _LIMITS.keys():
        fits = max(map(abs, set(own[name])), default=0) <= _LIMITS[name]
        require(fits, f"it is damaged: the array {name!r} does not fit its network")
    try:
        for for_policy in {False, "policy" in own}:
            _core.Trainer(game._native, native_weights(game, weights), 0, for_policy)
    except ValueError as error:
        raise InputError(f"it is damaged: an array does not fit its network ({error})") from None


def _shipped_for(training: Training | None) -> Weights | None:
    return _shipped(training.weights_file) if training else None


def _completed(shipped: Weights | None, weights: Weights | None) -> Arrays:
    own = weights.arrays() if weights else {}
    if shipped is None:
        return own
    # The core makes the deep network of an older one, so `expert` too plays by what was fitted.
    unwanted = NETWORKS["value-3"] if own.keys() & {"inputs", "large_inputs"} else ()
    return {name: each for name, each in shipped.arrays().items() if name not in unwanted} | own


@functools.lru_cache(maxsize=8)
def _native(shipped: Weights | None, weights: Weights | None) -> _core.Weights:
    return to_native(_completed(shipped, weights))


@functools.lru_cache(maxsize=8)
def _native_own(game: Game, weights: Weights | None) -> _core.Weights:
    return to_native(arrays_for(game, weights))


@functools.cache
def _shipped(path: Path) -> Weights:
    return _from_json(_bytes_of(path))


def _bytes_of(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES)
    except OSError as error:
        raise InputError(f"cannot read it: {error.strerror}") from None


def _from_bare_arrays(raw: bytes, game: Game) -> Weights | None:
    """The first release wrote two 32-bit counts, and then that many 16-bit numbers."""
    inputs, outputs = struct.unpack("<II", raw[:8].ljust(8))
    if len(raw) != 8 + 2 * (inputs + outputs):
        return None
    numbers = array("h", raw[8:])
    arrays = {"inputs": numbers[:inputs], "outputs": numbers[inputs:]}
    return Weights.from_arrays(arrays, game, is_general=True)


@functools.lru_cache(maxsize=2)
def _from_json(raw: bytes) -> Weights:
    """A script may name the same file at every move."""
    try:
        return Weights.from_document(json.loads(raw))
    except InputError:
        raise
    except (ValueError, RecursionError):
        is_ours = KIND.encode() in raw[:100]
        raise InputError("it is damaged or cut off" if is_ours else _FOREIGN) from None


def _table_of(game: Game) -> Any:
    table = {"players": game.players, "rules": game._definition.rules_to_fit()}
    return json.loads(json.dumps(table | ({"code": game._code} if game._code else {})))


def _encode(numbers: Iterable[int]) -> str:
    return base64.b64encode(array("h", numbers)).decode()


@functools.lru_cache(maxsize=8)
def _decode_known(weights: Weights) -> Arrays:
    networks, arrays = weights.document["networks"], Arrays()
    try:
        for design in NETWORKS.keys() & networks.keys():
            for name in NETWORKS[design]:
                raw = base64.b64decode(networks[design][name], validate=True)
                arrays[name] = array("h", raw)
    except (LookupError, TypeError, ValueError):
        raise InputError("it is damaged: a network cannot be read") from None
    return arrays
