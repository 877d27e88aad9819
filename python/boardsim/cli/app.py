"""The list of commands, and the exit status of each kind of failure."""

import sys
import traceback
from typing import Annotated

import typer

import boardsim
from boardsim.agents.failure import AGENT_FAILURE
from boardsim.cli.balance import balance
from boardsim.cli.compare import compare
from boardsim.cli.match import match
from boardsim.cli.play import play
from boardsim.cli.record import record
from boardsim.cli.replay import replay
from boardsim.cli.rules import rules
from boardsim.cli.score import score
from boardsim.cli.show import show
from boardsim.cli.simulate import simulate
from boardsim.cli.sweep import sweep
from boardsim.cli.tune import tune
from boardsim.errors import InputError
from boardsim.report.text import printable

BAD_INPUT = 2

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for command in (
    balance,
    compare,
    sweep,
    tune,
    simulate,
    match,
    show,
    play,
    rules,
    record,
    replay,
    score,
):
    app.command()(command)


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play board games millions of times, to learn whether they are balanced."""
    if version or context.invoked_subcommand is None:
        print(f"boardsim {boardsim.__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        return int(app(arguments, prog_name="boardsim", standalone_mode=False) or 0)
    except typer.TyperException as error:
        _complain(" ".join(error.format_message().split()))
    except MemoryError:
        _complain("out of memory")
    except (Exception, SystemExit) as error:
        notes = [note for note in getattr(error, "__notes__", []) if note.startswith(AGENT_FAILURE)]
        if not notes and not isinstance(error, InputError):
            raise
        _complain(_cause(error), *notes)
    return BAD_INPUT


def _cause(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    place = traceback.extract_tb(error.__traceback__)[-1]
    return f"{place.filename}, line {place.lineno}: {type(error).__name__}: {error}"


def _complain(cause: str, *details: str) -> None:
    one_line = cause.replace("\n", "\\n")
    print(printable("\n".join([f"error: {one_line}", *details])), file=sys.stderr)
