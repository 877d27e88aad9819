"""How much the expert gains when its evaluation is fitted again, for changed rules.

    python -m bench.refit_gain azul --set column_bonus=30

Both sides search alike. If the gain were large, a what-if result would show the misfit of the
shipped evaluation, and not the effect of the rule.
"""

import argparse
import tempfile
from dataclasses import replace
from pathlib import Path

import boardsim
from bench.fit_expert import fit
from boardsim.agents.native import parse_spec
from boardsim.agents.weights import read_weights
from boardsim.analysis.wording import percent, signed
from boardsim.rules.changes import parse_settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--set", action="append", required=True)
    given = parser.parse_args()
    changes = parse_settings(given.set)
    game = boardsim.game(given.game, **changes)
    shipped = parse_spec("expert:nodes=1000", game)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "refit.weights"
        fit(given.game, path, changes, game._definition.weights_file, generations=2)
        refit = replace(shipped, weights=read_weights(path))
    result = boardsim.match(game, agents=[refit, shipped], games=2000)
    print(f"The refit wins {percent(result.win_share)}, by {signed(result.margin)} points.")


if __name__ == "__main__":
    main()
