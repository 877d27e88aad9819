"""Spoils valid input at random. Each try must be refused with an `InputError`, or else be playable.

The seeds are fixed. For a longer search, set BOARDSIM_FUZZ to the number of tries.
"""

import copy
import os
import pickle
import random
import re

import pytest

import boardsim
from boardsim import _core
from boardsim.envs import VectorEnv
from tests.support import observe, play_out, walk

pytestmark = pytest.mark.native

TRIES = int(os.environ.get("BOARDSIM_FUZZ", "200"))
ODD_VALUES = [
    *(
        None,
        True,
        False,
        0,
        1,
        -1,
        2,
        3,
        5,
        7,
        31,
        64,
        127,
        200,
        255,
        256,
        2**31,
        -(2**63),
        10**400,
    ),
    *(
        0.5,
        float("nan"),
        float("inf"),
        "",
        " ",
        "\0",
        "\ud800",
        "٣",
        "B" * 300,
        b"x",
        [],
        [[]],
        {},
        {1: 2},
    ),
]
GAMES = {
    "azul": lambda: boardsim.game("azul"),
    "gray": lambda: boardsim.game("azul", 4, wall="gray", tiles_per_color=9),
    "printed": lambda: boardsim.game(
        "azul",
        3,
        wall=["B...W", ".....", "..R..", ".Y...", "K...."],
        doubled_spaces=["l1 c2", "l5 c5"],
        shape_bonuses=[{"spaces": ["l1 c1", "l2 c2"], "points": 6}],
        starter="lowest_score",
        max_rounds=8,
    ),
    "pergola": lambda: boardsim.game("pergola", 3),
    "face-down": lambda: boardsim.game(
        "pergola", 1, leaves_face_up=False, edition_seed=1, jar_check="turn"
    ),
}


@pytest.fixture(params=GAMES)
def game(request):
    return GAMES[request.param]()


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


def places(data):
    """Every container and key within."""
    for key in list(data) if isinstance(data, dict) else range(len(data)):
        yield data, key
        if isinstance(data[key], dict | list):
            yield from places(data[key])


def spoil_text(text, rng):
    if rng.random() < 0.3:
        return re.sub(r"\d(?=\D*$)", str(rng.randrange(10)), text)
    start = rng.randint(0, len(text))
    added = rng.choice(
        ["", *"0123456789BYRKW.-:=, _", "e99", "\0", "é", text[rng.randint(0, len(text)) :]]
    )
    return text[:start] + added + text[start + rng.choice([0, 1, 1, 4]) :]


def spoiled(data, rng, *donors):
    """Mostly small changes, and parts of other valid input, as those get past the first checks."""
    data = copy.deepcopy(data)
    for _ in range(rng.choice([1, 1, 2, 4])):
        if not data:
            break
        holder, key = rng.choice(list(places(data)))
        value, kind = holder[key], rng.random()
        if kind < 0.15:
            holder[key] = copy.deepcopy(rng.choice(ODD_VALUES))
        elif kind < 0.25:
            del holder[key]
        elif kind < 0.3 and isinstance(holder, list):
            holder.insert(key, copy.deepcopy(value))
        elif kind < 0.65:
            alike = [
                h[k]
                for h, k in places(rng.choice([data, *donors]))
                if k == key or (isinstance(key, int) and type(h[k]) is type(value))
            ]
            holder[key] = copy.deepcopy(rng.choice(alike or [value]))
        elif isinstance(value, bool):
            holder[key] = not value
        elif isinstance(value, int):
            holder[key] = value + rng.choice([-2, -1, 1, 1, 2, 20])
        elif isinstance(value, str):
            holder[key] = spoil_text(value, rng)
    return data


def accepted(make, inputs):
    """Yield what `make` returns where it does not refuse. Both must happen, or little was tried."""
    taken = refused = 0
    for given in inputs:
        try:
            made = make(given)
        except boardsim.InputError:
            refused += 1
            continue
        except Exception as error:
            error.add_note(f"given {given!a}")
            raise
        taken += 1
        yield made
    assert taken > 0 < refused


def check_playable(state):
    """Both engines go on alike from it, and every agent can."""
    game = state.game
    twin = game.state_from_dict(state.to_dict(), engine="reference").resample(1)
    state = state.resample(1)
    assert state.to_svg()
    assert len(state._inner.observation(0)) == game._observation_size
    if not state.is_over:
        for agent in ("greedy", "mcts:iterations=2", "expert:nodes=10"):
            assert boardsim.advise(state, agent)[0].action in state.legal_actions()
    assert observe(play_out(state)) == observe(play_out(twin)), state.to_dict()


def test_action_names(game, rng):
    state = game.new_state()

    def play(name):
        state.copy().apply(name)
        return game._notation.number(name)

    names = [
        spoil_text(game.action_name(rng.choice(state.legal_actions())), rng) for _ in range(TRIES)
    ]
    assert set(accepted(play, [*names, *ODD_VALUES])) <= set(state.legal_actions())


