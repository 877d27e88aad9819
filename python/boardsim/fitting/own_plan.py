"""The self-play that fits a designer's game, sized by what its games cost."""

from boardsim.model.definition import Generation, Plan, Training
from boardsim.model.game import Game

# What one generation may take, in microseconds of one core by the game's forecast.
_GENERATION = 150_000
# To learn from one seat's view of one position, and for each number in that view.
_ROW, _INPUT = 1.5, 0.07
_LEAST_GAMES, _CHUNKS = 48, 4
_GENERATIONS = 40
_FIRST_RATE, _LAST_RATE = 1e-2, 2e-4
_SIZES = {"quick": 0.5, "standard": 1, "full": 3}


def own_training(game: Game) -> Training:
    length = game._costs.usual_actions
    # Without chance, only slips keep a short game from following the same few lines. Few stretches
    # are then free of them, so a position leans more on the value of the next.
    is_certain = not (game._costs.chance_events or game._hides)
    return Training(
        weights_file=None,
        full=own_plan(game, "full"),
        refit=own_plan(game, "standard"),
        slips=min(max((400 if is_certain else 200) // length, 5), 50 if is_certain else 30),
        table=lambda _: {},
        has_seen=lambda *_: False,
        trust=min(max(1 - 5 / length, 0.35), 0.9) if is_certain else 0.9,
    )


def own_plan(game: Game, effort: str) -> Plan:
    size = _SIZES[effort]
    costs, count = game._costs, round(size * _GENERATIONS)
    learning = (costs.usual_actions + 1) * (_ROW + _INPUT * game._observation_size)
    games = max(_LEAST_GAMES, int(size * _GENERATION / game.players / (costs.skilled + learning)))
    chunk = games // _CHUNKS
    rates = (_FIRST_RATE * (_LAST_RATE / _FIRST_RATE) ** (n / count) ** 2 for n in range(count))
    first = Generation("random", games, _FIRST_RATE, chunk)
    later = (Generation("skilled", games, rate, chunk) for rate in rates)
    return Plan([first, *later], starts_anew=True)
