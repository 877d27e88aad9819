"""Where a game turned: the mistakes and the draws that changed a chance of winning most."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from boardsim.studies.review.judge import Chances, Judgement

# Below this, the search cannot tell a loss from its own noise.
LEAST_LOSS = 0.5
# The least swing in the agents' mean, and in each of them. A mistake has the search to back it up,
# and an agent that would have made it too sees no change. A draw has only the two agents.
_BY_MISTAKE, _BY_LUCK = (0.05, -0.02), (0.1, 0.05)
_MOST = 5


class Swing(NamedTuple):
    number: int
    cause: str
    seat: int
    before: float
    after: float


def turning_points(judged: Sequence[Judgement]) -> list[Swing]:
    """In the order of the game."""
    swings = list(_swings(judged))
    largest = sorted(swings, key=lambda each: -abs(each.after - each.before))[:_MOST]
    return [each for each in swings if each in largest]


def _swings(judged: Sequence[Judgement]) -> Iterator[Swing]:
    for number, each in enumerate(judged, start=1):
        move, game = each.move, each.move.before.game
        seat, before, after = move.before.player, each.before, each.after
        # No move is better than the best, so a rise would only show what the playouts had missed.
        if each.loss >= LEAST_LOSS and _has_risen(after, before, seat, *_BY_MISTAKE):
            cause = f"{move.text}. Better: {move.before._explained(each.best)}"
            yield Swing(number, cause, seat, before.values[seat], after.values[seat])
        # With hidden cards, two seats' chances differ by what each knows, and not by luck alone.
        if number < len(judged) and move.draws and not game._hides:
            drawn = judged[number].before
            seat = max(range(game.players), key=lambda s: drawn.values[s] - after.values[s])
            cause = "Luck after this move"
            if not game._definition.defers_draws:
                cause += f": {'; '.join(move.draws)}"
            if _has_risen(after, drawn, seat, *_BY_LUCK):
                yield Swing(number, cause, seat, after.values[seat], drawn.values[seat])


def _has_risen(first: Chances, second: Chances, seat: int, in_mean: float, in_each: float) -> bool:
    changes = first.changes_to(second, seat)
    return sum(changes) / len(changes) >= in_mean and min(changes) >= in_each
