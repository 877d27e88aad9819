"""Games played by other people's engines. They are not ours to ship, so they may be absent."""

import json
from pathlib import Path

import pytest

RECORDS = Path(__file__).parents[3] / "shared" / "records"


@pytest.mark.skipif(not RECORDS.is_dir(), reason="the outside records are not here")
@pytest.mark.parametrize("name", ["blom", "ludometer", "gray-wall"])
def test_outside_games_end_with_their_own_scores(name, engine, cli):
    path = RECORDS / f"{name}.jsonl"
    finished = cli("replay", path, "--engine", engine, "--json")
    replayed = [json.loads(line) for line in finished.out.splitlines()]
    recorded = [json.loads(line) for line in path.read_text().splitlines()]
    assert finished.status == 0
    assert [game["scores"] for game in replayed] == [game["scores"] for game in recorded]
    assert all(game["is_over"] for game in replayed)
