"""The list of games."""

from pkgutil import resolve_name
from typing import Any

from boardsim.arguments import one_of
from boardsim.errors import RulesError
from boardsim.games.definition import Definition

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
