"""A designer's game goes wherever a built-in one does."""

import json
import pickle
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import numpy as np
import pyspiel
import pytest

import boardsim
from boardsim import kit
from boardsim.envs import VectorEnv, openspiel_game, pettingzoo_env
from tests.kit.support import EXAMPLES, edited, example
from tests.runs.support import comparable
from tests.support import after_actions, course, play_in_step, totals

RACE = EXAMPLES / "race.py"


def harvest(bonus):
    """A class that no module holds, as in a notebook, for one to eight players."""

    class Harvest(kit.Game):
        seats = range(1, 9)
        actions = ("rest", kit.Action("sow {count} in {plot}", count=(1, 3), plot=("east", "west")))
        score_parts = ("crops", "rest")

        yields = kit.Rule([1, 2], doc="Points for a seed in each plot")
        seeds = kit.Field(per_seat=True, start=4)
        plots = kit.Field(2, per_seat=True)
        rested = kit.Field(per_seat=True)

        def is_legal(self, action, count):
            return count <= self.seeds[self.player]

        def apply(self, action, chance, count, plot):
            if action == 0:
                self.rested[self.player] += chance.roll(2)
            else:
                self.seeds[self.player] -= count
                self.plots[self.player, plot] += count
            self.end_turn()

        def is_over(self):
            return self.round > 3

        def score(self, seat):
            return (self.plots[seat] * self.yields).sum(), self.rested[seat] * bonus

        def tie_break(self, seat):
            return self.seeds[seat]

    return Harvest


SOLO, CROWD = (boardsim.game(harvest(1), players) for players in (1, 8))


def test_all_comes_from_the_declarations(engine):
    game = boardsim.game(harvest(1), 1, yields=[1, 5])
    state = game.new_state(engine=engine)
    assert [game.action_name(each) for each in range(3)] == [
        "rest",
        "sow 1 in east",
        "sow 1 in west",
    ]
    state.apply("Sow 3 in West")
    assert (state.round, state.legal_actions()) == (2, [0, 1, 2])
    assert state.score_parts == [{"crops": 15, "rest": 0, "seat_bonus": 0}]
    assert (state.position.plots, state.position.seeds) == ([[0, 3]], [1])
    assert "plots: 0 3" in str(state)
    with pytest.raises(boardsim.RulesError, match="yields"):
        boardsim.game(harvest(1), yields=[1])


def test_a_tie_break_decides(engine):
    game = boardsim.game(harvest(1), 8)
    ending = {"round": 3, "player": 7, "seeds": [1, 2, 0, 0, 0, 0, 2, 1], "rested": [9] * 7 + [0]}
    state = game.state_from_dict(ending, engine=engine)
    state.apply("rest")
    assert state.winners == [1, 6]


@pytest.mark.parametrize("game", [SOLO, CROWD, example("draft"), example("bluff")], ids=repr)
def test_the_engines_step_alike(game):
    assert play_in_step(game, 1)[0].is_over


def test_agents_play_alone_and_in_a_crowd():
    scores = [
        boardsim.simulate(SOLO, agents=a, games=500).mean_score[0] for a in ("random", "skilled")
    ]
    assert scores[0] < 8.5 < scores[1]
    shares = boardsim.simulate(CROWD, agents=["random"] * 7 + ["greedy"], games=2000).win_share
    assert shares[7].low > 0.25


def test_identity_covers_the_code_and_not_the_comments(tmp_path):
    assert boardsim.game(harvest(1), 1) == SOLO != boardsim.game(harvest(2), 1)
    assert boardsim.game(edited(tmp_path, "race", "WALK, DASH", "# Mine\nWALK, DASH")) == example(
        "race"
    )
    for change in [("3: 9", "3: 8"), ("else 4", "else 6"), ("high=7", "high=6")]:
        assert boardsim.game(edited(tmp_path, "race", *change)) != example("race")


def test_a_file_as_people_save_it(tmp_path):
    text = RACE.read_text().replace("\n", "\r\n").replace("    ", "\t")
    for encoding in ("utf-8-sig", "utf-16"):
        (path := tmp_path / "My Race.PY").write_bytes(text.encode(encoding))
        assert boardsim.simulate(path, games=99).digest == boardsim.simulate(RACE, games=99).digest


def test_a_rule_file_comes_from_the_declarations(cli, tmp_path):
    text = cli("rules", RACE, "--set", "length=12").out
    assert "# Spaces on the track: 5 to 200.\nlength = 12" in text
    (path := tmp_path / "short.toml").write_text(text)
    assert boardsim.game(RACE, rules=path) == example("race", length=12)
    assert "200" in cli("simulate", RACE, "--set", "length=201").refusal()


