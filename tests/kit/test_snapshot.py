"""A game is one snapshot of its code and of all that it read."""

import importlib
import pickle
import subprocess
import sys

import pytest

import boardsim
from tests.kit.support import written

BODY = """
seats = range(2, 4)
actions = ("walk", "run")
def apply(self, action, chance):
    self.gold[self.player] += points()
    self.end_turn()
"""
HELPER = (
    "with open('points.txt') as f:\n    POINTS = int(f.read())\ndef points():\n    return POINTS\n"
)


@pytest.fixture
def path(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "points.txt").write_text("1")
    (tmp_path / "toy_scoring.py").write_text(HELPER)
    yield written(tmp_path, BODY, "from toy_scoring import points", "toy")
    for name in ("toy", "toy_scoring"):
        sys.modules.pop(name, None)


def score(game, **more):
    return boardsim.simulate(game, games=2, **more).mean_score[0]


@pytest.mark.parametrize(
    ("file", "text"), [("points.txt", "10"), ("toy_scoring.py", "def points():\n    return 10\n")]
)
def test_an_edit_makes_another_game_and_leaves_the_first(path, file, text, engine):
    first = boardsim.game(path)
    score(first, store="run")
    path.with_name(file).write_text(text)
    second = boardsim.game(path)
    assert (score(first, engine=engine), score(second, engine=engine)) == (2, 20)
    assert score(pickle.loads(pickle.dumps(first)), engine=engine) == 2
    with pytest.raises(boardsim.InputError, match="has changed since"):
        score(second, store="run")


def test_a_pickle_needs_none_of_the_files(path):
    pickled = pickle.dumps(boardsim.game(path))
    for file in (path, path.with_name("points.txt"), path.with_name("toy_scoring.py")):
        file.unlink()
    script = "import boardsim, pickle, sys; game = pickle.load(sys.stdin.buffer); "
    script += "print(boardsim.simulate(game, games=1).mean_score)"
    assert subprocess.check_output([sys.executable, "-c", script], input=pickled) == b"[2.0, 2.0]\n"


def test_a_class_whose_helper_has_been_edited_is_refused(path):
    game = importlib.import_module("toy").TinyTOY
    path.with_name("toy_scoring.py").write_text("def points():\n    return 1000\n")
    with pytest.raises(boardsim.InputError, match=r"toy_scoring\.py has changed since"):
        boardsim.game(game)


@pytest.mark.parametrize("name", ["points.txt", "toy_scoring.py", "toy.py"])
def test_no_output_replaces_what_a_game_read(cli, path, name):
    before = path.with_name(name).read_text()
    cli("simulate", path, "--games", 1, "--records", name).refusal()
    result = boardsim.compare(boardsim.game(path), games=2, agents="random")
    with pytest.raises(boardsim.InputError, match="input"):
        result.save_html(name)
    assert path.with_name(name).read_text() == before


def test_a_file_with_several_games_asks(cli, path):
    path.write_text(path.read_text() + "\nclass Other(TinyTOY):\n    seats = 3\n")
    assert "several games, TinyTOY, Other; name one" in cli("rules", path).refusal()
    assert boardsim.game(f"{path}@Other").players == 3


def test_weights_belong_to_one_code_and_one_number_of_players(path):
    boardsim.fit(path, effort="quick").save("toy.weights")
    agent = "skilled:weights=toy.weights"
    path.write_text(f"# A comment changes nothing.\n{path.read_text()}")
    assert score(path, agents=agent) == 2
    for study in (
        lambda: score(boardsim.game(path, 3), agents=agent),
        lambda: boardsim.sweep(path, over={"players": [2, 3]}, agents=agent),
        lambda: boardsim.balance(path, players=[2, 3], agents=agent),
        lambda: boardsim.tune(path, over={"seat_bonus[1]": [1]}, players=[2, 3], agents=agent),
    ):
        with pytest.raises(boardsim.InputError, match="fitted for 2 players, not 3"):
            study()
    path.with_name("points.txt").write_text("2")
    with pytest.raises(boardsim.InputError, match="fitted to other code"):
        score(path, agents=agent)
