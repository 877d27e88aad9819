"""A batched agent plays the games of the same policy asked move by move, wherever it is used."""

import functools
import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import boardsim
from boardsim.envs import VectorEnv
from tests.kit.support import example, whole_message
from tests.runs.support import comparable
from tests.support import TABLES, after_actions, assert_same_games, rows


def scramble(observations, masks, salt=1):
    """Its choice turns on every entry that it is shown, and it computes in integers."""
    key = observations.astype(np.int64) @ np.arange(salt, observations.shape[1] + salt) ** 3
    return np.argmax(masks.cumsum(axis=1) > (key % masks.sum(axis=1))[:, None], axis=1)


def one_by_one(state, rng):
    return scramble(state.observation()[None], state.action_mask()[None])[0]


BATCHED = boardsim.batched(scramble)
BATCHED.name = one_by_one.name = "policy"
BATCHED.version = "1"


@pytest.mark.native
@pytest.mark.parametrize(("name", "players"), TABLES)
def test_the_same_games_as_move_by_move(name, players):
    game = boardsim.game(name, players)

    def played(agent, **more):
        return rows(game, games=12, agents=[agent, "greedy", agent, "random"][:players], **more)

    assert_same_games(played(BATCHED), played(one_by_one))
    assert_same_games(played(BATCHED), played(BATCHED, engine="reference"))
    start = after_actions(game, 9)
    assert_same_games(played(BATCHED, start=start), played(one_by_one, start=start))


@pytest.mark.parametrize("name", ["bluff", "draft"])
def test_a_game_with_hidden_cards(name):
    played = [
        rows(example(name), games=20, agents=agent, engine="reference")
        for agent in (BATCHED, one_by_one)
    ]
    assert_same_games(*played)


def test_records_are_the_same(tmp_path):
    for name, agent in (("a", BATCHED), ("b", one_by_one)):
        result = boardsim.simulate("pergola", games=5, agents=agent, records=tmp_path / name)
        assert boardsim.replay(result.record(3)).is_over
    assert (tmp_path / "a").read_text() == (tmp_path / "b").read_text()


SHORT = boardsim.game("azul", max_rounds=2, factories=2)
STUDIES = {
    "match": lambda agent: boardsim.match(SHORT, agents=[agent, "greedy"], games=600),
    "compare": lambda agent: boardsim.compare(SHORT, agents=agent, games=64),
    "sweep": lambda agent: boardsim.sweep(SHORT, over={"players": [2, 3]}, agents=agent, games=64),
    "tune": lambda agent: boardsim.tune(
        SHORT, over={"seat_bonus[1]": [0, 1]}, agents=agent, confirm=agent, games=256
    ),
    "balance": lambda agent: boardsim.balance(SHORT, agents=[agent], effort="quick"),
}


@pytest.mark.parametrize("study", STUDIES.values(), ids=STUDIES)
def test_every_study_gives_the_same(study, small_effort):
    assert comparable(study(BATCHED)) == comparable(study(one_by_one))


def batches_of(**arguments):
    sizes = []

    def note(observations, masks):
        assert (observations.dtype, masks.dtype) == (np.int16, np.bool_)
        sizes.append(len(masks))
        return scramble(observations, masks)

    note.version = note.fingerprint = "1"
    boardsim.simulate("azul", games=700, agents=boardsim.batched(note), **arguments)
    return sizes


def test_batches_are_large_and_depend_on_nothing_but_the_games(tmp_path):
    """A float's last digits can depend on the size of its batch."""
    sizes = batches_of(threads=1)
    assert max(sizes) == 256
    assert np.mean(sizes) > 100
    assert batches_of(threads=3) == sizes == batches_of(store=tmp_path / "run")


