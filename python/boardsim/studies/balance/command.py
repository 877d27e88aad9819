"""The whole balance study: it has each question plan its games, and then judge them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import reduce

from boardsim.agents.seating import AgentLike, Agents, label_of, list_agents
from boardsim.checking.gate import require_fit_to_play
from boardsim.experiment.counts import Counts, at_each_count, counts_of, counts_option
from boardsim.experiment.experiment import Jobs, open_experiment
from boardsim.experiment.fits import covering, doubted
from boardsim.experiment.fitter import check_refit
from boardsim.experiment.sample import FAILED_TEST
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.jobs import Job
from boardsim.play.runner import ExecutorLike, Progress, StorePath
from boardsim.report.wording import listed
from boardsim.solving.solver import solved
from boardsim.store.manifest import Run
from boardsim.studies.balance.effort import EFFORTS
from boardsim.studies.balance.lineup import lineup_for
from boardsim.studies.balance.play import play_test_of
from boardsim.studies.balance.precision import notes_on_precision, sized_for
from boardsim.studies.balance.question import Question
from boardsim.studies.balance.questions import QUESTIONS, NotApplicable
from boardsim.studies.balance.result import Balance
from boardsim.studies.balance.study import Study
from boardsim.support.arguments import check_seed, fraction, one_of
from boardsim.support.errors import Interrupted, require

_NAMES = [name for name, question in QUESTIONS.items() if not question.follows]
_SIZED = [name for name in _NAMES if "comparisons" in vars(QUESTIONS[name])]
_NOTHING_TO_SIZE = f"precision applies only to {listed(_SIZED)}, in a game that has those"


def balance(
    game: GameLike,
    *,
    players: Counts = None,
    effort: str = "standard",
    only: str | Sequence[str] | None = None,
    agents: Agents | None = None,
    benchmark: AgentLike | None = None,
    tolerance: float | str = 0.02,
    precision: float | str | None = None,
    refit: bool | None = None,
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
    forecast: Callable[[int, float], object] | None = None,
) -> Balance:
    """Answer a designer's questions about a game. docs/balance.md explains each.

    Args:
        players: The numbers of players to study, such as `[2, 3, 4]`. By default, the game's own.
        effort: `quick`, `standard` or `deep`.
        only: The questions to ask, such as `"seats"`. By default, all.
        agents: Your own agents, weakest first. By default `skilled` plays, and `expert` checks.
        benchmark: A player that the study's should beat. If it does not, there is no verdict.
        tolerance: How far from even a win share may be and still count as even.
        precision: Play enough that win shares are known to within this, such as `"0.2%"`.
        refit: Whether to fit the agents to changed rules first. By default, if they need it.
        store, executor: As for `simulate`.
        progress: Is called now and then with the work done and the work in all.
        forecast: With `precision`, is called after the pilot with the games and seconds to come.

    >>> import boardsim
    >>> boardsim.balance("azul", effort="quick", only="seats").headlines[0]["verdict"]
    'unfair'
    """
    games, seed = at_each_count(as_game(game), players), check_seed(seed)
    level = EFFORTS[effort := one_of("effort", effort, list(EFFORTS))]
    usual = [name for name in _NAMES if QUESTIONS[name].is_usual(games[0])]
    asked = usual if only is None else _named(only)
    named = [] if agents is None else list_agents(games[0], agents)
    for each in games[1:]:
        list_agents(each, named)  # Weights may be for one number of players alone.
    are_distinct = agents is None or 0 < len({agent.label for agent in named}) == len(named)
    require(are_distinct, "agents should be distinct, and at least one")
    lineup, even = lineup_for(games[0], level, named), fraction("tolerance", tolerance, 0, 0.25)
    wanted = None if precision is None else fraction("precision", precision, 0.0001, 0.25)
    require(not wanted or any(name in _SIZED for name in asked), _NOTHING_TO_SIZE)
    options = counts_option(games) | {"effort": effort, "only": asked, "precision": wanted}
    options["refit"] = check_refit(refit, games, lineup.all)
    rivals = [] if benchmark is None else list_agents(games[0], [*named, benchmark])[-1:]
    options |= {"benchmark": label_of(rivals)} if rivals else {}
    run = Run("balance", games[0], [*named, *rivals], seed, None, options)
    fit = level.fit if games[0]._training else level.own_fit
    with open_experiment(run, games, fit, threads, store, executor, progress) as experiment:
        summers = [question.sum_traces for question in QUESTIONS.values()]
        usual_study = Study(
            games[0], level, even, lineup, experiment, summers, next(iter(rivals), None)
        )
        studies = [_at_table(usual_study, each) for each in games]
        plans = [plan for study in studies for plan in _plans(study, asked, wanted)]
        require(not wanted or any(plan.is_sized for plan in plans), _NOTHING_TO_SIZE)
        experiment.expected = sum(plan.core_seconds() for plan in plans)
        if wanted and forecast:
            planned = sum(job.games for plan in plans for job in plan.jobs)
            forecast(planned, experiment.expected / experiment.runner.cores())
        is_whole = _answer_all(plans)
        if not (answers := [each for study in studies for each in study.answers.values()]):
            raise Interrupted(None)
        flags = {
            "effort": effort,
            "tolerance": f"{100 * even:g}%",
            "precision": wanted and f"{100 * wanted:g}%",
            "only": None if only is None else ",".join(asked),
            "agents": label_of(named) or None,
            "benchmark": label_of(rivals) or None,
        }
        result = Balance(
            **experiment.provenance(games, lineup.all) | {"players": counts_of(games)},
            **experiment.recipe(games[0], flags, refit),
            effort=effort,
            tolerance=even,
            games=experiment.games,
            partial=not is_whole,
            _answers=answers,
            _play_tests=list(usual_study.play_tests.values()),
        )
        result.notes.extend(test.text for test in result._play_tests if test.is_failed)
        if wanted:
            sized = [finding for finding in result.findings if finding.question in _SIZED]
            result.notes.extend(notes_on_precision(sized, wanted))
        return experiment.runner.finish(result)


def _at_table(study: Study, game: Game) -> Study:
    study = replace(study, game=game, answers={})
    if not study.is_learned:
        return study
    require_fit_to_play(game)
    solution = solved(game)
    return replace(study, solution=solution, unfitted=study.unfitted.for_own(game, bool(solution)))


@dataclass(frozen=True)
class _Plan:
    question: type[Question]
    parts: list[tuple[Study, Jobs]]
    """The first look, for each fit."""
    is_sized: bool = False

    @property
    def study(self) -> Study:
        return self.parts[0][0]

    @property
    def jobs(self) -> list[Job]:
        return [job for _, jobs in self.parts for job in jobs.values()]

    @property
    def applies(self) -> bool:
        return not self.question.why_not(self.study.game)

    def core_seconds(self) -> float:
        later = self.question.reserve(self.study) * len(self.parts) if self.applies else 0
        return sum(job.core_seconds() for job in self.jobs) + later

    def answer(self) -> Question | None:
        is_tested = not (self.question.is_exact(self.study) or self.question.follows)
        test = play_test_of(self.study) if is_tested else None
        if test and test.is_failed:
            # There will be no verdict, so it is not worth playing on for one.
            answers = [
                self.question.judge(_with_one_look(study), jobs) for study, jobs in self.parts
            ]
            return doubted(reduce(covering, answers), FAILED_TEST)
        return self.question.by_all_fits(self.parts)


def _plans(study: Study, asked: list[str], precision: float | None) -> list[_Plan]:
    plans = []
    for name, question in QUESTIONS.items():
        if (question.follows or name) not in asked:
            continue
        if question.why_not(study.game):
            plans.append(_Plan(question, [(study, {})]))
            continue
        is_single = question.follows or question.pools_fits or question.is_exact(study)
        parts = [(each, question.plan(each)) for each in ([study] if is_single else study.by_fit())]
        if precision and name in _SIZED:
            # A pilot sizes its jobs, which then get one look.
            judge = study.unfitted.judge and study.unfitted.judge.label  # It would take hours.
            once = [
                (_with_one_look(s), {k: j for k, j in jobs.items() if k != judge})
                for s, jobs in parts
            ]
            parts = [
                (s, sized_for(s, jobs, precision, question.comparisons(s))) for s, jobs in once
            ]
        plans.append(_Plan(question, parts, is_sized=bool(precision and name in _SIZED)))
    return plans


def _with_one_look(study: Study) -> Study:
    return replace(study, effort=replace(study.effort, looks=1))


def _answer_all(plans: list[_Plan]) -> bool:
    """Returns whether all is answered. After Ctrl-C it is not."""
    try:
        for plan in plans:
            study, question = plan.study, plan.question
            if plan.applies and (answer := plan.answer()):
                study.answers[question.name] = answer
            elif not question.follows:
                skipped = NotApplicable(
                    study.game.players, question.name, study.unfitted.main.label
                )
                study.answers[question.name] = skipped
        plans[0].study.experiment.runner.meter_aside(1)(1)
    except KeyboardInterrupt:
        return False
    return True


def _named(only: object) -> list[str]:
    given = only if isinstance(only, list | tuple) else [only]
    names = [n for each in given for n in (each.split(",") if isinstance(each, str) else [each])]
    asked = {one_of("question", name, _NAMES) for name in names}
    require(bool(asked), "only should name at least one question")
    return [name for name in _NAMES if name in asked]
