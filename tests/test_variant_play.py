"""The rules that change a game's structure: agents follow them, and studies take them."""

import json
import pickle

import pytest

import boardsim
from boardsim.envs import VectorEnv
from boardsim.rules.writing import toml_value
from boardsim.support.errors import InputError, RulesError
from tests.pergola.drawn_rules import all_tools_alike
from tests.support import assert_same_games, play_in_step, rows

pytestmark = pytest.mark.native

CROSS = ["l2 c5", "l3 c4", "l3 c5"]
SHAPE = [{"spaces": CROSS, "points": 30}]
PRINTED = ["BYRKW", "YBKWR", "RKWBY", "KWYRB", "WRBYK"]
AGENTS = {"greedy": 1000, "skilled": 500, "expert:nodes=50": 60, "mcts:iterations=60": 30}


def finished(game, agent, games):
    result = rows(game, games=games, agents=agent)
    return [boardsim.replay(result.record(n)).to_dict() for n in range(games)]


@pytest.mark.parametrize("wall", ["colored", "gray"])
@pytest.mark.parametrize("agent", AGENTS)
def test_a_rich_shape_is_built_more_often(agent, wall):
    def built(points):
        game = boardsim.game("azul", wall=wall, shape_bonuses=[SHAPE[0] | {"points": points}])
        parts = boardsim.simulate(game, games=AGENTS[agent], agents=agent).mean_score_parts
        return (parts[0]["shapes"] + parts[1]["shapes"]) / 2 / points

    assert built(30) > built(1) + 0.2


@pytest.mark.parametrize("agent", ["greedy", "skilled", "expert:nodes=50"])
def test_doubled_spaces_are_filled_more_often(agent):
    def filled(**rules):
        ends = finished(boardsim.game("azul", **rules), agent, 100)
        walls = [board["wall"] for end in ends for board in end["boards"]]
        return sum(wall[row][4] != "." for wall in walls for row in (2, 3, 4)) / len(walls)

    assert filled(doubled_spaces=["l3 c5", "l4 c5", "l5 c5"]) > filled() + 0.15


@pytest.mark.parametrize("agent", ["greedy", "skilled", "expert:nodes=50"])
def test_printed_spaces_are_kept_open_so_that_rows_can_be_finished(agent):
    game = boardsim.game("azul", wall=["B....", ".Y...", "..R..", "...K.", "....W"])
    assert boardsim.simulate(game, games=200, agents=agent).mean_rounds < 5.15


@pytest.mark.parametrize("agent", ["greedy", "skilled", "expert:nodes=50"])
def test_a_marker_that_gives_no_start_is_taken_later(agent):
    def turns_before_it(starter):
        result = rows(boardsim.game("azul", starter=starter), games=100, agents=agent)
        events = [each for n in range(100) for each in result.record(n)["events"]]
        rounds = " ".join(events).split("deal")[1:]
        return sum(each.partition("center")[0].count(" f") for each in rounds) / len(rounds)

    assert turns_before_it("rotate") > turns_before_it("marker")


def test_expert_wins_ties_by_the_rule_in_force():
    def first_seat(tie_break):
        game = boardsim.game("azul", tie_break=tie_break, max_rounds=1, factories=2)
        return boardsim.simulate(game, games=200, agents="expert:nodes=2000")

    assert first_seat("none").shared > first_seat("later_seat").shared == 0


@pytest.mark.parametrize("agent", ["greedy", "skilled", "expert:nodes=1"])
def test_a_jar_that_counts_bees_draws_bees(agent):
    def bees(**jar):
        ends = finished(boardsim.game("pergola", jars={"leaves": jar}), agent, 40)
        plants = ("small_clematis", "large_clematis", "lavender_flowers")
        gardens = [garden for end in ends for garden in end["gardens"]]
        return sum(g["flying"]["bees"] + sum(sum(g[p]) for p in plants) for g in gardens) / 80

    assert bees(counts="bees", points=3, per=1) > bees() + 0.7


@pytest.mark.parametrize("tool", [("butterfly", "butterfly"), ("insect_lantern", "bee")])
def test_the_engines_agree_once_the_box_is_empty(tool):
    game = all_tools_alike(4, *tool, limited_supply=True)
    assert f"{tool[1]} 0" in str(play_in_step(game, 0)[0])
    played = [rows(game, games=1, agents="greedy", engine=e) for e in ("scalar", "reference")]
    assert_same_games(*played)
    for agent in ("skilled", "expert:nodes=300"):
        assert boardsim.replay(rows(game, games=1, agents=agent).record(0)).is_over


@pytest.mark.parametrize("agent", ["random", "greedy"])
@pytest.mark.parametrize(
    "rules",
    [
        {"starter": "rotate"},
        {"starter": "lowest_score"},
        {"tie_break": "later_seat"},
        {"wall": PRINTED},
    ],
    ids=str,
)
def test_these_keep_the_simd_kernel(agent, rules):
    game = boardsim.game("azul", 3, **rules)
    fast, slow = (rows(game, games=300, agents=agent, engine=e) for e in ("auto", "scalar"))
    assert fast.engine == "simd"
    assert_same_games(fast, slow)
    assert fast.digest != rows(boardsim.game("azul", 3), games=300, agents=agent).digest


