"""Finds the value of a rule that meets a target."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from boardsim.agents.seating import Agent, Agents, list_agents, notes_on, own_among, resolve_agent
from boardsim.agents.specs import is_one_of
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.runner import ExecutorLike, Progress, StorePath, open_runner
from boardsim.play.setups import Start, position_of
from boardsim.report.tidy import Row
from boardsim.report.wording import listed
from boardsim.rules.writing import tuned_rule_file
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE
from boardsim.store.manifest import Run, rules_fingerprint
from boardsim.studies.about import about_command, about_run, start_flag
from boardsim.studies.counts import Counts, about_counts, at_each_count
from boardsim.studies.defaults import CHECKER, PLAYER, agents_or, earlier_run
from boardsim.studies.grids import as_columns, game_at, range_texts, read_values
from boardsim.studies.race import CONFIRMING_LOOKS, LEAST_GAMES, Race, fresh_seed
from boardsim.studies.refit import Fitter, check_refit, refit_flags
from boardsim.studies.results import WhatIfResult
from boardsim.studies.simulation import Result
from boardsim.studies.targets import target_for
from boardsim.studies.tune_outcome import Outcome, spec_of
from boardsim.support.arguments import check_seed, count, fraction
from boardsim.support.errors import require

DEFAULT_GAMES = 100_000
# Of one core, for each number of players.
_CONFIRMING_SECONDS = 120
_OUTCOMES = {
    "met": "which was met",
    "not_met": "which was not met. This is only the nearest value that was tried",
    "undecided": "which was not shown to be met. This is the nearest value that was tried",
}


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Tuning(WhatIfResult):
    """The best value that was found. `games` counts all that were played."""

    stored_as: ClassVar = "Tuning"
    agents: list[str]
    target: str
    tolerance: float
    best: dict[str, Any]
    verdict: str
    """`met`, `not_met` or `undecided`, from the fresh games alone."""
    miss: Estimate
    """How far the best is from the target, on a fresh seed."""
    confirmed: dict[str, Estimate]
    """The target's figures, from those same fresh games."""
    ties: list[dict[str, Any]]
    """Other values that could not be told apart from the best."""
    candidates: list[dict[str, Any]]
    """The `values`, `games` and `miss` of each in the search."""
    confirmed_by: str = ""
    """The spec of the agent behind `verdict`."""
    before: dict[str, Estimate] = field(default_factory=dict)
    """The same figures as `confirmed`, without the change."""
    _tuned: Game

    def __post_init__(self) -> None:
        # In the first release the searching agents confirmed, and a stored result does not say so.
        object.__setattr__(self, "confirmed_by", self.confirmed_by or ",".join(self.agents))

    @property
    def tuned_game(self) -> Game:
        return self._tuned

    def _tidy(self) -> list[Row]:
        points = [*(each["values"] for each in self.candidates), self.best]
        *tried, best = as_columns(points, "stage", "agent")
        searched = {"stage": "search", "agent": ",".join(self.agents)}
        rows: list[Row] = [
            (searched | own, "miss", each["miss"])
            for own, each in zip(tried, self.candidates, strict=True)
        ]
        stages: tuple[tuple[str, dict[str, Any], dict[str, Estimate]], ...] = (
            ("before", {}, self.before),
            ("confirmed", best, {"miss": self.miss} | self.confirmed),
        )
        for stage, own, figures in stages:
            told = {"stage": stage, "agent": self.confirmed_by} | own
            rows += [(told, metric, figure) for metric, figure in figures.items()]
        return rows

    def save_rules(self, path: str | os.PathLike[str]) -> None:
        """Write a rule file with the best value, and with the changes that the game had before."""
        heading = f"Tuned for the target {self.target}, {_OUTCOMES[self.verdict]}."
        base, tuned = self._game._rules, self._tuned._rules
        self._save(path, tuned_rule_file(base, tuned, self.best, self.game, heading))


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
        confirm: The agent behind the verdict. By default, `expert:nodes=200`.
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
    aim, searchers = target_for(bases, target), list_agents(game, agents_or(PLAYER, agents, store))
    is_earlier = earlier_run(store) is not None and confirm is None
    confirmers = searchers if is_earlier else _confirmers(game, searchers, confirm)
    deals, near = count("games", games, LEAST_GAMES), aim.tolerance
    if tolerance is not None:
        near = fraction("tolerance", tolerance, 0, 0.25 if aim.is_share else 10**6)
    variants = [game_at(b, {key: v}) for b in bases for key, own in values.items() for v in own]
    for each in variants:
        aim.jobs(each, searchers, range(0))
    trial = [job for base in bases for job in aim.jobs(base, confirmers, range(LEAST_GAMES))]
    cost = sum(job.core_seconds() for job in trial) / LEAST_GAMES
    if confirm_games is not None:
        totals = _doublings(count("confirm games", confirm_games, LEAST_GAMES))
    elif spec_of(confirmers) == spec_of(searchers):
        totals = [deals]
    else:
        totals = _doublings(
            min(deals, max(LEAST_GAMES, int(_CONFIRMING_SECONDS * len(bases) / cost)))
        )
    ranges, counts, cast = range_texts(values), about_counts(bases), searchers + confirmers
    options: dict[str, Any] = {
        "over": ranges,
        "target": aim.name,
        "target fingerprint": aim.fingerprint,
    }
    options |= {"set of rules fingerprint": rules_fingerprint(variants)} | counts.options
    position = position_of(variants, start)
    flags = (
        counts.flags
        | start_flag(position)
        | {"target": aim.name, "tolerance": near, "games": deals}
    )
    flags |= {"agents": spec_of(searchers), "confirm": spec_of(confirmers)}
    flags |= {"confirm-games": totals[-1]} if confirm_games is not None else {}
    options |= {"refit": check_refit(refit, variants, cast), "start": position}
    # A store knows a built-in agent by its spec, but must vouch for the code of a user's.
    vouched = searchers + [each for each in own_among(confirmers) if each not in searchers]
    run = Run("tune", game, vouched, seed, deals, options)
    with open_runner(run, threads, store, executor, progress) as runner:
        fitter, fresh = Fitter(runner, "quick", variants), fresh_seed(seed, cast)
        race = Race(runner, fitter, aim, bases, start)
        race.later = 3 * cost * totals[0]
        point, *ties = race.search(values, searchers, deals)
        best = race.confirm(point, confirmers, fresh, totals, near)
        is_changed = best.variants != bases and not is_earlier
        before = race.confirm({}, confirmers, fresh, totals[:1], near) if is_changed else None
        runner.meter_aside(1)(1)
        outcome = Outcome(race, bases, values, near, best, before, ties)
        section = outcome.section()
        result = Tuning(
            **about_run(runner, *best.variants) | counts.fields,
            **about_command("tune", game, flags | {"seed": seed} | refit_flags(refit), ranges),
            games=race.games,
            start=position,
            agents=[agent.label for agent in searchers],
            target=aim.name,
            tolerance=near,
            best=point,
            verdict=section.verdict,
            miss=best.miss,
            confirmed=outcome.figures,
            confirmed_by=spec_of(confirmers),
            before=aim.figures(before.evidence, CONFIDENCE) if before else {},
            ties=ties,
            candidates=[{"values": c.point, "games": c.games, "miss": c.miss} for c in race.field],
            _title=f"Tuning {listed(list(values))} in {game.title}",
            _sections=[section],
            _tables=outcome.seat_tables(),
            _tuned=best.variants[0],
        )
        notes = notes_on(confirmers, best.variants) + fitter.notes(best.variants, cast)
        result.notes.extend(note for note in notes if note not in result.notes)
        return runner.finish(result)


def _confirmers(game: Game, searchers: list[Agent], named: Agents | None) -> list[Agent]:
    """Unequal seats are part of the question, and an expert needs no other to confirm it."""
    if named is not None:
        return list_agents(game, named)
    first = searchers[0]
    if any(agent.label != first.label for agent in searchers) or is_one_of(first, "expert"):
        return searchers
    settings = first.label.split(":") if is_one_of(first, PLAYER) else []
    weights = [each for each in settings if each.startswith("weights=")]
    return [resolve_agent(game, ":".join([CHECKER, *weights]))]


def _doublings(most: int) -> list[int]:
    totals = (most >> looks_left for looks_left in reversed(range(CONFIRMING_LOOKS)))
    return [total for total in totals if total >= LEAST_GAMES]
