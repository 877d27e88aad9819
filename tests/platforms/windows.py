"""Builds the wheel for Windows, and tries it under Wine.

python -m tests.platforms.windows

It runs on x86-64, and needs Wine or the right to install it with apt.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import tomllib

from tests.platforms.cross import ROOT, WINDOWS, build_wheel

PYTHON = WINDOWS.python / "python.exe"
# Rust's libraries call this, and Wine 8 lacks it.
RANDOM_BYTES = """
unsigned char SystemFunction036(void* bytes, unsigned long size);
__declspec(dllexport) int ProcessPrng(void* bytes, unsigned long long size) {
    return SystemFunction036(bytes, size);
}
"""


def wine(*command, folder=ROOT, typed=b""):
    search_path = [WINDOWS.python / each for each in ("", "Scripts", "Library/bin")]
    environment = {name: value for name, value in os.environ.items() if "PYTHON" not in name} | {
        "WINEPREFIX": str(WINDOWS.folder / "wine"),
        "WINEPATH": ";".join(map(on_drive, search_path)),
        "WINEDEBUG": "-all",
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml=",
        "LC_ALL": "C.UTF-8",
    }
    # Python finds no standard streams under Wine unless they are pipes or a terminal.
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(["wine", *command], cwd=folder, env=environment, **pipes) as process:
        process.stdin.write(typed)
        process.stdin.close()
        for line in process.stdout:
            print(line.decode("cp1252", "replace").rstrip(), flush=True)
    if process.returncode:
        sys.exit(f"This failed under Wine: {' '.join(map(str, command))}")


def on_drive(path):
    return "Z:" + str(path).replace("/", "\\")


def install_wine():
    if not shutil.which("wine"):
        subprocess.check_call(["apt-get", "update", "-qq"])
        subprocess.check_call(
            ["apt-get", "install", "-y", "-qq", "--no-install-recommends", "wine", "wine64"]
        )
    wine("winecfg", "-v", "win10")
    # To Windows the first is the same folder as Lib, and Wine has no service for the second.
    shutil.rmtree(WINDOWS.python / "lib", ignore_errors=True)
    (WINDOWS.python / "DLLs" / "_wmi.pyd").unlink(missing_ok=True)
    (source := WINDOWS.folder / "random_bytes.c").write_text(RANDOM_BYTES)
    compiler = [sys.executable, "-m", "ziglang", "cc", "-target", WINDOWS.zig_target, "-shared"]
    library = WINDOWS.python / "bcryptprimitives.dll"
    subprocess.check_call([*compiler, source, "-ladvapi32", "-o", library])


def run_readme_commands():
    block = re.search(r"```sh\n(boardsim .*?)```", (ROOT / "README.md").read_text(), re.DOTALL)
    with tempfile.TemporaryDirectory() as folder:
        for line in block[1].splitlines():
            command, _, remark = line.partition("#")
            for each in [command.strip(), *re.findall(r"then run (boardsim .*)", remark)]:
                print(f"> {each}", flush=True)
                # From a file, as Wine would quote an argument in a way that cmd does not read.
                (WINDOWS.folder / "line.bat").write_text(f"@{each}\n")
                script = on_drive(WINDOWS.folder / "line.bat")
                wine("cmd", "/c", script, folder=folder, typed=b"1\n1\n1\nsave\nquit\n")


def main():
    wheel = build_wheel(WINDOWS)
    install_wine()
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["cibuildwheel"]
    install = [PYTHON, "-m", "pip", "install", "--quiet", "--no-compile"]
    wine(PYTHON, "-m", "ensurepip")
    wine(*install, "--force-reinstall", "--no-deps", on_drive(wheel))
    extras = ",".join(settings["test-extras"])
    wine(*install, f"{on_drive(wheel)}[{extras}]", *settings["test-requires"])
    wine(PYTHON, *settings["test-command"].split()[1:])
    run_readme_commands()


if __name__ == "__main__":
    main()
