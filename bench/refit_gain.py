"""How much the expert gains when its evaluation is fitted again, for changed rules.

    python -m bench.refit_gain azul --set column_bonus=30

Both sides search alike. If the gain were large, a what-if result would show the misfit of the
shipped evaluation, and not the effect of the rule.
"""

import argparse
from dataclasses import replace

import boardsim
from boardsim.agents.specs import parse_spec
from boardsim.agents.weights import read_weights
from boardsim.fitting.training import fit
from boardsim.report.wording import percent, signed
from boardsim.rules.changes import parse_settings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("game")
    parser.add_argument("--set", action="append", required=True)
    given = parser.parse_args()
    game = boardsim.game(given.game, **parse_settings(given.set))
    shipped = parse_spec("expert:nodes=1000", game)
    *_, (weights, _) = fit(game, read_weights(game._training.weights_file), generations=2)
    refit = replace(shipped, weights=weights)
    result = boardsim.match(game, agents=[refit, shipped], games=2000)
    print(f"The refit wins {percent(result.win_share)}, by {signed(result.margin)} points.")


if __name__ == "__main__":
    main()
