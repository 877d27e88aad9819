"""The native agents, in every game."""

import signal

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import boardsim
from boardsim.agents.specs import parse_spec
from boardsim.games import registry
from tests.azul.drawn_rules import azul_games, none, walls
from tests.pergola.drawn_rules import all_tools_alike, pergola_games
from tests.support import TABLES, after_actions, assert_same_games, rows, totals

pytestmark = pytest.mark.native

QUICK = ["greedy", "skilled", "mcts:iterations=12", "expert:nodes=400"]
GAMES = [
    *(boardsim.game(*table) for table in TABLES),
    boardsim.game("azul", wall="gray"),
    boardsim.game("pergola", leaves_face_up=False, jar_check="turn"),
]
greedy_specs = st.sampled_from(["random", "greedy", "greedy:noise=0.3", "greedy:noise=1"])


@settings(max_examples=80)
@given(azul_games(max_rounds=7) | pergola_games(), st.integers(0, 2**64 - 1), st.data())
def test_greedy_plays_like_its_twin_under_drawn_rules(game, seed, data):
    agents = ["greedy", *(data.draw(greedy_specs) for _ in range(game.players - 1))]
    native, twin = (
        rows(game, games=2, agents=agents, seed=seed, engine=e) for e in ("scalar", "reference")
    )
    assert_same_games(native, twin)


@pytest.mark.parametrize("name", registry.GAMES)
def test_greedy_plays_like_its_twin_under_the_standard_rules(name):
    played = {"games": 25, "agents": ["greedy", "greedy:noise=0.2"]}
    assert_same_games(rows(name, **played), rows(name, **played, engine="reference"))


@settings(max_examples=50)
@given(
    azul_games(
        max_factories=8, wall=walls(has_blanks=False), doubled_spaces=none, shape_bonuses=none
    ),
    st.integers(0, 2**64 - 1),
    st.data(),
)
def test_greedy_plays_alike_in_the_kernel(cpu_level, game, seed, data):
    rules = game.rules
    if rules["factories"] == "auto":
        rules["tiles_per_factory"] = 4
    game = boardsim.game("azul", game.players, **rules)
    agents = ["greedy", *(data.draw(greedy_specs) for _ in range(game.players - 1))]
    simd, scalar = (
        rows(game, games=70, agents=agents, seed=seed, engine=e) for e in ("simd", "scalar")
    )
    assert_same_games(simd, scalar)


@settings(max_examples=50)
@given(
    azul_games(
        max_factories=8,
        wall=walls(has_blanks=False),
        doubled_spaces=none,
        shape_bonuses=none,
        starter=st.just("marker"),
        clamp_score=st.just(True),
    ),
    st.integers(0, 2**64 - 1),
    st.data(),
)
def test_skilled_plays_alike_in_the_kernel(cpu_level, game, seed, data):
    auto = {"tiles_per_factory": 4} if game.rules["factories"] == "auto" else {}
    game = boardsim.game("azul", game.players, **game.rules | auto)
    specs = st.sampled_from(["skilled", "skilled:noise=0.3", "skilled:noise=1"])
    agents = [data.draw(specs), *(data.draw(specs | greedy_specs) for _ in range(game.players - 1))]
    simd, scalar = (
        rows(game, games=70, agents=agents, seed=seed, engine=e) for e in ("simd", "scalar")
    )
    assert_same_games(simd, scalar)


@pytest.mark.parametrize(
    ("rules", "engine"),
    [
        ({"factories": 11, "tiles_per_factory": 3}, "simd"),
        ({"factories": 12, "tiles_per_factory": 3}, "scalar"),
        ({"tiles_per_factory": 6, "tiles_per_color": 40, "factories": 8}, "simd"),
        ({"starter": "rotate"}, "scalar"),
        ({"clamp_score": False}, "scalar"),
    ],
    ids=str,
)
def test_skilled_at_the_limits_of_the_kernel(rules, engine):
    game = boardsim.game("azul", 4, **rules)
    chosen, scalar = (rows(game, games=100, agents="skilled", engine=e) for e in ("auto", "scalar"))
    assert chosen.engine == engine
    assert_same_games(chosen, scalar)


@pytest.mark.parametrize("agent", QUICK)
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_a_game_depends_on_nothing_but_its_seed_and_index(game, agent, monkeypatch):
    result = rows(game, games=4, agents=agent, threads=1)
    # A record is played by new agents, so this also shows that none carries anything over.
    assert boardsim.replay(result.record(3)).scores == result.columns["scores"][3].tolist()
    monkeypatch.setenv("BOARDSIM_CPU", "portable")
    portable = boardsim.game(game.name, game.players, **game.rules)
    assert totals(boardsim.simulate(portable, games=4, agents=agent, threads=3)) == totals(result)


