import gc
import pickle
from collections import Counter

import numpy as np
import pytest

import boardsim
from boardsim.envs import VectorEnv
from boardsim.games.pergola.agenda import STEPS
from boardsim.games.pergola.edition import BONUSES, INSECTS, ITEMS, JARS, PAD_CONDITIONS
from boardsim.games.pergola.notation import perch_names
from tests.kit.support import example
from tests.support import TABLES

pytestmark = pytest.mark.native
GAMES = [boardsim.game(name, players) for name, players in TABLES] + [
    boardsim.game("azul", wall="gray", factories=3, clamp_score=False),
    boardsim.game("pergola", 3, edition_seed=4, turns=9, leaves_face_up=False),
]


def any_actions(step, rng):
    return np.argmax(step.masks * (1 + rng.random(step.masks.shape)), axis=1)


def counts(*piles):
    return [pile.count(letter) for pile in piles for letter in "BYRKW"]


def azul_parts(state):
    seen = state.position
    table = {
        "round": [seen.round],
        "is_tiling": [seen.phase == "tile"],
        "marker_in_center": [seen.marker is None],
        "factories": counts(*seen.factories),
        "center": counts(seen.center),
        "bag": list(seen.bag.values()),
        "lid": list(seen.lid.values()),
    }
    return table, [
        {
            "lines": counts(*board.lines),
            "wall": [".BYRKW".index(letter) for letter in "".join(board.wall)],
            "floor": counts(board.floor),
            "floor_spaces": [min(7, len(board.floor) + (seen.marker == seat))],
            "has_marker": [seen.marker == seat],
            "is_starter": [seen.starter == seat],
        }
        for seat, board in enumerate(seen.boards)
    ]


def pergola_parts(state):
    seen, rules = state.position, state.game._rules
    edition = rules.edition
    colors = list(dict.fromkeys(leaf.color for leaf in edition.leaves))
    faces = dict(zip(edition.tool_names(), edition.all_tools(), strict=True))
    to_come = Counter(item for tool in seen.hidden_tools for item in faces[tool])

    def padded(numbers, size):
        return [*numbers, *[0] * (size - len(numbers))]

    def spot(name):
        insect = name and name.split()[0]
        perches = [perch for perch in perch_names(rules) if name and perch.startswith(insect)]
        return [INSECTS.index(insect) + 1, perches.index(name)] if name else [0, 0]

    def stack_of(stack):
        leaf = stack.top and edition.leaves[stack.top - 1]
        face = leaf and [colors.index(leaf.color) + 1, INSECTS.index(leaf.insect) + 1, leaf.flutter]
        return [*(face or [0, 0, 0]), stack.hidden]

    def garden_parts(garden):
        held = Counter(edition.leaves[leaf - 1].color for leaf in garden.leaves)
        by_level = ("butterflies", "magnolias", "buds", "ladybugs")
        plants = {"small_clematis": 2, "large_clematis": 3, "lavender_flowers": 4}
        return {
            "hollyhocks": garden.hollyhocks,
            **{name: padded(getattr(garden, name), 2 * rules.turns) for name in by_level},
            **{
                name: [getattr(garden, name).count(n) for n in range(k)]
                for name, k in plants.items()
            },
            **{
                name: list(getattr(garden, name).values())
                for name in ("dragonflies", "flying", "lanterns")
            },
            "lavender_leaves": [garden.lavender_leaves],
            "leaves": padded([held[color] for color in colors], 8),
            "used_lanterns": [garden.used_lanterns],
            "jars": [jar in garden.jars for jar in JARS],
            "bonuses": [bonus in garden.bonuses for bonus in BONUSES],
            "dragonfly_pads": [pad in garden.dragonfly_pads for pad in PAD_CONDITIONS],
            "frog": [pad.name == garden.frog for pad in edition.pads()],
            "drops": [garden.drops.count(place) for place in edition.places()],
        }

    table = {
        "round": [seen.round],
        "agenda": padded([STEPS.index(step) for step in seen.agenda], 8),
        "taken": [space == seen.taken for space in range(4)],
        "lifted": spot(seen.lifted),
        "moved": spot(seen.moved),
        "row": [ITEMS.index(item) + 1 for items in seen.row_items for item in items],
        "items_to_come": [to_come[item] for item in ITEMS],
        "stacks": [number for stack in seen.stacks for number in stack_of(stack)],
    }
    return table, list(map(garden_parts, seen.gardens))


PARTS = {"azul": azul_parts, "pergola": pergola_parts}


def expected_parts(state, layout):
    """Worked out from the visible position alone, so an observation can hold nothing hidden."""
    if state.game.name not in PARTS:
        seen = state.game.state_from_dict(state.to_dict())._inner.observation(state.player)
        return {name: list(seen[span]) for name, span in layout.items()}
    parts, seats = PARTS[state.game.name](state)
    for turn in range(len(seats)):
        seat = (state.player + turn) % len(seats)
        own = seats[seat] | {"to_move": [turn == 0], "score": [state.scores[seat]]}
        parts |= {f"{name}[{turn}]": values for name, values in own.items()}
    return parts


