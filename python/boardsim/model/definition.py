"""What a game declares. Code outside a game's own folder knows it only through this."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from types import SimpleNamespace
from typing import Any, ClassVar, Generic, Self

from boardsim import _core
from boardsim.model.cards import CardList
from boardsim.model.features import Feature
from boardsim.model.notation import Notation
from boardsim.model.reference import ReferenceEngine, RulesT
from boardsim.model.sides import Sides
from boardsim.report.canvas import Canvas
from boardsim.support.errors import InputError

Position = dict[str, Any]
"""A position as the game's protocol page gives it, without `format`, `game` and `players`."""
Fields = dict[str, list[int]]
"""Rules or a position, as the native core takes them."""
Bounds = dict[str, list[tuple[int, int]]]
"""For each part of an observation, the lowest and highest of its entries. A short list repeats."""


@dataclass(frozen=True)
class Option:
    """Something that an agent can be told to avoid or prefer."""

    name: str
    text: str
    group: str | None = None
    """Names the options that a designer may want to be of equal worth with this one."""
    part: str | None = None
    """The score part that it reweighs. Without one, it is the native filter of its name."""


@dataclass(frozen=True)
class Step:
    """One part of an action, which a person chooses by itself."""

    word: str
    question: str = ""
    remark: str = ""
    place: int = 0
    """Steps are offered in this order, and else in that of their actions."""


@dataclass(frozen=True)
class Costs:
    """What a game takes, to foretell a run's time and to size a study.

    Times are microseconds of one core, for one player's part of a game.
    """

    random: float
    greedy: float
    skilled: float
    mcts_iteration: float
    expert: float
    expert_node: float
    chance_events: int
    """About how often chance strikes in a game."""
    most_actions: int
    """No game has more actions than this, nor more outcomes of chance."""
    usual_actions: int = 0
    """Those of an average game, if it has no shipped weights. They size its fit."""
    look_ahead: float = 0
    """What it adds to `skilled` and `expert` if their weights have them look one action ahead."""
    simd_gains: dict[str, float] = field(default_factory=dict)
    """By agent, how many times as fast the SIMD engine is."""


