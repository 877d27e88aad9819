"""Fits the agents' weights to some rules, and plays them against the shipped ones."""

import math
import os
import time
from dataclasses import dataclass, replace
from typing import Any

from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import Weights
from boardsim.checking.gate import require_fit_to_play
from boardsim.experiment.duels import duel_rows, share_chart
from boardsim.experiment.fitter import gain_of
from boardsim.experiment.results import AnyResult, naming_game
from boardsim.fitting.cache import EFFORTS, Order, fitted_weights
from boardsim.fitting.stopped import FitStopped
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.play.runner import Progress, check_progress
from boardsim.report.charts import Chart
from boardsim.report.parts import Part, Table
from boardsim.report.tidy import Row
from boardsim.report.wording import duration, percent, signed
from boardsim.stats.estimate import Estimate
from boardsim.store.outputs import save_text
from boardsim.support.arguments import check_seed, check_threads, one_of
from boardsim.support.errors import Interrupted

# The games of the closing match, for two players.
MATCHES = {"skilled": 10_000, "expert:nodes=1000": 1000}


@dataclass(frozen=True)
class Gain:
    """How an agent with the new weights did against itself with the shipped ones.

    A designer's game has none, so there it meets `greedy`.
    """

    agent: str
    games: int
    win_share: Estimate | None
    """An even share is one over the number of sides. A game of one side has none."""
    margin: Estimate
    """Its score less the mean of the others'. With one side, both play the same deals."""


@dataclass(frozen=True, repr=False, eq=False, kw_only=True)
class Fit(AnyResult):
    """Fitted weights, and how they did. `win_share` and `margin` are those of `skilled`."""

    effort: str
    checksum: str
    """Stands for the weights in a stored run."""
    win_share: Estimate | None
    margin: Estimate
    matches: list[Gain]
    _weights: Weights
    _game: Game

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the file that a spec names, as in `skilled:weights=FILE`."""
        save_text(path, self._weights.to_text(), self._game._files)

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim fit --json` prints."""
        return super().to_dict() | {"matches": [vars(gain) for gain in self.matches]}

    def __repr__(self) -> str:
        return f"<Fit of {self.game}: skilled gains {self.margin.value:+.1f} points>"

    def _tidy(self) -> list[Row]:
        labeled = (({"agent": gain.agent, "games": gain.games}, gain) for gain in self.matches)
        return [row for labels, gain in labeled for row in duel_rows(labels, gain)]

    def _charts(self) -> dict[str, Chart]:
        shares = {gain.agent: gain.win_share for gain in self.matches if gain.win_share}
        return share_chart(shares, self._game._sides.count)

    def _view(self) -> list[Part]:
        table = Table(["With the new weights"], ["Games", "Win share", "Margin"])
        for gain in self.matches:
            share = percent(gain.win_share) if gain.win_share else ""
            table.add(gain.agent, f"{gain.games:,}", share, signed(gain.margin))
        even = f"An even share is {self._game._sides.even_share:.1%}. " if self.win_share else ""
        rival = "itself with the shipped weights" if self._game._training else "greedy"
        closing = (
            f"Each agent played against {rival}. {even}Ranges are 95% "
            f"intervals. It took {duration(self.seconds)}."
        )
        parts: list[Part] = (
            [table, "", closing] if self.matches else ["No match has tried the weights."]
        )
        return self._framed(*parts, setting=f", {self.effort} fit")


def fit(
    game: GameLike,
    *,
    effort: str = "standard",
    seed: int = 0,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Fit:
    """Fit the weights of `skilled` and `expert` to this game's rules and number of players.

    The agents play against themselves and learn from those games. Then the new weights meet the
    shipped ones on other deals. `save(path)` writes them, and a spec takes `weights=path`.

    The efforts `quick`, `standard` and `long` start from the shipped weights, and `full` from
    nothing. Under the standard rules, `full` and `long` make weights for every number of players.
    For a game of your own, every effort starts from nothing, and the weights meet `greedy`.

    Ctrl-C raises `boardsim.Interrupted`, whose `partial` can save what has been learned.
    """
    game, seed, threads = as_game(game), check_seed(seed), check_threads(threads)
    effort, tell = one_of("effort", effort, list(EFFORTS)), check_progress(progress)
    began, order = time.perf_counter(), Order(game, effort, seed)
    require_fit_to_play(game)
    plan = order.plan()
    share, notes = EFFORTS[effort] * 2 / max(2, game.players), list(game.notes)
    loss = "plays better with the shipped weights" if game._training else "plays worse than greedy"
    deals = {spec: max(1, round(games * share / game.players)) for spec, games in MATCHES.items()}
    total, played = plan.games + sum(deals.values()) * max(2, game._sides.count), 0

    def on_played(games: int) -> None:
        nonlocal played
        played += games
        tell(played, total)

    weights, games, gains = None, plan.games, []
    try:
        weights = fitted_weights(order, threads, on_played)
        for spec, count in deals.items():
            fitted = replace(parse_spec(spec, game), weights=weights)
            gain = gain_of(game, fitted, range(count), seed, threads)
            gains.append(Gain(spec, gain.games, gain.edge.get("win_share"), gain.edge["margin"]))
            notes += [f"{spec} {loss}."] if gain.is_loss else []
            on_played(gain.games)
    except FitStopped as stop:
        weights, games = stop.weights, stop.games
    except KeyboardInterrupt:
        pass
    if not weights:
        raise Interrupted(None)
    result = Fit(
        **naming_game(game),
        seed=seed,
        games=games,
        partial=len(gains) < len(deals),
        seconds=time.perf_counter() - began,
        notes=notes,
        effort=effort,
        checksum=weights.checksum,
        win_share=gains[0].win_share if gains else None,
        margin=gains[0].margin if gains else Estimate(math.nan, -math.inf, math.inf),
        matches=gains,
        _weights=weights,
        _game=game,
    )
    if result.partial:
        raise Interrupted(result)
    return result
