"""Sums the chunks of a stored simulation again."""

from dataclasses import replace
from typing import Any, NoReturn

from boardsim.agents.native import parse_spec
from boardsim.agents.python import PythonAgent
from boardsim.agents.seating import Agent, seat_agents
from boardsim.errors import InputError
from boardsim.games.game import Game
from boardsim.runs.arm import make_arm
from boardsim.runs.batch import Played
from boardsim.runs.chunks import Chunk
from boardsim.runs.folder import SIMULATION, Folder, log
from boardsim.runs.manifest import change_in_play, game_of, require_same_agents
from boardsim.runs.result import Result, summarize
from boardsim.runs.sealed import DamagedError


def load_simulation(folder: Folder, manifest: dict[str, Any], agents: object) -> Result:
    game = game_of(manifest)
    obstacle = change_in_play(manifest, game)
    if agents is None:
        seated = [_stand_in(game, stored) for stored in manifest["agents"]]
        if any(isinstance(agent, PythonAgent) for agent in seated):
            obstacle = obstacle or "it was played by your own agent; pass the run's agents again"
    else:
        seated = seat_agents(game, agents)
        require_same_agents(manifest, [agent.identity() for agent in seated])
    arm = make_arm(game, seated, "scalar", manifest["options"]["start"])

    merged: Chunk | None = None
    stretches = []
    for deals in folder.stretches().get(SIMULATION, []):
        if deals.start != (merged.deals.stop if merged else 0):
            continue
        try:
            chunk = folder.chunk(SIMULATION, deals, manifest["id"], kinds=())
        except DamagedError as damage:
            log.warning("%s: %s. The run's own command plays it again.", folder.path, damage)
            continue
        stretches.append(deals)
        if merged:
            merged.extend(chunk)
            merged.seconds += chunk.seconds
        else:
            merged = chunk
    if merged is None:
        raise InputError("its first games are not there; run the same `boardsim simulate` again")

    is_partial = len(merged.deals) < manifest["games"]
    played = Played(merged.totals, merged.threads, merged.seconds, is_partial)
    has_rows = manifest["options"]["per_game"] and _rows_are_whole(
        folder, stretches, manifest["id"]
    )
    return replace(
        summarize(arm, manifest["seed"], played),
        engine=manifest["engine"],
        cpu=manifest["cpu"],
        _files=[folder.file(SIMULATION, r, "parquet").resolve() for r in stretches if has_rows],
        _no_records=obstacle,
    )


def _rows_are_whole(folder: Folder, stretches: list[range], run: str) -> bool:
    try:
        for deals in stretches:
            folder.chunk(SIMULATION, deals, run, kinds=("parquet",))
    except DamagedError as damage:
        log.warning(
            "%s: %s, so the result has no rows until its command is run again.", folder.path, damage
        )
        return False
    return True


def _stand_in(game: Game, stored: dict[str, str]) -> Agent:
    if "spec" in stored:
        return replace(parse_spec(stored["spec"], game), label=stored["label"])
    return PythonAgent(_absent, label=stored["label"])


def _absent(state: object, rng: object) -> NoReturn:
    raise InputError("a stored run holds no code")
