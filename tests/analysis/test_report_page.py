"""The HTML report, in a real browser."""

import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

import boardsim
from boardsim.agents.native import parse_spec

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NAME = '</script><img src=x onerror="console.error(1)"><a href="//x">b</a>'

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("BOARDSIM_NEEDS_BROWSER"),
    reason="Chromium is not installed",
)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_the_page_draws_offline_on_a_phone_and_keeps_names_as_text(browser, tmp_path, name):
    game = boardsim.game(name, **({"edition.name": NAME} if name == "pergola" else {}))
    agents = ["random", replace(parse_spec("greedy", game), label="greedy" + NAME)]
    only = "seats,luck,runaway,components,shape,skill"
    boardsim.balance(game, effort="quick", agents=agents, only=only).save_html(tmp_path / "r.html")

    page = browser.new_page(viewport={"width": 375, "height": 700})
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)
    page.goto((tmp_path / "r.html").as_uri())
    page.wait_for_function(
        "[...document.querySelectorAll('.chart')].every(c => c.querySelector('.point, image'))"
    )

    assert page.locator(".chart").count() >= 8
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    assert page.locator("img, .chart a").count() == 0
    assert NAME in page.locator(".answer").first.inner_text()
    assert "</script>" in page.locator(".chart").first.text_content()
    page.close()
