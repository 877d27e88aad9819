"""A recorded game as one page that steps through it, and needs no network."""

from collections.abc import Iterable

from boardsim.report.page import render

Frame = tuple[str, list[int], str]
"""What has just happened, the scores, and the picture as a `Canvas` writes it."""


def replay_page(title: str, notes: list[str], frames: Iterable[Frame]) -> str:
    # Most shapes stay from one picture to the next, so each is kept once.
    shapes: dict[str, int] = {}
    steps = []
    for text, scores, picture in frames:
        own = [shapes.setdefault(line, len(shapes)) for line in picture.split("\n")]
        steps.append({"text": text, "scores": scores, "shapes": own})
    return render("replay.html", title=title, shapes=list(shapes), frames=steps, notes=notes)
