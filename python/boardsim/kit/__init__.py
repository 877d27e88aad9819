"""What a designer's own game is written with. docs/own-games.md is the guide.

The names in `__all__` are public. All else may change.
"""

from boardsim.kit.declarations import Action, Field, Game, Option, Pile, Rule, Secret, Shown, rotate
from boardsim.kit.draws import Chance
from boardsim.kit.tables.declaration import Table
from boardsim.support.errors import GameError

__all__ = [
    "Action",
    "Chance",
    "Field",
    "Game",
    "GameError",
    "Option",
    "Pile",
    "Rule",
    "Secret",
    "Shown",
    "Table",
    "rotate",
]

# Pickles and a game's identity hold these names, so they must not change when a file moves.
for _name in __all__:
    globals()[_name].__module__ = __name__
