"""Races the values of a rule in stages, and has the best confirmed on a fresh seed."""

import math
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import product
from typing import Any

from boardsim.agents.seating import Agent, Agents, label_of, list_agents, own_among, resolve_agent
from boardsim.agents.specs import is_one_of, parts_of_spec
from boardsim.experiment.counts import Counts, at_each_count, counts_of, counts_option
from boardsim.experiment.experiment import (
    CHECKER,
    JUDGE,
    PLAYER,
    Experiment,
    Found,
    open_experiment,
)
from boardsim.experiment.fitter import check_refit, count_fits
from boardsim.experiment.grids import Point, game_at, grid_of, range_texts, read_values
from boardsim.experiment.targets import Confirmation, Goal, Trial, plays_solution
from boardsim.fitting.self_play import SEED
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.runner import ExecutorLike, Progress, StorePath
from boardsim.play.setups import Start, position_of
from boardsim.report.wording import plural
from boardsim.solving.solver import solved
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE
from boardsim.stats.verdicts import corrected
from boardsim.store.manifest import Run, rules_fingerprint
from boardsim.studies.simulate.result import Result
from boardsim.studies.tune.judge import Judge, Targets
from boardsim.studies.tune.proposals import propose
from boardsim.studies.tune.result import STAGES, Tuning
from boardsim.studies.tune.targets import read_target, read_tolerance
from boardsim.support.arguments import check_seed, count
from boardsim.support.errors import require

DEFAULT_GAMES = 100_000
_LEAST_GAMES = 256
_CONFIRMING_LOOKS, _FINALISTS = 4, 3
# Of one core, for each number of players.
_CONFIRMING_SECONDS = 120


