"""Judges each move of a record in turn."""

import os
import time
from collections.abc import Mapping
from contextlib import nullcontext, suppress
from typing import Any

from boardsim.agents.seating import notes_on
from boardsim.agents.specs import NativeAgent, parse_spec
from boardsim.experiment.fitter import notes_on_unseen
from boardsim.experiment.results import naming_game
from boardsim.fitting.cache import ready
from boardsim.games.registry import GameLike, kind_named
from boardsim.model.game import Game
from boardsim.play.runner import Progress, check_progress
from boardsim.records.course import Course, course_of
from boardsim.records.files import record_on
from boardsim.records.reader import notes_on_record
from boardsim.studies.advise import ADVISER
from boardsim.studies.review.judge import Judge, Judgement
from boardsim.studies.review.result import Review
from boardsim.support.arguments import check_path, check_seed, check_threads
from boardsim.support.errors import Interrupted, RecordError, brief, naming, require

MOST_MOVES = 2000
_REMEDY = "Run `boardsim fit`, and name its file as in --agent expert:nodes=160000:weights=FILE."


def review(
    record: Mapping[str, Any] | str | os.PathLike[str],
    *,
    agent: str = ADVISER,
    seed: int = 0,
    threads: int | None = None,
    game: GameLike | None = None,
    progress: Progress | None = None,
) -> Review:
    """For each move of a game, find the best action, the loss, and each seat's chance of winning.

    All three come from what the move's player could see, and from nothing that happened later.

    Args:
        record: A record, which need not be finished, or a file, whose first record is taken.
        agent: The spec of `expert` or `skilled` that values the actions.
        game: For a game of your own, its file or class.
        progress: Is called with the moves finished and the moves in all.

    >>> import boardsim
    >>> record = boardsim.simulate(boardsim.game("azul", max_rounds=1), games=1).record(0)
    >>> worst = max(boardsim.review(record).moves, key=lambda move: move["loss"])
    >>> worst["best"] != worst["action"]
    True
    """
    began, kind = time.perf_counter(), kind_named(game)
    seed, cores, tell = check_seed(seed), check_threads(threads), check_progress(progress)
    place, data = "", record
    if isinstance(record, str | os.PathLike):
        place, data = record_on(check_path("record", record), None)
    with naming(place) if place else nullcontext():
        course = _checked(course_of(data, "scalar", kind))
    played = course.last.game
    asked = _adviser(played, agent)
    judge = Judge(played, ready(played, [asked])[0], seed, cores)
    judged: list[Judgement] = []
    with suppress(KeyboardInterrupt):
        for move in course.moves:
            tell(len(judged), len(course.moves))
            judged.append(judge.judge(move, judged[-1] if judged else None))
        tell(len(judged), len(course.moves))
    notes = notes_on_record(data, played) + notes_on([asked], [played])
    result = Review(
        **naming_game(played),
        seed=seed,
        games=judge.games,
        partial=len(judged) < len(course.moves),
        seconds=time.perf_counter() - began,
        notes=notes + notes_on_unseen([played], [asked], _REMEDY),
        agent=asked.label,
        unit="percentage points" if played._definition.values_wins() else "points",
        moves=[*map(_as_data, judged)],
        _course=course,
        _judged=judged,
    )
    if result.partial:
        raise Interrupted(result if judged else None)
    return result


def _checked(course: Course) -> Course:
    if course.mismatch:
        raise RecordError(course.mismatch)
    if not 1 <= (count := len(course.moves)) <= MOST_MOVES:
        raise RecordError(f"it has {count:,} moves, and a review takes 1 to {MOST_MOVES:,}")
    return course


def _adviser(game: Game, spec: object) -> NativeAgent:
    complaint = f"a review needs expert or skilled, without avoid or prefer, not {brief(spec)}"
    require(isinstance(spec, str) and "@" not in spec, complaint)
    agent = parse_spec(str(spec), game)
    require(agent.name in ("expert", "skilled") and not (agent.avoid or agent.prefer), complaint)
    return agent


def _as_data(judged: Judgement) -> dict[str, Any]:
    state = judged.move.before
    return {
        "round": state.round,
        "player": state.player,
        "action": state.game.action_name(judged.move.action),
        "best": state.game.action_name(judged.best),
        "loss": judged.loss,
        "win_chance": judged.after.values,
    }
