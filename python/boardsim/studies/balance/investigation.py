"""The whole balance study."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import ClassVar

from boardsim.agents.seating import Agents, list_agents
from boardsim.games.registry import as_game
from boardsim.model.game import Game
from boardsim.play.runner import ExecutorLike, Progress, Runner, StorePath, open_runner
from boardsim.report.findings import Section
from boardsim.report.page import Page
from boardsim.store.manifest import Run
from boardsim.studies.balance import (
    components,
    luck,
    robustness,
    runaway,
    seats,
    shape,
    skill,
    strategies,
)
from boardsim.studies.balance.effort import EFFORTS
from boardsim.studies.balance.precision import deals_for, notes_on_precision, pilot_of
from boardsim.studies.balance.study import Jobs, Study
from boardsim.studies.results import StudyResult, about_command, about_run
from boardsim.support.arguments import check_seed, fraction, one_of
from boardsim.support.errors import Interrupted, require

# Each has plan(study), which asks for sums, and answer(study, found), which makes findings of them.
_MODULES = (seats, skill, luck, runaway, strategies, components, shape)
QUESTIONS = {module.__name__.rpartition(".")[2]: module for module in _MODULES}
_TRACE_SUMMERS = (runaway.sum_traces, components.sum_traces, shape.sum_traces)
_OF_WIN_SHARES = ("seats", "skill", "strategies")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Balance(StudyResult):
    """The findings of a balance study."""

    stored_as: ClassVar = "Balance"
    effort: str
    tolerance: float
    answers: dict[str, str]
    """The short answer to each question."""

    def _page(self, effort: str = "", reading: str = "") -> Page:
        points = f"{100 * self.tolerance:g} percentage points"
        even = f" A win share within {points} of even counts as even."
        return super()._page(f" at {self.effort} effort", even)


def balance(
    game: Game | str,
    *,
    effort: str = "standard",
    only: str | Sequence[str] | None = None,
    agents: Agents | None = None,
    tolerance: float | str = 0.02,
    precision: float | str | None = None,
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> Balance:
    """Answer a designer's questions about a game. docs/balance.md explains each.

    Args:
        effort: `quick`, `standard` or `deep`.
        only: The questions to ask, such as `"seats"`. By default, all.
        agents: Your own agents in place of the effort's, weakest first.
        tolerance: How far from even a win share may be and still count as even.
        precision: Play enough that win shares are known to within this, such as `"0.2%"`.
        store, executor: As for `simulate`.
        progress: Is called now and then with the work sums and the work in all.
        forecast: With `precision`, is called after the pilot with the games and seconds to come.

    >>> balance("azul", effort="quick", only="seats", agents="random").findings[0].verdict
    'fair'
    """
    game, seed = as_game(game), check_seed(seed)
    effort, asked = one_of("effort", effort, list(EFFORTS)), _questions(only)
    own = [] if agents is None else list_agents(game, agents)
    are_distinct = agents is None or 0 < len({agent.label for agent in own}) == len(own)
    require(are_distinct, "agents should be distinct, and at least one")
    even = fraction("tolerance", tolerance, 0, 0.25)
    study = Study(game, EFFORTS[effort], even, own, _TRACE_SUMMERS)
    wanted = None if precision is None else fraction("precision", precision, 0.0001, 0.25)
    applies = not wanted or bool(set(asked) & set(_OF_WIN_SHARES))
    require(applies, f"precision applies only to {', '.join(_OF_WIN_SHARES)}")
    flags = {"effort": effort, "seed": seed, "tolerance": f"{100 * even:g}%"}
    flags |= {"precision": f"{100 * wanted:g}%"} if wanted else {}
    flags |= {"only": ",".join(asked)} if only is not None else {}
    flags |= {"agents": ",".join(agent.label for agent in own)} if own else {}
    options = {"effort": effort, "only": asked, "precision": wanted}
    run = Run("balance", game, own, seed, None, options)
    with open_runner(run, threads, store, executor, progress) as runner:
        sections, is_whole = _investigate(study, asked, wanted, runner, forecast)
        if not sections:
            raise Interrupted(None)
        result = Balance(
            **about_run(runner),
            **about_command("balance", game, flags),
            effort=effort,
            tolerance=even,
            games=sum(sums.games for sums in runner.sums.values() if not sums.is_partial),
            partial=not is_whole,
            answers={section.question: section.summary for section in sections},
            _sections=sections,
            _title=f"Is {game.title} balanced?",
        )
        sized = [finding for finding in result.findings if finding.question in _OF_WIN_SHARES]
        result.notes.extend(notes_on_precision(sized, wanted) if wanted else [])
        return runner.finish(result)


def _investigate(
    study: Study,
    asked: list[str],
    precision: float | None,
    runner: Runner,
    forecast: Callable[[int, float], object] | None,
) -> tuple[list[Section], bool]:
    """The answers, and whether they are all there. After Ctrl-C they may not be."""
    plans: dict[str, Jobs] = {name: QUESTIONS[name].plan(study) for name in asked}
    jobs = {key: job for plan in plans.values() for key, job in plan.items()}
    is_repeated = {"seats", "runaway", "strategies"} & set(asked)
    variants = robustness.variants_of(study) if is_repeated else {}
    later = robustness.reserve(variants)
    if precision:
        resized, seconds = _resized(study, plans, precision, runner)
        rest = later + sum(job.core_seconds() for key, job in jobs.items() if key not in resized)
        jobs |= resized
        if forecast:
            forecast(sum(job.games for job in jobs.values()), seconds + rest / runner.cores())
    sections: list[Section] = []
    try:
        found = runner.play(jobs, later)
        sections = [QUESTIONS[name].answer(study, found) for name in asked]
        found = runner.play(robustness.plan(variants, sections))
        return robustness.annotate(variants, sections, found), True
    except KeyboardInterrupt:
        ready = [n for n, plan in plans.items() if plan and all(map(runner.has_finished, plan))]
        return sections or [QUESTIONS[name].answer(study, runner.sums) for name in ready], False


def _questions(only: object) -> list[str]:
    if only is None:
        return list(QUESTIONS)
    given = only if isinstance(only, list | tuple) else [only]
    names = [n for each in given for n in (each.split(",") if isinstance(each, str) else [each])]
    asked = {one_of("question", name, list(QUESTIONS)) for name in names}
    require(bool(asked), "only should name at least one question")
    return [name for name in QUESTIONS if name in asked]


def _resized(
    study: Study, plans: dict[str, Jobs], precision: float, runner: Runner
) -> tuple[Jobs, float]:
    """The jobs on win shares, at the size that a pilot asks for, and the seconds that they need."""
    resized, seconds = {}, 0.0
    for name in (name for name in _OF_WIN_SHARES if name in plans):
        pilots = runner.play({key: pilot_of(job) for key, job in plans[name].items()}, math.inf)
        for key, pilot in pilots.items():
            deals = deals_for(pilot, precision, QUESTIONS[name].comparisons(study))
            resized[key] = plans[name][key].resized(deals)
            seconds += pilot.seconds * resized[key].games / pilot.games
    require(bool(resized), "precision needs a question on win shares that applies to this game")
    runner.sums.clear()
    return resized, seconds
