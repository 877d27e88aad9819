"""Builds a copy of the package whose reference engines are compiled, unchanged, by Cython."""

import shutil
import subprocess
import sys
from pathlib import Path

import boardsim


def build(folder: Path) -> Path:
    """Return a folder to put on PYTHONPATH."""
    package = folder / "boardsim"
    shutil.copytree(Path(boardsim.__file__).parent, package)
    # The interface uses generics, which gain nothing from compiling.
    sources = {path.name for path in (package / "reference").glob("*.py")}
    compiled = sorted(f"boardsim/reference/{n}" for n in sources - {"__init__.py", "engine.py"})
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-3", "-i", "-q", "-j", "2"]
    subprocess.run([*command, *compiled], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    for source in compiled:
        (folder / source).unlink()  # so that the plain module cannot be timed by mistake
    return folder
