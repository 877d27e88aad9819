import os
import signal
import time

import numpy as np
import pytest

import boardsim
from boardsim.agents.seating import seat_agents
from boardsim.play.chunks import play_chunk
from boardsim.play.jobs import Job
from boardsim.play.setups import make_setup
from boardsim.stats import intervals
from boardsim.studies.simulate.result import summarize
from tests.support import after_actions, play_out, rows, totals

pytestmark = pytest.mark.native


@pytest.fixture(scope="module")
def result():
    return rows(boardsim.game("azul", 3, clamp_score=False, max_rounds=7), games=3000, seed=5)


def test_the_totals_are_those_of_the_columns(result):
    columns = result.columns
    winners, scores = columns["winners"], columns["scores"]
    alone = winners.sum(axis=1) == 1
    assert columns["index"].tolist() == list(range(3000))
    assert result.wins == winners[alone].sum(axis=0).tolist()
    assert result.shared == (~alone).sum() > 0
    assert result.cut_short == columns["cut_short"].sum() > 0
    assert result.mean_score == pytest.approx(scores.mean(axis=0))
    assert result.mean_moves == pytest.approx(columns["moves"].mean())
    assert result.mean_rounds == pytest.approx(columns["rounds"].mean())
    shares = (winners / winners.sum(axis=1, keepdims=True)).mean(axis=0)
    assert [share.value for share in result.win_share] == pytest.approx(shares)
    assert (columns["score_parts"].sum(axis=2) == scores).all()
    part_means = [list(parts.values()) for parts in result.mean_score_parts]
    np.testing.assert_allclose(part_means, columns["score_parts"].mean(axis=0))
    assert result.score_counts[2] == dict(
        zip(*np.unique(scores[:, 2], return_counts=True), strict=True)
    )


def test_the_digest_is_as_documented(result):
    def mix(x):
        x %= 2**64
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        return x ^ x >> 31

    digest = 0
    names = ("index", "scores", "winners", "rounds", "moves", "cut_short")
    for index, scores, won, rounds, moves, cut in zip(
        *(result.columns[name].tolist() for name in names), strict=True
    ):
        winners = sum(wins << seat for seat, wins in enumerate(won))
        a, b, c = (score % 2**32 for score in scores)
        summary = winners | cut << 7 | rounds << 8 | moves << 32
        digest += mix(mix(mix(mix(index + 0x9E3779B97F4A7C15) ^ summary) ^ (a | b << 32)) ^ c)
    assert result.digest == f"{digest % 2**64:016x}"


def test_threads_and_rows_change_nothing():
    expected = totals(rows("azul", games=100_000, threads=1))
    for threads in (1, 2, 5):
        assert totals(boardsim.simulate("azul", games=100_000, threads=threads)) == expected


def test_counts_hold_beyond_a_trillion_games():
    game = boardsim.game("azul", clamp_score=False, floor_penalties=[100] * 12)
    job = Job([make_setup(game, seat_agents(game, "random"))], range(1000))
    small, sums = boardsim.simulate(game, games=1000), play_chunk(job, 0, job.deals, 1, None)
    for _ in range(34):
        sums.extend(sums)
    large = summarize(sums)
    assert large.games == 1000 * 2**34 > 10**13
    assert large.wins == [wins * 2**34 for wins in small.wins]
    assert (large.mean_score, large.mean_moves) == (small.mean_score, small.mean_moves)
    assert large.mean_score_parts == small.mean_score_parts
    assert 0 < large.win_share[0].high - large.win_share[0].low < 1e-6


def test_new_state_has_the_chance_of_the_same_game_of_a_simulation():
    game = boardsim.game("azul")
    record = boardsim.simulate(game, games=10, seed=4).record(6)
    state = game.new_state(4, index=6)
    for event in record["events"]:
        if not event.startswith("deal"):
            state.apply(event)
    assert state.to_dict() == boardsim.replay(record).to_dict()


