"""The list of games, and the making of one from its name and rules."""

from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, overload

from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.rules.changes import RuleSource, change_rules, load_rules
from boardsim.support.arguments import one_of, whole_number
from boardsim.support.errors import InputError, RulesError, brief, naming
from boardsim.support.inputs import tracking

if TYPE_CHECKING:
    from boardsim.games.azul.view import AzulPosition
    from boardsim.games.pergola.view import PergolaPosition

# A game is imported when it is first asked for.
GAMES = {
    "azul": "boardsim.games.azul.definition:Azul",
    "pergola": "boardsim.games.pergola.definition:Pergola",
}


def find_definition(name: object) -> type[Definition[Any]]:
    path = GAMES[one_of("game", name, list(GAMES), RulesError)]
    definition: type[Definition[Any]] = resolve_name(path)
    return definition


# These only tell an editor what a game's positions hold. A game works without one.
@overload
def game(
    name: Literal["azul"], players: int = 2, rules: RuleSource | None = None, **changes: Any
) -> "Game[AzulPosition]": ...
@overload
def game(
    name: Literal["pergola"], players: int = 2, rules: RuleSource | None = None, **changes: Any
) -> "Game[PergolaPosition]": ...
@overload
def game(name: str, players: int = 2, rules: RuleSource | None = None, **changes: Any) -> Game: ...
def game(name: str, players: int = 2, rules: RuleSource | None = None, **changes: Any) -> Game:
    """Return a game by name.

    `rules` is a TOML file or a mapping. Any other keyword changes one rule, after the file.

    >>> game("azul", players=3, column_bonus=5)
    boardsim.game('azul', players=3, column_bonus=5)
    """
    return make_game(name, players, rules, changes, Path())


def make_game(
    name: object,
    players: object,
    source: RuleSource | None,
    changes: Mapping[str, Any],
    folder: Path | None = None,
) -> Game:
    """Like `game`. Files that `changes` name are read from `folder`, and refused without one."""
    definition = find_definition(name)
    least, most = definition.player_counts[0], definition.player_counts[-1]
    seats = whole_number(f"players in {definition.title}", players, least, most, RulesError)
    rules = definition.schema()
    with tracking() as files:
        if source is not None:
            rules = load_rules(rules, source, definition.name)
        rules = change_rules(rules, changes, folder)
    with naming(" with ".join(map(str, files))) if files else nullcontext():
        rules.check_players(seats)
    return Game(definition(rules, seats), [file.absolute() for file in files])


def vary(base: Game, changes: Mapping[str, Any], folder: Path | None = None) -> Game:
    """The same game with further changes, of which one may be `players`."""
    replaced = {rule for key, rule in base._rules.alternatives.items() if key in changes}
    kept = {name: value for name, value in base.rules.items() if name not in replaced}
    rest = {key: value for key, value in changes.items() if key != "players"}
    return make_game(base.name, changes.get("players", base.players), kept, rest, folder)


def as_game(value: object) -> Game:
    """Take a game, or the name of one with its standard rules."""
    if isinstance(value, Game | str):
        return value if isinstance(value, Game) else game(value)
    raise InputError(f"expected a game from boardsim.game(), not {brief(value)}")
