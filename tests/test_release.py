"""What a release offered, every later one offers too. The fixtures were made by that release."""

import dataclasses
import inspect
import json
import pickle
import re
import shlex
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
DIGESTS = {1: frozen("digests.json"), 2: frozen("../expert/revision-2.json")}


@pytest.mark.parametrize("agent", ["random", "greedy", "mcts", "expert"])
@pytest.mark.parametrize("name", GAMES)
def test_an_agent_plays_as_its_revision_did(name, agent, cpu_level, cli):
    digests = DIGESTS[find_definition(name).revisions[agent]]
    own = {line: each for line, each in digests.items() if f" {name} " in line}
    own = {line: each for line, each in own.items() if f"--agents {agent}" in line}
    assert own
    assert {line: cli(*line.split(), "--json").json()["digest"] for line in own} == own


def leaves(data, path=""):
    if isinstance(data, dict | list):
        for key, item in data.items() if isinstance(data, dict) else enumerate(data):
            yield from leaves(item, f"{path}/{key}")
    else:
        yield path, data


def kinds_of(paths):
    return {re.sub(r"/\d+|(?<=/estimates/)[^/]+|(?<=/variants/)[^/]+", "", path) for path in paths}


# What a release printed wrongly. Each reason has, by fixture, a pattern for its paths.
ENDS = "/(low|high)"
CORRECTED = {
    "The excess is the difference of the two shares, whose few groups need Student's quantile": {
        name: rf"answers/runaway|findings/{n}/(text|games_to_settle|estimates/excess/value"
        rf"|estimates/\w+{ENDS}|robustness/(text|variants/.*/estimate/\w+))"
        for name, n in {"balance-azul": 5, "balance-pergola": 4}.items()
    },
    "Elo and ratings have the interval of the win share": {
        "balance-azul": r"answers/skill|findings/[23]/(text|estimates/(elo|greedy)/low)",
        "balance-pergola": rf"answers/skill|findings/2/(text|estimates/greedy{ENDS})",
        "match": "ratings/2/high",
    },
    "Luck lies between 0 and 100%": {
        "balance-azul": r"findings/4/estimates/round\[[12]\]/\w+",
        "balance-pergola": r"answers/luck|findings/3/(text|estimates/(luck/high|round\[6\]/low))",
        "balance-solo": "answers/luck|findings/3/(text|estimates/.*)",
    },
    "A sample that did not vary, or hardly, leaves doubt": {
        "balance-azul": rf"findings/(18/estimates/margin{ENDS}|33/(text|estimates/rounds{ENDS}))",
        "balance-pergola": f"findings/(33|35|37|43|45|48)/estimates/margin{ENDS}",
        "balance-solo": rf"findings/(33|39|43|46)/(text|estimates/margin{ENDS})"
        rf"|findings/\d+/robustness/variants/.*/estimate{ENDS}",
        "compare": f".*(baseline/mean_rounds|differences/shared){ENDS}"
        f"|findings/(2|11)/text|findings/(2/estimates/difference|11/estimates/baseline){ENDS}",
        "sweep": rf"(points/./metrics/mean_(rounds|part\[rows\])|findings/2/estimates/.*){ENDS}",
    },
    "An option is not flagged while the agent may gain by it": {
        "balance-solo": r"findings/\d+/verdict",
    },
    "Intervals are widened for three more readings of the rules": {
        "balance-pergola": rf".*/robustness/variants/.*{ENDS}",
    },
    "A sentence claims no more than its intervals show": {
        "balance-azul": "answers/strategies|findings/30/text",
        "balance-pergola": "answers/components|findings/7[13]/text",
        "balance-solo": "answers/components|findings/(69|70|71)/text",
        "sweep": "findings/[02]/text",
    },
}

# By command: its sentences, its forecasts, and its count of games now that it asks more.
REWRITTEN = {
    "balance": r"games|answers/\w+|.*/(text|games_to_settle|agent)",
    "tune": "games|command|.*/(text|games_to_settle)",
}


def in_order_of(earlier, printed):
    """With new findings left out."""

    def name(finding):
        return finding["question"], finding["subject"], finding["games"] and finding["agent"]

    found = {name(finding): finding for finding in printed.get("findings", [])}
    return printed | {"findings": [found[name(each)] for each in earlier.get("findings", [])]}


@pytest.mark.usefixtures("small_effort")
@pytest.mark.parametrize("path", sorted((FORMAT_1 / "printed").iterdir()), ids=lambda p: p.stem)
def test_a_command_prints_the_same_json(path, cli):
    fixture = frozen(path)
    # The searching agents used to confirm a tuning themselves.
    flags = ["--confirm", "greedy"] * path.stem.startswith("tune")
    printed = cli(*shlex.split(fixture["run"]), *flags, "--json").json()
    # How it ran depends on the machine.
    printed |= dict.fromkeys(printed.keys() & {"seconds", "threads", "cpu", "engine"})
    then = dict(leaves(fixture["printed"]))
    if "expert" in json.dumps(fixture):
        # Its games are not promised, so only the keys must be the same.
        assert kinds_of(dict(leaves(printed))) >= kinds_of(then)
        return
    if path.stem == "balance-solo":
        # It flags more options than are tried on other editions, and dominant ones now go first.
        then = {key: value for key, value in then.items() if "/robustness" not in key}
    now = dict(leaves(in_order_of(fixture["printed"], printed)))
    assert now.keys() >= then.keys()
    corrected = "|".join(paths[path.stem] for paths in CORRECTED.values() if path.stem in paths)
    kept = [key for key in then if not re.fullmatch(corrected, key[1:])]
    kept = [
        key
        for key in kept
        if not re.fullmatch(REWRITTEN.get(fixture["run"].split()[0], ""), key[1:])
    ]
    assert {key: now[key] for key in kept} == pytest.approx({key: then[key] for key in kept})
