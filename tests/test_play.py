import io
import json
import re
from itertools import dropwhile

import pytest

import boardsim
from tests.support import TABLES


@pytest.fixture
def play(cli, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)

    def type_in(lines, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        finished = cli("play", *arguments, "--seed", 1)
        assert (finished.status, finished.err) == (0, "")
        return finished.out

    return type_in


@pytest.fixture
def saved(tmp_path):
    return lambda name: json.loads((tmp_path / name).read_text())


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_a_whole_game_is_saved_as_a_record(play, saved, name, players):
    printed = play(["1"] * 120 + ["save end"], name, "--players", players, "--agents", "greedy")
    state = boardsim.replay(saved("end"))
    assert state.is_over
    assert str(state) in printed
    word = state.game._notation.chance_word
    later = dropwhile(lambda event: event.split()[0] == word, saved("end")["events"])
    told = re.findall(r"Chance: (.*)\.$", printed, re.MULTILINE)
    assert told == [event for event in later if event.split()[0] == word]


def test_a_typo_asks_again_and_the_end_of_input_leaves(play, saved):
    typed = [
        "bleu f1 l1",
        "0",
        "999",
        "²",
        "white center l1",
        "undo",
        "",
        "save /no/such/x",
        "save",
    ]
    printed = play(typed, "azul")
    assert printed.count("seat 1> ") == len(typed) + 1
    for answer in (
        "did you mean 'blue f1 l1'",
        "choices are 1 to",
        "not legal",
        "nothing to undo",
        "cannot write",
    ):
        assert answer in printed
    assert len(saved("azul-game.jsonl")["events"]) == 1


def test_undo_takes_back_the_agents_answer_too(play, saved):
    play(
        ["2", "save a", "3", "save b", "undo", "save c", "3", "save d"],
        "azul",
        "--agents",
        "random",
    )
    assert saved("a") == saved("c") != saved("b") == saved("d")
    assert len(saved("b")["events"]) == 5


def test_a_hint_numbers_the_experts_favorite(play):
    state = boardsim.game("pergola").new_state(1)
    best = boardsim.advise(state)[0]
    assert f"{state.legal_actions().index(best.action) + 1} {best.name}: expert" in play(
        ["hint"], "pergola"
    )


def test_a_saved_game_goes_on_and_no_other_file_is_overwritten(play, saved, tmp_path):
    (tmp_path / "notes").write_text("mine")
    people = ("--agents", "human,human")
    assert "is there already" in play(
        ["1", "save notes", "save game", "quit", "1"], "pergola", *people
    )
    before = saved("game")["events"]
    play(["1", "save"], "pergola", "--resume", "game", *people)
    assert saved("game")["events"][: len(before)] == before != saved("game")["events"]
    assert not boardsim.replay(saved("game")).is_over
    assert (tmp_path / "notes").read_text() == "mine"


def test_the_second_seat_is_still_yours_after_a_save(play):
    play(["1", "save 'my game'"], "azul", "--seat", 2, "--agents", "random")
    assert "seat 1> " not in play(["1"], "azul", "--resume", "my game")
    assert (
        "Seat 1 plays" in play([], "azul", "--seat", 2, "--agents", "greedy").split("seat 2> ")[0]
    )


def test_bad_seats_are_refused(cli):
    assert "seat should be from 1 to 2" in cli("play", "azul", "--seat", 3).refusal()
    assert "each of 2 seats" in cli("play", "azul", "--agents", "human,random,random").refusal()