@pytest.mark.parametrize(
    ("name", "rules"), [("azul", {"doubled_spaces": CROSS}), ("pergola", {"limited_supply": True})]
)
def test_others_fall_back_and_say_so(name, rules):
    game = boardsim.game(name, **rules)
    assert boardsim.simulate(game, games=10).engine == "scalar"
    with pytest.raises(InputError, match=next(iter(rules))):
        boardsim.simulate(game, games=10, engine="simd")


@pytest.mark.parametrize(
    ("name", "rules"),
    [
        ("azul", {"rules": "crystal-mosaic-1", "shape_bonuses": SHAPE, "starter": "rotate"}),
        ("pergola", {"jars": {"leaves": {"counts": "bees"}}, "clematis_pad": "both_sizes"}),
    ],
)
def test_the_rules_survive_files_pickles_stores_and_environments(cli, tmp_path, name, rules):
    game = boardsim.game(name, **rules)
    settings = [f"--set={k}={toml_value(v)}" for k, v in game.changed_rules.items()]
    (path := tmp_path / "house.toml").write_text(cli("rules", name, *settings).out)
    assert boardsim.game(name, rules=path) == game == pickle.loads(pickle.dumps(game))
    stored = boardsim.simulate(game, games=50, store=tmp_path / "run", per_game=True)
    assert boardsim.load(tmp_path / "run").mean_score_parts == stored.mean_score_parts
    assert boardsim.replay(stored.record(7)).game == game
    observed = VectorEnv(game, 2).reset()
    assert observed.masks.shape == (2, game.num_actions)


def test_a_rate_that_counts_its_own_thing_is_stored_as_before():
    changed = boardsim.game("pergola", jars={"leaves": {"counts": "leaves", "per": 3}})
    assert changed.changed_rules["jars"]["leaves"] == {"points": 1, "per": 3}


def test_a_misspelled_rule_set_is_named():
    with pytest.raises(RulesError, match="crystal-mosaic-2"):
        boardsim.game("azul", rules="crystal-mosiac-2")


def test_drawings_show_the_variants():
    state = boardsim.game("azul", rules="crystal-mosaic-1", shape_bonuses=SHAPE).new_state()
    assert "_ | . . . k*." in str(state)
    assert "30 points for l2 c5, l3 c4, l3 c5" in str(state)
    assert "scores twice" in state.to_svg()
    state = boardsim.game("pergola", jars={"leaves": {"counts": "bees"}}).new_state()
    assert all("1 per 2 of a garden" in text for text in (str(state), state.to_svg()))


@pytest.mark.parametrize("sign", [1, -1])
def test_compare_counts_a_missing_score_part_as_zero(sign):
    games = [boardsim.game("azul", shape_bonuses=SHAPE), boardsim.game("azul")]
    alone = boardsim.simulate(games[0], games=500, agents="greedy").mean_score_parts
    changed, base = games[::sign]
    result = boardsim.compare(changed, baseline=base, games=500, agents="greedy")
    expected = sign * (alone[0]["shapes"] + alone[1]["shapes"]) / 2
    assert result.differences["mean_part[shapes]"].value == pytest.approx(expected)
    assert result.differences["mean_part[seat_bonus]"].value == 0
    assert "points for shapes" in result._repr_html_()


def test_tune_chooses_among_words(cli):
    flags = "--target", "shared=0%", "--games", "4000", "--agents", "random", "--confirm", "random"
    tuned = cli("tune", "azul", "tie_break=rows,none,later_seat", *flags, "--json").json()
    assert (tuned["best"], tuned["verdict"]) == ({"tie_break": "later_seat"}, "met")


@pytest.fixture
def far_ahead(tmp_path):
    position = boardsim.game("azul").new_state().to_dict()
    position["boards"][1]["score"] = 500
    (path := tmp_path / "start.json").write_text(json.dumps(position))
    return path


def test_studies_play_from_a_start(cli, far_ahead):
    flags = "--start", far_ahead, "--games", "256", "--agents", "greedy", "--json"
    compared = cli("compare", "azul", "--set", "row_bonus=5", *flags).json()
    swept = cli("sweep", "azul", "row_bonus=1..2", *flags).json()
    tuned = cli("tune", "azul", "row_bonus=1..2", "--confirm", "greedy", *flags).json()
    for figures in (compared["baseline"], swept["points"][1]["metrics"], tuned["confirmed"]):
        assert figures["win_share[0]"]["value"] == 0
    for result in (compared, swept, tuned):
        assert result["start"] == json.loads(far_ahead.read_text())
        assert "--start start.json" in result["command"]


def test_a_start_must_fit_every_set_of_rules_and_its_store(cli, far_ahead, tmp_path):
    refusal = cli("sweep", "azul", "factories=5,6", "--start", far_ahead).refusal()
    assert "with factories = 6" in refusal
    stored = "sweep", "azul", "row_bonus=1..2", "--games", "10", "--store", tmp_path / "run"
    assert cli(*stored, "--start", far_ahead).status == 0
    assert "a different run" in cli(*stored).refusal()


def test_the_robustness_study_tries_the_other_readings():
    tried = boardsim.game("pergola")._definition.variants(0).values()
    assert {"clematis_pad": "both_sizes"} in tried
    assert {"limited_supply": True} in tried
    assert {"action_order": ["flutter", "drop", "bird", "frog"]} in tried
