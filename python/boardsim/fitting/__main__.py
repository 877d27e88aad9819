"""`python -m boardsim.fitting GAME FILE` makes the weights that ship with a game."""

import os
import sys
from pathlib import Path

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # before NumPy loads; the matrices are too small to share

from boardsim.agents.weights import write_weights
from boardsim.fitting.training import fit
from boardsim.games.registry import game

if __name__ == "__main__":
    name, file = sys.argv[1:]
    for number, (weights, progress) in enumerate(fit(game(name)), start=1):
        write_weights(Path(file), weights)
        print(f"generation {number}: {progress}", flush=True)
