import pytest
import tomlkit

import boardsim
from tests.support import play_out

WHOLE_GAME = {
    "hollyhocks": [3, 2, 2],
    "butterflies": [1, 2],
    "magnolias": [1, 2, 3, 2],
    "ladybugs": [0, 2, 3, 2],
    "small_clematis": [1],
    "large_clematis": [2, 2, 2],
    "lavender_flowers": [0],
    "lavender_leaves": 5,
    "dragonflies": {"small": 1, "medium": 1, "large": 1},
    "leaves": 2,
    "leaf_colors": 2,
    "jars": ["ladybugs", "butterflies"],
    "bonuses": ["dragonflies", "jars"],
}


@pytest.fixture
def score(cli, tmp_path):
    def call(garden, *flags):
        (path := tmp_path / "garden.toml").write_text(tomlkit.dumps(garden))
        return cli("score", "pergola", path, *flags)

    return call


def test_the_hundred_point_garden_line_by_line(score):
    sheet = score(WHOLE_GAME, "--json").json()
    assert list(sheet) == [*boardsim.game("pergola").score_parts[:11], "total"]
    assert list(sheet.values()) == [13, 5, 10, 17, 3, 14, 10, 9, 10, 7, 2, 100]
    assert score(WHOLE_GAME).out.split()[-2:] == ["total", "100"]


def test_changed_rules_apply(score):
    assert score(WHOLE_GAME, "--set", "jars.ladybugs.points=2", "--json").json()["jars"] == 17


@pytest.mark.parametrize("seed", range(12))
def test_a_played_garden_scores_as_it_did_in_the_game(score, seed):
    game = boardsim.game("pergola")
    state = play_out(game.new_state(seed, engine="reference"), seed)
    own = state.to_dict()["gardens"][0]
    colors = {game._rules.edition.leaves[leaf - 1].color for leaf in own["leaves"]}
    garden = {key: own[key] for key in [*WHOLE_GAME, "flying"] if key in own} | {
        "leaves": len(own["leaves"]),
        "leaf_colors": len(colors),
        "lanterns": own["used_lanterns"] + sum(own["lanterns"].values()),
    }
    sheet = score(garden, "--json").json()
    assert sheet.pop("total") == state.scores[0]
    assert sheet | {"seat_bonus": 0} == state.score_parts[0]


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"butterflies": [1, 2, 2]}, "level 3 has 2, but its hollyhocks hold 1"),
        ({"magnolias": [1, 3, 3, 2]}, "level 2 has 3, but room for 2"),
        ({"magnolias": [2, 2, 3, 2]}, "level 1 has 2, but room for 1"),
        ({"ladybugs": [0, 0, 0, 0, 1]}, "level 5 has 1, but its magnolias hold 0"),
        ({"hollyhocks": [3, 2, 2, 1]}, "the limit is 3"),
        ({"hollyhocks": [9, 9, 9]}, "15 turns give 30"),
        ({"large_clematis": [3]}, "3 bees, but holds 2"),
        ({"lavender_leaves": 3}, "lavender leaves give 1"),
        ({"lavender_leaves": -1}, "at least 0"),
        ({"dragonflies": {"small": 1, "large": 5}, "butterflies": []}, "pond gives a player 4"),
        ({"dragonflies": {"large": 4}, "lavender_leaves": 2}, "plants open 3 pads"),
        ({"leaf_colors": 3}, "2 leaves cannot have 3 colors"),
        ({"jars": ["leaves", "leaves"]}, "twice"),
        ({"jars": ["leaves", "lanterns", "ladybugs"]}, "jar 3 needs 9 bees"),
        ({"jars": ["leaves", "lanterns", "ladybugs", "butterflies"]}, "at most 3"),
        ({"bonuses": ["sets", "jars", "dragonflies"]}, "the limit is 2"),
        ({"ladybug": [1]}, "did you mean 'ladybugs'"),
        ({"leaves": 7, "leaf_colors": 1}, "hold at most 6"),
        ({"flying": {"bees": 5}}, "more plants and insects"),
        ({"leaves": 12, "leaf_colors": 5}, "more actions"),
    ],
)
def test_a_garden_that_cannot_exist_is_refused(score, changes, complaint):
    refusal = score(WHOLE_GAME | changes).refusal()
    assert "garden.toml: " in refusal
    assert complaint in refusal


def test_part_of_a_garden_is_scored_with_a_note(score):
    sheet = score({"dragonflies": {"large": 2, "medium": 1, "small": 1}}, "--json").json()
    assert sheet["total"] == 14
    assert "not a whole garden" in sheet["notes"][0]
    assert "seems to be missing" in score(WHOLE_GAME | {"jars": []}).out


def test_a_game_without_a_score_sheet_says_so(cli, tmp_path):
    (path := tmp_path / "wall.toml").write_text("rows = 2")
    assert "no score sheet" in cli("score", "azul", path).refusal()
