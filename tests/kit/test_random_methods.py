"""Whatever method is compiled does what the interpreted one does, errors included."""

import os
import random
import re
from collections import Counter

import pytest

import boardsim
from boardsim import kit
from boardsim.kit.language import library
from tests.kit.random_methods import EVERY_FORM, Writer
from tests.kit.support import whole_message

METHODS = int(os.environ.get("BOARDSIM_FUZZ", 200)) // 10


def position(rng):
    def numbers(count):
        return [rng.randint(-3, 6) for _ in range(count)]

    hands = [{kind: rng.randint(0, 4) for kind in "abc"} for _ in range(3)]
    fields = {"gold": numbers(3), "row": numbers(3), "grid": [numbers(3), numbers(3)]}
    return fields | {"hand": hands, "pot": rng.randint(-2, 4), "player": rng.randrange(3)}


def outcome(game, start, action, engine):
    state = game.state_from_dict(start, seed=action, engine=engine)
    try:
        state.apply(action)
    except kit.GameError as error:
        return whole_message(error)
    return state.to_dict()


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize("strays", [0, 0.08])
@pytest.mark.parametrize("seed", range(2))
def test_the_engines_agree(tmp_path, seed, strays):
    seen = Counter()
    for number in range(METHODS):
        rng = random.Random(f"{seed} {strays} {number}")
        text = Writer(rng, strays).game(statements=2 if strays else 4)
        (path := tmp_path / f"drawn_{number}.py").write_text(text)
        try:
            game = boardsim.game(f"{path}@Drawn")
            game.new_state(engine="scalar")
        except boardsim.InputError as refusal:
            assert re.search(r"line \d+: ", str(refusal)), text  # noqa: PT017
            seen["refused"] += 1
            continue
        for action in [*range(game.num_actions)] * 3:
            start = position(rng)
            compiled = outcome(game, start, action, "scalar")
            assert compiled == outcome(game, start, action, "reference"), (path, start, action)
            seen["failed" if isinstance(compiled, str) else "played"] += 1
    assert min(seen["played"], seen["failed"]) > METHODS, seen
    assert seen["refused"] < METHODS * (0.8 if strays else 0.25), seen


def test_the_grammar_has_every_function_of_the_language():
    names = {function.__name__ for function in library.FUNCTIONS} - {"add_up"}
    names |= {name for methods in library.METHODS.values() for name in methods}
    assert {name for name in names if not re.search(rf"\b{name}\b", EVERY_FORM)} == set()
