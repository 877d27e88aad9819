"""What Ctrl-C leaves of a fit."""

from boardsim.agents.weights import Weights


class FitStopped(KeyboardInterrupt):
    """It has the weights that had been learned by then."""

    def __init__(self, weights: Weights, games: int) -> None:
        super().__init__()
        self.weights, self.games = weights, games
