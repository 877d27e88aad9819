"""Builds cython_agent.pyx in the current folder, and plays it. It needs `pip install ".[cython]"`.

Afterwards the command can use it too: boardsim match azul cython_agent@agent greedy
"""

import importlib
import shutil
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

import boardsim


def build(source: Path):
    include = [boardsim.get_include()]
    Path("build").mkdir(exist_ok=True)
    extension = Extension(source.stem, [str(shutil.copy(source, "build"))], include_dirs=include)
    setup(
        name=source.stem,
        ext_modules=cythonize(extension, include_path=include, quiet=True),
        packages=[],
        script_args=["--quiet", "build_ext", "--build-lib", "."],
    )
    sys.path.insert(0, str(Path.cwd()))
    return importlib.import_module(source.stem)


if __name__ == "__main__":
    module = build(Path(__file__).with_name("cython_agent.pyx"))
    print(boardsim.match("azul", agents=[module.agent, "random"], games=2000))
