import json
import os
import pty
import signal
import subprocess
import sys
from collections import Counter

import pytest

import boardsim
from boardsim.report.histogram import score_bars
from tests.support import after_actions

COMMAND = [sys.executable, "-m", "boardsim"]


def test_json_has_the_result(cli):
    printed = cli("simulate", "azul", "--games", "2k", "--players", 3, "--seed", 7, "--json").json()
    result = boardsim.simulate(boardsim.game("azul", 3), games=2000, seed=7)
    promised = "game players agents seed engine threads games wins shared cut_short win_share"
    for key in [*promised.split(), "mean_score", "mean_moves", "mean_rounds", "digest"]:
        assert printed[key] == getattr(result, key)
    assert printed["seconds"] > 0


def test_one_game_gives_valid_json_and_a_table(cli):
    assert cli("simulate", "azul", "--games", 1, "--json").json()["score"][0]["low"] is None
    assert "no interval" in cli("simulate", "azul", "--games", 1).out


def test_the_table_has_shares_rules_and_a_histogram_and_no_progress(cli):
    finished = cli("simulate", "azul", "--games", "1e4", "--set", "row_bonus=3")
    result = boardsim.simulate(boardsim.game("azul", row_bonus=3), games=10_000)
    assert f"{result.win_share[1].value:.1%}" in finished.out
    assert "row_bonus = 3: 10,000 games" in finished.out
    assert "█" in finished.out
    assert finished.err == ""


def test_a_start_position_comes_from_a_file(cli, tmp_path):
    start = after_actions(boardsim.game("azul"), 30)
    (path := tmp_path / "position.json").write_text(json.dumps(start.to_dict(), indent=2))
    printed = cli("simulate", "azul", "--games", 50, "--start", path, "--json").json()
    assert printed["digest"] == boardsim.simulate("azul", games=50, start=start).digest


def test_score_bars_hold_every_game():
    counts = Counter({-900: 1, **dict.fromkeys(range(-20, 60), 100), 5000: 1})
    bars = score_bars(counts)
    assert sum(bars.values()) == counts.total()
    assert (bars["-11 or less"], bars["0 to 9"], bars["50 or more"]) == (1001, 1000, 1001)
    assert score_bars(Counter({7: 2})) == {"7": 2}


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("simulat azul", "simulate"),
        ("simulate", "GAME"),
        ("simulate azull", "did you mean 'azul'"),
        ("simulate azul --players 5", "from 2 to 4"),
        ("simulate azul --players two", "--players"),
        ("simulate azul --games 0", "games should be from 1"),
        ("simulate azul --games -3", "games should be from 1"),
        ("simulate azul --games many", "a count such as"),
        ("simulate azul --gmes 3", "--games"),
        ("simulate azul --agents randm", "did you mean 'random'"),
        ("simulate azul --set row_bonus", "KEY=VALUE"),
        ("simulate azul --set row_bonus=1 --set row-bonus=2", "set twice"),
        ("simulate azul --set players=3", "--players"),
        ("simulate azul --rules nowhere.toml", "nowhere.toml: cannot read it"),
        ("simulate azul --rules .", "cannot read it"),
        ("simulate azul --start nowhere.json", "nowhere.json: cannot read it"),
        ("replay nowhere.jsonl", "cannot read it"),
        ("replay nowhere.jsonl --engine simd", "only many games at once"),
        ("record azul --index -1", "index should be from 0"),
    ],
)
def test_bad_input_gets_one_line(cli, arguments, complaint):
    assert complaint in cli(*arguments.split()).refusal()


def test_an_unknown_cpu_level_is_refused(cli, monkeypatch):
    monkeypatch.setenv("BOARDSIM_CPU", "z80")
    assert "portable" in cli("simulate", "azul").refusal()


def test_output_survives_an_ascii_terminal():
    environment = os.environ | {"PYTHONIOENCODING": "ascii"}
    command = [*COMMAND, "simulate", "azul", "--games", "100"]
    assert (
        b"###" in subprocess.run(command, env=environment, capture_output=True, check=True).stdout
    )


@pytest.mark.parametrize("flags", [[], ["--json"]])
def test_a_terminal_shows_progress_and_ctrl_c_prints_a_partial_result(flags):
    ours, theirs = pty.openpty()
    with subprocess.Popen(
        [*COMMAND, "simulate", "azul", "--games", "1e12", *flags],
        stdout=subprocess.PIPE,
        stderr=theirs,
        env=os.environ | {"TERM": "xterm"},
        # A shell's background job, which CI may be, would inherit an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(theirs)
        try:
            shown = b""
            while shown.count(b" a second") < 3:
                shown += os.read(ours, 4096)
            process.send_signal(signal.SIGINT)
            printed = process.communicate(timeout=60)[0].decode()
        finally:
            process.kill()
            os.close(ours)
    assert process.returncode == 130
    assert b"left" in shown
    assert json.loads(printed)["partial"] if flags else printed.startswith("Partial result")
