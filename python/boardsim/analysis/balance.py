"""The whole balance study."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from boardsim.agents.seating import AgentLike, list_agents, notes_on
from boardsim.analysis import components, luck, robustness, runaway, seats, shape, skill, strategies
from boardsim.analysis.effort import EFFORTS
from boardsim.analysis.findings import Section
from boardsim.analysis.precision import deals_for, pilot_of
from boardsim.analysis.results import StudyResult, about
from boardsim.analysis.study import Jobs, Study
from boardsim.arguments import check_seed, fraction, one_of
from boardsim.errors import Interrupted, require
from boardsim.games.game import Game, as_game
from boardsim.runs.batch import Progress, check_progress
from boardsim.runs.manifest import Run
from boardsim.runs.runner import ExecutorLike, Runner, StorePath, open_venue

# Each has plan(study) and answer(study, results).
QUESTIONS = {
    "seats": seats,
    "skill": skill,
    "luck": luck,
    "runaway": runaway,
    "strategies": strategies,
    "components": components,
    "shape": shape,
}
_OF_WIN_SHARES = ("seats", "skill", "strategies")


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Balance(StudyResult):
    """The findings of a balance study."""

    effort: str
    tolerance: float
    answers: dict[str, str]
    """The short answer to each question."""


def balance(
    game: Game | str,
    *,
    effort: str = "standard",
    only: str | Sequence[str] | None = None,
    agents: AgentLike | Sequence[AgentLike] | None = None,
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
        progress: Is called now and then with the work done and the work in all.
        forecast: With `precision`, is called after the pilot with the games and seconds to come.

    >>> balance("azul", effort="quick", only="seats", agents="random").findings[0].verdict
    'fair'
    """
    game, seed = as_game(game), check_seed(seed)
    check_progress(progress)
    effort, asked = one_of("effort", effort, list(EFFORTS)), _questions(only)
    own = [] if agents is None else list_agents(game, agents)
    require(
        agents is None or 0 < len({a.label for a in own}) == len(own),
        "agents should be distinct, and at least one",
    )
    study = Study(game, EFFORTS[effort], fraction("tolerance", tolerance, 0, 0.25), own)
    wanted = None if precision is None else fraction("precision", precision, 0.0001, 0.25)
    require(
        not wanted or bool(set(asked) & set(_OF_WIN_SHARES)),
        f"precision applies only to {', '.join(_OF_WIN_SHARES)}",
    )
    options = {"effort": effort, "seed": seed, "tolerance": f"{100 * study.tolerance:g}%"}
    options |= {"precision": f"{100 * wanted:g}%"} if wanted else {}
    options |= {"only": ",".join(asked)} if only is not None else {}
    options |= {"agents": ",".join(agent.label for agent in own)} if own else {}
    run = Run(
        "balance", game, own, seed, None, {"effort": effort, "only": asked, "precision": wanted}
    )
    with open_venue(run, threads, store, executor) as venue:
        runner = Runner(seed, venue, progress)
        sections, interrupted = _investigate(study, asked, wanted, runner, forecast)
        result = Balance(
            **about("balance", game, options),
            seed=seed,
            effort=effort,
            tolerance=study.tolerance,
            games=sum(done.job.games for done in runner.results.values()),
            partial=interrupted,
            seconds=venue.seconds(),
            notes=game.notes + notes_on(own),
            answers={section.question: section.summary for section in sections},
            _sections=sections,
            _title=f"Is {game._definition.title} balanced?",
        )
        if interrupted:
            raise Interrupted(result if sections else None)
        return venue.keep(result)


def _investigate(
    study: Study,
    asked: list[str],
    wanted: float | None,
    runner: Runner,
    forecast: Callable[[int, float], object] | None,
) -> tuple[list[Section], bool]:
    """The answers, and whether Ctrl-C cut them short."""
    plans: dict[str, Jobs] = {name: QUESTIONS[name].plan(study) for name in asked}
    jobs = {key: job for plan in plans.values() for key, job in plan.items()}
    variants = (
        robustness.variants_of(study) if {"seats", "runaway", "strategies"} & set(asked) else {}
    )
    if wanted:
        jobs = _resized(study, plans, jobs, wanted, runner, robustness.reserve(variants), forecast)

    sections: list[Section] = []
    try:
        runner.run(jobs, robustness.reserve(variants))
        sections = [QUESTIONS[name].answer(study, runner.results) for name in asked]
        runner.run(robustness.plan(variants, sections))
        return robustness.annotate(variants, sections, runner.results), False
    except KeyboardInterrupt:
        finished = [
            name for name in asked if plans[name] and plans[name].keys() <= runner.results.keys()
        ]
        return sections or [
            QUESTIONS[name].answer(study, runner.results) for name in finished
        ], True


def _questions(only: object) -> list[str]:
    if only is None:
        return list(QUESTIONS)
    given = only if isinstance(only, list | tuple) else [only]
    names = [
        part for each in given for part in (each.split(",") if isinstance(each, str) else [each])
    ]
    asked = {one_of("question", name, list(QUESTIONS)) for name in names}
    require(bool(asked), "only should name at least one question")
    return [name for name in QUESTIONS if name in asked]


def _resized(
    study: Study,
    plans: dict[str, Jobs],
    jobs: Jobs,
    precision: float,
    runner: Runner,
    later_work: float,
    forecast: Callable[[int, float], object] | None,
) -> Jobs:
    families = {
        key: QUESTIONS[q].comparisons(study) for q in _OF_WIN_SHARES for key in plans.get(q, {})
    }
    require(bool(families), "precision needs a question on win shares that applies to this game")
    pilot = Runner(runner.seed, runner.venue, runner.progress)
    pilot.run({key: pilot_of(jobs[key]) for key in families})
    resized, seconds = dict(jobs), 0.0
    for key, done in pilot.results.items():
        resized[key] = jobs[key].resized(deals_for(study, done, precision, families[key]))
        seconds += done.played.seconds * resized[key].games / done.job.games
    if forecast:
        rest = later_work + sum(
            job.core_seconds() for key, job in jobs.items() if key not in families
        )
        forecast(sum(job.games for job in resized.values()), seconds + rest / runner.venue.cores())
    return resized
