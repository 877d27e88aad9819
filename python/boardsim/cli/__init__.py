"""The `boardsim` command."""

import os
import sys


def main() -> None:
    try:
        # Imported here, so that a Ctrl-C during the import also ends without a traceback.
        from boardsim.cli.app import run

        status = run(sys.argv[1:])
        sys.stdout.flush()
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:
        # A reader such as `head` has seen enough. Python would complain again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 141
    sys.exit(status)
