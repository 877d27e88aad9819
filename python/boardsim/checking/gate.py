"""Where every way to play a game passes through the short check."""

from boardsim.model.game import Game


def require_fit_to_play(game: Game, engine: str = "auto") -> None:
    if game._definition.needs_check:
        # Imported here, since the built-in games start without NumPy.
        from boardsim.checking.short import check_briefly

        check_briefly(game, engine)
