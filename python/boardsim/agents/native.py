"""Reads specs such as `random`, which name the native agents."""

from dataclasses import dataclass

from boardsim import _core
from boardsim.arguments import one_of
from boardsim.errors import InputError, brief

NAMES = ("random",)


@dataclass(frozen=True)
class NativeAgent:
    name: str

    @property
    def label(self) -> str:
        return self.name

    def spec(self) -> _core.AgentSpec:
        return _core.AgentSpec(self.name, {})


def parse_spec(text: str) -> NativeAgent:
    written_name, _, options = text.partition(":")
    name = one_of("agent", written_name, NAMES)
    if options:
        raise InputError(f"{name} takes no options, but has {brief(options)}")
    return NativeAgent(name)
