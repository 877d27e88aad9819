"""One agent's games are never given as another's: by a store, a worker, a name or a record."""

import dataclasses
import functools
import importlib
import multiprocessing
import random
import shutil
import sqlite3
import subprocess
import sys
import textwrap
import threading
import types
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

import cloudpickle
import numpy as np
import pandas as pd
import pydantic
import pytest

import boardsim
from boardsim.usercode.fingerprint import Fingerprint
from tests.runs.support import contents
from tests.runs.test_released_stores import FORMAT_1


def at(state, place):
    actions = state.legal_actions()
    return actions[place % len(actions)]


def digest(agent, games=6, **more):
    return boardsim.simulate("azul", games=games, agents=[agent, "random"], **more).digest


def placed(place):
    return digest(lambda state, rng: at(state, place))


def versioned(agent, name=""):
    vars(agent).update({"version": 1} | ({"name": name} if name else {}))
    return agent


def pick(place, state, rng):
    return at(state, place)


def closure(place):
    def choose(state, rng):
        return at(state, place)

    return versioned(choose)


def default(place):
    def choose(state, rng, *, place=place):
        return at(state, place)

    return versioned(choose)


def global_value(place):
    names = {"at": at, "TABLE": {"places": {place}}}
    exec("def choose(state, rng): return at(state, min(p for p in TABLE['places']))", names)
    return versioned(names["choose"])


def constant(place):
    exec(f"def choose(state, rng): return at(state, {place})", names := {"at": at})
    return versioned(names["choose"])


@dataclasses.dataclass
class Weighted:
    weights: np.ndarray
    lock: object = dataclasses.field(default_factory=threading.Lock)
    version = 1

    def __call__(self, state, rng):
        return at(state, int(self.weights[700]))

    def choose(self, state, rng):
        return self(state, rng)

    choose.version = 1


def class_value(place):
    class Bot:
        __slots__ = ()
        version, wanted = 1, place

        def __call__(self, state, rng):
            return at(state, self.wanted)

    return Bot()


def static_call(place):
    class Bot:
        version, __call__ = 1, staticmethod(closure(place))

    return Bot()


def reading(held, read):
    return versioned(lambda state, rng: at(state, int(read(held))), "reader")


def weights(place):
    return np.eye(1, 2000, 700)[0] * place


KINDS = {
    "closure": closure,
    "default": default,
    "global": global_value,
    "constant": constant,
    "partial": lambda place: versioned(functools.partial(pick, place)),
    "instance": lambda place: Weighted(weights(place)),
    "method": lambda place: Weighted(weights(place)).choose,
    "class": class_value,
    "static": static_call,
    "series": lambda place: reading(pd.Series([1, 2], index=[place, 9]), lambda s: s.index[0]),
    "proxy": lambda place: reading(types.MappingProxyType({"a": place}), lambda table: table["a"]),
    "table": lambda place: reading(
        {(n, "x"): {place} for n in range(999)}, lambda t: min(t[7, "x"])
    ),
    "model": lambda place: reading(pydantic.create_model("M", n=(int, place)), lambda m: m().n),
    "globals": lambda place: reading(eval("lambda: globals()['n']", {"n": place}), lambda f: f()),
    "cached": lambda place: versioned(functools.cache(closure(place))),
}


@pytest.mark.parametrize("make", KINDS.values(), ids=KINDS)
def test_a_store_goes_on_with_the_same_agent_and_refuses_another(make, tmp_path):
    digest(make(1), 3, store=tmp_path)
    before = contents(tmp_path)
    with pytest.raises(boardsim.InputError, match="has other code or values"):
        digest(make(2), store=tmp_path)
    assert contents(tmp_path) == before
    assert digest(make(1), store=tmp_path) == placed(1)


@pytest.mark.parametrize("kind", ["closure", "default", "global", "partial", "class"])
def test_a_fingerprint_survives_the_way_to_a_cluster(kind):
    sent = cloudpickle.loads(cloudpickle.dumps(agent := KINDS[kind](1)))
    assert Fingerprint(sent, "").text == Fingerprint(agent, "").text


