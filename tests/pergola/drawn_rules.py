"""Rule sets and editions from all over the documented ranges."""

from hypothesis import strategies as st

import boardsim
from boardsim.games.pergola.edition import INSECTS, ITEMS, PAD_CONDITIONS, SPACE_ACTIONS
from boardsim.games.pergola.rules import THINGS


def table(keys, values):
    return st.fixed_dictionaries(dict.fromkeys(keys, values))


def rules_with(points, things):
    by_level = st.lists(points, min_size=1, max_size=6)
    rate = st.fixed_dictionaries({"points": points, "per": st.integers(1, 4)}, optional=things)
    return {
        "action_order": st.permutations(SPACE_ACTIONS),
        "hollyhock_points": st.lists(points, min_size=3, max_size=3),
        "butterfly_points": by_level,
        "magnolia_points": by_level,
        "ladybug_points": by_level,
        "clematis_pair_points": points,
        "lavender_leaf_points": points,
        "lavender_leaves_per_gift": st.integers(1, 3),
        "bee_points": table(["small_clematis", "large_clematis", "lavender_flower"], points),
        "dragonfly_points": table(["small", "medium", "large"], points),
        "leaf_color_points": points,
        "flutter_moves": st.integers(0, 2),
        "leaf_flutter_moves": st.integers(0, 2),
        "leaves_face_up": st.booleans(),
        "frogs_block": st.booleans(),
        "pad_thresholds": table(PAD_CONDITIONS, st.integers(0, 6)),
        "clematis_pad": st.sampled_from(["any", "both_sizes"]),
        "limited_supply": st.booleans(),
        "large_dragonflies": st.integers(0, 4),
        "medium_dragonflies": st.integers(0, 4),
        "swap_on_own_tool": st.booleans(),
        "jar_thresholds": st.lists(st.integers(1, 5), max_size=4).map(sorted),
        "jar_check": st.sampled_from(["move", "turn"]),
        "jars": table(["butterflies", "ladybugs", "leaves", "lanterns"], rate),
        "drop_bonuses": table(["sets", "dragonflies", "jars"], rate),
        "edition_seed": st.integers(0, 2**64 - 1),
        # Few leaves run out, a small pond strands the frog, and a short waterfall ends early.
        "edition.leaves": st.lists(
            st.fixed_dictionaries(
                {
                    "color": st.sampled_from(["red", "green"]),
                    "insect": st.sampled_from(INSECTS),
                    "flutter": st.booleans(),
                }
            ),
            max_size=5,
        ),
        "edition.pond": st.sampled_from(
            [[["bee"]], [["lavender"]], [["bee", "clematis", "ladybug"]]]
        ),
        "edition.waterfall": st.just({"top": ["bottom"], "stones": []}),
    }


ANY_THING = {"counts": st.sampled_from(THINGS)}
RULES = rules_with(st.integers(0, 100), ANY_THING)


@st.composite
def games_for_the_kernel(draw):
    """With the agents that the simd engine plays there, the most demanding first."""
    agents = ["skilled", "greedy", "greedy:noise=0.3", "random"][draw(st.integers(0, 1)) :]
    allowed = rules_with(st.integers(0, 6), ANY_THING if agents[0] == "greedy" else {})
    del allowed["limited_supply"]
    if agents[0] == "skilled":
        del allowed["leaves_face_up"]
    return draw(pergola_games(allowed)), agents


@st.composite
def pergola_games(draw, allowed=RULES):
    players = draw(st.integers(1, 4))
    rules = draw(st.fixed_dictionaries({}, optional=allowed))
    rules["turns"] = 16 - draw(st.integers(1, 15))
    if draw(st.booleans()):
        # A few kinds of item, many times over, build gardens that the box never would.
        items = st.sampled_from(draw(st.lists(st.sampled_from(ITEMS), min_size=1, max_size=4)))
        rules["edition.tools.hoes"] = draw(
            st.lists(st.tuples(items, items), min_size=18, max_size=20)
        )
    return boardsim.game("pergola", players, **rules)


def all_tools_alike(players, first, second, **rules):
    """The longest game that the engine holds, with every tool the same."""
    tools = {"shovels": [], "rakes": [], "trowels": [], "hoes": [[first, second]] * 128}
    return boardsim.game("pergola", players, turns=30, edition={"tools": tools}, **rules)
