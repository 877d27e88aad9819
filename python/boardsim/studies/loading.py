"""Opens a stored run of any kind, without playing."""

import os
from dataclasses import replace
from typing import Any

from boardsim.agents.own import OwnAgent
from boardsim.agents.seating import (
    Agent,
    Agents,
    own_among,
    seat_agents,
    with_weights,
)
from boardsim.agents.specs import parse_spec
from boardsim.games.registry import GameLike, kind_named
from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.play.sums import Sums
from boardsim.report.charts import Curves, Dots, HeatMap
from boardsim.report.findings import Finding, Section
from boardsim.report.parts import Table
from boardsim.store.codec import decode
from boardsim.store.folder import RESULT, SIMULATION, Folder, log
from boardsim.store.manifest import change_in_play, game_of, require_same_agents
from boardsim.store.sealed import DamagedError, unseal
from boardsim.studies.balance.result import Balance
from boardsim.studies.compare import Comparison
from boardsim.studies.duels import Duel
from boardsim.studies.match import MatchResult
from boardsim.studies.metrics import Metric
from boardsim.studies.refit import note_on_fit
from boardsim.studies.simulation import Result, summarize
from boardsim.studies.sweep import Sweep
from boardsim.studies.tune import Tuning
from boardsim.support.arguments import check_path
from boardsim.support.errors import InputError, naming, require

_Kind = type[Definition[Any]] | None
_RESULTS = (MatchResult, Balance, Comparison, Sweep, Tuning)
_PARTS = (Duel, Section, Finding, Dots, Curves, HeatMap, Table, Metric)


def load(
    folder: str | os.PathLike[str], *, agents: Agents | None = None, game: GameLike | None = None
) -> Any:
    """Return the result of a run that was given `store=folder`, as its own call would.

    An unfinished simulation gives its first games, marked as partial. A folder never causes code
    to be loaded, so for `Result.record` with your own agent, pass the run's `agents` again. To play
    a game of your own, as `record` and `tuned_game` do, pass its file or class as `game`.
    """
    opened, kind = Folder(check_path("folder", folder)), kind_named(game)
    with naming(opened.path):
        try:
            manifest = opened.manifest()
            if manifest["command"] == "simulate":
                return _load_simulation(opened, manifest, agents, kind)
            require(agents is None, "only a stored simulation takes agents")
            return _load_result(opened, manifest, kind)
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None
        except (LookupError, TypeError, AttributeError, RecursionError) as error:
            raise InputError(f"its files are not as boardsim writes them ({error!r})") from None


def _load_result(folder: Folder, manifest: dict[str, Any], kind: _Kind) -> Any:
    again = f"run the same `boardsim {manifest['command']}` again"
    require((folder.path / RESULT).exists(), f"the run is not finished; {again} to go on")
    try:
        stored = unseal(folder.path / RESULT)
    except DamagedError as damage:
        raise InputError(f"{damage}; {again} to rebuild it from the stored games") from None
    if stored["games"] != manifest["games"]:
        log.warning(
            "%s: this is the result before an unfinished extension; %s.", folder.path, again
        )
    return decode(stored["result"], _RESULTS + _PARTS, kind)


def _load_simulation(
    folder: Folder, manifest: dict[str, Any], agents: object, kind: _Kind
) -> Result:
    """A simulation has no file of its result. Its chunks are summed again."""
    game = game_of(manifest, kind)
    obstacle = change_in_play(manifest, game)
    if agents is None:
        seated = [_stand_in(game, stored, manifest) for stored in manifest["agents"]]
        if own_among(seated):
            obstacle = obstacle or "it was played by your own agent; pass the run's agents again"
    else:
        for agent in own_among(seated := seat_agents(game, agents)):
            agent.identify(must_be_known=False)
        require_same_agents(manifest, seated)
    fitted, start = folder.weights(game), manifest["options"]["start"]
    notes = note_on_fit(game, seated)
    seated = [with_weights(each, fitted) for each in seated]
    engine = manifest["engine"] if game._source else "scalar"
    setup = make_setup(game, seated, engine, None if game._source and not kind else start)
    job, chunks, whole = Job([setup], range(manifest["games"])), [range(0)], None
    for chunk in folder.chunks().get(SIMULATION, []):
        if chunk.start != chunks[-1].stop or chunk.stop > job.deals.stop:
            continue
        try:
            data = folder.sums(SIMULATION, chunk, manifest["id"], kinds=())
        except DamagedError as damage:
            log.warning("%s: %s. The run's own command plays it again.", folder.path, damage)
            continue
        chunks.append(chunk)
        sums = Sums.from_data(job, manifest["seed"], data)
        whole = whole.extend(sums) if whole else sums
    if whole is None:
        raise InputError("its first games are not there; run the same `boardsim simulate` again")
    has_rows = manifest["options"]["per_game"] and _has_rows(folder, chunks[1:], manifest["id"])
    files = folder.row_files(chunks[1:]) if has_rows else []
    how = {"engine": manifest["engine"], "cpu": manifest["cpu"], "start": start}
    result = replace(summarize(whole), **how, _files=files)
    result.notes.extend(notes)
    result._recorder.obstacle = obstacle or result._recorder.obstacle
    return result


def _has_rows(folder: Folder, chunks: list[range], run: str) -> bool:
    try:
        return all(folder.sums(SIMULATION, chunk, run, kinds=("parquet",)) for chunk in chunks)
    except DamagedError as damage:
        outcome = "so the result has no rows until its command is run again"
        log.warning("%s: %s, %s.", folder.path, damage, outcome)
        return False


def _stand_in(game: Game, stored: dict[str, str], manifest: dict[str, Any]) -> Agent:
    if "spec" in stored:
        agent = parse_spec(stored["spec"], game, manifest.get("weights", {}))
        return replace(agent, label=stored["label"])
    return OwnAgent(None, stored["label"])
