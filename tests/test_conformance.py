"""What every game must do, on both engines and at every player count."""

import copy
import json
import pickle
import random
import tomllib

import pytest

import boardsim
from tests.support import (
    TABLES,
    after_actions,
    assert_same_games,
    course,
    observe,
    play_in_step,
    play_out,
    rows,
    walk,
)

pytestmark = pytest.mark.native


@pytest.fixture(params=TABLES, ids=lambda table: f"{table[0]}-{table[1]}")
def game(request):
    return boardsim.game(*request.param)


def test_action_names_are_distinct_and_cover_the_native_actions(game):
    names = {game.action_name(action) for action in range(game.num_actions)}
    assert len(names) == game.num_actions == game._native.num_actions


def test_every_state_keeps_the_interface(game, engine):
    last_round = 1
    for state in walk(game.new_state(3, engine=engine)):
        legal = state.legal_actions()
        assert legal == sorted(set(legal))
        assert all(type(action) is int and 0 <= action < game.num_actions for action in legal)
        assert bool(legal) == (0 <= state.player < game.players) == (not state.is_over)
        assert bool(state.winners) == state.is_over
        assert [sum(parts.values()) for parts in state.score_parts] == state.scores
        assert state.round - last_round in (0, 1)
        assert f"Seat {game.players}" in str(state)
        last_round = state.round
    assert {state.scores[seat] for seat in state.winners} == {max(state.scores)}


def test_an_illegal_action_raises_and_changes_nothing(game, engine):
    for moment, state in enumerate(walk(game.new_state(4, engine=engine))):
        if moment % 9 and not state.is_over:
            continue
        before = observe(state)
        illegal = sorted(set(range(game.num_actions)) - set(state.legal_actions()))
        for action in [*illegal, -1, game.num_actions, 2**70, 1.0, None, True, "no such action"]:
            with pytest.raises(boardsim.IllegalActionError):
                state.apply(action)
        assert observe(state) == before


def test_names_and_numbers_are_the_same_actions(game, engine):
    by_number, by_name = (game.new_state(5, engine=engine) for _ in range(2))
    rng = random.Random(5)
    while not by_number.is_over:
        action = rng.choice(by_number.legal_actions())
        by_number.apply(action)
        by_name.apply(f" {game.action_name(action).upper()} ")
    assert observe(by_name) == observe(by_number)


@pytest.mark.parametrize(
    "clone",
    [lambda s: s.copy(), copy.copy, copy.deepcopy, lambda s: pickle.loads(pickle.dumps(s))],
    ids=["method", "copy", "deepcopy", "pickle"],
)
def test_a_clone_is_independent_and_meets_the_same_chance(game, engine, clone):
    state = after_actions(game, 7, engine=engine)
    before, twin = observe(state), clone(state)
    assert twin.engine == engine
    play_out(twin)
    assert observe(state) == before
    assert observe(play_out(state)) == observe(twin)


def test_every_position_survives_json(game, engine):
    for state in walk(game.new_state(6)):
        loaded = game.state_from_dict(
            json.loads(json.dumps(state.to_dict())), seed=9, engine=engine
        )
        assert observe(loaded) == observe(state.resample(9))


def test_resampling_keeps_what_is_seen_and_forgets_what_is_hidden(game, engine):
    state = after_actions(game, 3, engine=engine)
    one, other = state.resample(1), state.resample(2)
    assert one.to_dict() == other.to_dict() == state.to_dict()
    assert observe(one.resample(3)) == observe(other.resample(3))
    futures = [course(state.resample(seed)) for seed in range(5)]
    assert any(future != futures[0] for future in futures)


def test_the_engines_agree_after_every_action(game):
    for seed in range(5):
        assert play_in_step(game, seed)[0].is_over


def test_the_engines_give_the_same_games(game, cpu_level):
    game = boardsim.game(game.name, game.players)
    expected = rows(game, games=33, seed=2, engine="reference")
    assert expected.cpu == cpu_level
    for engine in ("scalar", "auto"):
        assert_same_games(rows(game, games=33, seed=2, engine=engine), expected)


def test_the_engines_give_the_same_games_from_a_position(game):
    start = after_actions(game, 12)
    native = rows(game, games=20, start=start)
    assert_same_games(native, rows(game, games=20, start=start, engine="reference"))
    assert_same_games(native, rows(game, games=20, start=start.resample(77)))


@pytest.mark.parametrize("moves_before", [None, 12])
def test_a_game_of_a_simulation_replays_from_its_record(game, engine, moves_before):
    start = moves_before and after_actions(game, moves_before)
    result = rows(game, games=50, seed=8, start=start)
    state = boardsim.replay(json.loads(json.dumps(result.record(41))), engine=engine)
    assert state.is_over
    assert state.scores == result.columns["scores"][41].tolist()
    assert state.round == result.columns["rounds"][41]


def test_a_seat_bonus_changes_nothing_but_final_scores(game):
    bonus = [5, -100, 0, 100][: game.players]
    plain = rows(game, games=200).columns
    changed = rows(boardsim.game(game.name, game.players, seat_bonus=bonus), games=200).columns
    assert (changed["scores"] == plain["scores"] + bonus).all()
    assert (changed["moves"] == plain["moves"]).all()


def test_the_printed_rules_give_the_same_game_at_this_player_count(game, cli, tmp_path):
    printed = cli("rules", game.name).out
    assert tomllib.loads(printed).keys() >= game.rules.keys()
    (path := tmp_path / "rules.toml").write_text(printed)
    assert boardsim.game(game.name, game.players, rules=path) == game


def test_a_game_pickles(game):
    assert pickle.loads(pickle.dumps(game)) == game
