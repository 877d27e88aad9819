"""`boardsim review`."""

from pathlib import Path
from typing import Annotated, Any

from boardsim.cli import options, output
from boardsim.cli.options import option
from boardsim.records.files import record_on
from boardsim.studies.advise import ADVISER
from boardsim.studies.review import command as study
from boardsim.studies.review.result import Review
from boardsim.support.errors import RecordError, naming

_HTML = "Write the replay page, with the curve and the better moves."
_LINE = "Take the record on this line, and not the first."


def review(
    file: options.RecordsFile,
    html: Annotated[Path | None, option("--html", "OUT", _HTML)] = None,
    line: Annotated[int | None, option("--line", "N", _LINE)] = None,
    agent: Annotated[str, option("--agent", "SPEC", "The one that values the actions.")] = ADVISER,
    game: options.GameAgain = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    as_json: options.AsJson = False,
) -> None:
    """Go through a recorded game: its turning points, and each player's worst moves."""
    place, record = record_on(file, line)

    def work(progress: Any, **_: object) -> Review:
        with naming(place, RecordError):
            return study.review(
                record, agent=agent, seed=seed, threads=threads, game=game, progress=progress
            )

    output.run_and_show(work, options.RunOptions(as_json=as_json), save_html=html)
