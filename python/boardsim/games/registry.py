"""The list of games."""

from pathlib import Path
from pkgutil import resolve_name
from typing import TYPE_CHECKING, Any, Literal, overload

from boardsim.arguments import one_of
from boardsim.errors import RulesError
from boardsim.games.definition import Definition
from boardsim.rules.changes import RuleSource

if TYPE_CHECKING:
    from boardsim.games.azul.view import AzulPosition
    from boardsim.games.game import Game
    from boardsim.games.pergola.view import PergolaPosition

# A game is imported when it is first asked for.
GAMES = {
    "azul": "boardsim.games.azul.definition:Azul",
    "pergola": "boardsim.games.pergola.definition:Pergola",
}


def find_definition(name: object) -> type[Definition[Any]]:
    definition: type[Definition[Any]] = resolve_name(
        GAMES[one_of("game", name, list(GAMES), RulesError)]
    )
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
def game(
    name: str, players: int = 2, rules: RuleSource | None = None, **changes: Any
) -> "Game": ...
def game(name: str, players: int = 2, rules: RuleSource | None = None, **changes: Any) -> "Game":
    """Return a game by name.

    `rules` is a TOML file or a mapping. Any other keyword changes one rule, after the file.

    >>> game("azul", players=3, column_bonus=5)
    boardsim.game('azul', players=3, column_bonus=5)
    """
    from boardsim.games.game import make_game  # which itself needs this list

    return make_game(name, players, rules, changes, Path())
