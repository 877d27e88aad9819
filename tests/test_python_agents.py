import sys

import pytest

import boardsim
from boardsim.games.registry import GAMES
from tests.support import assert_same_games, course, rows


def like_random(state, rng):
    actions = state.legal_actions()
    return actions[rng.below(len(actions))]


@pytest.mark.parametrize("name", GAMES)
def test_an_agent_that_draws_like_random_plays_the_same_games(name, engine):
    result = rows(name, games=10, agents=[like_random, "random"], engine=engine, threads=2)
    assert (result.agents, result.threads) == (["like_random", "random"], 1)
    assert_same_games(result, rows(name, games=10))


@pytest.mark.parametrize("name", GAMES)
def test_an_agent_cannot_foresee_chance_or_disturb_the_game(name, engine):
    def first_action(state, rng):
        return state.legal_actions()[0]

    foreseen = []

    def seer(state, rng):
        action = first_action(state, rng)
        foreseen.append(course(state, first_action))
        return action

    game = boardsim.game(name)
    end = game.new_state(0)
    truth = course(end, first_action)
    result = boardsim.simulate(game, games=1, agents=[seer, first_action], engine=engine)
    assert result.mean_score == end.scores
    assert all(future != truth[-len(future) :] for future in foreseen[:5])
    assert foreseen[1] != foreseen[0][-len(foreseen[1]) :]


def test_what_an_agent_is_shown_does_not_depend_on_the_engine():
    def hidden_draw(state, rng):
        actions = state.legal_actions()
        return state.game.action_name(actions[state._inner.hidden()[0] % len(actions)])

    results = (rows("azul", games=5, agents=hidden_draw, engine=e) for e in ("scalar", "reference"))
    assert_same_games(*results)


@pytest.mark.parametrize("answer", [179, None, "purple f1 l1", 10**30])
def test_an_illegal_answer_names_the_game_and_the_position(answer):
    with pytest.raises(boardsim.IllegalActionError, match="in game 0") as caught:
        boardsim.simulate("azul", agents=lambda state, rng: answer)
    assert "Azul, round 1" in caught.value.__notes__[0]


@pytest.fixture
def bot_folder(tmp_path, monkeypatch):
    (tmp_path / "my_bot.py").write_text(
        "def choose(state, rng):\n"
        "    print('thinking')\n"
        "    actions = state.legal_actions()\n"
        "    return actions[rng.below(len(actions))]\n"
        "def broken(state, rng):\n"
        "    return 1 / 0\n"
        "level = 3\n"
    )
    (tmp_path / "typo.py").write_text("def choose(:\n")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    sys.modules.pop("my_bot", None)


@pytest.mark.usefixtures("bot_folder")
class TestOnTheCommandLine:
    @pytest.mark.parametrize("spec", ["my_bot.py@choose", "my_bot@choose"])
    def test_an_agent_plays_and_its_prints_stay_out_of_the_json(self, cli, spec):
        result = cli(
            "simulate", "azul", "--games", 3, "--agents", f"random,{spec}", "--json"
        ).json()
        assert result["agents"] == ["random", spec]
        assert result["digest"] == boardsim.simulate("azul", games=3).digest

    @pytest.mark.parametrize(
        ("spec", "complaint"),
        [
            ("nobody.py@choose", "no such file"),
            ("nobody@choose", "No module named 'nobody'"),
            ("my_bot.py@chose", "did you mean 'choose'"),
            ("my_bot.py@level", "not a function"),
            ("typo.py@choose", "SyntaxError"),
        ],
    )
    def test_an_agent_that_cannot_be_loaded_is_refused(self, cli, spec, complaint):
        assert complaint in cli("simulate", "azul", "--agents", spec).refusal()

    def test_an_agent_that_raises_is_reported_with_its_line(self, cli):
        finished = cli("simulate", "azul", "--agents", "my_bot.py@broken")
        assert finished.status == 2
        assert "my_bot.py, line 6: ZeroDivisionError" in finished.err
        assert "failed in game 0" in finished.err
