"""Builds a wheel for another system, with the compiler that the build on Windows uses.

python -m tests.platforms.cross macos

It needs micromamba, for that system's Python.
"""

import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).parents[2]
VERSION = "{}.{}".format(*sys.version_info)


class System(NamedTuple):
    name: str
    conda_platform: str
    zig_target: str
    cmake_system: str
    processor: str
    wheel_platform: str
    headers: str
    library: str

    @property
    def folder(self):
        return ROOT / "build" / self.name

    @property
    def python(self):
        return self.folder / "python"


WINDOWS = System(
    name="windows",
    conda_platform="win-64",
    zig_target="x86_64-windows-gnu",
    cmake_system="Windows",
    processor="AMD64",
    wheel_platform="win-amd64",
    headers="include",
    library=f"libs/python{VERSION.replace('.', '')}.lib",
)
MACOS = System(
    name="macos",
    conda_platform="osx-arm64",
    zig_target="aarch64-macos.13.3",
    cmake_system="Darwin",
    processor="arm64",
    wheel_platform="macosx-13.3-arm64",
    headers=f"include/python{VERSION}",
    library=f"lib/libpython{VERSION}.dylib",
)


def install_tools(system):
    requires = tomllib.loads((ROOT / "pyproject.toml").read_text())["build-system"]["requires"]
    tools = [each.partition(";")[0] for each in requires]
    subprocess.check_call([sys.executable, "-m", "pip", "install", "-q", "cmake", "ninja", *tools])
    if not system.python.exists():
        if not shutil.which("micromamba"):
            sys.exit("Install micromamba, which fetches Python for other systems.")
        words = f"create -qy -c conda-forge --platform {system.conda_platform} python={VERSION}"
        subprocess.check_call(["micromamba", *words.split(), "--no-pyc", "-p", system.python])


def build_wheel(system):
    install_tools(system)
    defined = {
        "BOARDSIM_ZIG_TARGET": system.zig_target,
        "BOARDSIM_WERROR": "ON",
        "CMAKE_SYSTEM_NAME": system.cmake_system,
        "CMAKE_SYSTEM_PROCESSOR": system.processor,
        "CMAKE_INSTALL_NAME_TOOL": "true",  # CMake asks for it, and a module has no use for it.
        "CMAKE_USER_MAKE_RULES_OVERRIDE_CXX": Path(__file__).with_name("no_bundle.cmake"),
        "Python_INCLUDE_DIR": system.python / system.headers,
        "Python_LIBRARY": system.python / system.library,
    }
    settings = [f"-Ccmake.define.{name}={value}" for name, value in defined.items()]
    settings += [f"-Cbuild-dir={system.folder / 'cmake'}", "-Cinstall.strip=false"]
    wheels = system.folder / "wheels"
    shutil.rmtree(wheels, ignore_errors=True)
    command = [sys.executable, "-m", "pip", "wheel", "--no-deps", "--no-build-isolation"]
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = os.environ | {"_PYTHON_HOST_PLATFORM": system.wheel_platform, "PATH": path}
    subprocess.check_call([*command, *settings, "-w", wheels, ROOT], env=environment)
    (wheel,) = wheels.iterdir()
    return wheel


if __name__ == "__main__":
    print(build_wheel({system.name: system for system in (WINDOWS, MACOS)}[sys.argv[1]]))
