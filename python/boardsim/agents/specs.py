"""Reads specs such as `expert:nodes=5000:avoid=marker`, which name the native agents."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal, InvalidOperation
from typing import Any, Self

from boardsim import _core
from boardsim.agents.weights import Weights, checked_for, native_weights, read_weights
from boardsim.model.game import Game
from boardsim.solving.solver import solved
from boardsim.support.arguments import check_path, count, one_of
from boardsim.support.errors import InputError, brief, naming, require

_STYLE = ("avoid", "prefer")
OPTIONS = {
    "random": (),
    "greedy": ("noise", *_STYLE),
    "skilled": ("noise", *_STYLE, "weights"),
    "mcts": ("iterations", "ms", *_STYLE),
    "expert": ("nodes", "ms", *_STYLE, "weights"),
}
DEFAULT_BUDGETS = {"mcts": 100, "expert": 20_000}
_MAX_BUDGET = 10**9
_MAX_MS = 3_600_000


@dataclass(frozen=True)
class NativeAgent:
    label: str
    name: str
    budget: int = 1
    ms: int = 0
    noise: int = 0
    """In hundredths."""
    avoid: str | None = None
    prefer: str | None = None
    weights: Weights | None = field(default=None, repr=False)
    """In place of the shipped ones."""
    plays_solution: bool = False
    """If the game can be solved. That is for an `expert` without a budget or a style."""

    def identity(self) -> dict[str, str]:
        """A spec that is the same however it was written, and that leaves nothing to defaults."""
        has_budget = self.name in DEFAULT_BUDGETS and not self.plays_solution
        settings = {
            **({OPTIONS[self.name][0]: self.budget} if has_budget else {}),
            "ms": self.ms,
            "noise": self.noise / 100,
            "avoid": self.avoid,
            "prefer": self.prefer,
            "weights": self.weights and self.weights.checksum,
        }
        return {"spec": ":".join([self.name, *(f"{k}={v}" for k, v in settings.items() if v)])}

    def styled(self, way: str, option: str) -> Self:
        """The same agent, told to `avoid` or `prefer` one of the game's options."""
        style = {"avoid": self.avoid, "prefer": self.prefer} | {way: option}
        label = f"{self.label}:{way}={option}"
        avoid, prefer = style.values()
        return replace(self, label=label, avoid=avoid, prefer=prefer, plays_solution=False)

    def slipping(self, hundredths: int) -> Self:
        return replace(self, label=f"{self.label}:noise={hundredths / 100}", noise=hundredths)

    def spec(self, game: Game) -> _core.AgentSpec:
        weights = native_weights(game, self.weights) if "weights" in OPTIONS[self.name] else None
        solution = solved(game) if self.plays_solution else None
        book = solution.book if solution else None
        return _core.AgentSpec(self.name, self.fields(game), weights or _core.Weights({}), book)

    def fields(self, game: Game) -> dict[str, list[int]]:
        fields = {"noise": [self.noise]}
        filters, part_weights = game._outline.filters, dict.fromkeys(game.score_parts, 1)
        for key, name, weight in (("avoid", self.avoid, 0), ("prefer", self.prefer, 2)):
            fields[key] = [filters.index(name) if name in filters else -1]
            # Under other rules of the same study, the option may not exist.
            if name in game._options and (part := game._options[name].part):
                part_weights[part] = weight
        fields["part_weights"] = list(part_weights.values())
        if self.name in DEFAULT_BUDGETS:
            fields |= {OPTIONS[self.name][0]: [self.budget], "ms": [self.ms]}
        return fields


def is_one_of(agent: object, *names: str) -> bool:
    return isinstance(agent, NativeAgent) and agent.name in names


def parts_of_spec(text: str) -> list[str]:
    """The name and the settings. The colon of a drive, as in `weights=C:/fits`, parts nothing."""
    return re.split(r":(?![/\\])", text)


def parse_spec(text: str, game: Game, stored: Mapping[str, Any] | None = None) -> NativeAgent:
    """The spec of a stored run names weights by a checksum, and `stored` has them by it."""
    written_name, *settings = parts_of_spec(text)
    name = one_of("agent", written_name, list(OPTIONS))
    with naming(f"agent {brief(text)}"):
        given = _read_settings(name, settings)
        named = {key: game._rules.spelling.name(given[key]) for key in _STYLE if key in given}
        styles = {k: one_of(f"{game.title} option", v, [*game.options]) for k, v in named.items()}
        require(len(set(styles.values())) == len(styles), "it cannot avoid what it prefers")
        ms = count("ms", given["ms"], 1, _MAX_MS) if "ms" in given else 0
        budget = _MAX_BUDGET if ms else DEFAULT_BUDGETS.get(name, 1)
        for unit in {"iterations", "nodes"} & given.keys():
            budget = count(unit, given[unit], 1, _MAX_BUDGET)
        label = ":".join([name, *(f"{key}={value}" for key, value in (given | styles).items())])
        noise = _hundredths(given.get("noise", "0"))
        weights = _find_weights(given["weights"], game, stored) if "weights" in given else None
    avoid, prefer = map(styles.get, _STYLE)
    is_plain_expert = name == "expert" and given.keys() <= {"weights"}
    plays_solution = is_plain_expert and game._definition.may_be_solved
    return NativeAgent(label, name, budget, ms, noise, avoid, prefer, weights, plays_solution)


def _find_weights(name: str, game: Game, stored: Mapping[str, Any] | None) -> Weights:
    if stored is None:
        return read_weights(check_path("weights", name), game)
    require(name in stored, "its weights are not stored with it")
    return checked_for(game, Weights.from_document(stored[name]))


def _read_settings(name: str, settings: list[str]) -> dict[str, str]:
    require(not settings or bool(OPTIONS[name]), f"{name} takes no options")
    given: dict[str, str] = {}
    for setting in settings:
        written_key, equals, value = setting.partition("=")
        require(bool(equals), f"{brief(setting)} should be KEY=VALUE")
        key = one_of("option", written_key, OPTIONS[name])
        require(key not in given, f"{key} is given twice")
        given[key] = value.strip()
    return given


def _hundredths(text: str) -> int:
    try:
        if 0 <= (share := Decimal(text)) <= 1 and share * 100 == int(share * 100):
            return int(share * 100)
    except InvalidOperation:
        pass
    raise InputError(f"noise should be from 0 to 1 in steps of 0.01, not {brief(text)}")
