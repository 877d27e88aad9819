"""Every result as a tidy table, as Plotly figures and in a notebook's cell."""

import json
from xml.etree import ElementTree

import pandas
import plotly.graph_objects
import pyarrow.parquet
import pytest

import boardsim

GAME = boardsim.game("azul", column_bonus=5)
ASKED = {"games": 300, "agents": "greedy", "seed": 3}
OVER = {"starter": ["marker", "rotate"]}
# Each with one of its rows, and where the result itself has that figure.
STUDIES = {
    "simulate": (
        lambda: boardsim.simulate(GAME, **ASKED),
        "seat == 1 and metric == 'win_share'",
        lambda result: result.win_share[1],
    ),
    "match": (
        lambda: boardsim.match(GAME, **ASKED | {"agents": ["greedy", "greedy:noise=0.5"]}),
        "against == 'greedy:noise=0.5' and metric == 'margin'",
        lambda result: result.margin,
    ),
    "compare": (
        lambda: boardsim.compare(GAME, **ASKED),
        "kind == 'difference' and metric == 'mean_rounds'",
        lambda result: result.differences["mean_rounds"],
    ),
    "sweep": (
        lambda: boardsim.sweep(GAME, over=OVER | {"factories": [4, "auto"]}, **ASKED),
        "starter == 'rotate' and factories == '4' and metric == 'shared'",
        lambda result: result.points[2]["metrics"]["shared"],
    ),
    "tune": (
        lambda: boardsim.tune(GAME, over=OVER, confirm="greedy", **ASKED),
        "stage == 'confirmed' and metric == 'miss'",
        lambda result: result.miss,
    ),
    "balance": (
        lambda: boardsim.balance(GAME, players=[2, 3], effort="quick", agents="greedy", seed=3),
        "players == 2 and question == 'seats' and metric == 'win_share[1]'",
        lambda result: result.findings[0].estimates["win_share[1]"],
    ),
}


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("name", STUDIES)
def test_a_result_goes_anywhere(name, tmp_path):
    study, query, figure_in = STUDIES[name]
    frame = (result := study()).to_pandas()
    ((value, low, high),) = frame.query(query)[["value", "low", "high"]].to_numpy()
    assert boardsim.Estimate(value, low, high) == figure_in(result)

    pyarrow.parquet.write_table(result.to_arrow(), tmp_path / "figures.parquet")
    played = json.loads(
        pyarrow.parquet.read_schema(tmp_path / "figures.parquet").metadata[b"boardsim"]
    )
    assert (played["rules"], played["seed"]) == ({"column_bonus": 5}, 3)
    assert "greedy" in played["agents"]
    assert frame.attrs["boardsim"] == played

    figures = result.figures()
    assert figures
    assert all(isinstance(f, plotly.graph_objects.Figure) and f.data for f in figures.values())

    cell = result._repr_html_()
    assert len(cell) < 500_000
    assert "<script" not in cell
    if hasattr(result, "findings"):
        assert [each.text for each in ElementTree.fromstring(cell).iter("summary")] == [*figures]


def test_a_simulation_with_rows_gives_either_table():
    result = boardsim.simulate(GAME, per_game=True, **ASKED)
    assert (len(result.to_pandas()), len(result.to_pandas(per_game=False))) == (300, 4)
    with pytest.raises(boardsim.InputError, match="simulate with per_game=True"):
        boardsim.simulate(GAME, **ASKED).to_arrow(per_game=True)


def test_the_parquet_files_of_a_store_say_what_was_played(tmp_path):
    result = boardsim.simulate(GAME, per_game=True, store=tmp_path / "run", **ASKED)
    (file,) = (tmp_path / "run").rglob("*.parquet")
    played = json.loads(pyarrow.parquet.read_schema(file).metadata[b"boardsim"])
    assert played == result.to_pandas().attrs["boardsim"]
    assert (played["agents"], played["seed"]) == (["greedy", "greedy"], 3)
    assert len(pandas.read_parquet(file)) == 300
