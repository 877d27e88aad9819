"""A designer's names are shown as they are written, and collide with nothing."""

import io
import tomllib

import pytest

import boardsim
from tests.kit.support import written

WALK = """
actions = {actions}
def apply(self, action, chance):
    self.gold[self.player] += chance.roll(6) + action
    self.end_turn()
"""


def walk(folder, *actions, more=""):
    return written(folder, WALK.format(actions=actions or ("walk", "run")) + more)


def test_names_keep_their_case_and_are_typed_in_any(tmp_path, cli):
    path = walk(tmp_path, "Go North", "Été")
    game = boardsim.game(path)
    assert [game.action_name(number) for number in range(2)] == ["Go North", "Été"]
    state = game.new_state()
    state.apply("go  NORTH")
    state.apply("e\u0301te\u0301")
    with pytest.raises(boardsim.IllegalActionError, match="did you mean 'Go North'"):
        state.apply("go nort")
    assert cli("simulate", path, "--games", 2).out.startswith("Tiny TOY, 2 players")
    assert "comes twice" in cli("rules", walk(tmp_path, "Go", "go")).refusal()


def test_a_position_may_have_decomposed_accents(tmp_path):
    more = 'saison = kit.Field(names=("hiver", "été"))\nthé = kit.Pile(["café"])'
    position = {"saison": "e\u0301te\u0301", "the\u0301": {"cafe\u0301": 2}}
    read = boardsim.game(walk(tmp_path, more=more)).state_from_dict(position).to_dict()
    assert (read["saison"], read["thé"]) == ("été", {"café": 2})


@pytest.mark.parametrize(
    ("actions", "typed", "played"),
    [
        (("stay", "Exit"), "exit", "Exit"),
        (("stay", "save gold"), "save gold", "save gold"),
        (("stay", "exit north"), "exit nort\n2", "exit north"),
        (("stay", "undo"), "/undo\nundo", "undo"),
        (("2", "3"), "2", "2"),
    ],
)
def test_an_action_comes_before_a_command(tmp_path, cli, monkeypatch, actions, typed, played):
    monkeypatch.setattr("sys.stdin", io.StringIO(f"{typed}\n/quit\n{played}\n"))
    shown = cli("play", walk(tmp_path, *actions), "--agents", "random").out
    assert shown.count(f"You play {played}.") == shown.count("You play") == 1


def test_each_action_has_a_column(tmp_path):
    path = walk(tmp_path, "move -1", "move +1", "Rest")
    rows = boardsim.simulate(path, games=50, per_game=True, store=tmp_path / "run").to_pandas()
    counts = rows.filter(regex="^action.*_0")
    assert list(counts) == ["action move -1_0", "action move +1_0", "action_rest_0"]
    assert (counts.sum(axis=1) == 2).all()


@pytest.mark.parametrize("rule", ["games", "stage", "value", "shared"])
def test_a_rule_may_have_the_name_of_a_column(tmp_path, rule):
    path = walk(tmp_path, more=f"{rule} = kit.Rule(1)\n{rule}_ = kit.Rule(1)")
    asked = {"over": {rule: [7]}, "agents": "random", "games": 256}
    swept = boardsim.sweep(path, **asked | {"over": {rule: [7], f"{rule}_": [8]}})
    first = swept.to_pandas().iloc[0].tolist()
    assert first[:4] == [256, 7, 8, "win_share[0]"]
    swept.save_csv(tmp_path / "out.csv")
    header = (tmp_path / "out.csv").read_text().splitlines()[0].split(",")
    assert len(header) == len(set(header))
    tuned = boardsim.tune(path, **asked, confirm="random")
    assert tuned.to_pandas().iloc[0].tolist()[:4] == ["search", "random", 7, "miss"]


def test_fields_and_options_stay_apart(tmp_path):
    more = """
seat, seat_ = kit.Field(), kit.Field(2)
options = (kit.Option("walk", "walk", doc="moving"), kit.Option("run", "run", doc="Moving"))
"""
    game = boardsim.game(walk(tmp_path, more=more))
    assert game.options == {"walk": "moving (walk)", "run": "Moving (run)"}
    assert {"seat", "seat_", "seat__"} <= boardsim.envs.VectorEnv(game, 1).layout.keys()


def test_a_tuned_file_leaves_the_other_values_to_the_game(tmp_path):
    path = walk(tmp_path, more="prices = kit.Rule([3, 3, 1])\nfee = kit.Rule(2)")
    game = boardsim.game(path, rules={"prices[0]": 9})
    asked = {"target": "mean_rounds=9", "agents": "random", "confirm": "random", "games": 256}
    tuned = boardsim.tune(game, over={"prices[1]": [3]}, **asked)
    tuned.save_rules(file := tmp_path / "fair.toml")
    assert "mean_rounds=9, which was not met" in file.read_text()
    assert [*tomllib.loads(file.read_text())] == ["format", "game", "prices[1]", "prices[0]"]
    path = walk(tmp_path, more="prices = kit.Rule([4, 4, 7])\nfee = kit.Rule(5)")
    assert boardsim.game(path, rules=file).changed_rules == {"prices": [9, 3, 7]}


@pytest.mark.parametrize(
    ("changes", "over"),
    [
        ({"jars.leaves.per": 3}, {"jars.lanterns.points": [2]}),
        ({"edition_seed": 1}, {"seat_bonus[1]": [2]}),
        ({"turns": 9}, {"edition_seed": [2]}),
    ],
)
def test_a_tuned_file_gives_the_tuned_game(tmp_path, changes, over):
    asked = {"agents": "random", "confirm": "random", "games": 256}
    tuned = boardsim.tune(boardsim.game("pergola", rules=changes), over=over, **asked)
    tuned.save_rules(file := tmp_path / "fair.toml")
    assert boardsim.game("pergola", rules=file) == tuned.tuned_game
