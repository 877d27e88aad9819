from functools import partial

import numpy as np
import pytest

import boardsim
from tests.support import TABLES, rows

RICH = boardsim.game("azul", column_bonus=14, floor_penalties=[2, 2, 3])

# The cheapest agent that has a plan.
compare = partial(boardsim.compare, agents="greedy")


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_unchanged_rules_give_exactly_zero(table):
    differences = compare(boardsim.game(*table), games=60).differences
    assert {"mean_score[0]", "mean_rounds", "mean_part[seat_bonus]"} <= differences.keys()
    assert all(each == {"value": 0, "low": 0, "high": 0} for each in differences.values())


def test_differences_are_those_of_the_same_deals_and_the_largest_come_first():
    result = compare(RICH, games=400, seed=2)
    changed, standard = (
        rows(game, agents="greedy", games=400, seed=2).columns for game in (RICH, "azul")
    )
    by_deal = changed["scores"][:, 0] - standard["scores"][:, 0]
    found = result.differences["mean_score[0]"]
    assert found.value == pytest.approx(by_deal.mean())
    assert found.high - found.value == pytest.approx(1.9659 * by_deal.std(ddof=1) / 20, rel=1e-4)
    columns = (changed["score_parts"] - standard["score_parts"])[:, :, 3].mean()
    assert result.differences["mean_part[columns]"].value == pytest.approx(columns)
    assert set(list(result.differences)[:2]) == {"mean_part[columns]", "mean_part[floor]"}


def test_a_comeback_is_a_win_from_behind_at_halfway():
    result, comebacks = boardsim.simulate("azul", agents="greedy", games=60), 0
    for record in map(result.record, range(60)):
        deals = [n for n, event in enumerate(record["events"]) if event.startswith("deal")]
        half = {
            "events": record["events"][: deals[len(deals) // 2]],
            "scores": None,
            "winners": None,
        }
        standing = boardsim.replay(record | half).scores
        comebacks += np.mean([standing[seat] < max(standing) for seat in record["winners"]])
    assert compare(RICH, games=60).baseline["comebacks"].value == pytest.approx(comebacks / 60)


def test_paired_intervals_cover_the_truth_95_times_in_100(monkeypatch):
    monkeypatch.setattr("boardsim.studies.compare.MOST_TRACED", 2)
    truth = compare(RICH, games=100_000, seed=10**6).differences
    runs = [compare(RICH, games=300, seed=seed, threads=1).differences for seed in range(250)]
    for name in ("win_share[0]", "mean_score[0]", "mean_part[floor]"):
        covered = np.mean([run[name].low <= truth[name].value <= run[name].high for run in runs])
        assert 0.92 <= covered <= 0.98, name


def test_a_rare_event_that_was_not_seen_is_not_ruled_out():
    assert compare(RICH, games=100).differences["cut_short"].high == pytest.approx(0.03, abs=0.001)


def test_the_command_takes_several_files_and_a_baseline(cli, tmp_path):
    for name, bonus in (("base", 1), ("one", 3), ("two", 6)):
        (tmp_path / name).write_text(f"seat_bonus = [{bonus}]")
    flags = (
        "compare",
        "azul",
        "--agents",
        "greedy",
        "--games",
        50,
        "--baseline",
        tmp_path / "base",
    )
    printed = cli(*flags, "--rules", tmp_path / "one", "--rules", tmp_path / "two", "--json").json()
    assert [each["differences"]["mean_score[0]"]["value"] for each in printed["comparisons"]] == [
        2,
        5,
    ]
    assert printed["differences"] == printed["comparisons"][0]["differences"]
    shown = cli(*flags, "--set", "seat_bonus[1]=4", "--out", tmp_path / "page.html").out
    assert "score of seat 2" in shown
    assert "seat_bonus = [1, 4]" in (tmp_path / "page.html").read_text()


def test_only_the_rules_may_differ():
    with pytest.raises(boardsim.InputError, match="use sweep"):
        compare(RICH, baseline=boardsim.game("azul", 3))


def test_it_leads_with_the_largest_change_as_old_to_new():
    result = compare(boardsim.game("azul", column_bonus=14), games=2000)
    (section,) = result._sections
    old = result.baseline["mean_part[columns]"].value
    new = old + result.differences["mean_part[columns]"].value
    assert section.title == "With column_bonus 7 → 14"
    assert section.summary.startswith(
        f"The largest change is in points for columns: {old:.2f} → {new:.2f}. "
    )
    assert compare(boardsim.game("azul"), games=50)._sections[0].summary.startswith("No figure")
    assert (
        "seat bonus"
        not in compare(boardsim.game("azul", seat_bonus=[3]), games=500)._sections[0].summary
    )


def test_skilled_plays_unless_another_is_named():
    found = boardsim.compare(RICH, games=50, refit=False).baseline["mean_score[0]"]
    assert found == boardsim.simulate("azul", agents="skilled", games=50).score[0]


@pytest.mark.parametrize(
    ("agent", "is_weak"), [("greedy", True), ("skilled:noise=0.5", True), ("skilled", False)]
)
def test_weak_play_is_noted(agent, is_weak):
    compared = boardsim.compare(boardsim.game("azul", row_bonus=3), agents=agent, games=2)
    swept = boardsim.sweep("azul", over={"row_bonus": [3]}, agents=agent, games=2)
    for result in (compared, swept):
        assert any(f"{agent} is weak" in note for note in result.notes) == is_weak
