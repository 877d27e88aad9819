"""The list of commands, and the exit status of each kind of failure."""

import sys
from pkgutil import resolve_name
from typing import Annotated

import typer

from boardsim.cli.options import with_groups
from boardsim.report.terminal import printable
from boardsim.support.errors import InputError, blame_on
from boardsim.support.inputs import tracking
from boardsim.support.version import __version__

BAD_INPUT = 2
# Each is a function in the file of its name.
COMMANDS = (
    "balance compare sweep tune simulate match solve fit new check show play review rules record "
    "replay score cache"
)

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
for name in COMMANDS.split():
    app.command()(with_groups(resolve_name(f"boardsim.cli.{name}:{name}")))


@app.callback(invoke_without_command=True)
def _overview(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play board games millions of times, to learn whether they are balanced."""
    if version or context.invoked_subcommand is None:
        print(f"boardsim {__version__}" if version else context.get_help())
        raise typer.Exit


def run(arguments: list[str]) -> int:
    """Run a command, and return its exit status."""
    try:
        with tracking():
            return int(app(arguments, prog_name="boardsim", standalone_mode=False) or 0)
    except typer.TyperException as error:
        _complain(" ".join(error.format_message().split()))
    except MemoryError:
        _complain("out of memory")
    except Exception as error:
        if blame := blame_on(error):
            _complain(str(error) if isinstance(error, InputError) else blame.cause, blame)
        elif isinstance(error, InputError):
            _complain(str(error))
        else:
            raise
    return BAD_INPUT


def _complain(cause: str, *details: str) -> None:
    one_line = cause.replace("\n", "\\n")
    print(printable("\n".join([f"error: {one_line}", *details])), file=sys.stderr)
