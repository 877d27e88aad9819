"""The HTML report, in a real browser."""

import re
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
    assert NAME in page.locator("table").first.inner_text()
    assert NAME in page.locator("#part-1 ~ p.quiet").first.inner_text()
    assert "</script>" in "".join(page.locator(".chart").all_text_contents())


@pytest.mark.usefixtures("small_effort")
def test_the_first_screen_has_verdicts_and_remedies_and_no_statistics(open_page, tmp_path):
    result = boardsim.balance(boardsim.game("azul", seat_bonus=[20]), effort="quick")
    result.save_html(tmp_path / "r.html")
    page = open_page(tmp_path / "r.html")
    said = page.locator("header").inner_text()
    assert page.locator("header .answer").count() == len(result.headlines) + 1
    assert result.remedies[0]["text"].partition(". ")[0] in said
    assert "How sure: very" in said
    assert not re.search(
        r"interval|variance|Elo|comparisons|nodes=|skilled|greedy|expert|line\d|\d \(", said
    )
    assert page.locator(".chart .annotation").first.text_content() == "even"
    assert page.locator(".chart").first.locator(".layer-above .shapelayer path").count() == 1
    page.set_viewport_size({"width": 1280, "height": 900})
    assert page.locator("header").bounding_box()["height"] < 900
    page.set_viewport_size({"width": 375, "height": 700})
    page.wait_for_function("document.documentElement.scrollWidth <= 375")


@pytest.mark.usefixtures("small_effort")
def test_every_chart_prints_whole_on_a4(open_page, tmp_path):
    game = boardsim.game("pergola", turns=4)
    boardsim.balance(game, effort="quick", only="strategies").save_html(tmp_path / "r.html")
    page = open_page(tmp_path / "r.html")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    sizes = page.eval_on_selector_all(
        "figure", "all => all.map(f => [f.querySelector('svg').clientWidth, f.offsetHeight])"
    )
    # Within the margins, a page is 680 by 1,009 pixels.
    assert len(sizes) > 1
    assert all(600 < width <= 680 and height < 1009 for width, height in sizes)
    assert re.search(rb"/MediaBox \[0 0 59[45]\S* 84[12]", page.pdf(prefer_css_page_size=True))
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    page.wait_for_function("document.documentElement.scrollWidth <= 375")
