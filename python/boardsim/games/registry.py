"""The list of games, and the making of one from its name and rules."""

import os
from collections.abc import Mapping
from contextlib import nullcontext
from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, overload

from boardsim.model.definition import Definition
from boardsim.model.game import Game
from boardsim.rules.changes import RuleSource, change_rules, load_rules
from boardsim.support.arguments import one_of, whole_number
from boardsim.support.errors import InputError, RulesError, brief, naming, require, unknown_name
from boardsim.support.inputs import tracking

if TYPE_CHECKING:
    from boardsim.games.azul.view import AzulPosition
    from boardsim.games.pergola.view import PergolaPosition

GameName = str | os.PathLike[str] | type
GameLike = Game | GameName

# A game is imported when it is first asked for.
GAMES = {
    "azul": "boardsim.games.azul.definition:Azul",
    "pergola": "boardsim.games.pergola.definition:Pergola",
}


def find_definition(name: object) -> type[Definition[Any]]:
    """Takes the name of a built-in game, or a designer's game once it is loaded.

    It runs no code, and so is safe for a name from a file.
    """
    if isinstance(name, type) and issubclass(name, Definition):
        return name
    if hasattr(name, "blueprint"):
        from boardsim.kit.definition import definition_of

        return definition_of(name)
    path = GAMES[one_of("game", name, list(GAMES), RulesError)]
    definition: type[Definition[Any]] = resolve_name(path)
    return definition


def load_definition(named: object) -> type[Definition[Any]]:
    """Also takes the path or the class of a designer's game, which the user must have named."""
    if isinstance(named, Game):
        return named._kind
    if isinstance(named, str) and named.strip().lower() in GAMES:
        return find_definition(named)
    from boardsim.kit.source import source_of  # with NumPy, which the built-in games do without

    if not (source := source_of(named)):
        raise RulesError(f"{unknown_name('game', named, GAMES)}, or give a file that ends in .py")
    definition = find_definition(source)
    require(definition.name not in GAMES, f"{definition.name} is built in; rename the class")
    return definition


def kind_named(named: object) -> type[Definition[Any]] | None:
    """For the argument with which a user names the game of a stored file again."""
    return None if named is None else load_definition(named)


# These only tell an editor what a game's positions hold. A game works without one.
@overload
def game(
    name: Literal["azul"], players: int = ..., rules: RuleSource | None = None, **changes: Any
) -> "Game[AzulPosition]": ...
@overload
def game(
    name: Literal["pergola"], players: int = ..., rules: RuleSource | None = None, **changes: Any
) -> "Game[PergolaPosition]": ...
@overload
def game(
    name: GameName, players: int | None = None, rules: RuleSource | None = None, **changes: Any
) -> Game: ...
def game(
    name: GameName, players: int | None = None, rules: RuleSource | None = None, **changes: Any
) -> Game:
    """Return a built-in game by its name, or your own by its file or its class.

    By default it has two players, or the fewest that can play if two cannot. `rules` is a TOML
    file or a mapping. Any other keyword changes one rule, after the file.

    >>> import boardsim
    >>> boardsim.game("azul", players=3, column_bonus=5)
    boardsim.game('azul', players=3, column_bonus=5)
    """
    return make_game(load_definition(name), players, rules, changes, Path())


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
    players = definition.usual_players() if players is None else players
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
    kept = {name: value for name, value in base._rules.to_data().items() if name not in replaced}
    rest = {key: value for key, value in changes.items() if key != "players"}
    return make_game(base._kind, changes.get("players", base.players), kept, rest, folder)


def as_game(value: object) -> Game:
    """Take a game, or the name of one with its standard rules."""
    if isinstance(value, Game | str | os.PathLike | type):
        return value if isinstance(value, Game) else game(value)
    raise InputError(f"expected a game from boardsim.game(), not {brief(value)}")


def without_bonus(game: Game) -> Game:
    return vary(game, {"seat_bonus": []})