def test_games_from_a_position_go_on_from_it_and_leave_it_alone():
    game = boardsim.game("azul", floor_penalties=[])
    start = after_actions(game, 45)
    before = start.to_dict()
    result = rows(game, games=500, start=start)
    assert result.engine == "scalar"
    assert (result.columns["scores"] >= start.scores).all()
    assert result.columns["rounds"].min() >= start.round
    assert result.mean_moves < 45
    assert start.to_dict() == before


@pytest.mark.parametrize(
    "written", [1500, 1.5e3, "1.5e3", "1_500", "1,500", "1.5K", np.int32(1500)]
)
def test_counts_as_people_write_them(written):
    assert boardsim.simulate("azul", games=written).games == 1500


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"games": 0}, "games should be from 1"),
        ({"games": -5}, "games should be from 1"),
        ({"games": 1.5}, "whole number"),
        ({"games": True}, "whole number"),
        ({"games": float("inf")}, "whole number"),
        ({"games": "1,5"}, "a count such as"),
        ({"games": "1e999"}, "games should be from 1"),
        ({"games": 10**13, "per_game": True}, "this machine has"),
        ({"seed": -1}, "seed should be from 0"),
        ({"threads": 0}, "threads should be from 1"),
        ({"engine": "smid"}, "did you mean 'simd'"),
        ({"agents": "randon"}, "did you mean 'random'"),
        ({"agents": ["random"] * 3}, "3 agents for 2 players"),
        ({"agents": [5]}, "a name or a function"),
        ({"agents": print, "engine": "simd"}, "runs no Python"),
        ({"start": "here"}, "a state or a position"),
        ({"start": boardsim.game("azul", 3).new_state()}, "players should be 2"),
        ({"start": boardsim.game("azul").new_state(), "engine": "simd"}, "new games only"),
        ({"start": play_out(boardsim.game("azul").new_state())}, "already over"),
    ],
)
def test_bad_arguments_are_refused(arguments, complaint):
    with pytest.raises(boardsim.InputError, match=complaint):
        boardsim.simulate("azul", **arguments)


def test_columns_and_records_say_when_they_are_not_there():
    result = boardsim.simulate("azul", games=3)
    with pytest.raises(AttributeError, match="per_game=True"):
        _ = result.columns
    with pytest.raises(boardsim.InputError, match="from 0 to 2"):
        result.record(3)


@pytest.mark.parametrize("engine", ["simd", "scalar", "reference"])
def test_ctrl_c_keeps_exactly_the_first_games(engine):
    def interrupt(finished, total):
        assert total == 10**12
        if finished:
            os.kill(os.getpid(), signal.SIGINT)

    with pytest.raises(boardsim.Interrupted) as stop:
        boardsim.simulate("azul", games=10**12, engine=engine, threads=3, progress=interrupt)
    partial = stop.value.partial
    assert partial.partial
    assert totals(partial) == totals(boardsim.simulate("azul", games=partial.games))


def test_an_error_in_the_progress_function_stops_the_run():
    with pytest.raises(ZeroDivisionError):
        boardsim.simulate("azul", games=10**12, progress=lambda finished, total: 1 / 0)


@pytest.mark.parametrize("study", [boardsim.simulate, boardsim.match])
def test_the_time_of_a_run_leaves_out_the_work_on_its_figures(study, monkeypatch):
    """The first small run imports SciPy for them, which would spoil its rate of games."""
    clock, quantile, waited = time.perf_counter, intervals.student_quantile, []

    def slow_quantile(*given):
        waited.append(10**6)
        return quantile(*given)

    monkeypatch.setattr(intervals, "student_quantile", slow_quantile)
    monkeypatch.setattr(time, "perf_counter", lambda: clock() + sum(waited))
    assert study("azul", agents=["greedy", "random"], games=20).seconds < 10**6 <= sum(waited)
