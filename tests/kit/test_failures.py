"""A designer's mistake gets its line and its position, in both engines, and never a crash."""

import subprocess
import sys

import pytest

import boardsim
from boardsim import kit
from boardsim.kit import interpreter
from tests.kit.support import EXAMPLES, edited, line_of, whole_message

RAISING = "self.stake += face"
# One game has them all, behind a rule, so that it is compiled once.
FAULTS = {
    "raise ValueError('too greedy')": "ValueError: too greedy",
    "self.banked[self.stake] = 1": "IndexError",
    "self.stake //= self.stake - self.stake": "ZeroDivisionError",
    "self.stake = 40000": "stake became 40,000, outside -32,767 to 32,767",
    "self.banked[1] = -(2**40)": "banked[1] became -1,099,511,627,776",
    "self.player = 2": "player became 2, but the seats are 0 to 1",
    "chance.roll(0)": "a die should have 1 to 1,000 sides",
    "chance.draw(self.bag)": "the pile is empty",
    "self.bag[0] -= 1": "the count of 'red', became -1",
    "while self.stake: self.bag[0] = 0": "this loop has not ended after 100,000 steps",
}


@pytest.fixture(scope="module")
def faulty(tmp_path_factory):
    tests = (f"if self.fault == {n} and self.stake > 12:" for n in range(len(FAULTS)))
    lines = [RAISING, *(f"{t}\n{' ' * 20}{f}" for t, f in zip(tests, FAULTS, strict=True))]
    declared = 'stake = kit.Field()\n    fault = kit.Rule(0)\n    bag = kit.Pile(["red"])'
    changes = RAISING, f"\n{' ' * 16}".join(lines), "stake = kit.Field()", declared
    return edited(tmp_path_factory.mktemp("faulty"), "pig", *changes)


@pytest.mark.native
@pytest.mark.parametrize("fault", range(len(FAULTS)), ids=list(FAULTS))
def test_a_fault_in_play(faulty, fault):
    game, (statement, cause) = boardsim.game(faulty, fault=fault), [*FAULTS.items()][fault]
    messages = set()
    for engine in ("scalar", "reference"):
        with pytest.raises(kit.GameError) as caught:
            boardsim.simulate(game, games=1000, engine=engine, threads=1)
        messages.add(whole_message(caught.value))
    (message,) = messages
    assert message.startswith("Game 0 of Pig failed")
    assert cause in message
    assert "at the action 'roll', in this position:\nPig, round" in message
    if "became" not in cause:
        assert f"line {line_of(faulty, statement)}:" in message


@pytest.mark.parametrize(
    "statement",
    [
        "self.stake += sum(1 for a in range(99_999) for b in range(99_999) if a * b % 7 == 9)",
        "for _ in range(99_999): self.stake += spin(face)",
    ],
    ids=["comprehension", "calls"],
)
def test_loops_within_loops_come_to_an_end(tmp_path, monkeypatch, statement, engine):
    """Each loop is within its own limit. The interpreter finds the line, so it counts less here."""
    monkeypatch.setattr(interpreter, "MOST_STEPS_IN_ALL", 20_000)
    spin = "def spin(n):\n    for _ in range(99_999): n = n * n % 1009\n    return n // 2000\n\n\n"
    path = edited(tmp_path, "pig", RAISING, statement, "class Pig", f"{spin}class Pig")
    with pytest.raises(kit.GameError, match=r"line \d+: .* after 10,000,000 steps in all"):
        boardsim.simulate(path, games=10, engine=engine)


def test_no_method_may_change_a_rule(tmp_path, engine):
    path = edited(tmp_path, "pig", RAISING, "self.goal = 11")
    with pytest.raises(kit.GameError, match=r"line \d+: .*(change a rule|rule goal was changed)"):
        boardsim.simulate(path, games=10, engine=engine)


def test_the_index_is_that_of_the_first_game_that_fails(tmp_path):
    path = edited(tmp_path, "pig", "stake = kit.Field()", "stake = kit.Field(high=50)")
    with pytest.raises(kit.GameError, match=r"Game \d+ of") as caught:
        boardsim.simulate(path, games=100_000, threads=1)
    index = int(str(caught.value).split()[1])
    assert boardsim.simulate(path, games=index).games == index > 0


def test_a_failure_leaves_a_state_as_it_was(faulty, engine):
    game = boardsim.game(faulty, fault=3)
    state = game.state_from_dict({"stake": 20}, seed=1, engine=engine)
    with pytest.raises(kit.GameError):
        state.apply("roll")
    assert (state.position.stake, state.legal_actions()) == (20, [0, 1])


@pytest.mark.parametrize("agent", ["random", "greedy", "mcts:iterations=2"])
def test_an_endless_game(tmp_path, agent):
    changes = ">= self.goal", "< 0", "    goal =", "    most_actions = 200\n    goal ="
    with pytest.raises(kit.GameError, match=r"Game 0 .* not ended after 200 actions"):
        boardsim.simulate(edited(tmp_path, "pig", *changes), agents=agent, threads=1)