def tune(
    game: GameLike,
    *,
    over: Mapping[str, Iterable[Any]],
    target: str | Callable[[Result], float] = "fair",
    tolerance: float | str | None = None,
    games: int | float | str = DEFAULT_GAMES,
    agents: Agents | None = None,
    players: Counts = None,
    confirm: Agents | None = None,
    confirm_games: int | float | str | None = None,
    refit: bool | None = None,
    start: Start = None,
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Tuning:
    """Race the values in `over`, and have an expert confirm the winner on a fresh seed.

    Args:
        target: `fair`, a metric's value such as `mean_rounds=6`, equal worth of a group of options
            such as `equal=jars`, or a function of a `Result` that should come out as zero.
        tolerance: How near counts as met. docs/what-if.md has the defaults.
        games: The most deals that one candidate plays.
        agents: Those that search. By default, `skilled`.
        players: The numbers of players at which one value should meet the target.
        confirm: The agent behind the verdict. It also picks among the best three values. By
            default it is `expert`, with 1,000 nodes, or 200 in your own game. If that is
            solved, the target `fair` is confirmed by the solution, exactly.
        confirm_games: The most deals that it plays. By default, as many as take about a minute.
        refit: Whether to fit the agents to each candidate first. By default, if they need it.
        start: A position to play from, as in `simulate`.

    >>> import boardsim
    >>> bonuses = {"seat_bonus[1]": range(0, 7, 2)}
    >>> boardsim.tune("azul", over=bonuses, games=4000, confirm="skilled").best
    {'seat_bonus[1]': 2}
    """
    bases, seed = at_each_count(as_game(game), players), check_seed(seed)
    game, values = bases[0], read_values(bases[0], over)
    require("players" not in values, "the number of players is no rule to tune; sweep it")
    targets = {base: read_target(base, target) for base in bases}
    goal, searchers = targets[game].goal, list_agents(game, PLAYER if agents is None else agents)
    deals = count("games", games, _LEAST_GAMES)
    near = goal.tolerance if tolerance is None else read_tolerance(game, goal, tolerance)
    variants = []
    for base, key in ((base, key) for base in bases for key in values):
        for value in values[key]:
            variants.append(game_at(base, {key: value}))
            targets[base].jobs(variants[-1], searchers, range(0))  # It refuses what cannot be.
    confirmers = _confirmers(bases, goal, searchers, confirm)
    sample = [job for b in bases for job in targets[b].jobs(b, confirmers, range(_LEAST_GAMES))]
    cost = sum(job.core_seconds() for job in sample) / _LEAST_GAMES
    most = min(deals, max(_LEAST_GAMES, int(_CONFIRMING_SECONDS * len(bases) / cost)))
    if confirm_games is not None:
        most = count("confirm games", confirm_games, _LEAST_GAMES)
    ranges, everyone = range_texts(values), searchers + confirmers
    options = counts_option(bases) | {
        "over": ranges,
        "target": goal.name,
        "target fingerprint": targets[game].fingerprint,
        "set of rules fingerprint": rules_fingerprint(variants),
        "refit": check_refit(refit, variants, everyone),
        "start": position_of(variants, start),
    }
    # A store knows a built-in agent by its spec, but must vouch for the code of a user's.
    vouched = searchers + [each for each in own_among(confirmers) if each not in searchers]
    run = Run("tune", game, vouched, seed, deals, options)
    with open_experiment(run, variants, "quick", threads, store, executor, progress) as experiment:
        experiment.expected = 2 * cost * most
        fits = range(count_fits(game, confirmers))
        if not game._training:
            # The candidates then go on from the fits that `balance` has left in the cache.
            for base, fit in product(bases, fits):
                experiment.fitter.fitted(base, everyone, fit)
        points = _points(experiment, targets, values, searchers, deals, start)
        candidates, (point, *ties) = _race(experiment, targets, points, searchers, deals, start)
        if confirmers != searchers and len(points) > 1:
            # The searchers only choose what the stronger agent is to try.
            nearest = sorted(candidates, key=lambda each: each["miss"].value)[:_FINALISTS]
            finalists, games = [each["values"] for each in nearest], max(_LEAST_GAMES, most // 2)
            final = partial(_race, experiment, targets, agents=confirmers, deals=games, start=start)
            raced, (point, *ties) = final(finalists)
            is_solved = all(plays_solution(*pair) for pair in product(bases, confirmers))
            if is_solved and all(each["miss"].low > near for each in raced):
                # The searchers may play far from the solution, and so have passed over the best.
                point, *ties = final(points)[1]
        tuned, (first_look, looks) = _at(targets, point), _looks(most, _CONFIRMING_LOOKS)
        judge = Judge(experiment, confirmers, first_look, looks, near, _fresh_seed(seed), start)
        confirmations, failed = judge.of_change(targets, tuned)
        after = confirmations["after"]
        experiment.runner.meter_aside(1)(1)
        flags = {"target": goal.name, "tolerance": near, "games": deals}
        flags |= {"agents": label_of(searchers), "confirm": label_of(confirmers)}
        flags["confirm-games"] = None if confirm_games is None else most
        result = Tuning(
            **experiment.provenance(list(tuned), everyone) | {"players": counts_of(bases)},
            **experiment.recipe(game, flags, refit, ranges),
            games=experiment.games,
            start=run.options["start"],
            agents=[agent.label for agent in searchers],
            target=goal.name,
            tolerance=near,
            best=point,
            verdict=after.verdict,
            miss=after.miss,
            confirmed=_figures(bases, after),
            confirmed_by=label_of(confirmers),
            before=_figures(bases, confirmations.get("before")),
            ties=ties,
            candidates=candidates,
            _tuned=next(iter(tuned)),
            _values=values,
            _goals=[each.goal for each in targets.values()],
            _confirmations=confirmations,
        )
        result.notes.extend(test.text for test in failed)
        return experiment.runner.finish(result)


def _points(
    experiment: Experiment,
    targets: Targets,
    values: dict[str, list[Any]],
    agents: list[Agent],
    deals: int,
    start: Start,
) -> list[Point]:
    """Those to be raced. Among several rules, short trials on deals of their own pick them."""

    def scout(point: Point) -> float:
        games = range(max(_LEAST_GAMES, deals // 16))
        trial = Trial(experiment, _at(targets, point), agents, games, start)
        return trial.miss(experiment.play(trial.jobs, seed ^ 2**62), CONFIDENCE).value

    seed = experiment.runner.run.seed
    return grid_of(values) if len(values) == 1 else propose(values, seed, scout)


def _race(
    experiment: Experiment,
    targets: Targets,
    points: list[Point],
    agents: list[Agent],
    deals: int,
    start: Start,
) -> tuple[list[dict[str, Any]], list[Point]]:
    """All candidates, and the points of those that no other surely beats, best first."""

    def growths(found: Found) -> dict[str, float]:
        for number in left:
            trial, own = trials[number], candidates[number]
            own["games"] = sum(found[key].games for key in trial.jobs)
            own["miss"] = trial.miss(found, corrected(len(points) * STAGES))
        bar = min(candidates[number]["miss"].high for number in left)
        left[:] = [number for number in left if candidates[number]["miss"].low <= bar]
        return {key: 1 for number in left for key in trials[number].jobs if len(left) > 1}

    first_look, looks = _looks(deals, STAGES)
    trials = [
        Trial(experiment, _at(targets, point), agents, first_look, start, str(number))
        for number, point in enumerate(points)
    ]
    candidates: list[dict[str, Any]] = [{"values": point} for point in points]
    left, jobs = list(range(len(points))), {k: job for t in trials for k, job in t.jobs.items()}
    experiment.expected += looks * sum(job.core_seconds() for job in jobs.values())
    experiment.play_until_decided(jobs, growths, looks)
    left.sort(key=lambda number: candidates[number]["miss"].value)
    return candidates, [points[number] for number in left]


def _at(targets: Targets, point: Point) -> Targets:
    return {game_at(base, point): target for base, target in targets.items()}


def _looks(deals: int, most: int) -> tuple[range, int]:
    """The first look, and how many double it to about so many deals."""
    looks = min(most, 1 + int(math.log2(deals / _LEAST_GAMES)))
    return range(deals >> (looks - 1)), looks


def _fresh_seed(seed: int) -> int:
    """One that neither the search nor a fit has played on."""
    fresh = seed ^ 2**63
    return fresh ^ 2**61 if fresh == SEED else fresh


def _figures(bases: list[Game], trial: Confirmation | None) -> dict[str, Estimate]:
    named: dict[str, Estimate] = {}
    for game, figures in zip(bases, trial.figures if trial else [], strict=False):
        count = f" with {plural(game.players, 'player')}" if len(bases) > 1 else ""
        named |= {name + count: figure for name, figure in figures.items()}
    return named


def _confirmers(
    bases: list[Game], goal: Goal, searchers: list[Agent], named: Agents | None
) -> list[Agent]:
    """Unequal seats are part of the question, and an expert needs no other to confirm it."""
    game, first = bases[0], searchers[0]
    if named is not None:
        return list_agents(game, named)
    if any(agent.label != first.label for agent in searchers) or is_one_of(first, "expert"):
        return searchers
    settings = parts_of_spec(first.label) if is_one_of(first, PLAYER) else []
    weights = [each for each in settings if each.startswith("weights=")]
    if game._training:
        spec = JUDGE
    elif goal.name == "fair" and all(map(solved, bases)):
        spec = "expert"
    else:
        spec = PLAYER if game._definition.keeps_secrets else CHECKER
    return [resolve_agent(game, ":".join([spec, *weights]))]
