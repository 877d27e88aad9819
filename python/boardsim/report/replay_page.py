"""A recorded game as one page that steps through it, and needs no network."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from boardsim.report.figures import COLORS
from boardsim.report.html import render
from boardsim.report.parts import Table


@dataclass(frozen=True)
class Frame:
    text: str
    """What has just happened."""
    scores: list[int]
    picture: str
    """As a `Canvas` writes it."""
    remark: str = ""
    """This and the rest come from a review."""
    better: str = ""
    """The picture after a better move."""
    chances: Sequence[float] = ()


def replay_page(
    title: str, notes: list[str], frames: Iterable[Frame], tables: Sequence[Table] = ()
) -> str:
    """The first cell in each row of the tables is the number of a step."""
    # Most shapes stay from one picture to the next, so each is kept once.
    shapes: dict[str, int] = {}

    def numbered(picture: str) -> list[int]:
        return [shapes.setdefault(line, len(shapes)) for line in picture.splitlines()]

    steps = [
        vars(frame) | {"picture": numbered(frame.picture), "better": numbered(frame.better)}
        for frame in frames
    ]
    shown = {"title": title, "notes": notes, "tables": tables, "colors": COLORS}
    return render("replay.html", **shown, shapes=list(shapes), frames=steps)
