import json
import re
import shlex
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import boardsim
from boardsim.studies.balance import effort
from boardsim.studies.balance.questions import QUESTIONS
from tests.support import TABLES, rows

DOCS = (Path(__file__).parents[2] / "docs" / "balance.md").read_text()

pytestmark = pytest.mark.usefixtures("small_effort")


@pytest.mark.native
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_question_is_answered_with_a_documented_verdict(table):
    shorter = {"turns": 6} if table[0] == "pergola" and table[1] > 2 else {}
    result = boardsim.balance(boardsim.game(*table, **shorter), effort="quick")
    absent = [
        "success",
        "remedy",
        "roles",
        "card_remedy",
        *(["cards"] if table[0] == "azul" else []),
    ]
    assert list(result.answers) == [name for name in QUESTIONS if name not in absent]
    for finding in result.findings:
        row = re.search(rf"^\| `{finding.question}` \|.*", DOCS, re.MULTILINE)[0]
        assert f"`{finding.verdict}`" in row or finding.verdict == "not_applicable"
        assert finding.text.endswith(".")
        if finding.verdict != "not_applicable":
            assert finding.agent in finding.text
            assert f"{finding.games:,} games" in finding.text
            assert all(e.low <= e.value <= e.high for e in finding.estimates.values())
        if finding.verdict == "undecided":
            assert "settle it" in finding.text


def test_the_printed_command_gives_the_same_findings_on_any_threads(cli):
    game = boardsim.game("azul", 3, floor_penalties=[1, 5], wall="gray")
    result = boardsim.balance(game, effort="quick", seed=4, tolerance=0.03, threads=1)
    again = cli(*shlex.split(result.command)[1:], "--threads", 3, "--json").json()
    assert again["findings"] == json.loads(
        json.dumps(result.to_dict()["findings"])
        .replace("-Infinity", "null")
        .replace("Infinity", "null")
    )


@pytest.mark.parametrize(
    ("tolerance", "verdict"), [("2%", "fair"), (0.001, "unfair"), ("0.67%", "undecided")]
)
def test_the_tolerance_decides_the_verdict(tolerance, verdict, monkeypatch):
    monkeypatch.setitem(
        effort.EFFORTS, "quick", replace(effort.EFFORTS["quick"], cheap_games=20_000)
    )
    (finding,) = boardsim.balance(
        "azul", effort="quick", only="seats", agents="random", tolerance=tolerance
    ).findings
    assert finding.verdict == verdict
    assert (finding.games_to_settle or 0) > finding.games or verdict != "undecided"


def test_several_counts_are_the_studies_of_each_in_one(cli):
    flags = ("--effort", "quick", "--only", "seats,shape", "--seed", 3)
    whole = cli("balance", "azul", "--players", "2..4", *flags, "--json").json()
    assert whole["players"] == [2, 3, 4]
    assert "--players 2,3,4" in whole["command"]
    for players in (2, 3, 4):
        alone = cli("balance", "azul", "--players", players, *flags, "--json").json()
        for key in ("findings", "headlines", "remedies"):
            assert [each for each in whole[key] if each["players"] == players] == alone[key]


def test_one_table_has_the_seats_at_every_count():
    result = boardsim.balance("azul", players=[4, 2], effort="quick", only="seats")
    (table,) = result._overview()
    found = [f for f in result.findings if f.agent not in ("random", "greedy")]
    assert [row[:3] for row in table.rows] == [
        [str(f.players), f.agent, f"{f.estimates['win_share[0]'].value:.1%}"] for f in found
    ]
    assert [row[0] for row in table.rows] == ["2", "2", "4", "4"]


def test_precision_sizes_the_run_and_says_so_first(cli):
    flags = ("--only", "seats", "--agents", "random,greedy", "--precision", "0.2%", "--json")
    finished = cli("balance", "azul", "--effort", "quick", *flags)
    assert re.match(r"This will play [\d,]+ games, in about", finished.err)
    for finding in finished.json()["findings"]:
        share = finding["estimates"]["win_share[0]"]
        assert 0.0016 < (share["high"] - share["low"]) / 2 <= 0.002


def test_the_measurements_are_those_of_the_games():
    game = boardsim.game("pergola", 3)
    findings = boardsim.balance(
        game, effort="quick", only="components,shape", agents="greedy"
    ).findings
    found = {
        name: each.value
        for f in findings
        for name, each in f.estimates.items()
        if f.subject != "item"
    }
    result = rows(game, agents="greedy", games=findings[0].games)
    scores, winners = np.sort(result.columns["scores"]), result.columns["winners"]
    assert found["winning_margin"] == pytest.approx((scores[:, -1] - scores[:, -2]).mean())
    assert found["shared"] == pytest.approx(result.shared / result.games)
    shares = winners / winners.sum(axis=1, keepdims=True)
    bees = result.columns["score_parts"][:, :, game.score_parts.index("bees")]
    assert found["winner[bees]"] == pytest.approx((bees * shares).sum(axis=1).mean())
    records = [result.record(index) for index in range(result.games)]
    birds = sum(record["events"].count("take space 2") for record in records)
    assert found["pick_rate[bird]"] == pytest.approx(birds / (45 * result.games))


