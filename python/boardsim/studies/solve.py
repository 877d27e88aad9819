"""The exact result of a game under best play."""

import time
from dataclasses import dataclass, fields
from typing import Any

from boardsim.checking.gate import require_fit_to_play
from boardsim.games.registry import GameLike, as_game
from boardsim.model.game import Game
from boardsim.model.sides import Aim
from boardsim.report.notebook import to_html
from boardsim.report.parts import Line, Part, Table
from boardsim.report.wording import duration, players_text
from boardsim.rules.writing import rules_in_words
from boardsim.solving.solver import solution_or_obstacle
from boardsim.support.errors import InputError


@dataclass(frozen=True, repr=False)
class Solution:
    """What a game comes to if every side plays its best. The lists have a number for each seat."""

    game: str
    players: int
    rules: dict[str, Any]
    """The rules that differ from the standard ones."""
    win_share: list[float]
    mean_score: list[float]
    """Unless points are played for, other play that is just as good may give other scores."""
    success: float | None
    """The chance of winning a game with `is_won`."""
    error: float
    """What is played for, a win or points, is right to within this."""
    method: str
    """`search`, `value iteration` or `regret minimization`."""
    positions: int
    """How many were looked at."""
    seconds: float
    _game: Game

    def to_dict(self) -> dict[str, Any]:
        """What `boardsim solve --json` prints."""
        return {f.name: getattr(self, f.name) for f in fields(self) if not f.name.startswith("_")}

    def __repr__(self) -> str:
        shares = ", ".join(f"{share:.2%}" for share in self.win_share)
        return f"<Solution of {self.game}: win shares {shares}>"

    def _repr_html_(self) -> str:
        return to_html(self._view())

    def _view(self) -> list[Part]:
        sides = self._game._sides
        has_wins = sides.has_rivals or sides.aim == Aim.SUCCESS
        table = Table(["Seat"], ["Win share", "Mean score"] if has_wins else ["Mean score"])
        for seat, (share, score) in enumerate(zip(self.win_share, self.mean_score, strict=True)):
            table.add(str(seat + 1), *([f"{share:.2%}"] if has_wins else []), f"{score:.4f}")
        played = f"{self._game.title}, {players_text(self.players)}, {rules_in_words(self.rules)}"
        closing = f"Solved by {self.method}, over {self.positions:,} positions"
        closing += f", in {duration(self.seconds)}."
        if sides.aim == Aim.POINTS and sides.has_rivals:
            closing += " The players play for points, and equally good play may win more or less."
        return [Line(f"{played}: under best play", "bold"), "", table, "", closing]


def solve(game: GameLike) -> Solution:
    """Work out exactly what a game of your own comes to under best play.

    It serves one player, a table that plays together without secrets, and two sides. Any other
    game, or one that is too large, raises `boardsim.InputError`.

    >>> import boardsim
    >>> from boardsim.kit.examples.tic_tac_toe import TicTacToe
    >>> boardsim.solve(TicTacToe).win_share
    [0.5, 0.5]
    """
    game, began = as_game(game), time.perf_counter()
    require_fit_to_play(game)
    if isinstance(found := solution_or_obstacle(game), str):
        raise InputError(f"{game.title} cannot be solved: {found}")
    return Solution(
        game=game.name,
        players=game.players,
        rules=game.changed_rules,
        win_share=list(found.win_share),
        mean_score=list(found.mean_score),
        success=found.win_share[0] if game._sides.aim == Aim.SUCCESS else None,
        error=found.error,
        method=found.method,
        positions=found.positions,
        seconds=time.perf_counter() - began,
        _game=game,
    )