STUDIES = {
    "simulate": ["--games", "500", "--agents", "skilled"],
    "match": ["greedy", "random", "greedy:avoid=dash", "--games", "200"],
    "balance": ["--effort", "quick", "--out", "report.html"],
    "compare": ["--set", "head_start=1", "--games", "200", "--agents", "greedy"],
    "sweep": ["length=10,20", "--games", "200", "--agents", "greedy"],
    "tune": ["head_start=0..2", "--games", "500", "--agents", "greedy", "--confirm", "greedy"],
}


@pytest.mark.parametrize("study", STUDIES)
def test_a_stored_study_opens_without_its_code(cli, tmp_path, monkeypatch, small_effort, study):
    monkeypatch.chdir(tmp_path)
    path = edited(tmp_path, "race", before="open('ran', 'w').close()\n")
    command = study, "race.py", *STUDIES[study], "--store", "run", "--json"
    first = cli(*command).json()
    assert comparable(cli(*command).json()) == comparable(first)
    (tmp_path / "ran").unlink()
    assert comparable(cli("show", "run", "--json").json()) == comparable(first)
    assert boardsim.load("run").games == first["games"]
    assert not (tmp_path / "ran").exists()
    path.write_text(path.read_text().replace("3: 9", "3: 8"))
    assert "code" in cli(*command).refusal()


def test_weights_belong_to_their_game(cli, tmp_path):
    path = tmp_path / "race.weights"
    assert cli("fit", RACE, "--effort", "quick", "--out", path).status == 0
    spec = f"skilled:weights={path}"
    assert boardsim.simulate(RACE, agents=[spec, "random"], games=2000).win_share[0].low > 0.6
    for other in (example("pig"), example("race", 3), "azul"):
        with pytest.raises(boardsim.InputError, match=r"race\.weights"):
            boardsim.simulate(other, agents=spec, games=1)


@pytest.mark.parametrize("name", ["pig", "draft"])
def test_a_record_replays_only_with_its_game_named(cli, tmp_path, name):
    game, path = example(name), tmp_path / "games.jsonl"
    (start := tmp_path / "start.json").write_text(json.dumps(after_actions(game, 3).to_dict()))
    for flags in ([], ["--start", start]):
        assert cli("simulate", game._label, "--games", "3", "--records", path, *flags).status == 0
        assert "--game" in cli("replay", path).refusal()
        assert cli("replay", path, "--game", game._label).status == 0
        record = json.loads(path.read_text().split("\n")[1])
        assert boardsim.replay(record, game=game).scores == record["scores"]
        path.unlink()


def test_workers_get_a_class_and_a_file():
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        for game in (CROWD, example("race")):
            spread = boardsim.simulate(game, games=3000, executor=pool)
            assert totals(spread) == totals(boardsim.simulate(game, games=3000))


def test_a_pickle_needs_no_file(tmp_path):
    state = after_actions(boardsim.game(path := edited(tmp_path, "race"), length=9), 2)
    pickled = pickle.dumps(state)
    path.unlink()
    script = "import pickle, sys; print(pickle.load(sys.stdin.buffer))"
    shown = subprocess.run(
        [sys.executable, "-c", script], input=pickled, capture_output=True, check=True
    )
    assert shown.stdout.decode().strip() == str(state)
    assert course(pickle.loads(pickled)) == course(state)


def test_a_vector_environment_plays_the_games_of_states():
    game = example("draft")
    env, state = VectorEnv(game, 4, seed=5), game.new_state(5)
    step = env.reset()
    while not state.is_over:
        assert np.flatnonzero(step.masks[0]).tolist() == state.legal_actions()
        state.apply(step.masks[0].argmax())
        step = env.step(step.masks.argmax(axis=1))
    assert step.dones[0]


LIBRARY_GAMES = [SOLO, CROWD, example("draft"), example("bluff"), example("tic_tac_toe")]


@pytest.mark.filterwarnings("ignore::UserWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("game", LIBRARY_GAMES, ids=lambda game: f"{game.name}-{game.players}")
def test_pettingzoo_and_openspiel(game):
    from pettingzoo.test import api_test

    api_test(pettingzoo_env(game), num_cycles=100)
    pyspiel.random_sim_test(openspiel_game(game), num_sims=2, serialize=True, verbose=False)


def test_weights_are_not_saved_over_the_game(tmp_path):
    (path := tmp_path / "own.py").write_text(source := (EXAMPLES / "tic_tac_toe.py").read_text())
    with pytest.raises(boardsim.InputError, match=r"own\.py"):
        boardsim.fit(path, effort="quick").save(path)
    assert path.read_text() == source


def test_a_handicap_needs_no_other_weights():
    result = boardsim.simulate(example("tic_tac_toe", seat_bonus=(0, 1)), agents="skilled", games=2)
    assert not any("other rules" in note for note in result.notes)
