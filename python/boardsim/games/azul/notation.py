"""The names of Azul's actions, and its deals as records write them."""

from collections.abc import Callable, Iterator

from boardsim.errors import InputError, brief
from boardsim.rules.azul import COLOR_LETTERS, COLORS, AzulRules

_FIVE = range(1, 6)


def action_names(rules: AzulRules, players: int) -> list[str]:
    sources = [*(f"f{n + 1}" for n in range(rules.factory_count(players))), "center"]
    destinations = [*(f"l{line}" for line in _FIVE), "floor"]
    names = [f"{c} {source} {to}" for c in COLORS for source in sources for to in destinations]
    if rules.wall == "gray":
        names += [f"wall l{line} c{column}" for line in _FIVE for column in _FIVE]
    return names


def write_deal(rules: AzulRules, players: int, colors: list[int]) -> str:
    tiles = "".join(COLOR_LETTERS[color] for color in colors)
    size = rules.tiles_per_factory
    factories = (tiles[n * size : (n + 1) * size] for n in range(rules.factory_count(players)))
    return " ".join(["deal", *(factory or "-" for factory in factories)])


def read_deal(
    rules: AzulRules, players: int, event: str, weights: Callable[[], dict[int, int]]
) -> Iterator[int]:
    factories = event.upper().split()[1:]
    if len(factories) != (expected := rules.factory_count(players)):
        raise InputError(f"the deal lists {len(factories)} factories, not {expected}")
    for number, letters in enumerate(factories, start=1):
        tiles = _colors(letters)
        if len(tiles) > rules.tiles_per_factory:
            raise InputError(f"factory {number} has more than {rules.tiles_per_factory} tiles")
        is_short = len(tiles) < rules.tiles_per_factory
        while tiles:
            # A factory may be written in any order, but the bag's last tiles come before the lid's.
            drawable = [color for color in tiles if color in weights()]
            if not drawable:
                raise InputError(f"no {COLORS[tiles[0]]} tile can be drawn for factory {number}")
            tiles.remove(drawable[0])
            yield drawable[0]
        if is_short and weights():
            raise InputError(f"factory {number} is short, although tiles are left")


def _colors(letters: str) -> list[int]:
    if letters == "-":
        return []
    if not set(letters) <= set(COLOR_LETTERS):
        raise InputError(f"{brief(letters)} has a letter other than {', '.join(COLOR_LETTERS)}")
    return [COLOR_LETTERS.index(letter) for letter in letters]
