"""A few shapes, written as SVG with one element on each line."""

from html import escape
from typing import Self

INK = "#1d2530"
FAINT = "#66707d"
EDGE = "#c3cad4"
PANEL = "#f6f8fa"
ACTIVE = "#0067a1"
WIDTH = 720
MARGIN = 12


class Canvas:
    def __init__(self, title: str) -> None:
        self.height: float = 40
        self._title = title
        self._elements: list[str] = []
        self.text(MARGIN, 20, title, size=16, bold=True)

    @classmethod
    def of_text(cls, text: str) -> Self:
        title, *lines = text.split("\n")
        canvas = cls(title)
        for line in lines:
            canvas._add(
                "text",
                line.replace(" ", "\xa0"),
                x=MARGIN,
                y=canvas.height + 8,
                font_family="monospace",
            )
            canvas.height += 16
        return canvas

    def box(
        self,
        x: float,
        y: float,
        width: float,
        height: float,
        fill: str,
        edge: str = EDGE,
        **more: object,
    ) -> None:
        self._add(
            "rect", x=x, y=y, width=width, height=height, rx=4, fill=fill, stroke=edge, **more
        )

    def panel(
        self, x: float, y: float, width: float, height: float, is_active: bool = False
    ) -> None:
        self.box(
            x,
            y,
            width,
            height,
            PANEL,
            ACTIVE if is_active else EDGE,
            stroke_width=1 + 2 * is_active,
        )

    def oval(
        self, x: float, y: float, across: float, down: float, fill: str, edge: str = INK
    ) -> None:
        self._add("ellipse", cx=x, cy=y, rx=across, ry=down, fill=fill, stroke=edge)

    def path(
        self,
        points: list[tuple[float, float]],
        fill: str = "none",
        edge: str = INK,
        width: float = 1,
    ) -> None:
        listed = " ".join(f"{x:g},{y:g}" for x, y in points)
        self._add("polyline", points=listed, fill=fill, stroke=edge, stroke_width=width)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: int = 12,
        color: str = INK,
        anchor: str = "start",
        bold: bool = False,
    ) -> None:
        """`y` is the middle of the line."""
        weight = "bold" if bold else "normal"
        self._add(
            "text",
            words,
            x=x,
            y=y + size * 0.35,
            font_size=size,
            fill=color,
            text_anchor=anchor,
            font_weight=weight,
        )

    def footnotes(self, lines: list[str]) -> None:
        for line in lines:
            self.text(MARGIN, self.height + 6, line, 11, FAINT)
            self.height += 18

    def to_svg(self, footer: str = "") -> str:
        last = [
            _element(
                "text",
                footer,
                x=MARGIN,
                y=self.height + 18,
                font_size=15,
                font_weight="bold",
                fill=INK,
            )
        ]
        height = self.height + (30 if footer else 0)
        opening = (
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {height:g}" '
            f'width="{WIDTH}" style="max-width:100%" font-family="sans-serif" font-size="12" '
            f'role="img" aria-label="{escape(self._title)}">'
        )
        paper = _element("rect", "", width="100%", height="100%", fill="#fff")
        return "\n".join([opening, paper, *self._elements, *(last if footer else []), "</svg>"])

    def _add(self, tag: str, content: str = "", /, **attributes: object) -> None:
        self._elements.append(_element(tag, content, **attributes))


def _element(tag: str, content: str, **attributes: object) -> str:
    written = " ".join(
        f'{name.replace("_", "-")}="{round(value, 1) if isinstance(value, float) else value}"'
        for name, value in attributes.items()
    )
    return f"<{tag} {written}>{escape(content)}</{tag}>"
