"""Helpers for the tests of stored runs and clusters."""

import json
import subprocess
import sys
import time

COMMAND = [sys.executable, "-m", "boardsim"]


def start(*arguments, prefix=()):
    command = [*prefix, *COMMAND, *map(str, arguments)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def finish(process):
    out, err = process.communicate(timeout=120)
    return process.returncode, out, err


def wait_until(condition, process=None):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        assert process is None or process.poll() is None, process.communicate()
        time.sleep(0.005)


def chunks(folder):
    return sorted((folder / "chunks").glob("*.json"))


def contents(folder):
    """Changes whenever a file is written, even with the same bytes."""
    return {
        path: (path.stat().st_ino, path.read_bytes())
        for path in folder.rglob("*")
        if path.is_file()
    }


def comparable(result):
    data = result if isinstance(result, dict) else result.to_dict()
    ignored = ("seconds", "threads", "engine", "cpu")
    return json.loads(json.dumps({key: value for key, value in data.items() if key not in ignored}))
