"""Positions by name, in color and as pictures; results in a notebook; and the replay page."""

import io
import json
import re
import subprocess
import sys
from dataclasses import asdict, is_dataclass
from xml.etree import ElementTree

import numpy as np
import pytest
from rich.console import Console

import boardsim
from tests.support import TABLES, after_actions, play_out, walk

HOSTILE = "<b>&</script>"


def words_in(svg):
    return [element.text for element in ElementTree.fromstring(svg) if element.text]


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_position_has_names_colors_and_a_picture(name, players, engine):
    for number, state in enumerate(walk(boardsim.game(name, players).new_state(1, engine=engine))):
        if number % 9 and not state.is_over:
            continue
        data, seen = state.to_dict(), state.position
        named = asdict(seen) if is_dataclass(seen) else vars(seen)
        assert data.keys() - named.keys() == {"format", "game", "players"}
        assert all(data[key] == value for key, value in named.items() if key in data)
        console = Console(
            file=io.StringIO(), force_terminal=True, color_system="standard", soft_wrap=True
        )
        console.print(state)
        painted = console.file.getvalue()
        assert painted.count("\x1b[") > 10 or not state.game._definition.highlights
        assert re.sub(r"\x1b\[[\d;]*m", "", painted) == f"{state}\n"
        assert words_in(state._repr_svg_())[0] == str(state).splitlines()[0]
    assert words_in(state.to_svg())[-1].startswith("Final scores")


def test_each_azul_tile_shows_its_letter():
    state = after_actions(boardsim.game("azul", 4), 40)
    seen = state.position
    held = "".join("".join([*b.lines, *b.wall, b.floor]) for b in seen.boards).replace(".", "")
    drawn = [word for word in words_in(state.to_svg()) if word in set("BYRKW")]
    assert sorted(drawn) == sorted("".join(seen.factories) + seen.center + held)


def test_names_from_an_edition_stay_text_in_a_picture():
    leaves = [{"color": HOSTILE[:12], "insect": "bee"}] * 6
    assert HOSTILE[:12] in words_in(
        boardsim.game("pergola", **{"edition.leaves": leaves}).new_state().to_svg()
    )


def test_an_editor_knows_each_games_position(tmp_path):
    (tmp_path / "script.py").write_text(
        "import boardsim\n"
        "reveal_type(boardsim.game('azul').new_state().position.boards[0].wall)\n"
        "reveal_type(boardsim.game('pergola').new_state().copy().position.gardens[0].frog)\n"
    )
    command = [sys.executable, "-m", "mypy", "script.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True).replace("builtins.", "")
    assert re.findall(r'is "(.*)"', printed) == ["list[str]", "str | None"]


@pytest.mark.native
def test_the_fast_path_of_apply_takes_and_refuses_what_the_slow_one_does(engine):
    state = boardsim.game("azul").new_state(engine=engine)
    before = state.to_dict()
    for wrong in (True, 1.0, -1, 179, 2**64 + state.legal_actions()[0], None, (1,), "blue"):
        with pytest.raises(boardsim.IllegalActionError):
            state.apply(wrong)
    assert state.to_dict() == before
    state.apply(np.int8(state.legal_actions()[0]))
    state.apply(state.game.action_name(state.legal_actions()[0]))
    assert (state.player, play_out(state).player, state.legal_actions()) == (0, -1, [])


def test_results_are_tables_in_a_notebook():
    def agent(state, rng):
        return state.legal_actions()[0]

    agent.name = HOSTILE
    result = boardsim.simulate("azul", agents=[agent, "greedy"], games=20)
    match = boardsim.match("azul", agents=[agent, "greedy"], games=4)
    for shown in (result, match):
        cells = [cell.text for cell in ElementTree.fromstring(shown._repr_html_()).iter("td")]
        assert {HOSTILE, "greedy"} <= set(cells)
    assert len(ElementTree.fromstring(result._repr_html_()).findall(".//td/div")) > 3


def test_a_finding_is_a_table_with_bars():
    (finding,) = boardsim.balance("azul", effort="quick", only="seats", agents="random").findings
    cell = ElementTree.fromstring(finding._repr_html_())
    assert finding.text in "".join(cell.itertext())
    assert [row[0].text for row in cell.find(".//tbody")] == list(finding.estimates)
    assert len(cell.findall(".//td/div")) == 2 * len(finding.estimates)


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_the_replay_page_steps_by_buttons_and_keys(cli, open_page, tmp_path, name):
    result = boardsim.simulate(boardsim.game(name, 3), games=2, per_game=True)
    (path := tmp_path / "games.jsonl").write_text(
        "\n".join(json.dumps(result.record(n)) for n in (0, 1))
    )
    assert cli("replay", path, "--html", tmp_path / "game.html", "--line", 2).status == 0
    moves, record = result.columns["moves"][1], result.record(1)

    page = open_page(tmp_path / "game.html")
    start = page.inner_html("#picture")
    page.click("#next")
    first = next(event for event in record["events"] if not event.startswith(("deal", "draw")))
    assert page.inner_text("#event").startswith(f"Seat 1: {first}")
    assert page.inner_html("#picture") != start
    page.keyboard.press("ArrowRight")
    assert page.inner_text("#count") == f"Step 2 of {moves}"
    page.click("#back")
    for _ in range(2):
        page.keyboard.press("ArrowLeft")
    assert page.inner_html("#picture") == start
    page.keyboard.press("End")
    assert f"Final scores: {', '.join(map(str, record['scores']))}" in page.text_content("svg")
    assert "no record on line 5" in cli("replay", path, "--line", 5).refusal()


def test_the_last_azul_board_does_not_call_the_track_a_score():
    *_, last = walk(boardsim.game("azul", seat_bonus=[9]).new_state(1))
    track = last.position.boards[0].score
    assert track != last.scores[0]
    assert all(f"{track} before bonuses" in shown for shown in (str(last), last.to_svg()))
