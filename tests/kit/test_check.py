"""`boardsim check` passes the examples, and finds a broken game of each kind."""

import json

import pytest

import boardsim
from boardsim.studies import check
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
    "engines": ("pig", RAISING, "self.stake += face**40 % 7"),
    "never_legal": (
        "pig",
        '"hold")',
        '"hold", "pass")',
        "or self.stake",
        "or action == HOLD and self.stake",
    ),
    "error": ("pig", RAISING, "self.banked[face] = 1"),
    "uncompiled": ("pig", RAISING, "self.stake += {'a': face}.popitem()[1] + len(f'{face:>3}')"),
}
NEED_COMPILING = ("engines", "uncompiled")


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
    if kind not in NEED_COMPILING:
        monkeypatch.setenv("BOARDSIM_INTERPRET", "1")
    path = edited(tmp_path, *BROKEN[fault], before="import random\nSEEN = [0]\n")
    checked = cli("check", path, "--players", "2", "--json")
    (problem,) = json.loads(checked.out)["problems"]
    assert (checked.status, problem["kind"]) == (1, kind)
    assert (problem["record"] is None) == (kind in ("never_legal", "uncompiled"))


def test_a_problem_comes_with_a_short_game_that_replays(cli, tmp_path):
    path = edited(tmp_path, *BROKEN["stuck"])
    told = cli("check", path, "--players", "2").out
    assert told.startswith("A player has no legal action: seat ")
    assert all(part in told for part in ("Seat 1: roll, then chance ", "stake: ", "has 1 problem"))
    (problem,) = json.loads(cli("check", path, "--players", "2", "--json").out)["problems"]
    assert len(problem["record"]["events"]) < 12
    assert boardsim.replay(problem["record"], game=path).position.stake >= 8
