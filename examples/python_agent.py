"""An Azul agent in Python: it takes the most tiles that fit in a pattern line.

boardsim match azul examples/python_agent.py@choose random --games 200
"""

import boardsim

LETTERS = {"blue": "B", "yellow": "Y", "red": "R", "black": "K", "white": "W"}


def choose(state, rng):
    position = state.position
    lines = position.boards[state.player].lines
    piles = {f"f{n}": tiles for n, tiles in enumerate(position.factories, start=1)}
    piles["center"] = position.center

    def tiles_kept_less_dropped(action):
        color, source, destination = state.game.action_name(action).split()
        taken = piles[source].count(LETTERS[color])
        size = 0 if destination == "floor" else int(destination[1])
        kept = min(taken, size - len(lines[size - 1])) if size else 0
        return kept - (taken - kept)

    values = {action: tiles_kept_less_dropped(action) for action in state.legal_actions()}
    best = [action for action, value in values.items() if value == max(values.values())]
    return best[rng.below(len(best))]


if __name__ == "__main__":
    print(boardsim.match("azul", agents=[choose, "random"], games=200))
