"""Short ways to write Pergola positions, on a small edition whose faces the tests can rely on."""

import boardsim

FLUTTER, BIRD, FROG, DROP = (f"take space {space}" for space in range(1, 5))

POND = [
    ["magnolias", "butterfly", "clematis"],
    ["ladybug", "bee", "ladybug"],
    ["hollyhocks", "butterfly", "lavender"],
]
WATERFALL = {
    "top": ["a", "b"],
    "stones": [
        {"name": "a", "tier": 1, "insect": "butterfly", "streams": ["c", "d"]},
        {"name": "b", "tier": 1, "insect": "ladybug", "streams": ["d"]},
        {"name": "c", "tier": 2, "insect": "bee", "streams": ["bottom"]},
        {"name": "d", "tier": 2, "insect": "ladybug", "streams": ["bottom"]},
    ],
}
LEAVES = [
    {"color": "green", "insect": "butterfly"},
    {"color": "green", "insect": "ladybug"},
    {"color": "red", "insect": "bee", "flutter": True},
    {"color": "red", "insect": "bee"},
    {"color": "gold", "insect": "butterfly"},
    {"color": "brown", "insect": "ladybug"},
    {"color": "gold", "insect": "bee"},
    {"color": "brown", "insect": "butterfly"},
    {"color": "purple", "insect": "ladybug"},
]

DROP_LANTERNS = ("drop_lantern", "drop_lantern")
"""A tool that offers no choice, and changes nothing but the drop action."""
FROG_LANTERNS = ("frog_lantern", "frog_lantern")
"""The same, for tests of the drop action."""


def flying(butterflies=0, ladybugs=0, bees=0):
    return {"butterflies": butterflies, "ladybugs": ladybugs, "bees": bees}


def dragonflies(small=0, medium=0, large=0):
    return {"small": small, "medium": medium, "large": large}


def lanterns(drop=0, frog=0, insect=0, swap=0):
    return {"drop": drop, "frog": frog, "insect": insect, "swap": swap}


def garden(**fields):
    """A garden. Unless `buds` are given, its tree has as few as it can."""
    if "magnolias" in fields and "buds" not in fields:
        tree = fields["magnolias"]
        above = [*tree[1:], 0]
        fields["buds"] = [max(here - there, 0) for here, there in zip(tree, above, strict=True)]
    return fields


def stacks_without(held, face_up):
    """The other leaves, in stacks as equal as can be. The lowest numbers lie on top."""
    rest = [number for number in range(1, len(LEAVES) + 1) if number not in held]
    piles = [rest[stack::3] for stack in range(3)]
    return [
        {"top": pile[0], "hidden": len(pile) - 1}
        if pile and face_up
        else {"top": None, "hidden": len(pile)}
        for pile in piles
    ]


def build(engine, *gardens, tool=DROP_LANTERNS, players=2, rules=None, seed=0, **fields):
    """A state in which seat 0 is to take a tool in round 13, unless `fields` say otherwise.

    All four tools in the row show the items of `tool`.
    """
    rules = {
        "edition.pond": POND,
        "edition.waterfall": WATERFALL,
        "edition.leaves": LEAVES,
        **{f"edition.tools.hoes[{index}]": list(tool) for index in range(4)},
        **(rules or {}),
    }
    held = [leaf for each in gardens for leaf in each.get("leaves", [])]
    position = {
        "format": 1,
        "game": "pergola",
        "players": players,
        "round": 13,
        "player": 0,
        "agenda": ["tool"],
        "row": ["hoe 1", "hoe 2", "hoe 3", "hoe 4"],
        "stacks": stacks_without(held, rules.get("leaves_face_up", True)),
        "gardens": [*gardens, *({} for _ in range(players - len(gardens)))],
        **fields,
    }
    game = boardsim.game("pergola", players=players, **rules)
    return game.state_from_dict(position, seed=seed, engine=engine)


def play(state, *actions):
    for action in actions:
        state.apply(action)
    return state


def legal_names(state):
    return [state.game.action_name(action) for action in state.legal_actions()]


def garden_of(state, seat=0):
    return state.to_dict()["gardens"][seat]


def agenda(state):
    return state.to_dict()["agenda"]


def turn_has_passed(state):
    """Whether seat 0 has finished its turn, with nothing more to choose."""
    return state.player == 1 and agenda(state) == ["tool"]


def finish_turn(state, pick=0):
    """Play to the start of the next turn, always with the legal action at index `pick`."""
    state.apply(state.legal_actions()[pick])
    while not state.is_over and agenda(state) != ["tool"]:
        state.apply(state.legal_actions()[pick])
    return state


def line(engine, name, *gardens, rules=None):
    """One line of seat 0's score sheet."""
    return build(engine, *gardens, rules=rules).score_parts[0][name]
