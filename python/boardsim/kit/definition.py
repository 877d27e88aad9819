"""A designer's game as the rest of the package takes any game."""

import functools
import os
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, NoReturn

from pydantic import Field, StrictBool, StrictInt, create_model

from boardsim import _core
from boardsim.kit.blueprint import CHANCE_WORD, Blueprint, RuleSpec
from boardsim.kit.costs import costs_of
from boardsim.kit.drawing import describe
from boardsim.kit.failures import Explainer
from boardsim.kit.interpreter import Interpreter
from boardsim.kit.jit import compile_game
from boardsim.kit.layout import Layout
from boardsim.kit.positions import PositionReader, position_of
from boardsim.kit.source import Source
from boardsim.model.definition import Bounds, Costs, Definition, Fields, Option, Position
from boardsim.model.features import Feature, Picks
from boardsim.model.notation import Notation, Odds
from boardsim.model.sides import Aim, Sides
from boardsim.rules.schema import Ordered, Rules
from boardsim.support.errors import InputError, brief, require

# A chart of more would be unreadable.
_MOST_COUNTED_ACTIONS = 30
_OUTCOMES = [*map(str, range(1001))]
_OWN_CHANCE = (
    "This game's code uses a random generator of its own, so its games cannot be repeated. Take "
    "all luck from the argument `chance`."
)


@functools.lru_cache(maxsize=32)
def definition_of(source: Source) -> type["OwnDefinition"]:
    blueprint = source.blueprint
    texts = zip(blueprint.options, _option_texts(blueprint), strict=True)
    options = (Option(option.name, text, option.group) for option, text in texts)
    declared = {
        "name": blueprint.name,
        "title": blueprint.title,
        "player_counts": blueprint.player_counts,
        "score_parts": (*blueprint.score_parts, "seat_bonus"),
        "options": tuple(options),
        "schema": _schema(source),
        "source": source,
        "files": source.files,
        "fingerprint": source.fingerprint,
        "hides": blueprint.hides,
        "revisions": _revisions(blueprint),
    }
    if source.code and source.code.has_own_chance:
        declared["may_be_solved"] = False  # A solver could not go through its draws.
    return type(blueprint.name, (OwnDefinition,), declared)


def _revisions(blueprint: Blueprint) -> dict[str, int]:
    has_secrets = any(action.secret for action in blueprint.actions)
    greedy = 2 if has_secrets else 1
    return {"rules": 1, "random": 1, "greedy": greedy, "mcts": 2, "skilled": 3, "expert": 3}


def _option_texts(blueprint: Blueprint) -> list[str]:
    """Reports tell the options apart by these."""
    texts = [option.doc or option.name.replace("_", " ") for option in blueprint.options]
    times = Counter(text.casefold() for text in texts)
    return [
        f"{text} ({option.name})" if times[text.casefold()] > 1 else text
        for text, option in zip(texts, blueprint.options, strict=True)
    ]


