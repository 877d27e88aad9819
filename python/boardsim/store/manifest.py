"""What a stored run is: all that decides its games. Only the same run may go on in a folder."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from boardsim import _stored
from boardsim.agents.seating import Agent, weights_among
from boardsim.agents.specs import OPTIONS
from boardsim.agents.weights import shipped_checksum
from boardsim.games.registry import make_game
from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.support.checksums import fingerprint
from boardsim.support.errors import InputError, brief, require
from boardsim.support.version import __version__

STORE_FORMAT = 1
START_AGAIN = (
    "it holds a study by version 0.1, which had other agents, and so it cannot go on; to start "
    "again, give the same command with a new folder"
)
# Which agents a study has by default. Version 0.1 wrote no such number.
_DEFAULTS = 2


@dataclass(frozen=True)
class Run:
    command: str
    game: Game
    agents: Sequence[Agent]
    seed: int
    games: int | None
    options: dict[str, Any] = field(default_factory=dict)
    """What else decides the games, as plain data."""
    engine: str = "auto"

    def manifest(self) -> dict[str, Any]:
        game = self.game
        agents = [{"label": agent.label, **agent.identity()} for agent in self.agents]
        played = _played(self.command, agents)
        weights = {each.checksum: each.document for each in weights_among(self.agents)}
        uses_weights = any("weights" in OPTIONS.get(name, ()) for name in played)
        return {
            "format": STORE_FORMAT,
            "boardsim": __version__,
            "defaults": _DEFAULTS,
            "command": self.command,
            "game": game.name,
            "players": game.players,
            "agents": agents,
            "code": [getattr(agent, "code", None) for agent in self.agents],
            "seed": self.seed,
            "games": self.games,
            "engine": self.engine,
            "cpu": game._cpu,
            "options": json.loads(json.dumps(self.options)),
            "revisions": {name: n for name, n in game._revisions.items() if name in played},
            "rules": game._rules.model_dump(mode="json"),
            **game._kind.stored(),
            **({"weights": weights} if weights else {}),
            **({"shipped": shipped_checksum(game._training)} if uses_weights else {}),
        }

    def check_continues(self, stored: dict[str, Any], finished: int) -> None:
        """Raise `InputError` unless this is the stored run, or another size of it.

        `finished` is the size of the largest run that the store has finished.
        """
        own = self.manifest()
        for key in ("command", "game", "players", "seed"):
            _require_same(key, stored[key], own[key])
        require(
            not is_outdated_study(stored), f"{START_AGAIN}. It still opens with `boardsim show`"
        )
        require_same_code(stored, self.game._kind)
        rules = game_of(stored).rules
        for name, value in self.game.rules.items():
            _require_same(name, rules[name], value)
        require_same_agents(stored, self.agents)
        if stored["options"].get("refit") is None and own["options"].get("refit"):
            raise InputError("it holds a run without a refit; give --no-refit, or refit=False")
        for name in {**stored["options"], **own["options"]}:
            _require_same(name, stored["options"].get(name), own["options"].get(name))
        if change := change_in_play(stored, self.game):
            raise InputError(
                f"{change}, so the run cannot go on. It still opens with `boardsim show`; "
                "for more games, start a new folder"
            )
        if (self.games or 0) < finished:
            raise InputError(
                f"it holds a run of {finished:,} games, so ask for at least so many, "
                "or see what is there with `boardsim show`"
            )


def is_outdated_study(manifest: dict[str, Any]) -> bool:
    is_study = manifest["command"] not in ("simulate", "match")
    return is_study and manifest.get("defaults") != _DEFAULTS


def game_of(stored: dict[str, Any], kind: type[Definition[Any]] | None = None) -> Game:
    """A designer's game can only be shown, unless the user has named its code again, as `kind`."""
    named = stored["game"]
    if kind:
        _require_same("game", named, kind.name)
        require_same_code(stored, kind)
    elif "source" in stored:
        named = _stored.restore("game_outline", stored["source"])
    return make_game(kind or named, stored["players"], None, stored["rules"])


def require_same_code(stored: dict[str, Any], kind: type[Definition[Any]]) -> None:
    if stored.get("source", {}).get("fingerprint", "") != kind.fingerprint:
        raise InputError(
            f"it holds a different run, as the code of {kind.label()} has changed since, or a "
            "sheet that it reads, or the version of Python. It still opens with `boardsim show`; "
            "or start a new folder"
        )


def require_same_agents(manifest: dict[str, Any], agents: Sequence[Agent]) -> None:
    def told(listed: Sequence[dict[str, str]]) -> list[str]:
        return [each.get("spec") or f"{each['name']} version {each['version']}" for each in listed]

    _require_same("agents", told(manifest["agents"]), told([agent.identity() for agent in agents]))
    # The first release kept no fingerprints. Its stores are checked by play alone.
    for agent, code in zip(agents, manifest.get("code", ()), strict=False):
        complaint = f"it holds a different run, as {agent.label} has other code or values"
        advice = f"if you are sure that it plays alike, set its attribute fingerprint = {code!r}"
        require(
            getattr(agent, "code", None) == code, f"{complaint}. Start a new folder, or {advice}"
        )


def change_in_play(manifest: dict[str, Any], game: Game) -> str | None:
    """Why this release would not play the stored games again, if it would not."""
    for name, number in manifest["revisions"].items():
        if game._revisions.get(name) != number:
            what = "the rules are played" if name == "rules" else f"{name} plays"
            return (
                f"it was played by boardsim {manifest['boardsim']}, and how {what} is different "
                f"in this release, {__version__}"
            )
    if manifest.get("shipped") not in (None, shipped_checksum(game._training)):
        return "it was played with other weights than those in this installation of boardsim"
    return None


def rules_fingerprint(games: Iterable[Game]) -> str:
    """For values that name files, whose contents may change."""
    return fingerprint([game.changed_rules for game in games])


def _played(command: str, agents: Sequence[dict[str, str]]) -> set[str]:
    """Whose revisions decide a run's games."""
    played = {"rules", *(agent["spec"].partition(":")[0] for agent in agents if "spec" in agent)}
    if command == "balance":
        # It compares named agents with these two, and otherwise brings all of its own.
        played |= {"random", "greedy"} if agents else OPTIONS.keys()
    return played


def _require_same(name: str, stored: object, wanted: object) -> None:
    difference = f"{name} {brief(stored)} and not {brief(wanted)}"
    if brief(stored) == brief(wanted) or name.endswith("fingerprint"):
        difference = f"another {name.removesuffix(' fingerprint')}"
    require(stored == wanted, f"it holds a different run, with {difference}")