def test_a_store_knows_it_by_its_function(tmp_path):
    def play(salt, games):
        policy = functools.partial(scramble, salt=salt)
        policy.name, policy.version = "policy", "1"
        agent = boardsim.batched(policy)
        return boardsim.simulate("azul", games=games, agents=agent, store=tmp_path / "run")

    play(1, 300)
    assert play(1, 600).digest == boardsim.simulate("azul", games=600, agents=BATCHED).digest
    with pytest.raises(boardsim.InputError, match="different run"):
        play(2, 600)


def test_on_workers_and_by_name(cli, tmp_path):
    (bot := tmp_path / "bot.py").write_text(
        "import boardsim\n"
        "@boardsim.batched\n"
        "def first(observations, masks):\n"
        "    return masks.argmax(axis=1)\n"
    )
    expected = boardsim.simulate("azul", games=600, agents=lambda s, _: s.legal_actions()[0]).digest
    printed = cli("simulate", "azul", "--games", 600, "--agents", f"{bot}@first", "--json").json()
    assert printed["digest"] == expected
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        played = boardsim.simulate("azul", games=600, agents=f"{bot}@first", executor=pool)
    assert played.digest == expected


def test_it_can_be_an_opponent_in_an_environment():
    envs = [VectorEnv("azul", 4, agents=[agent, None]) for agent in (BATCHED, one_by_one)]
    steps = [env.step(env.reset().masks.argmax(axis=1)) for env in envs]
    np.testing.assert_array_equal(*(step.observations for step in steps))


@pytest.mark.parametrize("engine", ["scalar", "reference"])
@pytest.mark.parametrize(
    ("answer", "complaint"),
    [
        (lambda masks: masks.argmin(axis=1), "in game 0: '.*' is not legal here"),
        (lambda masks: np.full(len(masks), 2**40), "an action should be from 0 to 179"),
        (lambda masks: masks.argmax(), r"should have the shape \(\d,\), not \(\)"),
        (lambda masks: masks * 1.0, r"should have the shape \(\d,\), not \(\d, 180\)"),
        (lambda masks: masks.argmax(axis=1) * 1.0, "should be integers, not float64"),
        (lambda masks: None, "is a return missing"),
    ],
)
def test_a_bad_answer_is_named(answer, complaint, engine):
    agent = boardsim.batched(lambda _, masks: answer(masks))
    with pytest.raises(boardsim.InputError, match=complaint) as raised:
        boardsim.simulate("azul", games=5, agents=agent, engine=engine)
    assert "Agent <lambda> failed" in whole_message(raised.value)


def test_an_exception_keeps_its_type():
    with pytest.raises(ZeroDivisionError) as raised:
        boardsim.simulate("azul", games=5, agents=boardsim.batched(lambda *_: 1 // 0))
    assert "failed on a batch of 5 positions" in whole_message(raised.value)
    with pytest.raises(boardsim.InputError, match="takes a function"):
        boardsim.batched("greedy")


def test_ctrl_c_leaves_the_finished_batches():
    def tire(observations, masks):
        if len(masks) == 44 and (observations[:, 0] == 1).all():
            raise KeyboardInterrupt
        return scramble(observations, masks)

    with pytest.raises(boardsim.Interrupted) as stop:
        boardsim.simulate("azul", games=300, agents=[boardsim.batched(tire), "random"])
    whole = boardsim.simulate("azul", games=256, agents=[BATCHED, "random"])
    assert stop.value.partial.digest == whole.digest


@pytest.mark.parametrize(
    "forgotten", [scramble, lambda _, masks: masks.argmax(axis=1), lambda rows, _: rows * 2]
)
def test_a_function_of_arrays_that_is_not_batched_gets_a_hint(forgotten):
    with pytest.raises((AttributeError, TypeError)) as raised:
        boardsim.simulate("azul", agents=forgotten, games=1)
    assert "wrap it in boardsim.batched" in whole_message(raised.value)
    with pytest.raises(AttributeError) as raised:
        boardsim.simulate("azul", agents=lambda state, _: state.legal(), games=1)
    assert "batched" not in whole_message(raised.value)