class OwnDefinition(Definition[Rules]):
    source: ClassVar[Source]
    vouches_for_sides = False
    may_be_solved = needs_check = reference_uses_core = defers_draws = True
    # Here `greedy` may be hopeless, and among few actions a slip costs more.
    review_players = ("skilled:noise=0.03",)
    state_bytes = 16384
    score_bounds = (-(10**6) - 100, 10**6 + 100)

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.layout = Layout(self.source.blueprint, players)
        self._limits = self.layout.limits(rules.to_data())
        self.keeps_secrets = self.layout.keeps_secrets
        self.reads_round = not self.source.code or self.source.code.reads_round
        is_asked = os.environ.get("BOARDSIM_INTERPRET", "") not in ("", "0")
        self.interprets = is_asked or self.source.is_interpreted

    @classmethod
    def label(cls) -> str:
        return cls.source.label

    @classmethod
    def pickled(cls) -> Source:
        return cls.source

    @classmethod
    def stored(cls) -> dict[str, Any]:
        return {"source": cls.source.to_data()}

    @classmethod
    def can_play(cls) -> bool:
        return bool(cls.source.code)

    def sides(self) -> Sides:
        return self.source.blueprint.sides(self.players)

    def rules_to_fit(self) -> dict[str, Any]:
        """Its network learns who wins, which a seat's bonus changes."""
        return self.rules.changed() if any(self.rules.seat_bonus) else super().rules_to_fit()

    def marks_of_code(self) -> dict[str, str]:
        if not self.source.code:
            return {}
        return {"code": self.fingerprint, "text": self.source.text_fingerprint}

    def ordered_inputs(self) -> list[bool]:
        return self.layout.ordered_inputs()

    def values_wins(self) -> bool:
        return self.sides().aim != Aim.POINTS

    def most_draws(self) -> int:
        """An action may draw any number of times. Libraries add this up in 32 bits."""
        return 10**9

    @functools.cached_property
    def interpreter(self) -> Interpreter:
        return Interpreter(self.source.code or self._refuse(), self.layout)

    def native(self, cpu: str) -> _core.Game:
        return self._native(cpu, self.interpreter if self.source.code else self._refuse)

    def compiled(self, cpu: str) -> _core.Game | None:
        if self.interprets:
            return None
        return self._native(cpu, *compile_game(self.source.code or self._refuse(), self.players))

    def notation(self) -> Notation:
        return OwnNotation(self.source.blueprint)

    def features(self) -> list[Feature]:
        names = [choice.name for choice in self.source.blueprint.choices]
        return [Picks("action", names)] if 1 < len(names) <= _MOST_COUNTED_ACTIONS else []

    def observation_bounds(self) -> Bounds:
        return self.layout.observation_bounds()

    def costs(self) -> Costs:
        return costs_of(self.compiled("portable") or self.native("portable"), self.layout)

    def native_rules(self) -> Fields:
        blueprint = self.source.blueprint
        return self._limits | {
            "players": [self.players],
            "sides": self.sides().side_of,
            "aim": [self.sides().aim],
            "fields": self.layout.sights(),
            "actions": [len(blueprint.choices)],
            "secret": [
                n for n, c in enumerate(blueprint.choices) if blueprint.actions[c.place].secret
            ],
            "seat_bonus": list(self.rules.seat_bonus),
            "reads_round": [self.reads_round],
            "most_actions": [blueprint.most_actions],
            "observation": [*self.layout.observation_parts().values()],
            **{f"filter {each.name}": blueprint.actions_of(each) for each in blueprint.options},
        }

    def check_position(self, data: dict[str, Any]) -> Position:
        reader = PositionReader(self.layout, self._limits)
        return {"slots": reader.read(data)} | ({"is_veiled": []} if reader.veiled else {})

    def to_fields(self, position: Position) -> Fields:
        return position

    def from_fields(self, native: Fields) -> Position:
        return self.seen_by(None if native["is_over"][0] else native["slots"][0], native)

    def seen_by(self, seat: int | None, native: Fields) -> Position:
        return position_of(self.layout, native["slots"], seat, bool(native["is_over"][0]))

    def describe(self, position: Position) -> str:
        return describe(self.layout, position)

    def _native(self, cpu: str, entry: Any, queries_write: bool = True) -> _core.Game:
        counted = [f"{kind.name} {label}" for kind in self.features() for label in kind.labels]
        names = {
            "score_parts": list(self.score_parts),
            "features": counted,
            "level": [cpu],
            "filters": [option.name for option in self.options],
            "observation": list(self.layout.observation_parts()),
        }
        code = self.source.code
        explain = Explainer(code, self.layout, self.interpreter) if code else self._refuse
        return _core.kit_game(self.native_rules(), names, entry, queries_write, explain)

    @classmethod
    def _refuse(cls, *_: object) -> NoReturn:
        raise InputError(
            f"opening a stored file runs no code, so name {cls.title}'s file again, with "
            f"--game {cls.source.label} or game={cls.source.label!r}"
        )


class OwnNotation(Notation):
    chance_word = CHANCE_WORD

    def __init__(self, blueprint: Blueprint) -> None:
        super().__init__(
            [choice.name for choice in blueprint.choices], _OUTCOMES, blueprint.spelling
        )
        self._blueprint = blueprint

    def as_others_hear(self, action: int) -> str:
        declared = self._blueprint.actions[self._blueprint.choices[action].place]
        if not declared.secret:
            return self.actions[action]
        veiled = declared.name.format(**dict.fromkeys(declared.parameters, "?"))
        return veiled if declared.parameters else "a secret action"

    def write_chance(self, outcomes: list[int]) -> str:
        return " ".join([CHANCE_WORD, *map(str, outcomes)])

    def read_chance(self, event: str, odds: Odds) -> Iterator[int]:
        for word in event.split()[1:]:
            possible = {str(outcome): outcome for outcome in odds()}
            require(bool(possible), "it has more outcomes than the game draws here")
            require(word in possible, f"chance cannot give {brief(word)} here")
            yield possible[word]
        require(not odds(), "it has fewer outcomes than the game draws here")


def _schema(source: Source) -> type[Rules]:
    has_own_chance = bool(source.code and source.code.has_own_chance)

    class OwnRules(Rules):
        spelling: ClassVar = source.blueprint.spelling

        def for_record(self) -> dict[str, Any]:
            """All of them, as the designer may change a default."""
            return self.to_data()

        def notes(self, players: int) -> list[str]:
            return [_OWN_CHANCE] if has_own_chance else []

    rules = source.blueprint.rules.items()
    fields: dict[str, Any] = {name: _rule_field(rule) for name, rule in rules}
    for name in fields:
        is_free = not hasattr(OwnRules, name) and not name.startswith("model_")
        require(is_free, f"boardsim has a use of its own for the name {name}; choose another")
    return create_model("Rules", __base__=OwnRules, **fields)


def _rule_field(rule: RuleSpec) -> tuple[Any, Any]:
    doc = rule.doc.rstrip(". ")
    if type(rule.default) is bool:
        return StrictBool, Field(rule.default, description=f"{doc or 'A switch'}: true or false.")
    number: Any = Annotated[StrictInt, Field(ge=rule.low, le=rule.high)]
    span = f"{rule.low:,} to {rule.high:,}"
    if not isinstance(rule.default, list):
        return number, Field(rule.default, description=f"{doc or 'A number'}: {span}.")
    size = len(rule.default)
    text = f"{doc or 'A list'}: {size} numbers, each {span}."
    limits = Field(tuple(rule.default), min_length=size, max_length=size, description=text)
    return Annotated[tuple[number, ...], Ordered], limits