def test_two_agents_of_one_name_are_two_in_a_result_and_in_a_store(tmp_path):
    def greedy(state, rng):
        return at(state, 2)

    agents = [closure(0), closure(-1), versioned(greedy), "greedy"]
    stored = boardsim.match("azul", agents=agents, games=4, store=tmp_path)
    assert stored.agents == ["choose", "choose #2", "own greedy", "greedy"]
    assert stored.duels == boardsim.match("azul", agents=agents, games=4, store=tmp_path).duels
    assert stored.duels == boardsim.match("azul", agents=agents, games=4).duels
    method, part = Weighted(weights(1)), functools.partial(pick, 3)
    labels = boardsim.simulate(
        boardsim.game("azul", 3), agents=[method.choose, method.choose, part], games=1
    ).agents
    assert labels == ["choose", "choose", "pick(3)"]


@pytest.mark.usefixtures("small_effort")
def test_a_study_keeps_the_games_of_two_agents_of_one_name_apart(tmp_path):
    game, agents = boardsim.game("azul", max_rounds=1), [closure(0), closure(1), closure(2)]
    asked = {"effort": "quick", "only": "seats", "agents": agents}
    stored = [boardsim.balance(game, **asked, store=tmp_path).findings for _ in range(2)][-1]
    assert [f.estimates for f in stored] == [
        f.estimates for f in boardsim.balance(game, **asked).findings
    ]


def test_what_cannot_be_looked_into_needs_the_user_to_vouch_for_it(tmp_path):
    agent = Weighted(weights(1), book := sqlite3.connect(":memory:"))
    agent.name = "a name vouches for nothing"
    with pytest.raises(boardsim.InputError, match=r"holds a Connection.*fingerprint ="):
        digest(agent, store=tmp_path / "run")
    assert not (tmp_path / "run").exists()
    agent.fingerprint = "first book"
    assert digest(agent, store=tmp_path / "run") == placed(1)
    book.close()


class Counting:
    version = 1

    def __init__(self, matters):
        self.calls, self.matters = 0, matters

    def __call__(self, state, rng):
        self.calls += 1
        return at(state, self.calls * self.matters)


def test_state_that_changes_later_games_is_refused_and_a_mere_cache_is_not(tmp_path):
    with ThreadPoolExecutor(2) as pool:
        for apart in ({"store": tmp_path}, {"executor": pool}):
            with pytest.raises(boardsim.InputError, match="keeps state that changes its later"):
                digest(Counting(True), **apart)
            agent = Counting(False)
            assert [digest(agent, games, **apart) for games in (3, 6)][-1] == placed(0)
    assert digest(Counting(False), store=tmp_path) == placed(0)


def test_a_record_is_of_the_game_that_was_played_or_is_refused(tmp_path):
    def play(agent):
        return boardsim.simulate("azul", games=9, agents=agent, per_game=True)

    cached = play(Counting(False))
    for index in (7, 0, 8):
        assert cached.record(index)["scores"] == cached.columns["scores"][index].tolist()
    changed, own_chance = Weighted(weights(1)), random.Random(0)
    results = [
        play(Counting(True)),
        play(lambda s, _: at(s, own_chance.randrange(99))),
        play(changed),
    ]
    results[-1].record(5)
    changed.weights[700] = 2
    for result in results:
        with pytest.raises(boardsim.InputError, match=r"game 5 cannot be played again.*records="):
            result.record(5)


def test_an_agent_with_chance_of_its_own_can_still_be_stored(tmp_path):
    def choose(state, rng):
        return random.choice(state.legal_actions())

    for games in (4, 8):
        result = boardsim.simulate("azul", games=games, agents=versioned(choose), store=tmp_path)
    assert result.games == 8


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(textwrap.dedent(text))


