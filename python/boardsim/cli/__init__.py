"""The `boardsim` command."""

import os
import sys

from boardsim.cli.streams import results, take_over


def main() -> None:
    try:
        # Imported here, so that a Ctrl-C during the import also ends without a traceback.
        from boardsim.cli.app import run

        if sys.stdout is None:
            raise OSError(0, "standard output is closed")
        take_over()
        status = run(sys.argv[1:])
        results().flush()
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        # A reader such as `head` may just have seen enough.
        status = 141 if isinstance(error, BrokenPipeError) else 2
        if status == 2:
            print(f"error: cannot write: {error.strerror}", file=sys.stderr)
        # Python would otherwise complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), results().fileno() if sys.stdout else 1)
    sys.exit(status)
