import csv
import shlex
from functools import partial

import pytest

import boardsim

# The cheapest agent that has a plan.
sweep = partial(boardsim.sweep, agents="greedy")


def test_each_point_is_a_simulation_of_its_rules():
    base = boardsim.game("azul", row_bonus=5)
    result = sweep(base, over={"players": [2, 4], "seat_bonus[1]": range(0, 7, 3)}, games=200)
    assert [tuple(point["values"].values()) for point in result.points][2:4] == [(2, 6), (4, 0)]
    alone = boardsim.simulate(
        boardsim.game("azul", 4, row_bonus=5, seat_bonus=[0, 6]), agents="greedy", games=200
    )
    found = result.points[-1]["metrics"]
    assert (found["win_share[3]"], found["mean_score[1]"]) == (alone.win_share[3], alone.score[1])


@pytest.mark.parametrize(
    ("written", "values"),
    [
        ("Column-Bonus=2..8:3", [2, 5, 8]),
        ("seat_bonus[0]=-1..1", [-1, 0, 1]),
        ("wall=colored,grey", ["colored", "grey"]),
        ("floor_penalties=[[1], [2, 2]]", [[1], [2, 2]]),
    ],
)
def test_ranges_and_lists_and_the_printed_command(cli, written, values):
    printed = cli("sweep", "azul", written, "--games", 10, "--no-refit", "--json").json()
    assert list(printed["over"].values()) == [values]
    assert cli(*shlex.split(printed["command"])[1:], "--json").json()["points"] == printed["points"]


def test_the_command_foretells_and_prints_a_table_and_writes_csv(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "=cmd.toml").write_text(cli("rules", "pergola", "--edition").out)
    flags = ("--games", 20, "--agents", "greedy", "--csv", "out.csv", "--metric", "mean_part[bees]")
    finished = cli(
        "sweep", "pergola", "edition==cmd.toml,stand-in-1", "seat_bonus[0]=-1..0", *flags
    )
    assert finished.err.startswith("This will play 80 games, in about")
    assert "Points for bees" in finished.out
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert [(row["edition"], row["seat_bonus[0]"]) for row in table[1:3]] == [
        ("'=cmd.toml", "0"),
        ("stand-in-1", "-1"),
    ]
    assert float(table[1]["mean_score[0]"]) - float(table[0]["mean_score[0]"]) == pytest.approx(1)
    assert float(table[0]["win_share[0]_low"]) < float(table[0]["win_share[0]_high"])


def test_ctrl_c_keeps_the_finished_points():
    def interrupt(finished, total):
        if finished > total / 2:
            raise KeyboardInterrupt

    with pytest.raises(boardsim.Interrupted) as stop:
        sweep(
            "azul",
            over={"row_bonus": range(3), "color_bonus": [1, 2, 3]},
            games=10,
            progress=interrupt,
        )
    assert len(stop.value.partial.points) == 5


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("column_bonus=95..105", "at column_bonus = 101: column_bonus should be at most 100"),
        ("players=2..5", "at players = 5"),
        ("colum_bonus=1..2", "did you mean 'column_bonus'"),
        ("max_rounds=1..1000000000", "1 to 2,500 values"),
        ("row_bonus=0..100 color_bonus=0..100", "10,201 points; the limit is 2,500"),
        ("row_bonus=3..1", "runs backward"),
        ("row_bonus=1,1", "a value twice"),
        ("row_bonus", "should be KEY=0..9"),
        ("row_bonus=1 color_bonus=1 column_bonus=1", "one rule or two"),
        ("row_bonus=1 --metric mean_round", "did you mean 'mean_rounds'"),
        ("row_bonus=1 --csv nowhere/out.csv", "cannot write"),
    ],
)
def test_a_bad_sweep_is_refused_before_the_first_game(cli, arguments, complaint):
    assert complaint in cli("sweep", "azul", *arguments.split(), "--games", "1e12").refusal()