def test_positions(game, rng):
    positions = [state.to_dict() for seed in range(3) for state in walk(game.new_state(seed), seed)]

    def near(moment):
        return spoiled(positions[moment], rng, positions[moment - 1], rng.choice(positions))

    for state in accepted(
        game.state_from_dict, (near(rng.randrange(len(positions))) for _ in range(TRIES))
    ):
        if rng.random() < 0.3:
            check_playable(state)


def test_pickled_states(game, rng):
    """What `pickle` passes on is spoiled, and not its bytes, which can be made to run anything."""
    reduced = [state.__reduce__() for state in walk(game.new_state())]
    unpickle = reduced[0][0]

    def one():
        *_, engine, position, hidden = rng.choice(reduced)[1]
        parts = {"engine": rng.choice([engine, "reference"]), "hidden": hidden}
        parts = parts | spoiled(parts, rng)
        return (
            game,
            parts["engine"],
            spoiled(position, rng) if rng.random() < 0.2 else position,
            parts["hidden"],
        )

    for state in accepted(
        lambda parts: unpickle("state", *parts), (one() for _ in range(TRIES // 2))
    ):
        assert observe(play_out(pickle.loads(pickle.dumps(state)))) == observe(play_out(state))


def test_records(game, rng):
    result = boardsim.simulate(game, games=2)
    record = {
        key: value for key, value in result.record(0).items() if key not in ("scores", "winners")
    }
    donor = result.record(1)

    def replay(given):
        return [
            boardsim.replay(given, engine=engine).to_dict() for engine in ("scalar", "reference")
        ]

    cut = (record | {"events": record["events"][: rng.randint(0, 60)]} for _ in range(TRIES // 2))
    for scalar, reference in accepted(replay, (spoiled(each, rng, donor) for each in cut)):
        assert scalar == reference


def test_rules_and_editions(game, rng, monkeypatch):
    rules = game._rules.model_dump(mode="json")
    parts = [rules, {name: value for name, value in rules.items() if name != "edition"}]
    inputs = (spoiled(rng.choice(parts), rng) for _ in range(TRIES // 2))

    def make(given):
        monkeypatch.setenv("BOARDSIM_CPU", rng.choice(_core.cpu_levels()))
        return boardsim.game(game.name, game.players, given)

    for changed in accepted(make, inputs):
        digests = {
            boardsim.simulate(changed, games=1, engine=e, threads=1).digest
            for e in ("auto", "reference")
        }
        assert len(digests) == 1, changed
        env = VectorEnv(
            changed,
            1,
            agents=["expert:nodes=10"] * (game.players > 1) + [None] * max(1, game.players - 1),
        )
        assert env.step(env.reset().masks.argmax(axis=1)).masks.any()
        assert env.state(0).to_svg()


def test_rule_files(game, rng, cli, tmp_path):
    texts = [cli("rules", game.name).out]
    if game.name == "pergola":
        texts.append(cli("rules", game.name, "--edition").out)
    path = tmp_path / "rules.toml"

    def load(which):
        lines = [line for line in texts[which].splitlines() if line and not line.startswith("#")]
        place = rng.randrange(len(lines))
        lines[place] = spoil_text(lines[place], rng)
        path.write_text(
            "\n".join(lines), encoding=rng.choice(["utf-8", "utf-16", "latin-1"]), errors="replace"
        )
        return boardsim.game(game.name, game.players, **{"edition" if which else "rules": path})

    for changed in accepted(load, (rng.randrange(len(texts)) for _ in range(TRIES // 2))):
        assert boardsim.simulate(changed, games=2, threads=1).games == 2


def test_agent_specs(game, rng):
    option, state = rng.choice(list(game.options)), game.new_state()
    specs = [
        "greedy:noise=0.5",
        f"greedy:avoid={option}",
        "mcts:ms=1:iterations=2",
        f"expert:ms=1:prefer={option}:nodes=9",
    ]
    # With a limit in time, a huge budget is quick too.
    spoilt = [spoil_text(rng.choice(specs), rng) for _ in range(TRIES // 2)]
    inputs = [spec for spec in spoilt if spec.startswith("greedy") or "ms=1:" in spec]
    for advice in accepted(lambda spec: boardsim.advise(state, spec), [*inputs, *ODD_VALUES]):
        assert advice[0].action in state.legal_actions()


@pytest.mark.parametrize(
    ("call", "usual"),
    [
        (
            boardsim.simulate,
            dict.fromkeys(["threads", "start", "progress", "executor"])
            | {"game": "azul", "agents": "random", "seed": 0, "engine": "auto", "games": 1},
        ),
        (
            boardsim.game,
            {"name": "pergola", "players": 2, "rules": None, "turns": 3, "edition_seed": 1},
        ),
        (VectorEnv, {"game": "azul", "size": 1, "seed": 0, "agents": None, "threads": 1}),
    ],
)
def test_arguments(call, usual):
    # Text would be an address to connect to, and 2**31 games are valid but slow.
    inputs = [
        usual | {name: odd}
        for name in usual
        for odd in ODD_VALUES
        if not (name == "executor" and isinstance(odd, str)) and (name, odd) != ("games", 2**31)
    ]
    assert len(list(accepted(lambda given: call(**given), inputs))) < len(inputs) / 2