def test_the_wall_and_the_standings_are_those_of_the_games():
    findings = boardsim.balance(
        "azul", effort="quick", only="components,runaway", agents="greedy"
    ).findings
    found = {name: each.value for finding in findings for name, each in finding.estimates.items()}
    result, corner, leaders = (
        boardsim.simulate("azul", agents="greedy", games=findings[0].games),
        0,
        [],
    )
    halfway = int(re.search(r"after round (\d)", findings[0].text)[1])
    for record in map(result.record, range(result.games)):
        end = boardsim.replay(record)
        boards = end.to_dict()["boards"]
        corner += np.mean([boards[seat]["wall"][4][0] != "." for seat in end.winners])
        deals = [n for n, event in enumerate(record["events"]) if event.startswith("deal")]
        cut = {"events": record["events"][: deals[halfway]], "rules": {"max_rounds": halfway}}
        standing = boardsim.replay(record | cut | {"scores": None, "winners": None}).scores
        if standing[0] != standing[1]:
            leaders.append((np.argmax(standing) in end.winners) / len(end.winners))
    assert found["filled[row 5, column 1]"] == pytest.approx(corner / result.games)
    assert found["leader_wins"] == pytest.approx(np.mean(leaders))


def test_a_users_agent_is_studied_like_a_native_one():
    def like_random(state, rng):
        actions = state.legal_actions()
        return actions[rng.below(len(actions))]

    own, native = (
        boardsim.balance("azul", effort="quick", only="seats,shape", agents=agent).findings
        for agent in (like_random, "random")
    )
    assert own[0].agent == "like_random"
    assert [f.estimates for f in own[1:]] == [f.estimates for f in native[1:]]
    with pytest.raises(ZeroDivisionError, match="failed in game 0"):
        boardsim.balance("azul", effort="quick", only="shape", agents=lambda state, rng: 1 / 0)


def test_pergola_is_tried_on_other_editions_and_readings_and_single_tools_only_if_real():
    asked = {"effort": "quick", "only": "seats,components", "agents": "greedy"}
    result = boardsim.balance("pergola", **asked)
    (spread,) = (finding.robustness for finding in result.findings if finding.robustness)
    unclear = "action_order leaves_face_up frogs_block jar_check clematis_pad limited_supply"
    readings = [*(f"other {n}" for n in unclear.split()), "action_order as the account lists it"]
    assert list(spread["variants"]) == ["the rules as given", "drawn edition 1", *readings]
    assert len({each["estimate"].value for each in spread["variants"].values()}) > 3
    assert "tool" not in [finding.subject for finding in result.findings]

    edition = boardsim.game("pergola", edition_seed=5).rules["edition"] | {"stand_in": False}
    real = boardsim.balance(boardsim.game("pergola", edition=edition), **asked)
    assert "tool" in [finding.subject for finding in real.findings]
    assert not any(
        "drawn" in label
        for f in real.findings
        if f.robustness
        for label in f.robustness["variants"]
    )


@pytest.mark.parametrize(
    "game",
    [
        boardsim.game("azul", max_rounds=1),
        boardsim.game("azul", factories=1, tiles_per_factory=1, max_rounds=40, floor_penalties=[]),
        boardsim.game("pergola", turns=1),
    ],
    ids=repr,
)
def test_odd_rules_still_give_a_report(game, tmp_path):
    boardsim.balance(game, effort="quick").save_html(tmp_path / "report.html")
    assert "To get these findings again" in (tmp_path / "report.html").read_text()


def test_ctrl_c_keeps_the_finished_questions():
    def interrupt(finished, total):
        if finished > 0.9 * total:
            raise KeyboardInterrupt

    with pytest.raises(boardsim.Interrupted) as stop:
        boardsim.balance("azul", effort="quick", progress=interrupt)
    assert stop.value.partial.partial
    assert "seats" in stop.value.partial.answers


def test_the_command_prints_verdicts_and_writes_the_report(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    finished = cli("balance", "azul", "--effort", "quick", "--only", "seats", "--only", "shape")
    assert "Does a seat have an edge?" in finished.out
    assert [path.name for path in tmp_path.iterdir()] == ["azul-balance.html"]


@pytest.mark.parametrize(
    ("flags", "complaint"),
    [
        ("--effort quik", "did you mean 'quick'"),
        ("--only seat", "did you mean 'seats'"),
        ("--tolerance 2", "written as 2% or 0.02"),
        ("--precision 0", "precision should be from 0.01%"),
        ("--precision 1% --only luck", "applies only to"),
        ("--players 2..5", "with 5 players"),
        ("--players 4..2", "runs backward"),
        ("--players two", "such as 3, 2,3,4 or 2..4"),
        ("--players 2..999999999", "with 5 players"),
        ("--refit --agents greedy", "refit needs skilled or expert"),
        ("--agents greedy,greedy", "distinct"),
        ("--out nowhere/report.html", "cannot write"),
    ],
)
def test_bad_options_are_refused_before_any_game(cli, flags, complaint):
    assert complaint in cli("balance", "azul", *flags.split()).refusal()
