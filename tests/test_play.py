import io
import json
import re
from itertools import dropwhile

import pytest

import boardsim
from boardsim.cli.menu import Menu
from boardsim.cli.score_sheet import score_sheet
from tests.support import TABLES, play_out, walk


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
    printed = play(["1"] * 300 + ["save end"], name, "--players", players, "--agents", "greedy")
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
        [*"211", "save a", *"121", "save b", "undo", "save c", *"121", "save d"],
        "azul",
        "--agents",
        "random",
    )
    assert saved("a") == saved("c") != saved("b") == saved("d")
    assert len(saved("b")["events"]) == 5


def test_a_hint_numbers_the_experts_favorite(play):
    state = boardsim.game("pergola").new_state(1)
    best = boardsim.advise(state)[0]
    number = state.legal_actions().index(best.action) + 1
    assert re.search(rf"{number} {best.name} \(.*\): expert", play(["hint"], "pergola"))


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
    play([*"111", "save 'my game'"], "azul", "--seat", 2, "--agents", "random")
    assert "seat 1> " not in play(["1"], "azul", "--resume", "my game")
    assert (
        "Seat 1 plays" in play([], "azul", "--seat", 2, "--agents", "greedy").split("seat 2> ")[0]
    )


def test_an_azul_move_is_chosen_by_source_color_and_line(play, saved):
    factories = boardsim.game("azul").new_state(1).to_dict()["factories"]
    assert factories[2] == "BYYK"
    typed = ["f2", "back", "3", "purple", "blue", "back", "1", "4", "l1", "save a"]
    printed = play(typed, "azul", "--agents", "human,human")
    assert saved("a")["events"][1:] == ["blue f3 l4"]
    assert "3 f3 (BYYK)" in printed
    assert "unknown color 'purple'; choose from" in printed
    assert "f3 blue, which line? seat 1> " in printed
    assert "unknown source 'l1'" in printed


@pytest.mark.parametrize(
    "game", [boardsim.game("azul", 3, wall="gray"), boardsim.game("pergola", turns=2)], ids=repr
)
def test_the_menu_leads_to_each_legal_action_once(game):
    def reached(menu):
        for step in menu.options:
            action = menu.take(step)
            yield from reached(menu) if action is None else [action]
            menu.back()

    for state in walk(game.new_state(2)):
        assert sorted(reached(Menu(state))) == state.legal_actions()


def test_the_menu_tells_what_will_fall_to_the_floor():
    for state in walk(boardsim.game("azul", factories=12, max_rounds=2).new_state(4)):
        if state.is_over or len(state.legal_actions()) < 60:
            continue
        for action, (_, _, line) in state._steps().items():
            after, seat = state.copy(), state.player
            after.apply(action)
            floors = [len(each.to_dict()["boards"][seat]["floor"]) for each in (state, after)]
            told = re.search(r"(\d+) to the floor", line.remark)
            if line.word != "floor" and floors[1] < 6:
                assert int(told[1] if told else 0) == floors[1] - floors[0]
        places = [step.word for step in Menu(state).options]
        assert places == sorted(places, key=lambda w: 99 if w == "center" else int(w[1:]))


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_the_final_score_is_explained_and_the_review_offered(play, saved, name):
    short = ("--set", "max_rounds=2" if name == "azul" else "turns=2", "--set", "seat_bonus=[0,4]")
    printed = play(["1"] * 60 + ["save end", "review"], name, "--agents", "greedy", *short)
    state = boardsim.replay(saved("end"))
    for part in state.game.score_parts:
        first, second = (own[part] for own in state.score_parts)
        line = rf"^{part.replace('_', ' ')} +\S.*\S +{first} +{second}$"
        assert re.search(line, printed, re.MULTILINE), part
    assert printed.index("Type review") < printed.index("Lost per choice")


def test_a_tie_is_explained():
    game = boardsim.game("azul", max_rounds=1, tie_break="later_seat")
    ends = (play_out(game.new_state(seed), seed) for seed in range(99))
    tied = next(end for end in ends if end.scores[0] == end.scores[1])
    assert score_sheet(tied)[-1] == "Seats 1 and 2 have the same score, so the later seat wins."


def test_bad_seats_are_refused(cli):
    assert "seat should be from 1 to 2" in cli("play", "azul", "--seat", 3).refusal()
    assert "each of 2 seats" in cli("play", "azul", "--agents", "human,random,random").refusal()


def test_pergolas_choices_say_what_their_numbers_stand_for():
    game, kinds = boardsim.game("pergola"), set()
    for state in walk(game.new_state(1)):
        for option in [] if state.is_over else Menu(state).options:
            kind, _, number = option.word.rpartition(" ")
            if kind == "take space":
                items = state.position.row_items[int(number) - 1]
                action = game.rules["action_order"][int(number) - 1]
                assert option.remark == f"{items[0]} + {items[1]}, {action}".replace("_", " ")
            if kind == "first item":
                items = state.position.row_items[state.position.taken]
                assert option.remark == items[int(number) - 1].replace("_", " ")
            kinds |= {kind} if option.remark else set()
    assert kinds == {"take space", "first item", "leaf stack"}
