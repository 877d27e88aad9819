"""`boardsim fit`."""

import sys
from itertools import count
from pathlib import Path
from typing import Annotated

from boardsim.cli import options, output
from boardsim.play.runner import Progress
from boardsim.report.terminal import printable
from boardsim.studies import fit as study
from boardsim.support.errors import Interrupted

_OUT = options.option("--out", "FILE", "Write the weights here. Specs take weights=FILE.")
_EFFORT = options.option(
    "--effort", "LEVEL", "quick, standard, long, or full to start from nothing."
)


def fit(
    *,
    game: options.GameOptions,
    out: Annotated[Path, _OUT],
    effort: Annotated[str, _EFFORT] = "standard",
    seed: options.Seed = 0,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Fit skilled and expert to these rules, and play the new weights against the shipped ones."""
    output.plan_file(out, None, as_json)
    made = game.make()
    try:
        with output.running(as_json) as bar:
            progress = bar or _in_tenths()
            result = study.fit(made, effort=effort, seed=seed, threads=threads, progress=progress)
    except Interrupted as stop:
        if stop.partial:
            _present(stop.partial, _beside(out), as_json)
        raise
    _present(result, out, as_json)


def _present(result: study.Fit, out: Path, as_json: bool) -> None:
    result.save(out)
    output.print_json(result.to_dict()) if as_json else output.show(result._view())
    print(printable(f"Wrote {out}"), file=sys.stderr if as_json else sys.stdout)


def _beside(out: Path) -> Path:
    """Half-fitted weights must not replace a file."""
    path, numbers = out, count(1)
    while path.is_file():
        path = out.with_stem(f"{out.stem}-partial-{next(numbers)}")
    return path


def _in_tenths() -> Progress:
    """Progress as lines, for a log, where there can be no bar."""
    shown = 0

    def update(finished: int, total: int) -> None:
        nonlocal shown
        if 10 * finished // total > shown:
            shown = 10 * finished // total
            print(f"Played {finished:,} of {total:,} games", file=sys.stderr, flush=True)

    return update
