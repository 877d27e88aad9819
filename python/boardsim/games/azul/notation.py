"""The names of Azul's actions, and its deals as records write them."""

from collections.abc import Iterator

from boardsim.games.azul.layout import COLOR_LETTERS
from boardsim.games.azul.rules import COLORS, AzulRules
from boardsim.model.notation import Notation, Odds
from boardsim.support.errors import InputError, brief

FIVE = range(1, 6)


class AzulNotation(Notation):
    chance_word = "deal"

    def __init__(self, rules: AzulRules, players: int) -> None:
        self._factories, self._size = rules.factory_count(players), rules.tiles_per_factory
        sources = [*(f"f{n + 1}" for n in range(self._factories)), "center"]
        destinations = [*(f"l{line}" for line in FIVE), "floor"]
        names = [f"{c} {source} {to}" for c in COLORS for source in sources for to in destinations]
        if rules.has_blanks:
            names += [f"wall l{line} c{column}" for line in FIVE for column in FIVE]
        super().__init__(names, list(COLORS), rules.spelling)

    def write_chance(self, outcomes: list[int]) -> str:
        tiles, size = "".join(COLOR_LETTERS[color] for color in outcomes), self._size
        factories = (tiles[n * size : (n + 1) * size] for n in range(self._factories))
        return " ".join(["deal", *(factory or "-" for factory in factories)])

    def read_chance(self, event: str, odds: Odds) -> Iterator[int]:
        factories = event.upper().split()[1:]
        if len(factories) != self._factories:
            raise InputError(f"the deal lists {len(factories)} factories, not {self._factories}")
        for number, letters in enumerate(factories, start=1):
            yield from self._read_factory(number, _colors(letters), odds)

    def _read_factory(self, number: int, tiles: list[int], odds: Odds) -> Iterator[int]:
        if len(tiles) > self._size:
            raise InputError(f"factory {number} has more than {self._size} tiles")
        is_short = len(tiles) < self._size
        while tiles:
            # A factory may be written in any order, but the bag's last tiles come before the lid's.
            drawable = [color for color in tiles if color in odds()]
            if not drawable:
                raise InputError(f"no {COLORS[tiles[0]]} tile can be drawn for factory {number}")
            tiles.remove(drawable[0])
            yield drawable[0]
        if is_short and odds():
            raise InputError(f"factory {number} is short, although tiles are left")


def _colors(letters: str) -> list[int]:
    if letters == "-":
        return []
    if not set(letters) <= set(COLOR_LETTERS):
        raise InputError(f"{brief(letters)} has a letter other than {', '.join(COLOR_LETTERS)}")
    return [COLOR_LETTERS.index(letter) for letter in letters]
