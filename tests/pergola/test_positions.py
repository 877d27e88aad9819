"""Positions and records that cannot exist."""

import pickle

import pytest

import boardsim
from tests.pergola.positions import build, dragonflies, flying, garden

IN_TURN = {"taken": 0}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"agenda": ["tol"]}, "did you mean 'tool'"),
        ({"agenda": ["bonus", "end turn"], **IN_TURN}, "no turn waits"),
        ({"agenda": ["swap", "end turn"], **IN_TURN}, "leaves nothing to choose"),
        ({"agenda": ["bird", "end turn"]}, "taken should be a space"),
        ({"agenda": ["settle", "flutter 1", "end turn"], **IN_TURN}, "lifted goes with"),
        (
            {"agenda": ["settle", "flutter 1", "end turn"], "lifted": "bee flying", **IN_TURN},
            "lifted insect is not there",
        ),
        (
            {"agenda": ["flutter 1", "end turn"], "moved": "bee small 1", **IN_TURN},
            "no insect has been moved",
        ),
        ({"agenda": [], "player": None}, "only in its last round"),
        ({"round": 16}, "round should be 1 to 15"),
        ({"row": ["hoe 1", "hoe 1", "hoe 2", "hoe 3"]}, "two places"),
        ({"row": ["rake 1", "hoe 1", "hoe 2", "hoe 3"]}, "unknown tool in play"),
        ({"row": [None, "hoe 1", "hoe 2", "hoe 3"]}, "gap"),
        ({"hidden_tools": []}, "5 tools should be hidden"),
        ({"stacks": [{"top": None, "hidden": 3}] * 3}, "should be face up"),
        ({"stacks": [{"top": n, "hidden": 1} for n in (1, 2, 3)]}, "6 leaves, not 9"),
    ],
)
def test_an_impossible_table_is_refused(engine, fields, complaint):
    with pytest.raises(boardsim.InputError, match=f"^impossible position: .*{complaint}"):
        build(engine, **fields)


@pytest.mark.parametrize(
    ("own", "complaint"),
    [
        (garden(hollyhocks=[9, 9, 7]), "25 plants and lanterns, but 12 turns give 24"),
        (garden(flying=flying(bees=37)), "more insects"),
        (garden(magnolias=[1], buds=[3]), "should have 1 to 2 free"),
        (garden(lavender_leaves=2), "should be 1"),
        (garden(dragonflies=dragonflies(large=1)), "its own entry"),
        (garden(drops=["a", "a"]), "share a stone"),
        (garden(drops=["top", "bottom"]), "one bonus"),
        (garden(frog="r9c9"), "unknown pad"),
    ],
)
def test_an_impossible_garden_is_refused(own, complaint):
    with pytest.raises(boardsim.InputError, match=complaint):
        build("scalar", own)


def test_a_pickle_whose_hidden_order_does_not_fit_is_refused(engine):
    state = boardsim.game("pergola").new_state(engine=engine)
    restore, (*first, position, hidden) = state.__reduce__()
    for damaged in (hidden[1:], hidden[::-1], [0] * len(hidden), "text"):
        with pytest.raises(boardsim.InputError, match="damaged"):
            restore(*first, position, damaged)
    assert pickle.loads(pickle.dumps(state)).to_dict() == position


@pytest.mark.parametrize(
    ("events", "complaint"),
    [
        (["draw hoe 1"], "a shovel not yet drawn is due"),
        (["draw shovel 1", "draw shovel 1"], "event 2"),
        (["draw leaf 1"], "cannot come now"),
        (["draw shovel 16"], "unknown tool or leaf"),
        (["take space 1"], "a draw must come first"),
    ],
)
def test_an_impossible_draw_is_refused(engine, events, complaint):
    record = {"format": 1, "game": "pergola", "players": 2, "events": events}
    with pytest.raises(boardsim.RecordError, match=complaint):
        boardsim.replay(record, engine=engine)


def test_a_record_names_a_shipped_edition_embeds_any_other_and_reads_no_file():
    assert boardsim.simulate("pergola", games=1).record(0)["rules"] == {"edition": "stand-in-1"}
    record = boardsim.simulate(boardsim.game("pergola", edition_seed=3), games=1).record(0)
    assert len(record["rules"]["edition"]["leaves"]) == 30
    with pytest.raises(boardsim.RecordError, match="no file can be read"):
        boardsim.replay(record | {"rules": {"edition": __file__}})


def test_results_say_what_is_made_up(cli, tmp_path):
    assert "made up" in cli("simulate", "pergola", "--games", 10).out
    solo = cli("simulate", "pergola", "--games", 10, "--players", 1, "--json").json()
    assert "house rule" in " ".join(solo["notes"])
    real = cli("rules", "pergola", "--edition").out.replace("stand_in = true", "stand_in = false")
    (path := tmp_path / "real.toml").write_text(real)
    printed = cli("simulate", "pergola", "--games", 10, "--set", f"edition={path}", "--json").json()
    assert printed["notes"] == []
    assert printed["digest"] == boardsim.simulate("pergola", games=10).digest


def test_a_drawn_edition_survives_the_printed_rule_file(cli, tmp_path):
    (path := tmp_path / "rules.toml").write_text(
        cli("rules", "pergola", "--set", "edition_seed=4").out
    )
    assert boardsim.game("pergola", 3, rules=path) == boardsim.game("pergola", 3, edition_seed=4)
