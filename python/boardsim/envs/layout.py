"""Where each part of an observation is."""

from boardsim.games.game import Game


def layout_of(game: Game) -> dict[str, slice]:
    """A seat's parts end in `[0]` for the observer, `[1]` for the next seat, and so on."""
    table, seat = game._definition.observation_layout()
    sizes = table | {
        f"{name}[{n}]": size for n in range(game.players) for name, size in seat.items()
    }
    layout, start = {}, 0
    for name, size in sizes.items():
        layout[name] = slice(start, start + size)
        start += size
    return layout