@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_it_plays_the_games_of_single_states(game):
    size, rng = 2, np.random.default_rng(0)
    env = VectorEnv(game, size, 5)
    step, layout, finished = env.reset(), env.layout, 0
    states = [game.new_state(5, index=row) for row in range(size)]
    assert list(layout.values())[-1].stop == step.observations.shape[1]
    while finished < 3:
        for row, state in enumerate(states):
            assert np.flatnonzero(step.masks[row]).tolist() == state.legal_actions()
            assert step.players[row] == state.player
            found = {name: step.observations[row, span].tolist() for name, span in layout.items()}
            assert found == expected_parts(state, layout)
        actions = any_actions(step, rng)
        before, step = step, env.step(actions)
        for row, state in enumerate(states):
            state.apply(actions[row])
            assert step.dones[row] == state.is_over
            assert step.scores[row].tolist() == [n * state.is_over for n in state.scores]
            if not state.is_over:
                assert not step.rewards[row].any()
                continue
            shares = np.isin(range(game.players), state.winners) / len(state.winners)
            rewards = (
                (game.players * shares - 1) / (game.players - 1)
                if game.players > 1
                else state.scores
            )
            np.testing.assert_allclose(step.rewards[row], rewards, atol=1e-6)
            assert step.indices[row] == before.indices[row] + size
            states[row] = game.new_state(5, index=step.indices[row])
            finished += 1


@pytest.mark.parametrize("name", ["azul", "pergola"])
@pytest.mark.parametrize("agent", ["greedy", "expert:nodes=50"])
def test_native_seats_play_as_in_a_simulation(name, agent):
    def first(state, rng):
        return state.legal_actions()[0]

    game = boardsim.game(name, 3)
    expected = boardsim.simulate(game, agents=[agent, first, agent], games=3, seed=2, per_game=True)
    env = VectorEnv(game, 3, 2, agents=[agent, None, agent], threads=2)
    step, scores = env.reset(), {}
    while len(scores) < 3:
        assert (step.players == 1).all()
        step = env.step(step.masks.argmax(axis=1))
        scores = {row: step.scores[row].tolist() for row in np.flatnonzero(step.dones)} | scores
    assert [scores[row] for row in range(3)] == expected.columns["scores"].tolist()


def test_threads_and_cpu_change_nothing(cpu_level, monkeypatch):
    def last_step(threads):
        env = VectorEnv("azul", 3100, 1, agents=["random", None], threads=threads)
        step = env.reset()
        for _ in range(45):
            step = env.step(step.masks.argmax(axis=1))
        return step

    found = last_step(3)
    monkeypatch.setenv("BOARDSIM_CPU", "portable")
    assert found.indices.max() >= 3100
    for one, other in zip(found, last_step(1), strict=True):
        np.testing.assert_array_equal(one, other, strict=True)


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda a: a[:-1], r"shape \(4,\), not \(3,\)"),
        (lambda a: a[:, None], r"not \(4, 1\)"),
        (lambda a: a.astype(float), "integers, not float64"),
        (lambda a: a > 0, "integers, not bool"),
        (lambda a: None, "shape"),
        (lambda a: [[1], 2, 3, 4], "should be an array"),
        (lambda a: [*a[:2], -1, a[3]], "action -1 is not legal in the game at index 2"),
        (
            lambda a: [*a[:3], 179],
            r"179 \(white center floor\) is not legal in the game at index 3",
        ),
        (lambda a: a + 2**32, "at index 0"),
    ],
)
def test_bad_actions_change_no_game(spoil, complaint):
    env = VectorEnv("azul", 4)
    legal = env.reset().masks.argmax(axis=1)
    before = [env.state(row).to_dict() for row in range(4)]
    with pytest.raises(boardsim.InputError, match=complaint):
        env.step(spoil(legal))
    assert [env.state(row).to_dict() for row in range(4)] == before
    assert (env.step(legal.astype(np.uint8)[::-1][::-1]).players == 1).all()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"size": 0}, "size should be from 1"),
        ({"agents": "greedy"}, "should list 2 specs"),
        ({"agents": ["greedy", "greedy"]}, "at least one seat"),
        ({"agents": [None, 5]}, "a name or a function"),
        ({"agents": [None, "gredy"]}, "did you mean 'greedy'"),
    ],
)
def test_bad_arguments(arguments, complaint):
    with pytest.raises(boardsim.InputError, match=complaint):
        VectorEnv("azul", **{"size": 2} | arguments)


def test_a_game_that_ends_before_the_learners_turn_still_counts():
    game = boardsim.game("azul", 3, factories=1, tiles_per_factory=1, max_rounds=1)
    env = VectorEnv(game, 2, agents=["random", "random", None])
    assert env.reset().masks.all()
    step = pickle.loads(pickle.dumps(env)).step([0, game.num_actions - 1])
    played = boardsim.simulate(game, games=2, per_game=True)
    assert (step.dones.all(), step.indices.tolist()) == (True, [2, 3])
    assert step.scores.tolist() == played.columns["scores"].tolist()


def test_arrays_outlive_later_steps_and_the_environment():
    env = VectorEnv("pergola", 50)
    step = env.reset()
    copies = [array.copy() for array in step]
    env.step(step.masks.argmax(axis=1))
    del env
    gc.collect()
    for array, copy in zip(step, copies, strict=True):
        assert array.flags.owndata
        np.testing.assert_array_equal(array, copy)


@pytest.mark.parametrize("game", [*GAMES[-2:], example("draft", 3)], ids=repr)
def test_a_state_shows_what_the_environment_shows(game, engine):
    env, rng = VectorEnv(game, 1, seed=5), np.random.default_rng(0)
    step, state = env.reset(), game.new_state(5, engine=engine)
    while not state.is_over:
        np.testing.assert_array_equal(state.observation(), step.observations[0], strict=True)
        np.testing.assert_array_equal(state.action_mask(), step.masks[0], strict=True)
        actions = any_actions(step, rng)
        state.apply(int(actions[0]))
        step = env.step(actions)
    assert step.dones[0]
    assert not state.action_mask().any()
    assert state.observation().shape == step.observations[0].shape
