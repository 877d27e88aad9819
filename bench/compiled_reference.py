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
    sources = [*package.glob("games/*/reference/[!_]*.py"), package / "model" / "stream.py"]
    compiled = [
        path.relative_to(folder) for path in [*sources, package / "agents" / "reference.py"]
    ]
    command = [sys.executable, "-m", "Cython.Build.Cythonize", "-3", "-i", "-q", "-j", "2"]
    subprocess.run([*command, *compiled], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    for source in compiled:
        (folder / source).unlink()  # so that the plain module cannot be timed by mistake
    return folder
