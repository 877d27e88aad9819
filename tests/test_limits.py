"""Input within the limits on size must be cheap to refuse, and no number may wrap."""

import json
import tomllib
import tracemalloc

import numpy as np
import pytest

import boardsim
from boardsim.play import tables
from boardsim.rules.syntax import parse_toml

KEY = ".".join("a" * 20_000)
COSTLY = {
    "key": f"{KEY} = 1",
    "header": f"[{KEY}]",
    "inline": f"x = {{{KEY} = 1}}",
    "quoted parts": " . ".join(["'a'", '"#"'] * 10_000) + " = 1",
    "after a quote in a comment": f'# """\n{KEY} = 1',
    "after a string that ends in quotes": f'x = {{y = """a"""", {KEY} = 1}}',
    "many keys": "".join(f"k{n}.a.a.a.a.a.a.a.a.a.a = 1\n" for n in range(30_000)),
    "number": "x = " + "1" * 900_000,
}


@pytest.fixture
def never_parsed(monkeypatch):
    boardsim.game("pergola")  # Its shipped edition is read once.
    monkeypatch.delattr(tomllib, "loads")


@pytest.mark.usefixtures("never_parsed")
@pytest.mark.parametrize("name", COSTLY)
def test_costly_toml_is_refused_unparsed_in_every_kind_of_file(cli, tmp_path, name):
    (path := tmp_path / "big.toml").write_text(COSTLY[name])
    complaint = "nested more than 12 deep|more than 50,000 keys|too long"
    for keyword in ("rules", "edition"):
        with pytest.raises(boardsim.RulesError, match=complaint):
            boardsim.game("pergola", **{keyword: path})
    assert "big.toml: " in cli("score", "pergola", path).refusal()


@pytest.mark.usefixtures("never_parsed")
def test_costly_toml_is_refused_unparsed_in_arguments(cli):
    setting = f"row_bonus={{{KEY} = 1}}"
    assert "should be an integer" in cli("rules", "azul", "--set", setting).refusal()
    assert "should be an integer" in cli("sweep", "azul", setting).refusal()
    with pytest.raises(boardsim.RulesError, match="is not a rule's name"):
        boardsim.game("azul", **{KEY: 1})


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_strings_and_comments_may_hold_anything(quote):
    assert parse_toml(f"# {KEY}\nx = {quote}{KEY * 3}{quote}") == {"x": KEY * 3}


@pytest.mark.parametrize(
    "part",
    [
        {"events": [1] * 200_000},
        {"rules": {"edition.tools.hoes": [1] * 10_000}},
        {"start": {"gardens": [{}] * 10_000}},
    ],
    ids=lambda part: next(iter(part)),
)
def test_a_record_full_of_faults_is_refused_in_little_memory(part):
    record = {"format": 1, "game": "pergola", "players": 2, "events": []}
    boardsim.replay(record | {"our own notes": [1] * 300_000})
    tracemalloc.start()
    with pytest.raises(boardsim.RecordError, match=r"more than [\d,]+ values"):
        boardsim.replay(record | part)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 5e6


def test_a_game_of_a_thousand_rounds_replays(tmp_path):
    def discard(state, rng):
        return state.legal_actions()[-1]

    game, path = boardsim.game("azul", max_rounds=1000), tmp_path / "long.jsonl"
    boardsim.simulate(game, games=1, agents=discard, records=path)
    record = json.loads(path.read_text())
    assert len(record["events"]) > 9000
    assert boardsim.replay(record).cut_short


@pytest.mark.parametrize("count", [32_768, -32_769, 65_536])
def test_a_feature_fits_its_column_or_is_refused(count):
    game = boardsim.game("azul")
    rows = dict(boardsim.simulate(game, games=1, per_game=True).columns)
    rows["features"] = np.full((1, 2, len(game._native.features)), 32_767)
    column = tables.to_table(game, rows)["wall_row_1_column_1_1"]
    assert (str(column.type), column.to_pylist()) == ("int16", [32_767])
    rows["features"][0, 1] = count
    with pytest.raises(boardsim.InputError, match="does not fit its column"):
        tables.to_table(game, rows)