@pytest.mark.parametrize(
    ("statement", "advice"),
    [
        ("self.total = 3", "add total = kit.Field()"),
        ("self.stake = self.stake / 2", "divide with // in place of /"),
        ("self.stake += random.choice([1, 6])", "take all luck from the argument chance"),
        ("SEEN.append(face)", "keep all that changes during a game in declared fields"),
        ("self.stake += fcae", "there is no fcae"),
        ("chance.shuffle(self.banked)", "chance has roll, draw and deal, and no shuffle"),
    ],
)
def test_what_cannot_be_compiled(cli, tmp_path, statement, advice):
    before = "import random\nSEEN = [0]\n"
    path = edited(tmp_path, "pig", RAISING, statement, before=before)
    failed = cli("simulate", path)
    assert (failed.status, failed.err.count("\n")) == (2, 3)
    assert f"line {line_of(path, statement)}: " in failed.err
    assert all(part in failed.err for part in (advice, statement, "--engine reference"))


def test_chance_of_a_games_own_is_noted(tmp_path):
    path = edited(tmp_path, "pig", "chance.roll(6)", "random.randint(1, 6)", before="import random")
    assert "cannot be repeated" in boardsim.simulate(path, games=1, engine="reference").notes[0]


def test_without_the_compiler_a_game_is_interpreted_only_if_asked():
    def run(*flags):
        script = "import sys; sys.modules['llvmlite'] = None; import boardsim.__main__"
        command = [sys.executable, "-c", script, "simulate", EXAMPLES / "race.py", "--games", "5"]
        return subprocess.run([*command, *flags], capture_output=True, text=True, check=False)

    refused = run()
    assert refused.returncode == 2
    assert all(part in refused.stderr for part in ("[jit]", "--engine reference"))
    assert run("--engine", "reference").returncode == 0


def test_print_works_when_interpreted(tmp_path, capsys, monkeypatch):
    path = edited(tmp_path, "pig", RAISING, f"{RAISING}; print(f'{{self.banked}} {{face:>3}}')")
    monkeypatch.setenv("BOARDSIM_INTERPRET", "1")
    assert boardsim.simulate(path, games=1).engine == "reference"
    assert capsys.readouterr().out.startswith("[0 0]   ")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("range(2, 9)", "range(2, 10)", "seats"),
        ('("roll", "hold")', '("roll", "roll")', "'roll' comes twice"),
        ('("roll", "hold")', '(kit.Action("take {n}"),)', "needs both {n}"),
        ('("roll", "hold")', '(kit.Action("{a} {b}", a=range(999), b=range(999)),)', "is 60,000"),
        ('("roll", "hold")', '(kit.Action("{a}", a=range(10**12)),)', "60,000"),
        ("Rule(100,", "Rule(1.5,", "whole number"),
        ("Rule(100,", "Rule(5,", "outside low=10"),
        ("stake = kit.Field()", "stake = kit.Field((900, 900))", "the limit is 200,000"),
        ("stake = kit.Field()", "round = kit.Field()", "a use of its own for the name round"),
        ("def is_over(self)", "def is_done(self)", "it needs the method def is_over(self)"),
        ("action, chance)", "action)", "def apply(self, action, chance)"),
        ("class Pig(kit.Game):", "class Pig:", "it has no game"),
        ("class Pig(", "class Azul(", "azul is built in"),
        ("= range(2)", "= range(2", "line 5"),
        ("= range(2)", "= rnage(2)", "line 5: NameError"),
    ],
)
def test_a_bad_declaration_is_refused(cli, tmp_path, old, new, cause):
    assert cause in cli("rules", edited(tmp_path, "pig", old, new)).refusal()


@pytest.mark.parametrize(
    ("old", "new", "advice"),
    [
        ("if action == HOLD", 'if action == "hold"', "compares a number with a word"),
        ("action == ROLL", 'action in ("roll",)', "compares a number with a word"),
        ("stake = kit.Field()", "stake = kit.Field(private=True)", "hide a number in kit.Secret"),
    ],
)
def test_a_beginners_mistake_is_refused_with_advice(tmp_path, old, new, advice):
    with pytest.raises(ValueError, match=advice):
        boardsim.game(edited(tmp_path, "pig", old, new))


def test_names_may_be_numbers_and_a_named_field_may_be_empty(tmp_path):
    declared = "deck = kit.Pile(range(3, 9))\n    top = kit.Field(names=range(3, 9), start=-1)"
    game = boardsim.game(edited(tmp_path, "pig", "    stake = ", f"    {declared}\n    stake = "))
    assert "top: none" in str(game.new_state(engine="reference"))
    position = game.state_from_dict({"top": 4, "deck": {8: 2}}, engine="reference").position
    assert (position.top, position.deck) == ("4", {"8": 2})


def test_a_zero_byte_is_named_as_the_cause(tmp_path):
    with pytest.raises(ValueError, match=r"pig\.py: (line \d+: )?source code.* null bytes"):
        boardsim.game(edited(tmp_path, "pig", "import kit", "import kit\0"))
