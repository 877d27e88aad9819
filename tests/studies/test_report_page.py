"""The HTML report, in a real browser."""

from dataclasses import replace

import pytest

import boardsim
from boardsim.agents.specs import parse_spec

ICON = '<link rel="icon" href="data:,">'
NAME = '</script><img src=x onerror="console.error(1)"><a href="//x">b</a>'


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_the_page_draws_offline_on_a_phone_and_keeps_names_as_text(open_page, tmp_path, name):
    game = boardsim.game(name, **({"edition.name": NAME} if name == "pergola" else {}))
    agents = ["random", replace(parse_spec("greedy", game), label="greedy" + NAME)]
    only = "seats,luck,runaway,components,shape,skill"
    boardsim.balance(game, effort="quick", agents=agents, only=only).save_html(tmp_path / "r.html")

    page = open_page(tmp_path / "r.html")
    page.wait_for_function(
        "[...document.querySelectorAll('.chart')].every(c => c.querySelector('.point, image'))"
    )

    assert page.locator(".chart").count() >= 8
    assert page.locator("img, .chart a").count() == 0
    assert NAME in page.locator(".answer").first.inner_text()
    assert "</script>" in page.locator(".chart").first.text_content()


def test_a_notebook_draws_the_charts_of_a_study(open_page, tmp_path):
    study = boardsim.sweep("azul", over={"column_bonus": [0, 7]}, games=100)
    (tmp_path / "cell.html").write_text(ICON + study._repr_html_(), encoding="utf-8")
    report = open_page(tmp_path / "cell.html").frame_locator("iframe")
    report.locator(".chart .point").first.wait_for()
    assert report.locator(".chart").count() == 3
