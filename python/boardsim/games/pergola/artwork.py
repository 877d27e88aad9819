"""Pergola's pieces. Each insect has a shape of its own, and each plant a letter."""

from boardsim.report.canvas import EDGE, INK, Canvas

_PIECES = {
    "blue_hollyhock": ("B", "#8fc3ea"),
    "yellow_hollyhock": ("Y", "#f5e27a"),
    "red_hollyhock": ("R", "#f2a08c"),
    "single_magnolia": ("M1", "#f7d0e3"),
    "double_magnolia": ("M2", "#f7d0e3"),
    "small_clematis": ("c", "#fbe3b3"),
    "large_clematis": ("C", "#fbe3b3"),
    "lavender_leaf": ("L", "#d5c8f0"),
    "lavender_flowers": ("F", "#d5c8f0"),
}
_LANTERN = ("*", "#bfe8e4")


def fill_of(piece: str) -> str:
    return _PIECES[piece][1]


def item(canvas: Canvas, x: float, y: float, name: str) -> None:
    """About 18 units wide, around its middle."""
    if name in ("butterfly", "ladybug", "bee"):
        insect(canvas, x, y, name)
        return
    letter, fill = _PIECES.get(name, _LANTERN)
    canvas.box(x - 9, y - 9, 18, 18, fill, INK)
    canvas.text(x, y, letter, 9 if len(letter) > 1 else 11, anchor="middle", bold=True)


def insect(canvas: Canvas, x: float, y: float, name: str) -> None:
    if name == "butterfly":
        wings = [(x - 7, y - 6), (x + 7, y + 6), (x + 7, y - 6), (x - 7, y + 6), (x - 7, y - 6)]
        canvas.path(wings, "#8e44ad")
    elif name == "ladybug":
        canvas.oval(x, y, 6.5, 6.5, "#d62f1f")
        canvas.path([(x, y - 6), (x, y + 6)])
        for side in (-3.0, 3.0):
            canvas.oval(x + side, y, 0.8, 0.8, INK)
    else:
        canvas.oval(x, y, 7.5, 4.5, "#ffc400")
        for side in (-2.5, 2.5):
            canvas.path([(x + side, y - 4), (x + side, y + 4)], width=2)


def spot(canvas: Canvas, x: float, y: float, name: str, is_taken: bool) -> None:
    """A place for an insect."""
    insect(canvas, x, y, name) if is_taken else canvas.oval(x, y, 4, 4, "#fff", EDGE)


def token(canvas: Canvas, x: float, y: float, seat: int) -> None:
    """A seat's frog or drop."""
    canvas.oval(x, y, 6.5, 6.5, INK, "#fff")
    canvas.text(x, y, str(seat + 1), 9, "#fff", "middle", bold=True)