BOTS = {
    "on a path": "import sys; sys.path.insert(0, __file__[:-6] + 'bare'); import level\n"
    "choose = lambda s, rng: s.legal_actions()[level.PLACE]",
    "in a folder": "from bare.level import *\nchoose = lambda s, rng: s.legal_actions()[PLACE]",
    "at the top": "import helper\ndef choose(s, rng): return s.legal_actions()[helper.PLACE]",
    "by name": "from helper import PLACE\ndef choose(s, rng): return s.legal_actions()[PLACE]",
    "when called": "def choose(s, rng):\n import helper\n return s.legal_actions()[helper.PLACE]",
    "in a package": "from tools.deep import at\nchoose = lambda s, rng: s.legal_actions()[at()]",
}


def write_bot(folder, place, code=BOTS["at the top"]):
    write(f"{folder}/bot.py", f"__version__ = 1\n{code}\n")
    write(f"{folder}/helper.py", f"PLACE = {place:2}\n")
    write(f"{folder}/tools/__init__.py", "")
    write(f"{folder}/bare/level.py", f"PLACE = {place:2}\n")
    write(f"{folder}/tools/deep.py", "def at():\n import helper\n return helper.PLACE\n")
    return f"{folder}/bot.py@choose"


@pytest.mark.parametrize("code", BOTS.values(), ids=BOTS)
def test_each_bot_plays_by_its_own_helper_as_it_now_is(code, tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    bots = [write_bot(tmp_path / name, place, code) for name, place in (("a", 0), ("b", -1))]
    expected = boardsim.simulate("azul", games=6, agents=[closure(0), closure(-1)]).digest
    assert boardsim.simulate("azul", games=6, agents=bots).digest == expected
    with ThreadPoolExecutor(3) as pool:
        assert boardsim.simulate("azul", games=6, agents=bots, executor=pool).digest == expected

    assert [digest(bots[0], n, store=tmp_path / "run") for n in (3, 6)][-1] == placed(0)
    write_bot(tmp_path / "a", -1, code)
    assert digest(bots[0]) == placed(-1)
    for other in bots:
        with pytest.raises(boardsim.InputError, match="has other code or values"):
            digest(other, store=tmp_path / "run")
    with pytest.raises(boardsim.InputError, match="has other code or values"):
        boardsim.load(tmp_path / "run", agents=[bots[1], "random"])
    moved = write_bot(tmp_path / "moved", 0, f"# A comment changes no game.\n{code}")
    assert digest(moved, store=tmp_path / "run") == placed(0)


def test_a_helper_never_passes_for_a_module_that_the_caller_has(tmp_path, monkeypatch):
    write(tmp_path / "mine" / "shared.py", "PLACE = 0\n")
    write(tmp_path / "shared.py", "PLACE = -1\n")
    bot = write_bot(tmp_path, 0, BOTS["at the top"].replace("helper", "shared"))
    monkeypatch.syspath_prepend(tmp_path / "mine")
    assert importlib.import_module("shared").PLACE == 0
    with pytest.raises(boardsim.InputError, match="shared is already imported from"):
        digest(bot)
    del sys.modules["shared"]
    assert digest(bot) == placed(-1)
    assert importlib.import_module("shared").PLACE == 0
    del sys.modules["shared"]


def test_weights_that_are_read_during_play_are_checked_by_play(tmp_path):
    (file := tmp_path / "weights.txt").write_text("0")
    code = f"""
        import functools, pathlib
        __version__ = 1
        weights = functools.cache(lambda: int(pathlib.Path({str(file)!r}).read_text()))
        choose = lambda state, rng: state.legal_actions()[weights()]
    """
    write(tmp_path / "bot.py", code)
    digest(bot := f"{tmp_path}/bot.py@choose", store=tmp_path / "run")
    file.write_text("-1")
    with pytest.raises(boardsim.InputError, match="no longer plays its first games alike"):
        digest(bot, store=tmp_path / "run")


def test_a_store_of_the_first_release_refuses_another_bot(cli, tmp_path):
    run = shutil.copytree(FORMAT_1 / "own-agent" / "match", tmp_path / "run")

    def match(place, games):
        bot = write_bot(tmp_path, place)
        return cli("match", "azul", bot, "greedy", "--games", games, "--store", run)

    before = contents(run)
    assert "no longer plays its first games alike" in match(0, 8).refusal()
    assert before.items() <= contents(run).items()
    assert match(-1, 8).status == 0
    assert "has other code or values" in match(0, 8).refusal()


def test_a_fingerprint_is_the_same_in_another_process(tmp_path):
    code = """
        import collections, dataclasses, enum, logging, re
        from os import environ
        from random import choice
        import numpy as np
        __version__, log = 1, logging.getLogger(__name__)
        Mode = enum.Enum("Mode", "BOLD SHY")
        @dataclasses.dataclass
        class Bot:
            words: frozenset = frozenset("abcdefg")
            def __call__(self, state, rng):
                log.debug("%s", (choice, environ, Mode.SHY, TABLE, re.compile("a")))
                log.debug("%s", "x" in {"x", "y", "z"})
                return state.legal_actions()[0]
        TABLE, choose = collections.defaultdict(list, a=[np.ones(3), np.float32(2)]), Bot()
    """
    write(tmp_path / "bot.py", code)
    digest(bot := f"{tmp_path}/bot.py@choose", 3, store=tmp_path / "run")
    command = f"boardsim simulate azul --games 6 --agents {bot},random --store {tmp_path}/run"
    assert placed(0) in subprocess.check_output([sys.executable, "-m", *command.split()], text=True)


def test_a_worker_never_plays_by_stale_code_and_survives_an_exit(tmp_path, monkeypatch):
    write(
        tmp_path / "levels.py",
        "LEVEL = 0\ndef choose(s, rng): return s.legal_actions()[LEVEL]\n"
        "def remembering(seen, s, rng): return seen.setdefault(str(s), s.legal_actions()[0])",
    )
    monkeypatch.syspath_prepend(tmp_path)
    levels = importlib.import_module("levels")
    remembering = levels.remembering
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        for place in (0, -1):
            assert digest(write_bot(tmp_path / "a", place), executor=pool) == placed(place)
        lazy = "import functools, pathlib\nfile = pathlib.Path(__file__ + '.txt')\n"
        lazy += "place = functools.cache(lambda: int(file.read_text()))"
        bot = write_bot(
            tmp_path / "c", 0, f"{lazy}\nchoose = lambda s, _: s.legal_actions()[place()]"
        )
        for place in (0, -1):
            write(tmp_path / "c" / "bot.py.txt", str(place))
            assert digest(bot, executor=pool) == placed(place)
        digest(cached := versioned(functools.partial(remembering, {})), store=tmp_path / "run")
        assert digest(cached, executor=pool) == placed(0)
        assert digest(levels.choose, executor=pool) == placed(0)
        levels.LEVEL = -1
        with pytest.raises(boardsim.InputError, match="other code or values on a worker"):
            digest(levels.choose, executor=pool)
        with pytest.raises(boardsim.InputError, match="SystemExit: 3"):
            digest(write_bot(tmp_path / "b", 0, "choose = lambda s, rng: exit(3)"), executor=pool)
        assert digest("greedy", executor=pool) == digest("greedy")
    del sys.modules["levels"]


def test_a_target_function_gets_the_records_of_the_games_that_it_is_shown():
    def by_records(result):
        scores = [result.record(index)["scores"][0] for index in range(result.games)]
        assert np.mean(scores) == pytest.approx(result.mean_score[0])
        return result.mean_score[0]

    played = {"games": 256, "agents": "random", "confirm": "greedy"}
    boardsim.tune("azul", over={"row_bonus": [1]}, target=by_records, **played)


def test_a_refusal_tells_how_to_vouch_for_an_agent_that_only_seems_changed(tmp_path):
    def started_at(moment):
        return reading(moment, lambda _: 0)

    digest(started_at(1.5), 3, store=tmp_path)
    with pytest.raises(boardsim.InputError, match="fingerprint = '") as refusal:
        digest(later := started_at(2.5), store=tmp_path)
    later.fingerprint = str(refusal.value).split("'")[-2]
    assert digest(later, store=tmp_path) == placed(0)
