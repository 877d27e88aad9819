"""Opens a stored run of any kind, without playing."""

import os
from dataclasses import replace
from typing import Any

from boardsim.agents.own import OwnAgent
from boardsim.agents.seating import (
    Agent,
    Agents,
    lacks_weights,
    own_among,
    seat_agents,
    with_weights,
)
from boardsim.agents.specs import parse_spec
from boardsim.experiment.duels import Band, Duel
from boardsim.experiment.fitter import notes_on_fit
from boardsim.experiment.metrics import Metric
from boardsim.experiment.sample import Sample
from boardsim.experiment.targets import Confirmation, Goal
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
from boardsim.store.manifest import (
    START_AGAIN,
    change_in_play,
    game_of,
    is_outdated_study,
    require_same_agents,
)
from boardsim.store.sealed import DamagedError, unseal
from boardsim.studies.balance.measurement import Measurement
from boardsim.studies.balance.play import PlayTest, Trial
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.result import Balance
from boardsim.studies.compare import Comparison
from boardsim.studies.match import MatchResult
from boardsim.studies.simulate.result import Result, summarize
from boardsim.studies.sweep import Sweep
from boardsim.studies.tune.result import Tuning
from boardsim.support.arguments import check_path
from boardsim.support.errors import InputError, naming, require

_Kind = type[Definition[Any]] | None
_RESULTS = (MatchResult, Balance, Comparison, Sweep, Tuning)
_MEASUREMENTS = (
    *(Duel, Metric, Band, Sample, Goal, Confirmation, Measurement, PlayTest, Trial),
    *Measurement.__subclasses__(),
    *(kind for each in Question.__subclasses__() for kind in (each, *each.stored_parts)),
)
_MISSHAPEN = (
    LookupError,
    TypeError,
    ValueError,
    ArithmeticError,
    AttributeError,
    AssertionError,
    RecursionError,
    StopIteration,
)
_WORDED = (Section, Finding, Dots, Curves, HeatMap, Table)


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
        except InputError:
            raise
        except OSError as error:
            raise InputError(f"cannot read it: {error.strerror}") from None
        except _MISSHAPEN as error:
            raise InputError(f"its files are not as boardsim writes them ({error!r})") from None


def _load_result(folder: Folder, manifest: dict[str, Any], kind: _Kind) -> Any:
    again = f"run the same `boardsim {manifest['command']}` again"
    unfinished = START_AGAIN if is_outdated_study(manifest) else f"{again} to go on"
    require((folder.path / RESULT).exists(), f"the run is not finished; {unfinished}")
    try:
        stored = unseal(folder.path / RESULT)
    except DamagedError as damage:
        raise InputError(f"{damage}; {again} to rebuild it from the stored games") from None
    if stored["games"] != manifest["games"]:
        log.warning(
            "%s: this is the result before an unfinished extension; %s.", folder.path, again
        )
    result = decode(_migrated(stored["result"]), (*_RESULTS, *_MEASUREMENTS, *_WORDED), kind)
    # Measurements that do not fit together show only when they are presented.
    result.to_dict()
    result._repr_html_()
    return result


def _migrated(result: dict[str, Any]) -> dict[str, Any]:
    """Before version 0.3, a study stored its sentences and charts. They are shown as they are."""
    if "_sections" not in result:
        return result
    renamed = {name: f"_worded_{name.lstrip('_')}" for name in ("_sections", "_tables", "remedies")}
    now = {renamed.get(k, k): own for k, own in result.items() if k not in ("_title", "answers")}
    if "candidates" in now:  # In version 0.1, the searching agents confirmed.
        now.setdefault("confirmed_by", ",".join(now["agents"]))
    for section in (each for each in now["_worded_sections"] if "agent" not in each):
        # In version 0.1, a summary began as one of its findings.
        quoted = [
            each for each in section["findings"] if section["summary"].startswith(each["text"])
        ]
        section["agent"] = (quoted or section["findings"])[0]["agent"]
    return now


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
    notes = notes_on_fit(game, seated)
    seated = [with_weights(each, fitted) for each in seated]
    if not game._training and any(map(lacks_weights, seated)):
        obstacle = obstacle or "its agents are now fitted to the seat bonus too"
    engine = manifest["engine"] if game._definition.reference_uses_core else "scalar"
    setup = make_setup(game, seated, engine, start if game._kind.can_play() else None)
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
