"""Compares this machine's digests with those of other CPUs and compilers.

python -m tests.platforms.check

It runs on x86-64, and needs Debian's qemu-user, g++-aarch64-linux-gnu and clang-16.
"""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import boardsim
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import arrays_for
from tests.kit.support import EXAMPLES

ROOT = Path(__file__).parents[2]
TABLES = [("azul", 2, {}), ("azul", 4, {"wall": "gray"}), ("pergola", 1, {}), ("pergola", 3, {})]
OWN_GAME = (str(EXAMPLES / "draft.py"), 3, {})
GAMES = {
    "random": 5000,
    "greedy": 500,
    "skilled": 50,
    "mcts:iterations=10": 4,
    "expert:nodes=2000": 4,
}
BATCHES = [(table, agent, games) for table in TABLES for agent, games in GAMES.items()]
# A designer's game is compiled from Python, so only a platform with Python can play it.
OWN_BATCHES = [
    (OWN_GAME, agent, GAMES[agent]) for agent in ("random", "greedy", "mcts:iterations=10")
]


def driver_input(game, spec, games, threads=2):
    def written(fields):
        return [len(fields), *(w for name, own in fields.items() for w in (name, len(own), *own))]

    agent = parse_spec(spec, game)
    rules = written(game._definition.native_rules())
    seated = [agent.name, *written(agent.fields(game)), *written(arrays_for(game))]
    return " ".join(map(str, [games, threads, game.name, *rules, *seated]))


def build_driver(compiler, folder):
    """Each folder of sources is one unit, to save time."""

    def compiled(unit):
        built = folder / ("-".join(unit.relative_to(ROOT).parts) + ".o")
        source = built.with_suffix(".cpp")
        source.write_text("".join(f'#include "{path}"\n' for path in sorted(unit.glob("*.cpp"))))
        includes = [f"-I{ROOT / path}" for path in ("cpp", "python/boardsim/include")]
        flags = ["-std=c++20", "-O3", "-DNDEBUG", "-DBOARDSIM_LEVEL=portable", *includes]
        subprocess.check_call([compiler, *flags, "-c", source, "-o", built])
        return built

    units = {path.parent for path in ROOT.glob("cpp/**/*.cpp")} - {ROOT / "cpp" / "bindings"}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        objects = list(pool.map(compiled, [*sorted(units), Path(__file__).parent]))
    subprocess.check_call([compiler, "-static", "-pthread", *objects, "-o", folder / "driver"])
    return folder / "driver"


def by_driver(*command):
    def digest(table, agent, games):
        given = driver_input(boardsim.game(*table), agent, games)
        return subprocess.check_output(command, input=given, text=True).split()[0]

    return digest


def by_package(level, *prefix, **environment):
    def digest(table, agent, games):
        name, players, rules = table
        settings = [f"--set={key}={value}" for key, value in rules.items()]
        words = f"simulate {name} --players {players} --agents {agent} --games {games} --json"
        command = [*prefix, sys.executable, "-m", "boardsim", *words.split(), *settings]
        result = json.loads(subprocess.check_output(command, env=os.environ | environment))
        assert result["cpu"] == level
        return result["digest"]

    return digest


def platforms(folder):
    # NumPy's BLAS would crash if the environment named a newer CPU for it.
    old_cpu = ("qemu-x86_64", "-cpu", "Nehalem")
    yield "x86-64 without AVX", by_package("portable", *old_cpu, OPENBLAS_CORETYPE="Nehalem")
    yield "aarch64", by_driver("qemu-aarch64", build_driver("aarch64-linux-gnu-g++", folder))
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--target",
        folder / "site",
    ]
    subprocess.check_call([*install, ROOT], env=os.environ | {"CXX": "clang++-16"})
    for level in boardsim._core.cpu_levels():
        yield (
            f"clang, {level}",
            by_package(level, PYTHONPATH=str(folder / "site"), BOARDSIM_CPU=level),
        )


def main():
    expected = [
        (batch, boardsim.simulate(boardsim.game(*batch[0]), agents=batch[1], games=batch[2]).digest)
        for batch in BATCHES + OWN_BATCHES
    ]
    failed = False
    with tempfile.TemporaryDirectory() as folder:
        for name, digest in platforms(Path(folder)):
            tried = expected[: len(BATCHES)] if name == "aarch64" else expected
            wrong = [batch for batch, own in tried if digest(*batch) != own]
            print(
                f"{name}: {len(tried) - len(wrong)} of {len(tried)} digests agree",
                *wrong,
                flush=True,
            )
            failed |= bool(wrong)
    sys.exit(failed)


if __name__ == "__main__":
    main()
