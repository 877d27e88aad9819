"""Foretells what a designer's game takes, by counting the work in a few random games.

No clock is read, so a study has the same size on every machine.
"""

from contextlib import suppress

from boardsim import _core
from boardsim.kit.layout import Layout
from boardsim.model.definition import Costs
from boardsim.support.errors import GameError

_GAMES = 24
_MOST_ACTIONS = 5000
# As cpp/kit/futures.hpp has them.
_MOST_WAYS, _MOST_KINDS, _SAMPLES, _GUESSES = 36, 12, 4, 4
# Of its four favorites, some are hopeless.
_BREADTH = 3


def costs_of(native: _core.Game, layout: Layout) -> Costs:
    blueprint, players = layout.blueprint, layout.players
    games = actions = choices = draws = futures = near_futures = 0
    with suppress(GameError):  # The run itself will meet the fault, and name its own game.
        while games < _GAMES and actions < _MOST_ACTIONS:
            games += 1
            stream = _core.Stream.for_seat(0, games, 0)
            state = native.new_state(_core.Stream.for_chance(0, games))
            draws += state.awaits_chance
            state.settle_chance()
            while not state.is_over:
                legal = state.legal_actions()
                state.try_apply(legal[stream.below(len(legal))])
                ways = min(len(state.chance_weights()), _MOST_WAYS)
                actions, draws = actions + 1, draws + bool(ways)
                if len(legal) > 1:
                    choices += 1
                    futures += len(legal) * (min(1 + ways, 3) if blueprint.hides else 1 + ways)
                    near_futures += min(len(legal), _BREADTH) * (
                        1 + ways if ways <= _MOST_KINDS else _SAMPLES
                    )
                state.settle_chance()
    # Microseconds for one call, for the list of the legal actions, and for one look of the network.
    call = 0.025 + 0.0003 * layout.size
    listing = call + 0.004 * len(blueprint.choices)
    look = 0.3 + 0.003 * sum(layout.observation_parts().values())
    hidden = (sum(f.first_values) for _, f in layout.fields if f.private and f.kind == "pile")
    guess = call + 0.03 * sum(hidden) if blueprint.hides else 0
    per_seat = 1 / (games * players)
    futures *= _GUESSES if blueprint.hides else 1
    random = max(actions, 1) * (call + listing) * per_seat
    greedy = random + (futures * call * (3 + players) + choices * _GUESSES * guess) * per_seat
    skilled = random + choices * (look + call * players + guess) * per_seat
    node = 0 if layout.keeps_secrets else 2 * call + listing / 2 + look
    return Costs(
        random=random,
        greedy=greedy,
        skilled=skilled,
        look_ahead=near_futures * (look + call * (2 + players)) * per_seat,
        mcts_iteration=max(choices, 1) * per_seat * greedy * players / 2,
        expert=skilled,
        expert_node=choices * node * per_seat,
        chance_events=-(-draws // games),
        most_actions=blueprint.most_actions,
        usual_actions=max(1, round(actions / games)),
    )
