"""What a release stored or documented, every later one has too. That release made the fixtures."""

import dataclasses
import inspect
import json
import pickle
from pathlib import Path
from pkgutil import resolve_name

import pytest
import typer

import boardsim
from boardsim.cli.app import app
from boardsim.games.registry import GAMES, find_definition

FORMAT_1 = Path(__file__).parent / "fixtures" / "format-1"


def frozen(name):
    return json.loads((FORMAT_1 / name).read_text())


@pytest.mark.parametrize(("name", "offered"), frozen("names.json").items())
def test_a_public_name_keeps_its_members_or_arguments(name, offered):
    thing = resolve_name(name)
    if inspect.isclass(thing):
        fields = dataclasses.fields(thing) if dataclasses.is_dataclass(thing) else ()
        assert set(offered) <= {*dir(thing), *(field.name for field in fields)}
        return
    taken = [
        each.name + "=" * (each.default is not each.empty)
        for each in inspect.signature(thing).parameters.values()
        if each.kind != each.VAR_KEYWORD and each.name != "self"
    ]
    assert [argument for argument in taken if argument in offered] == offered
    assert all(argument.endswith("=") for argument in set(taken) - set(offered))


@pytest.mark.parametrize(("command", "flags"), frozen("flags.json").items())
def test_a_command_keeps_its_flags(command, flags):
    options = typer.main.get_command(app).commands[command].params
    assert set(flags) <= {flag for option in options for flag in option.opts}


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_a_pickled_game_and_state_open_and_meet_the_same_chance(name, engine):
    expected = frozen("pickles/expected.json")[name]
    game, state = (
        pickle.loads((FORMAT_1 / "pickles" / f"{each}.pickle").read_bytes())
        for each in (name, f"{name}-{engine}")
    )
    assert game == state.game == boardsim.game(name, expected["players"], expected["rules"])
    assert (state.engine, state.to_dict()) == (engine, expected["position"])
    while not state.is_over:
        state.apply(state.legal_actions()[0])
    assert state.to_dict() == expected["after the first legal actions"]


# If a digest fails, play has changed. Raise the agent's revision, and add a file for it.
DIGESTS = {1: frozen("digests.json"), 3: frozen("../expert/revision-3.json")}


@pytest.mark.parametrize("agent", ["random", "greedy", "mcts", "expert"])
@pytest.mark.parametrize("name", GAMES)
def test_an_agent_plays_as_its_revision_did(name, agent, cpu_level, cli):
    digests = DIGESTS[find_definition(name).revisions[agent]]
    own = {line: each for line, each in digests.items() if f" {name} " in line}
    own = {line: each for line, each in own.items() if f"--agents {agent}" in line}
    assert own
    assert {line: cli(*line.split(), "--json").json()["digest"] for line in own} == own
