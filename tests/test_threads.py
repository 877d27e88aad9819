"""One game object, used from several Python threads at once."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

import boardsim
from boardsim.envs import VectorEnv
from boardsim.fitting.cache import Order
from boardsim.solving import solver
from tests.kit.support import EXAMPLES, example
from tests.support import after_actions, play_out

pytestmark = pytest.mark.native


def stepped(game):
    env = VectorEnv(game, 2100, agents=["greedy", None], threads=2)
    step = env.reset()
    for _ in range(3):
        step = env.step(step.masks.argmax(axis=1))
    return step.observations.tobytes()


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_threads_that_share_a_game_and_a_state_get_what_one_alone_does(name):
    game = boardsim.game(name)
    state = after_actions(game, 9)
    tasks = [
        lambda: boardsim.simulate(game, games=5000, threads=3).digest,
        lambda: boardsim.simulate(game, games=300, threads=3, start=state, per_game=True).digest,
        lambda: (
            boardsim.match(
                game, agents="expert:nodes=30,mcts:iterations=2", games=6, threads=3
            ).duels
        ),
        lambda: boardsim.simulate(game, games=200, agents="skilled,greedy", threads=3).digest,
        lambda: boardsim.compare(game, games=100, threads=3).baseline,
        lambda: boardsim.advise(state, "expert:nodes=100"),
        lambda: play_out(state.copy()).scores,
        lambda: stepped(game),
    ]
    with ThreadPoolExecutor(6) as pool:
        together = [future.result() for future in [pool.submit(task) for task in tasks * 2]]
    assert together == [task() for task in tasks] * 2


def test_threads_may_share_a_compiled_game_and_a_batched_agent():
    game, agent = example("bluff"), boardsim.batched(lambda _, masks: masks.argmax(axis=1))
    tasks = [
        lambda: boardsim.simulate(game, games=3000, threads=3).digest,
        lambda: boardsim.match(game, agents="greedy,mcts:iterations=3", games=40, threads=3).duels,
        lambda: boardsim.simulate(game, games=600, agents=[agent, "greedy"]).digest,
        lambda: boardsim.match("azul", agents=[agent, "skilled"], games=600).duels,
        lambda: stepped(game),
    ]
    with ThreadPoolExecutor(5) as pool:
        together = [future.result() for future in [pool.submit(task) for task in tasks * 2]]
        spread = boardsim.simulate(game, games=600, agents=[agent, "greedy"], executor=pool)
    assert together == [task() for task in tasks] * 2
    assert spread.digest == together[2]


@pytest.mark.parametrize("name", ["race", "bluff"])
def test_threads_may_share_a_solver_a_fit_and_its_searches(name, monkeypatch):
    monkeypatch.setattr("boardsim.support.cache.read", lambda *_: None)
    monkeypatch.setattr(Order, "_size", lambda _: 0.05)
    game = boardsim.game(EXAMPLES / f"{name}.py", seat_bonus=[0, 1])
    tasks = [
        lambda: solver._solve(game, 50_000),
        lambda: boardsim.simulate(game, games=6, agents="expert:nodes=60", threads=3).digest,
        lambda: boardsim.simulate(game, games=30, agents="skilled", threads=3).digest,
    ]
    with ThreadPoolExecutor(4) as pool:
        together = [future.result() for future in [pool.submit(task) for task in tasks * 2]]
    assert together == [task() for task in tasks] * 2


def test_a_run_that_fails_or_is_stopped_joins_its_threads():
    def stop(finished, total):
        if finished:
            raise KeyboardInterrupt

    def fail(finished, total):
        raise ZeroDivisionError

    with pytest.raises(boardsim.Interrupted) as stopped:
        boardsim.simulate("azul", games=10**12, threads=4, progress=stop)
    partial = stopped.value.partial
    assert partial.digest == boardsim.simulate("azul", games=partial.games).digest
    with pytest.raises(ZeroDivisionError):
        boardsim.simulate("pergola", games=10**12, agents="expert", threads=4, progress=fail)


def test_several_threads_may_share_an_environment():
    env, played = VectorEnv("azul", 64), []
    opening = env.reset().masks.argmax(axis=1)

    def race():
        try:
            played.append(env.step(opening))
        except boardsim.IllegalActionError:
            played.append(None)

    threads = [threading.Thread(target=race) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (len(played), sum(step is not None for step in played)) == (8, 1)
