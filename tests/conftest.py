import gc
import json
import os
import shutil
import signal
from dataclasses import dataclass, replace

import pytest
from hypothesis import HealthCheck, settings

from boardsim import _core
from boardsim.cli.app import run
from boardsim.fitting import cache
from boardsim.solving import solver
from boardsim.studies.balance import effort, play

# The same examples on every run, so that a failure can be had again.
settings.register_profile(
    "fixed", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("fixed")
# The tests already fill every core, and idle BLAS threads spin.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
# A shell starts a background job with Ctrl-C ignored, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


def pytest_collection_finish():
    # The collector would otherwise walk through all the imported libraries again and again.
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(scope="session", autouse=True)
def own_games_in_brief(tmp_path_factory):
    """A designer's game is fitted and solved for about a second, and the user's cache is spared."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BOARDSIM_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setattr(cache, "OWN_SECONDS", {"quick": 0.3, "standard": 1.5, "full": 3, "long": 6})
        patch.setattr(solver, "MOST_MOVES", 4_000_000)
        patch.setattr(play, "OTHER_STUDIES", "quick")
        yield


@pytest.fixture(params=["reference", "scalar"])
def engine(request):
    return request.param


@pytest.fixture(params=_core.cpu_levels())
def cpu_level(request, monkeypatch):
    monkeypatch.setenv("BOARDSIM_CPU", request.param)
    return request.param


@dataclass
class Finished:
    status: int
    out: str
    err: str

    def json(self):
        assert self.status == 0, self.err
        return json.loads(self.out)

    def refusal(self):
        """The one line that bad input gets."""
        assert self.status == 2
        assert self.out == ""
        assert self.err.count("\n") == 1, self.err
        return self.err


@pytest.fixture
def cli(capsys):
    def call(*arguments):
        status = run([str(argument) for argument in arguments])
        return Finished(status, *capsys.readouterr())

    return call


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium and not os.environ.get("BOARDSIM_NEEDS_BROWSER"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def open_page(browser):
    """Opens a file on a phone's screen. It must fit, log no error and ask for nothing else."""
    page = browser.new_page(viewport={"width": 375, "height": 700})
    requests, errors = [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.on("pageerror", errors.append)

    def open_file(path):
        page.goto(path.as_uri())
        return page

    yield open_file
    assert errors == []
    assert [url for url in requests if not url.startswith("data:")] == [page.url]
    assert page.evaluate("document.documentElement.scrollWidth") <= 375
    page.close()


SMALL = effort.Effort(
    looks=1,
    patience=0.01,
    skilled_games=320,
    checker="expert:nodes=1",
    check_games=64,
    searchers={"expert:nodes=1": 32},
    cheap_games=320,
    budgets=(1, 300),
    duel_games=8,
    luck_games=1,
    style_games=1,
    editions=1,
    variant_games=320,
    fit="quick",
)


@pytest.fixture
def small_effort(monkeypatch):
    """Makes `quick` take a second or two."""
    monkeypatch.setitem(effort.EFFORTS, "quick", SMALL)
    monkeypatch.setitem(cache.EFFORTS, "quick", 0.0001)


@pytest.fixture
def enough_games_to_decide(monkeypatch):
    larger = replace(SMALL, patience=0.5, skilled_games=3200, checker="expert:nodes=50")
    monkeypatch.setitem(effort.EFFORTS, "quick", replace(larger, budgets=(50,)))


@pytest.fixture
def starved(monkeypatch):
    """A designer's game is hardly fitted at all. A challenger still is."""
    monkeypatch.setattr(cache.Order, "_size", lambda o: 3 if o.is_challenger else 0.0001)
