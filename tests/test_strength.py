"""Agents play well, follow the rules' values, and keep to a style. bench/ has the full ladder."""

import pytest

import boardsim

LEAN = ["greedy", "skilled", "mcts:iterations=8", "expert:nodes=200"]


def mean_part(game, agent, part, games):
    parts = boardsim.simulate(game, agents=agent, games=games).mean_score_parts
    return sum(seat[part] for seat in parts) / len(parts)


@pytest.mark.parametrize("name", ["azul", "pergola"])
@pytest.mark.parametrize(
    ("stronger", "weaker", "games"),
    [
        ("greedy", "random", 120),
        ("greedy", "greedy:noise=0.5", 120),
        ("skilled", "greedy", 60),
        ("skilled", "skilled:noise=0.5", 60),
        # With fewer games the interval is wider, so a gap is only harder to show.
        ("mcts:iterations=100", "greedy", 16),
        ("expert:nodes=1000", "greedy", 30),
    ],
)
def test_the_ladder_goes_up(name, stronger, weaker, games):
    assert boardsim.match(name, agents=[stronger, weaker], games=games).margin.low > 0


@pytest.mark.parametrize("agent", ["skilled", *(f"expert:nodes={n}" for n in (1, 200, 2000))])
@pytest.mark.parametrize(("players", "wall"), [(2, "colored"), (4, "colored"), (2, "gray")])
def test_a_fitted_agent_does_not_stall(agent, players, wall):
    """At a score of 0 the floor is free, so an evaluation can learn that waiting costs nothing."""
    game = boardsim.game("azul", players, wall=wall)
    assert boardsim.simulate(game, agents=agent, games=40).mean_rounds < 5.6


def test_greedy_scores_as_promised():
    assert min(boardsim.simulate("azul", agents="greedy", games=2000).mean_score) > 35
    greedy, expert = (
        boardsim.simulate("pergola", agents=agent, games=40).mean_score[0]
        for agent in ("greedy", "expert")
    )
    assert greedy > 0.8 * expert


@pytest.mark.parametrize("agent", LEAN)
def test_a_larger_column_bonus_brings_more_columns(agent):
    plain, rich = (
        mean_part(boardsim.game("azul", column_bonus=bonus), agent, "columns", 200) / bonus
        for bonus in (7, 30)
    )
    assert rich > 1.1 * plain


@pytest.mark.parametrize("agent", LEAN)
def test_nobody_chases_a_line_that_scores_nothing(agent):
    def leaves(game):
        result = boardsim.simulate(game, agents=agent, games=30)
        ends = (boardsim.replay(result.record(index)).to_dict() for index in range(30))
        return sum(garden["lavender_leaves"] for end in ends for garden in end["gardens"])

    worthless = boardsim.game("pergola", 1, lavender_leaf_points=0, lavender_leaves_per_gift=60)
    assert leaves(worthless) < 0.93 * leaves(boardsim.game("pergola", 1))


@pytest.mark.parametrize("agent", LEAN)
@pytest.mark.parametrize(
    ("name", "option", "part"),
    [("azul", "color_bonus", "colors"), ("pergola", "score_magnolias", "magnolias")],
)
def test_a_reweighed_part_is_sought_less_or_more(agent, name, option, part):
    less, more = (
        mean_part(name, f"{agent}:{way}={option}", part, 100) for way in ("avoid", "prefer")
    )
    assert more > 1.1 * less


def has_no_line(name, names):
    return not any(other.startswith(name.removesuffix("floor") + "l") for other in names)


def on_tool(word):
    def matches(state, name, names):
        if not name.startswith("take"):
            return name == f"use {word.replace('_', ' ')}" or (
                word == "swap_lantern" and "swap to" in name
            )
        edition = state.game._rules.edition
        tool = edition.tool_names().index(state.to_dict()["row"][int(name[-1]) - 1])
        return word in " ".join(edition.all_tools()[tool])

    return matches


def space_action(number, action):
    def matches(state, name, names):
        is_own = (
            name == "keep lantern" and "swap" in names[-1] and state.to_dict()["taken"] == number
        )
        return is_own or name in (f"take space {number + 1}", f"swap to {action}")

    return matches


def named(wanted):
    return lambda state, name, names: name == wanted


# What each filtering option stands for, told from the names and the position.
FILTERS = {
    "azul": {
        **{f"line{n}": lambda s, name, _, n=n: name.endswith(f"l{n}") for n in range(1, 6)},
        "floor": lambda s, name, names: name.endswith("floor") and not has_no_line(name, names),
        "marker": lambda s, name, _: "center" in name and s.to_dict()["marker"] is None,
    },
    "pergola": {
        **{a: space_action(n, a) for n, a in enumerate(["flutter", "bird", "frog", "drop"])},
        **{plant: on_tool(plant) for plant in ("hollyhock", "magnolia", "clematis", "lavender")},
        **{f"{k}_lantern": on_tool(f"{k}_lantern") for k in ("drop", "frog", "insect", "swap")},
        **{
            f"{j}_jar": named(f"jar {j}") for j in ("butterflies", "ladybugs", "leaves", "lanterns")
        },
        **{f"{b}_bonus": named(f"bonus {b}") for b in ("sets", "dragonflies", "jars")},
        **{f"gift_{g}": named(f"gift {g}") for g in ("flower", "dragonfly")},
    },
}


@pytest.mark.parametrize("way", ["avoid", "prefer"])
@pytest.mark.parametrize(
    ("name", "option"), [(name, option) for name, options in FILTERS.items() for option in options]
)
def test_a_filter_holds_wherever_there_is_another_action(name, option, way):
    game, bound = boardsim.game(name), 0
    for index, agent in enumerate(
        ["mcts:iterations=4", "expert:nodes=200", "greedy", "greedy", "skilled"]
    ):
        result = boardsim.simulate(game, agents=f"{agent}:{way}={option}", games=5)
        state = game.new_state(index=index)
        for event in result.record(index)["events"]:
            if event.startswith(("deal", "draw")):
                continue
            names = [game.action_name(action) for action in state.legal_actions()]
            allowed = [
                n for n in names if FILTERS[name][option](state, n, names) == (way == "prefer")
            ]
            assert event in (allowed or names)
            bound += 0 < len(allowed) < len(names)
            state.apply(event)
    assert bound > 0


@pytest.mark.parametrize("name", FILTERS)
def test_every_option_is_a_filter_or_a_part(name):
    options = boardsim.game(name)._options.values()
    assert [option.name for option in options if option.part is None] == list(FILTERS[name])
