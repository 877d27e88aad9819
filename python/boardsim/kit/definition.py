"""A designer's game as the rest of the package takes any game."""

import functools
import os
from collections import Counter
from collections.abc import Iterator
from typing import Any, ClassVar, NoReturn

from boardsim import _core
from boardsim.kit.blueprint import CHANCE_WORD, Blueprint
from boardsim.kit.cards import card_lists, lists_in
from boardsim.kit.costs import costs_of
from boardsim.kit.drawing import describe
from boardsim.kit.failures import Explainer
from boardsim.kit.interpreter import Interpreter
from boardsim.kit.jit import compile_game
from boardsim.kit.layout import Layout
from boardsim.kit.positions import PositionReader, position_of
from boardsim.kit.rule_schema import schema_of
from boardsim.kit.source import Source
from boardsim.model.cards import CardList
from boardsim.model.definition import Bounds, Costs, Definition, Fields, Option, Position
from boardsim.model.features import Feature, Picks
from boardsim.model.notation import Notation, Odds
from boardsim.model.sides import Aim, Sides
from boardsim.rules.schema import Rules
from boardsim.support.errors import InputError, brief, require

# A chart of more would be unreadable.
_MOST_COUNTED_ACTIONS = 30
# Of more, only the declarations are counted.
_MOST_HABITS = 400
_MOST_SIDES = 1000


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
        "schema": schema_of(source),
        "source": source,
        "files": source.files,
        "fingerprint": source.fingerprint,
        "hides": blueprint.hides,
        "has_cards": bool(lists_in(blueprint)),
        "roles": blueprint.roles,
        "role_field": next((name for name, f in blueprint.fields.items() if f.role), ""),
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
    score_bounds = (-(10**6) - 100, 10**6 + 100)

    def __init__(self, rules: Rules, players: int) -> None:
        super().__init__(rules, players)
        self.layout = Layout(self.source.blueprint, players, rules.to_data())
        self._limits = self.layout.limits()
        self.state_bytes = 16384 + 8 * self.layout.size
        self.keeps_secrets = self.layout.keeps_secrets
        self.has_secret_actions = any(action.secret for action in self.source.blueprint.actions)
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
        code = self.source.code or self._refuse()
        return self._native(cpu, *compile_game(code, self.players, self.layout.sizes))

    def notation(self) -> Notation:
        return OwnNotation(self.layout)

    def features(self) -> list[Feature]:
        names = [choice.name for choice in self.source.blueprint.choices]
        return [Picks("action", names)] if 1 < len(names) <= _MOST_COUNTED_ACTIONS else []

    def habits(self) -> dict[str, list[str]]:
        return {f'"{name}"': [f"action {name}"] for name in self._counted_actions}

    def card_lists(self, native: _core.Game) -> list[CardList]:
        return card_lists(self.source.code or self._refuse(), self.layout, native)

    def sheet_as_changed(self, suffix: str) -> bytes:
        tables = self.source.blueprint.table_rules
        if not tables:
            return super().sheet_as_changed(suffix)
        changed = list(self.rules.changed()) or list(tables)[:1]
        complaint = f"one sheet cannot hold a change to {' and '.join(changed)}; write a .toml file"
        require(len(changed) == 1 and changed[0] in tables, complaint)
        table = tables[changed[0]]
        original = next((each for each in self.files if each.name == table.spec.file), None)
        return table.edited_copy(
            original or self._refuse(), getattr(self.rules, changed[0]), suffix
        )

    @property
    def _counted_actions(self) -> list[str]:
        blueprint = self.source.blueprint
        counted = blueprint.choices if len(blueprint.choices) <= _MOST_HABITS else blueprint.actions
        return [each.name for each in counted]

    def observation_bounds(self) -> Bounds:
        return self.layout.observation_bounds()

    def costs(self) -> Costs:
        return costs_of(self.compiled("portable") or self.native("portable"), self.layout)

    def native_rules(self) -> Fields:
        blueprint = self.source.blueprint
        naming_roles = [self.roles in each.parameters.values() for each in blueprint.actions]
        return self._limits | {
            "players": [self.players],
            "sides": self.sides().side_of,
            "aim": [self.sides().aim],
            "fields": self.layout.sights(),
            "actions": [len(blueprint.choices)],
            "secret": [
                n for n, c in enumerate(blueprint.choices) if blueprint.actions[c.place].secret
            ],
            "rules": [number for own in self.layout.numbers.values() for number in own],
            "feature_of": [
                n if len(blueprint.choices) <= _MOST_HABITS else c.place
                for n, c in enumerate(blueprint.choices)
            ],
            "roles": [len(self.roles)],
            "role_slot": [self.layout.spans[self.role_field].first if self.roles else 0],
            "names_role": [n for n, c in enumerate(blueprint.choices) if naming_roles[c.place]],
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
        counted = [f"action {name}" for name in self._counted_actions]
        counted += [f"role {name}" for name in self.roles]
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

    def __init__(self, layout: Layout) -> None:
        blueprint = layout.blueprint
        widest = max([_MOST_SIDES, *(length for s, _ in layout.fields for length in s.shape)])
        outcomes = [*map(str, range(widest + 1))]
        super().__init__(
            [choice.name for choice in blueprint.choices], outcomes, blueprint.spelling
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
