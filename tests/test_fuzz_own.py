"""As test_fuzz.py, for files of weights and for a compiled game that misbehaves."""

import random

import pytest

import boardsim
from boardsim import _core, kit
from boardsim.agents.weights import Weights, arrays_for
from boardsim.envs import VectorEnv
from boardsim.fitting.cache import Order, fitted_weights
from boardsim.support.checksums import checksum
from tests.test_fuzz import TRIES, accepted, spoiled

pytestmark = pytest.mark.native

EDGES = [0, 1, -1, 2, 15, 16, 499, 500, -500, 4096, -4096, 32767, -32768]


class Unruly(kit.Game):
    """At one action of a game, it does what `fault` names, with the number `value`."""

    seats = range(1, 5)
    actions = ("wait", "draw", kit.Action("bid {count}", count=range(3), secret=True))
    most_actions = 60

    fault = kit.Rule(0, high=20)
    moment = kit.Rule(0, high=20)
    value = kit.Rule(0, low=-32767, high=32767)
    power = kit.Rule(0, high=48)

    clock = kit.Field()
    points = kit.Field(per_seat=True)
    track = kit.Field(3)
    deck = kit.Pile(("a", "b"), private=True, start=6)
    hand = kit.Pile(("a", "b"), per_seat=True, private=True)
    bid = kit.Secret(range(3))

    def is_due(self, fault):
        return self.fault == fault and self.clock >= self.moment

    def odd(self):
        return self.value << self.power

    def is_legal(self, action):
        if self.is_due(1):
            self.track[0] = self.odd()
        return not self.is_due(2)

    def apply(self, action, chance, count):
        if action == 1:
            chance.deal(self.deck, self.hand[self.player], self.odd() if self.is_due(3) else 1)
        if action >= 2:
            self.bid[self.player] = self.odd() if self.is_due(4) else count
        self.points[self.player] += chance.roll(self.odd() if self.is_due(5) else 3)
        self.track[self.odd() if self.is_due(6) else 0] = self.odd() if self.is_due(7) else 1
        self.clock += 1
        self.end_turn()
        if self.is_due(8):
            self.player = self.odd()
        if self.is_due(9):
            self.round = self.odd()
        if self.is_due(10):
            self.deck[0] = self.odd()
            chance.draw(self.deck)

    def is_over(self):
        return self.clock >= 8 and not self.is_due(11)

    def is_possible(self):
        return not self.is_due(12)

    def score(self, seat):
        if self.is_due(13):
            return self.odd()
        return self.points[seat] // (self.odd() if self.is_due(14) else 1)

    def tie_break(self, seat):
        return self.odd() * seat if self.is_due(15) else 0


@pytest.fixture
def rng(request):
    return random.Random(request.node.name)


@pytest.fixture(scope="module")
def own_weights():
    return fitted_weights(Order(boardsim.game(Unruly, 3), "quick"), 2, None)


def test_a_compiled_game_that_misbehaves(rng, own_weights, tmp_path):
    (file := tmp_path / "own.weights").write_text(own_weights.to_text())
    agents = ["random", "greedy", "mcts:iterations=3"]
    agents += [f"skilled:weights={file}", f"expert:nodes=20:weights={file}"]

    def play(rules):
        game, agent = boardsim.game(Unruly, 3, **rules), rng.choice(agents)
        env = VectorEnv(game, 2, agents=[agent, None, None])
        for _ in range(3):
            env.step(env.reset().masks.argmax(axis=1))
        result = boardsim.simulate(game, games=3, agents=agent, threads=rng.choice([1, 2]))
        return result, boardsim.simulate(game, games=3, agents=agent, engine="reference")

    drawn = (
        {
            "fault": 1 + n % 15,
            "moment": rng.randrange(9),
            "value": max(-32767, rng.choice(EDGES)),
            "power": rng.choice([0, 0, 0, 8, 16, 17, 32, 48]),
        }
        for n in range(TRIES // 4)
    )
    for compiled, interpreted in accepted(play, drawn):
        assert compiled.digest == interpreted.digest, compiled.rules


@pytest.mark.parametrize("name", ["azul", "pergola", "own"])
def test_files_of_weights(name, rng, own_weights, tmp_path, monkeypatch):
    """Their checksums are mended, so that the faults get past them."""
    table = {"azul": ("azul", 2), "pergola": ("pergola", 3), "own": (Unruly, 3)}[name]
    rules = {"azul": {"max_rounds": 2, "column_bonus": 100}, "pergola": {"turns": 2}}.get(name, {})
    game, file = boardsim.game(*table, **rules), tmp_path / "odd.weights"
    usual = arrays_for(game, own_weights if name == "own" else None)

    def odd_document():
        arrays, kind = dict(usual), rng.random()
        key = rng.choice(sorted(arrays))
        numbers = arrays[key] = list(arrays[key])
        if kind < 0.3:
            arrays[key] = [rng.choice(EDGES)] * len(numbers)
        elif kind < 0.7:
            for place in rng.choices(range(len(numbers)), k=rng.choice([1, 3, 300])):
                numbers[place] = rng.choice(EDGES)
        elif kind < 0.8:
            del numbers[rng.randrange(len(numbers)) :]
        document = dict(Weights.from_arrays(arrays, game, is_general=False).document)
        del document["sha256"]
        return spoiled(document, rng) if kind >= 0.8 else document

    def play(document):
        try:
            file.write_text(Weights("", document | {"sha256": checksum(document)}).to_text())
        except TypeError:
            raise boardsim.InputError("no file could hold this") from None
        digests = set()
        for level in _core.cpu_levels():
            monkeypatch.setenv("BOARDSIM_CPU", level)
            agents = [f"skilled:weights={file}", f"expert:nodes=30:weights={file}", "random"]
            same = boardsim.game(*table, **rules)
            digests.add(boardsim.simulate(same, games=1, agents=agents[: game.players]).digest)
        return digests

    for digests in accepted(play, (odd_document() for _ in range(TRIES // 8))):
        assert len(digests) == 1
