"""The short form of `check`. It looks only for the faults that would give wrong figures unseen."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout

from boardsim import _core
from boardsim.checking.inspection import Depth, Fault, Inspector
from boardsim.checking.trial import Problem, Trial, definition_of
from boardsim.kit.slips import require_no_slip
from boardsim.model.game import Game
from boardsim.support import cache
from boardsim.support.errors import Blame, GameError

# The interpreter asks about every action at each step, so a game of many actions gets fewer steps.
_QUESTIONS, _MOST_QUESTIONS, _QUESTIONS_A_STEP = 12_000, 32_000, 40
_LEAST_STEPS = 30
_COMPILED_STEPS = 2000

_passed: set[object] = set()


def check_briefly(game: Game, engine: str = "auto") -> None:
    """Once for each game, number of players and setting of its switches."""
    if not game._kind.can_play():
        return
    definition, is_compiled = definition_of(game), engine != "reference" and not game._interprets
    switches = tuple(getattr(game._rules, name) for name in sorted(definition.layout.switches))
    if (key := (game._code, game.players, switches, is_compiled)) in _passed:
        return
    assert definition.source.code
    require_no_slip(definition.source.code, game.players)
    compiled = game._native if is_compiled else None
    if os.environ.get("BOARDSIM_CHECK") == "0":
        return
    if cache.read("checked", key):
        _passed.add(key)
        return
    with _undisturbed():
        fault = next(_faults(game, compiled), None)
    if fault:
        error = GameError(f"{game.title} fails its check. {Problem(*fault).text}")
        command = f"boardsim check {game._label} --players {game.players}"
        note = f"`{command}` shows a game with it. To play all the same, set BOARDSIM_CHECK=0."
        error.add_note(Blame(note))
        raise error
    _passed.add(key)
    cache.write(b"passed", "checked", key)


def _faults(game: Game, compiled: _core.Game | None) -> Iterator[Fault]:
    of_step = game.num_actions + _QUESTIONS_A_STEP
    steps = max(2, min(_LEAST_STEPS, _MOST_QUESTIONS // of_step), _QUESTIONS // of_step)
    if compiled or game._hides:
        yield from _in_games(game, game._outline, compiled, Depth.DRAWS, steps)
    if compiled and game._hides:
        yield from _in_games(game, compiled, None, Depth.CHOICES, min(_COMPILED_STEPS, 100 * steps))


def _in_games(
    game: Game, native: _core.Game, twin: _core.Game | None, depth: Depth, steps: int
) -> Iterator[Fault]:
    inspector, deal = Inspector(definition_of(game), depth), 0
    while steps > 0:
        trial = Trial(game, 0, deal, inspector=inspector, most_steps=steps)
        if fault := trial.play(native, twin):
            if fault.kind in ("leak", "engines"):
                yield fault
            elif twin:
                alone = [Trial(game, 0, deal, most_steps=steps).play(own) for own in (native, twin)]
                if alone[0] and not alone[1]:
                    yield Fault("engines", f"only the interpreted game fails: {alone[0].cause}")
            return  # The run will meet any other fault itself, and name its own game.
        steps, deal = steps - len(trial.steps), deal + 1


@contextmanager
def _undisturbed() -> Iterator[None]:
    """A designer's `print` and `breakpoint()` are meant for the games that were asked for."""
    hook, sys.breakpointhook = sys.breakpointhook, lambda *_, **__: None
    try:
        with redirect_stdout(io.StringIO()):
            yield
    finally:
        sys.breakpointhook = hook