@dataclass(frozen=True)
class Generation:
    """Games that one agent plays against itself, and the rate at which they are learned."""

    agent: str
    games: int
    rate: float
    chunk: int = 250
    """The games that a thread plays at a time. They should take under a second."""
    for_policy: bool = False
    """The policy learns from its choices, and not the evaluation from its positions."""

    @property
    def chunks(self) -> int:
        return -(-self.games // self.chunk)


@dataclass(frozen=True)
class Plan:
    """The self-play of one fit."""

    generations: list[Generation]
    starts_anew: bool = False
    """From nothing, and not from the shipped weights."""
    is_general: bool = False
    """Under the standard rules it plays the game's mix of tables, and not only the given one."""
    fits_skilled_apart: bool = False
    """Whether the small network learns from the games of `skilled`, and the large from the rest."""

    @property
    def games(self) -> int:
        return sum(each.chunks * each.chunk for each in self.generations)

    def scaled(self, share: float) -> Self:
        def shrink(generation: Generation) -> Generation:
            games = max(1, round(generation.games * share))
            return replace(generation, games=games, chunk=min(generation.chunk, games))

        return replace(self, generations=[*map(shrink, self.generations)])


@dataclass(frozen=True)
class Training:
    """Where the shipped weights are, and how weights are learned by self-play."""

    weights_file: Path
    full: Plan
    long: Plan
    """Goes on from the shipped weights."""
    refit: Plan
    slips: int
    """Of a hundred actions, those that explore, so that worse positions are seen too."""
    table: Callable[[int], dict[str, Any]]
    """For the shipped weights: the `players` and the changed rules of each chunk, by its number."""
    has_seen: Callable[[str, Any], bool]
    """Whether the shipped weights serve under a changed rule, by its name and value."""
    policy_table: Callable[[int], dict[str, Any]] | None = None
    """The same for the games that the policy learns from, if the game has one."""
    trust: float = 0.7
    """The lambda of TD(lambda): how far a position is valued by the play that followed it."""


class Definition(ABC, Generic[RulesT]):
    """A game with its rules and number of players."""

    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    training: ClassVar[Training | None] = None
    edition_file: ClassVar[Path | None] = None
    """The shipped file with what is printed on the components, for a game that has editions."""
    revisions: ClassVar = {
        "rules": 1,
        "random": 1,
        "greedy": 1,
        "skilled": 2,
        "mcts": 1,
        "expert": 3,
    }
    """Raise one with any change to the games that it plays, so that stored runs are not mixed."""
    highlights: ClassVar[dict[str, str]] = {}
    """Patterns in the text of `describe`, each with its style for a terminal."""
    files: ClassVar[tuple[Path, ...]] = ()
    """Those that its code was read from."""
    fingerprint: ClassVar[str] = ""
    """Of its code, if that is no part of boardsim."""
    vouches_for_sides: ClassVar[bool] = True
    """If not, it may have partners that it does not declare."""
    needs_check: ClassVar[bool] = False
    """Whether its code is to be checked before it is first played."""
    reference_uses_core: ClassVar[bool] = False
    """Whether its reference engine is the core calling Python, and so serves every agent."""
    defers_draws: ClassVar[bool] = False
    """Whether a position shows an action only once it has all its draws, which are bare numbers."""
    review_players: ClassVar[tuple[str, ...]] = ("skilled:noise=0.1", "greedy:noise=0.1")
    """They play a position on, to tell the chances. Two of them hide and show their blind spots.

    Without slips, every playout of a last round would be the same.
    """
    state_bytes = 4096
    """The most that one game of a vector environment takes."""
    score_bounds: ClassVar[tuple[float, float]] = (-100, 10**6)
    hides: ClassVar[bool] = False
    """Whether a seat can know what another does not."""
    has_cards: ClassVar[bool] = False
    may_be_solved: ClassVar[bool] = False
    keeps_secrets = False
    """Whether there is anything hidden that a player could not work out."""
    has_secret_actions = False
    reads_round = True
    roles: tuple[str, ...] = ()
    """If each seat has one. The native game counts them as the features `role NAME`."""
    role_field = ""
    score_parts: tuple[str, ...]
    """These and the options may depend on the rules."""
    options: tuple[Option, ...] = ()
    schema: type[RulesT]
    reference: type[ReferenceEngine[RulesT]]
    interprets = False
    """Whether the reference engine is to play everything."""

    def __init__(self, rules: RulesT, players: int) -> None:
        self.rules = rules
        self.players = players

    @classmethod
    def usual_players(cls) -> int:
        return 2 if 2 in cls.player_counts else cls.player_counts[0]

    @classmethod
    def label(cls) -> str:
        """How a command names it."""
        return cls.name

    @classmethod
    def pickled(cls) -> object:
        """What `find_definition` makes it from again."""
        return cls.name

    @classmethod
    def stored(cls) -> dict[str, Any]:
        """What a stored file says of it beside its name."""
        return {}

    @classmethod
    def can_play(cls) -> bool:
        """A game that only a stored file has told of can merely be shown."""
        return True

    def sides(self) -> Sides:
        return Sides.of_single_seats(self.players)

    def rules_to_fit(self) -> dict[str, Any]:
        """The evaluation adds a seat's bonus by itself, so that rule needs no fit."""
        return {name: own for name, own in self.rules.changed().items() if name != "seat_bonus"}

    def marks_of_code(self) -> dict[str, str]:
        """Weights belong to it if they have any of these."""
        return {}

    def ordered_inputs(self) -> list[bool]:
        """If it ships no weights: for each input of its network, whether that is an amount."""
        raise NotImplementedError

    def values_wins(self) -> bool:
        """Whether the fitted agents value an action by its chance of winning, and not in points."""
        return False

    def most_draws(self) -> int:
        """The bound on actions allows one for each thing that is drawn."""
        return self.costs().most_actions

    @abstractmethod
    def notation(self) -> Notation: ...

    @abstractmethod
    def native_rules(self) -> Fields: ...

    def native(self, cpu: str) -> _core.Game:
        return _core.make_game(self.name, self.native_rules(), cpu)

    def compiled(self, cpu: str) -> _core.Game | None:
        """For a game whose `native` is interpreted, the faster one that takes time to make."""
        return None

    def reference_heuristic(self) -> Callable[[Any], dict[int, int]]:
        """The twin of the native one: it takes a reference engine, and values each legal action."""
        raise NotImplementedError

    @abstractmethod
    def check_position(self, data: dict[str, Any]) -> Position:
        """Complete a position that a user wrote, or raise `InputError` if it cannot exist."""

    @abstractmethod
    def to_fields(self, position: Position) -> Fields: ...

    @abstractmethod
    def from_fields(self, native: Fields) -> Position: ...

    def seen_by(self, seat: int | None, native: Fields) -> Position:
        """The position for another seat than the mover's, or with `None` all that is hidden too."""
        return self.from_fields(native)

    @abstractmethod
    def describe(self, position: Position) -> str:
        """Draw the position as text."""

    def draw(self, position: Position) -> Canvas:
        """Draw the position as a picture."""
        return Canvas.of_text(self.describe(position))

    def steps_of(self, name: str, position: Position) -> list[Step]:
        """How a person chooses the legal action of this name."""
        return [Step(name)]

    def score_guide(self) -> dict[str, str]:
        """How each part of the score comes about, in a few words."""
        return {}

    def later_seat_wins_ties(self) -> dict[str, Any]:
        """The change of rules that brings this about, if there is one and it is not yet made."""
        return {}

    def rules_for_even_seats(self) -> list[dict[str, Any]]:
        """Changes of rules that may take a seat's edge away."""
        return []

    def tie_rule(self) -> str:
        return "the game's tie-break decides"

    def view(self, position: Position) -> Any:
        """The position with attributes for keys."""
        return SimpleNamespace(**position)

    @abstractmethod
    def features(self) -> list[Feature]: ...

    @abstractmethod
    def habits(self) -> dict[str, list[str]]:
        """What a player does more or less of, in the game's words, each as a sum of features."""

    def card_lists(self, native: _core.Game) -> list[CardList]:
        return []

    def sheet_as_changed(self, suffix: str) -> bytes:
        """A copy of the game's spreadsheet with its changed rules, as a file with this suffix."""
        raise InputError(f"{self.title} has no kit.Table, so there is no sheet to copy")

    @abstractmethod
    def observation_bounds(self) -> Bounds:
        """A seat's parts are named without their number."""

    def rounds(self) -> range:
        """How many a game can last. Studies follow a game for the most of them."""
        return range(1, 101)

    @abstractmethod
    def costs(self) -> Costs: ...

    def variants(self, editions: int) -> dict[str, dict[str, Any]]:
        """Changes of rules, by label, that try other guesses at what is not known of the game."""
        return {}

    def read_side(self, data: dict[str, Any]) -> tuple[Fields, list[str]]:
        """Check a file for `boardsim score`. Returns it, and what seems to be missing from it."""
        raise InputError(f"{self.title} is scored as it is played, and has no score sheet")
