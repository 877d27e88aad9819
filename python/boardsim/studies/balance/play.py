"""Tests whether a study's player is good enough for a verdict, by whatever might expose it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from boardsim.agents.seating import Agent, resolve_agent
from boardsim.agents.specs import NativeAgent
from boardsim.experiment.duels import Band, duel_job, edge_in, edge_text
from boardsim.experiment.experiment import Experiment, Found
from boardsim.experiment.fitter import count_fits
from boardsim.experiment.scale import first_impression
from boardsim.fitting.cache import Order, as_fitted
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.play.jobs import Job
from boardsim.report.parts import Table
from boardsim.report.wording import duration, listed, paragraph, plural
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import GROUP
from boardsim.studies.balance.effort import EFFORTS
from boardsim.studies.balance.lineup import lineup_for
from boardsim.studies.balance.study import Study

# By how much of a win each rival may beat the player. Those that build on its own fit are bound to
# gain a little, and a search gains most.
_ALLOWED = {"benchmark": 0.02, "plain": 0.02, "second fit": 0.1, "challenger": 0.1, "search": 0.2}
_RIVALS = {
    "benchmark": "your benchmark, {}",
    "plain": "{}",
    "second fit": "the better of two fits",
    "stranger": "a fit with habits of its own",
    "challenger": "a copy that trained on against it",
    "search": "a search, {},",
}
_STALLS = {
    "no wins": "it hardly ever wins, and so had little to learn from",
    "ties": "nearly all its games are ties",
    "length": "its games drag on, to over three times the length of beginners' games",
    "solution": "its games do not come out as the solution does",
}
_PATIENCE, _MOST_GAMES, _BENCHMARK_GAMES = 0.2, 4000, 600
# A trial of few games is played on for as long as luck may be what fails it.
_LOOKS = 4
_MOST_OFF, _LEAST_SUCCESS = 0.1, 0.005
_ITERATIONS = (100, 25, 8)
_FIRST_DEAL = 12 * 10**13
# The effort of the tests for `compare` and `tune`.
OTHER_STUDIES = "standard"
_NEXT_EFFORT = {"quick": "standard", "standard": "deep"}


@dataclass(frozen=True)
class Trial:
    """How a rival did against the player."""

    stored_as: ClassVar = "Trial"
    kind: str
    rival: str
    games: int
    edge: dict[str, Estimate]
    is_failed: bool

    @property
    def name(self) -> str:
        return _RIVALS[self.kind].format(self.rival)


@dataclass(frozen=True)
class PlayTest:
    stored_as: ClassVar = "PlayTest"
    players: int
    agent: str
    trials: list[Trial]
    stall: str = ""
    """A key of `_STALLS`."""
    next_effort: str = ""
    next_seconds: float = 0
    """What its fits would take on two cores."""

    @property
    def is_failed(self) -> bool:
        return bool(self.stall) or any(trial.is_failed for trial in self.trials)

    @property
    def text(self) -> str:
        """What failed, and what could be done."""
        failed = (each for each in self.trials if each.is_failed)
        faults = [f"{each.name} {edge_text(each.edge)} against it" for each in failed]
        faults += [_STALLS[self.stall]] if self.stall else []
        advice = "To judge by a player of your own, name it with --agents."
        if self.next_effort:
            cost = duration(self.next_seconds)
            advice = (
                f"With --effort {self.next_effort} it learns for longer, in up to {cost}. {advice}"
            )
        return paragraph(
            f"The play of {self.agent} is in doubt: {listed(faults, len(faults))}.", advice
        )

    def table(self) -> Table:
        title = f"Tests of {self.agent}, with {plural(self.players, 'player')}"
        reading = "For a verdict, no rival may beat our player by much, and two fits must be alike."
        table = Table(["Rival", "Against our player"], ["Games", "Test"], [], title, reading)
        for each in self.trials:
            outcome = "failed" if each.is_failed else "passed"
            table.add(each.name.rstrip(","), edge_text(each.edge), f"{each.games:,}", outcome)
        return table


def play_test_of(study: Study) -> PlayTest | None:
    """It is played once. A player that was not fitted here meets only a benchmark."""
    if study.game.players not in study.play_tests and (study.is_learned or study.benchmark):
        study.play_tests[study.game.players] = _test(study)
    test: PlayTest | None = study.play_tests.get(study.game.players)
    return test


def failed_tests(
    experiment: Experiment, games: Sequence[Game], agents: Sequence[Agent]
) -> dict[Game, PlayTest]:
    """For another study than `balance`, if its agents play by weights that were fitted here."""
    if count_fits(games[0], agents) == 1:
        return {}
    effort = EFFORTS[OTHER_STUDIES]
    studies = (
        Study(each, effort, 0, lineup_for(each, effort, []), experiment, []) for each in games
    )
    tests = {study.game: _test(study) for study in studies}
    return {game: test for game, test in tests.items() if test.is_failed}


def _test(study: Study) -> PlayTest:
    game, player = study.game, study.lineup.main
    given = study.experiment.fitter.fitted(game, [study.benchmark] if study.benchmark else [])
    rivals = [("benchmark", each) for each in given]
    if not study.is_learned:
        return PlayTest(game.players, player.label, [_trial(study, *each) for each in rivals])
    assert isinstance(player, NativeAgent)
    assert player.weights
    searchers = (resolve_agent(game, f"mcts:iterations={count}") for count in _ITERATIONS)
    affordable = [each for each in searchers if _duel(study, each).core_seconds() <= study.patience]
    rivals += [("plain", each) for each in [resolve_agent(game, "greedy"), *affordable[:1]]]
    rivals += [("second fit", each.lineup.main) for each in study.by_fit()[1:]]
    if player.name == "skilled":
        searcher = resolve_agent(game, study.effort.checker)
        assert isinstance(searcher, NativeAgent)
        if not game._definition.keeps_secrets:
            rivals.append(("search", replace(searcher, weights=player.weights)))
    stronger = study.experiment.fitter.challenger(game, player.weights)
    rivals.append(("challenger", replace(player, weights=stronger)))
    trials = [_trial(study, *each) for each in rivals]
    test = PlayTest(game.players, player.label, trials, _stall(study))
    effort = _NEXT_EFFORT.get(study.experiment.runner.run.options.get("effort", ""))
    if not (test.is_failed and effort and len(study.by_fit()) > 1):
        return test
    seconds = Order(as_fitted(game), EFFORTS[effort].own_fit).seconds_on(2) * len(study.by_fit())
    return replace(test, next_effort=effort, next_seconds=seconds)


def _duel(study: Study, rival: Agent) -> Job:
    return duel_job(study.game, rival, study.lineup.main, range(_FIRST_DEAL, _FIRST_DEAL + GROUP))


def _trial(study: Study, kind: str, rival: Agent) -> Trial:
    job = study.within(_duel(study, rival), _PATIENCE, _MOST_GAMES)
    if kind == "benchmark" and not isinstance(rival, NativeAgent):
        job = job.resized(_BENCHMARK_GAMES // len(job.setups))
    if kind == "second fit" and _is_weaker(study, job):
        job = duel_job(study.game, study.lineup.main, rival, job.deals)
    band = Band.of(study.game, _ALLOWED[kind])

    def growths(found: Found) -> dict[str, float]:
        first = next(iter(edge_in(found[kind]).values()))
        is_close = first.low < band.ends[1] < first.value + (first.high - first.value) / 2
        return {kind: is_close}

    sums = study.experiment.play_until_decided({kind: job}, growths, _LOOKS)[kind]
    edge = edge_in(sums)
    first = next(iter(edge.values()))
    # A few games may show a large edge by luck, so it must also be sure to be an edge at all.
    is_failed = first.value > band.ends[1] and (kind == "benchmark" or first.low > band.center)
    # With three sides or more, each fit may lose wherever it meets the other's habits alone.
    if kind == "second fit" and first.value < band.ends[0] and first.high < band.center:
        return Trial("stranger", rival.label, sums.games, edge, True)
    return Trial(kind, rival.label, sums.games, edge, is_failed)


def _is_weaker(study: Study, job: Job) -> bool:
    edge = edge_in(study.experiment.play({"duel": job})["duel"])
    return next(iter(edge.values())).value < study.band.center


def _stall(study: Study) -> str:
    game, sides = study.game, study.game._sides
    job = study.within(study.self_play(study.lineup.main), _PATIENCE, _MOST_GAMES)
    sums = study.experiment.play({"self-play": job})["self-play"]
    (tally,), beginners = sums.tallies, [first_impression(game, a) for a in ("random", "greedy")]
    share = tally.wins(0).mean / sides.whole_win
    if solution := study.solution:
        is_off = sides.aim != Aim.POINTS and abs(share - solution.win_share[0]) > _MOST_OFF
        return "solution" if is_off else ""
    if sides.aim == Aim.SUCCESS and share < _LEAST_SUCCESS:
        return "no wins"
    if sides.is_contest and tally.by_winners[(1 << game.players) - 1] > 0.9 * tally.games:
        return "ties"
    usual = max(each.actions / each.games for each in beginners)
    return "length" if sides.has_rivals and tally.actions / tally.games > 3 * usual else ""
