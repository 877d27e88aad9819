"""Finds the value of a rule that meets a target."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar

from boardsim.agents.seating import Agents, list_agents
from boardsim.games.registry import as_game
from boardsim.model.game import Game
from boardsim.play.runner import ExecutorLike, Progress, StorePath, open_runner
from boardsim.report.charts import Dots
from boardsim.report.findings import Finding, Section
from boardsim.report.wording import basis, listed
from boardsim.rules.writing import rule_file
from boardsim.stats.estimate import Estimate
from boardsim.stats.intervals import CONFIDENCE
from boardsim.store.manifest import Run, rules_fingerprint
from boardsim.studies.endings import no_verdict
from boardsim.studies.grids import game_at, point_text, range_texts, read_values
from boardsim.studies.race import LEAST_GAMES, STAGES, Race
from boardsim.studies.results import StudyResult, about_command, about_run
from boardsim.studies.simulation import Result
from boardsim.studies.targets import read_target
from boardsim.support.arguments import check_seed, count, fraction
from boardsim.support.errors import require

DEFAULT_GAMES = 100_000


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Tuning(StudyResult):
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
    _tuned: Game

    @property
    def tuned_game(self) -> Game:
        return self._tuned

    def save_rules(self, path: str | os.PathLike[str]) -> None:
        """Write a rule file with the best value."""
        self._save(path, rule_file(self._tuned._rules, self.game))


def tune(
    game: Game | str,
    *,
    over: Mapping[str, Iterable[Any]],
    target: str | Callable[[Result], float] = "fair",
    tolerance: float | str | None = None,
    games: int | float | str = DEFAULT_GAMES,
    agents: Agents = "greedy",
    seed: int = 0,
    threads: int | None = None,
    store: StorePath = None,
    executor: ExecutorLike = None,
    progress: Progress | None = None,
) -> Tuning:
    """Race the values in `over`, and confirm the winner on a fresh seed.

    Args:
        target: `fair`, a metric's value such as `mean_rounds=6`, equal worth of a group of options
            such as `equal=jars`, or a function of a `Result` that should come out as zero.
        tolerance: How near counts as met. docs/what-if.md has the defaults.
        games: The most deals that one candidate plays, and those of the confirmation.

    >>> tune("azul", over={"seat_bonus[1]": range(0, 7, 2)}, games=20_000).best
    {'seat_bonus[1]': 2}
    """
    game, seed = as_game(game), check_seed(seed)
    values = read_values(game, over)
    require("players" not in values, "the number of players is no rule to tune; sweep it")
    aim, players = read_target(game, target), list_agents(game, agents)
    deals, near = count("games", games, LEAST_GAMES), aim.tolerance
    if tolerance is not None:
        near = fraction("tolerance", tolerance, 0, 0.25 if aim.is_share else 10**6)
    tables = [game_at(game, {key: value}) for key, own in values.items() for value in own]
    for table in tables:
        aim.jobs(table, players, range(0))
    ranges, labels = range_texts(values), [agent.label for agent in players]
    options = {"over": ranges, "target": aim.name, "target fingerprint": aim.fingerprint}
    options["set of rules fingerprint"] = rules_fingerprint(tables)
    run = Run("tune", game, players, seed, deals, options)
    with open_runner(run, threads, store, executor, progress) as runner:
        race = Race(runner, aim, values, deals)
        section, best = _section(race, near, ",".join(labels)), race.confirmation
        flags = {"target": aim.name, "tolerance": near, "games": deals, "agents": ",".join(labels)}
        result = Tuning(
            **about_run(runner, best.game),
            **about_command("tune", game, flags | {"seed": seed}, ranges),
            games=race.games,
            agents=labels,
            target=aim.name,
            tolerance=near,
            best=best.point,
            verdict=section.verdict,
            miss=best.miss,
            confirmed=aim.figures(best.evidence, CONFIDENCE),
            ties=[each.point for each in race.ties],
            candidates=[{"values": c.point, "games": c.games, "miss": c.miss} for c in race.field],
            _title=f"Tuning {listed(list(values))} in {game.title}",
            _sections=[section],
            _tuned=best.game,
        )
        return runner.finish(result)


def _section(race: Race, near: float, agent: str) -> Section:
    aim, best = race.aim, race.confirmation
    figures, point = aim.figures(best.evidence, CONFIDENCE), point_text(best.point)
    cut = no_verdict([tally for sums in best.evidence[0] for tally in sums.tallies])
    if cut and not aim.name.startswith("cut_short="):
        verdict, opening = "undecided", f"{cut}. The nearest is {point}"
    elif best.miss.high <= near:
        verdict, opening = "met", f"{point} meets the target"
    elif best.miss.low > near:
        verdict, opening = (
            "not_met",
            f"No value was found to meet the target. The nearest is {point}",
        )
    else:
        verdict, opening = "undecided", f"{point} comes nearest, and may meet the target"
    allowed = f"{100 * near:g}%" if aim.is_share else f"{near:g}"
    text = (
        f"{opening}: on a fresh seed it misses by {aim.text(best.miss)}, where {allowed} is "
        f"allowed {basis(agent, best.games, len(figures))}."
    )
    if ties := [point_text(each.point) for each in race.ties]:
        text += f" It cannot be told apart from {listed(ties)}."
    estimates = {"miss": best.miss, **figures}
    finding = Finding("tune", agent, verdict, text, best.games, estimates, aim.name, len(figures))
    chart = Dots(
        title="How far each candidate missed, in the search",
        reading="Nearer to zero is better. A long line is a candidate that dropped out early.",
        axis="Distance from the target",
        percent=aim.is_share,
        comparisons=len(race.field) * STAGES,
        series={"": {point_text(each.point): each.miss for each in race.field}},
        center=0,
    )
    title = f"Which value meets the target {aim.name}?"
    return Section("tune", title, verdict, text, [finding], [chart])
