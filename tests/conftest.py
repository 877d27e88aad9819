import json
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from boardsim import _core
from boardsim.cli.app import run

# The same examples on every run, so that a failure can be had again.
settings.register_profile(
    "fixed", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("fixed")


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
