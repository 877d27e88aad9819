"""Short ways to write Azul positions. Lines count from 1, as in the names of actions."""

from collections import Counter

import boardsim

COLORS = {"B": "blue", "Y": "yellow", "R": "red", "K": "black", "W": "white"}
COLORED_WALL = ["BYRKW", "WBYRK", "KWBYR", "RKWBY", "YRKWB"]


def padded(items, length, filler):
    return [*items, *[filler] * (length - len(items))]


def counts(tiles):
    """Tiles in the form of `bag` and `lid`."""
    return {name: tiles.count(letter) for letter, name in COLORS.items()}


def board(*, wall=(), floor="", score=0, **lines):
    """A board such as `board(l2="RR", wall=["B...."])`. Rows left out are empty."""
    position = {
        "lines": [lines.pop(f"l{number}", "") for number in range(1, 6)],
        "wall": padded(wall, 5, "....."),
        "floor": floor,
        "score": score,
    }
    assert not lines, f"no such line: {lines}"
    return position


def tiles_in_play(position):
    """The tiles on the table and the boards."""
    piles = [*position["factories"], position["center"]]
    for each in position["boards"]:
        piles += [*each["lines"], *each["wall"], each["floor"]]
    return "".join(piles).replace(".", "")


def build(engine, *boards, players=2, rules=None, factories=(), bag=None, seed=0, **fields):
    """A state in which seat 0 is to take, unless `fields` say otherwise.

    The tiles that are not mentioned lie in the bag, or in the lid if `bag` is given.
    """
    rules = rules or {}
    position = {
        "format": 1,
        "game": "azul",
        "players": players,
        "round": 1,
        "phase": "take",
        "player": 0,
        "starter": 0,
        "marker": None,
        "factories": padded(factories, rules.get("factories", 2 * players + 1), ""),
        "center": "",
        "boards": padded(boards, players, board()),
        **fields,
    }
    if bag is not None:
        used = Counter(tiles_in_play(position) + bag)
        supply = rules.get("tiles_per_color", 20)
        position["bag"] = counts(bag)
        position["lid"] = {name: supply - used[letter] for letter, name in COLORS.items()}
    game = boardsim.game("azul", players=players, **rules)
    return game.state_from_dict(position, seed=seed, engine=engine)


def after_taking(engine, *boards, players=2, **fields):
    """The state after the round's last take, which costs nothing and fills no line.

    The last seat puts one white tile on its line 5, so that line must accept it.
    """
    state = build(engine, *boards, players=players, factories=["W"], player=players - 1, **fields)
    state.apply("white f1 l5")
    return state


def board_of(state, seat=0):
    return state.to_dict()["boards"][seat]


def legal_names(state):
    position = state.to_dict()
    # A name depends only on the number of factories, and the gray wall has every action.
    game = boardsim.game("azul", players=2, factories=len(position["factories"]), wall="gray")
    return [game.action_name(action) for action in state.legal_actions()]


def floor_everything(state):
    """Play out the round. In the order of actions, the last take always goes to the floor."""
    current = state.round
    while not state.is_over and state.round == current:
        state.apply(state.legal_actions()[-1])