@pytest.mark.parametrize("agent", QUICK)
@pytest.mark.parametrize("game", GAMES, ids=repr)
def test_what_is_hidden_never_changes_a_choice_or_a_value(game, agent):
    native = game._native.make_agent(parse_spec(agent, game).spec(game))
    for actions in range(0, 45, 4):
        state = after_actions(game, actions)
        answers = [
            ask(state.resample(hidden)._inner, boardsim._core.Stream([1, 2, 3, 4]))
            for ask in (lambda *given: native.choose(*given, 0), native.rank)
            for hidden in (1, 2)
        ]
        assert answers[0] == answers[1] in state.legal_actions()
        assert answers[2] == answers[3]


@settings(max_examples=40)
@given(azul_games(max_rounds=6) | pergola_games(), st.sampled_from(QUICK[1:]), st.data())
def test_searching_agents_play_legally_under_drawn_rules_and_styles(game, agent, data):
    avoided, preferred = data.draw(st.permutations(list(game.options)))[:2]
    result = boardsim.simulate(game, games=1, agents=f"{agent}:avoid={avoided}:prefer={preferred}")
    assert boardsim.replay(result.record(0)).scores == result.mean_score


@pytest.mark.parametrize("agent", QUICK)
@pytest.mark.parametrize(
    "tool",
    [("double_magnolia", "ladybug"), ("insect_lantern", "drop_lantern"), ("red_hollyhock",) * 2],
)
def test_agents_finish_the_longest_games(agent, tool):
    assert boardsim.simulate(all_tools_alike(2, *tool), games=1, agents=agent).mean_rounds == 30


@pytest.mark.parametrize("agent", QUICK)
def test_advice_covers_every_action_and_finds_the_move_that_wins(agent):
    game = boardsim.game("azul")
    empty = {"lines": [""] * 5, "wall": ["....."] * 5, "floor": "", "score": 20}
    almost = empty | {"wall": ["BYRK.", *["....."] * 4], "score": 16}
    table = {"factories": [""] * 5, "center": "W", "boards": [almost, empty], "marker": 1}
    turn = {"round": 5, "phase": "take", "player": 0, "starter": 0}
    state = game.state_from_dict(table | turn, engine="reference")
    advice = boardsim.advise(state, agent)
    assert sorted(each.action for each in advice) == state.legal_actions()
    assert advice[0].name == "white center l1"
    if agent != "greedy":
        assert advice[0].value == (16 + 5 + 2) - (20 - 1)


@pytest.mark.parametrize("spec", ["mcts:ms=2", "expert:ms=1"])
def test_an_agent_on_the_clock_says_so(spec):
    assert "depends on the machine" in boardsim.simulate("azul", games=1, agents=spec).notes[0]


@pytest.mark.parametrize(
    "think",
    [
        lambda: boardsim.simulate("azul", games=2, agents="expert:nodes=1e9"),
        lambda: boardsim.simulate("pergola", games=2, agents="mcts:iterations=1e9"),
        lambda: boardsim.advise(boardsim.game("azul").new_state(), "expert:nodes=1e9"),
        lambda: boardsim.advise(boardsim.game("pergola").new_state(), "expert:nodes=1e9"),
    ],
)
def test_ctrl_c_stops_a_search_that_would_take_hours(think):
    previous = signal.signal(signal.SIGALRM, signal.default_int_handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, 0.3)
        with pytest.raises(KeyboardInterrupt):
            think()
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, previous)


@pytest.mark.parametrize(
    ("spec", "complaint"),
    [
        ("expret", "did you mean 'expert'"),
        ("expert:node=5", "did you mean 'nodes'"),
        ("mcts:nodes=5", "unknown option 'nodes'"),
        ("random:noise=1", "takes no options"),
        ("expert:nodes", "KEY=VALUE"),
        ("expert:nodes=0", "nodes should be from 1"),
        ("expert:ms=5:ms=6", "given twice"),
        ("mcts:weights=x", "unknown option 'weights'"),
        ("skilled:weights=", "should be a path"),
        ("greedy:noise=1.5", "from 0 to 1"),
        ("greedy:noise=nan", "from 0 to 1"),
        ("greedy:avoid=markr", "did you mean 'marker'"),
        ("greedy:avoid=floor:prefer=floor", "avoid what it prefers"),
        ("my_bot.py", "my_bot.py@choose"),
    ],
)
def test_a_bad_spec_is_refused(cli, spec, complaint):
    assert complaint in cli("simulate", "azul", "--agents", spec).refusal()


@pytest.mark.parametrize(
    ("engine", "spec", "complaint"),
    [
        ("simd", "mcts", "only the random, greedy and skilled"),
        ("simd", "greedy:avoid=floor", "no avoid or prefer"),
        ("reference", "expert", "cannot play expert"),
    ],
)
def test_an_engine_that_lacks_an_agent_says_so(cli, engine, spec, complaint):
    assert complaint in cli("simulate", "azul", "--agents", spec, "--engine", engine).refusal()


def test_specs_as_people_write_them():
    result = boardsim.simulate(
        "azul", games=1, agents="Expert:Nodes=1,000, greedy:prefer=Colour-Bonus"
    )
    assert result.agents == ["expert:nodes=1,000", "greedy:prefer=color_bonus"]
