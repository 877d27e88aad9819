"""`boardsim check` passes the examples, and finds a broken game of each kind."""

import json
from functools import partial

import pytest

import boardsim
from boardsim import kit
from boardsim.checking import full as check
from boardsim.kit import definition
from boardsim.kit.jit import compile_game
from tests.kit.support import NAMES, edited

ROLLING, RAISING = "chance.roll(6)", "self.stake += face"
FOLDING = "        return faces_a_bet =="
BROKEN = {
    "stuck": ("pig", "action == ROLL or self.stake > 0", "self.stake < 8"),
    "endless": ("pig", ">= self.goal", "< 0", "    goal =", "    most_actions = 99\n    goal ="),
    "chance": ("pig", ROLLING, "random.randint(1, 6)"),
    "undeclared-attribute": ("pig", RAISING, f"{RAISING}; self.last = face"),
    "undeclared-list": ("pig", RAISING, f"{RAISING}; SEEN.append(face)"),
    "leak-by-rule": ("bluff", FOLDING, f"        if self.deck[0]: return True\n{FOLDING}"),
    "leak-by-field": ("bluff", "self.checks = 0", "self.checks = -self.card[1].argmax()"),
    "leak-of-a-choice": (
        "draft",
        "picked = kit.Pile(CARDS, per_seat=True, private=True)",
        "picked = kit.Pile(CARDS, per_seat=True)",
    ),
    "leak-by-counting": (
        "draft",
        "self.picked[self.player, card] += 1",
        "self.picked[self.player, 0] += 1",
    ),
    "error-in-a-tie-break": ("draft", "self.table[seat, COIN]", "self.table[seat, COIN], 1"),
    "never_legal": (
        "pig",
        '"hold")',
        '"hold", "pass")',
        "or self.stake",
        "or action == HOLD and self.stake",
    ),
    "never_moves": ("pig", "    def is_over(", "    def end_turn(self): pass\n    def is_over("),
    "error": ("pig", RAISING, "self.banked[face] = 1"),
    "uncompiled": ("pig", RAISING, "self.stake += {'a': face}.popitem()[1] + len(f'{face:>3}')"),
}


@pytest.fixture(autouse=True)
def few_games(monkeypatch):
    for name in ("_CLOSE_ACTIONS", "_RANDOM_ACTIONS", "_GREEDY_ACTIONS"):
        monkeypatch.setattr(check, name, getattr(check, name) // 10)


@pytest.mark.parametrize("name", NAMES)
def test_a_new_game_passes(cli, tmp_path, name):
    path = tmp_path / "mine.py"
    assert cli("new", path, "--like", name).status == 0
    checked = cli("check", path, "--players", "2", "--json").json()
    assert (checked["game"], checked["problems"]) == ("mine", [])


def test_new_replaces_no_file(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text("my work")
    assert "is there already" in cli("new", path, "--like", "pig").refusal()
    assert path.read_text() == "my work"
    assert "tic_tac_toe" in cli("new", tmp_path / "other.py", "--like", "tictactoe").refusal()


@pytest.mark.parametrize("fault", BROKEN)
def test_a_broken_game(cli, tmp_path, monkeypatch, fault):
    kind = fault.partition("-")[0]
    if kind != "uncompiled":
        monkeypatch.setenv("BOARDSIM_INTERPRET", "1")
    path = edited(tmp_path, *BROKEN[fault], before="import random\nSEEN = [0]\n")
    checked = cli("check", path, "--players", "2", "--json")
    (problem,) = json.loads(checked.out)["problems"]
    assert (checked.status, problem["kind"]) == (1, kind)
    assert (problem["record"] is None) == (kind in ("never_legal", "never_moves", "uncompiled"))


def test_a_problem_comes_with_a_short_game_that_replays(cli, tmp_path):
    path = edited(tmp_path, *BROKEN["stuck"])
    told = cli("check", path, "--players", "2").out
    assert told.startswith("A player has no legal action: seat ")
    assert all(part in told for part in ("Seat 1: roll, then chance ", "stake: ", "has 1 problem"))
    (problem,) = json.loads(cli("check", path, "--players", "2", "--json").out)["problems"]
    assert len(problem["record"]["events"]) < 12
    assert boardsim.replay(problem["record"], game=path).position.stake >= 8


@pytest.fixture
def miscompiled(tmp_path, monkeypatch):
    """Pig with the machine code of another Pig, which is what a fault of the compiler would be."""
    path = edited(tmp_path, "pig", RAISING, f"{RAISING} + 100 // 101")
    (other := tmp_path / "other").mkdir()
    wrong = boardsim.game(
        edited(other, "pig", RAISING, f"{RAISING} + face // 6")
    )._definition.source.code
    monkeypatch.setattr(definition, "compile_game", lambda _, *more: compile_game(wrong, *more))
    return path


def test_engines_that_differ_are_found(cli, miscompiled):
    (problem,) = json.loads(cli("check", miscompiled, "--players", "2", "--json").out)["problems"]
    assert problem["kind"] == "engines"
    with pytest.raises(kit.GameError, match=r"fails its check\. The engines differ: for stake"):
        boardsim.simulate(miscompiled, games=1)


WAYS_TO_PLAY = {
    "simulate": partial(boardsim.simulate, games=1),
    "match": partial(boardsim.match, agents=["random", "greedy"], games=2),
    "fit": partial(boardsim.fit, effort="quick"),
    "balance": partial(boardsim.balance, effort="quick"),
    "vector": partial(boardsim.envs.VectorEnv, size=1),
    "gymnasium": boardsim.envs.gymnasium_env,
    "pettingzoo": boardsim.envs.pettingzoo_env,
    "openspiel": boardsim.envs.openspiel_game,
}


@pytest.mark.parametrize("way", WAYS_TO_PLAY)
def test_a_leak_is_found_before_any_play(tmp_path, way):
    with pytest.raises(kit.GameError, match=r"fails its check\. Something hidden leaks"):
        WAYS_TO_PLAY[way](edited(tmp_path, *BROKEN["leak-by-rule"]))


@pytest.mark.parametrize("fault", [name for name in BROKEN if name.startswith("leak")])
def test_the_short_check_finds_each_leak_and_can_be_turned_off(cli, tmp_path, monkeypatch, fault):
    path = edited(tmp_path, *BROKEN[fault])
    refused = cli("simulate", path, "--games", 10)
    assert (refused.status, "Something hidden leaks" in refused.err) == (2, True)
    monkeypatch.setenv("BOARDSIM_CHECK", "0")
    assert boardsim.simulate(path, games=10).games == 10
