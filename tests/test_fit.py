"""`boardsim fit`, and the files of weights that it writes."""

import base64
import json
import pickle
from dataclasses import replace

import numpy as np
import pytest

import boardsim
from boardsim import _core
from boardsim.agents import weights as files
from boardsim.agents.specs import parse_spec
from boardsim.fitting.self_play import SelfPlay
from boardsim.fitting.training import train
from boardsim.model.definition import Generation, Plan
from boardsim.play.task import release
from boardsim.studies import fit as study
from boardsim.studies.advise import ranking
from boardsim.support.checksums import checksum
from tests.runs.test_released_stores import FORMAT_1
from tests.support import after_actions

pytestmark = pytest.mark.native

AZUL = boardsim.game("azul")
RICH = boardsim.game("azul", column_bonus=30)


@pytest.fixture(autouse=True)
def _tiny_effort(monkeypatch):
    monkeypatch.setitem(study.EFFORTS, "quick", 0.001)


@pytest.fixture
def file(tmp_path):
    """Weights for RICH that differ from the shipped ones in every network."""
    arrays = {name: [n // 2 for n in own] for name, own in files.arrays_for(AZUL).items()}
    (path := tmp_path / "own.weights").write_text(
        files.Weights.from_arrays(arrays, RICH, False).to_text()
    )
    return path


def rewrite(path, change):
    """As a release would that meant the change, and so with a checksum that fits."""
    document = json.loads(path.read_text())
    del document["sha256"]
    change(document)
    path.write_text(json.dumps(document | {"sha256": checksum(document)}))


def digest(agent, game=RICH):
    return boardsim.simulate(game, agents=agent, games=6).digest


def fitted(game, plan):
    weights = train(game, plan, 0, 2, lambda games: None)
    return replace(parse_spec("skilled", game), weights=weights)


def test_the_command_writes_weights_that_specs_take(cli, tmp_path):
    out = tmp_path / "rich.weights"
    done = cli(
        "fit", "azul", "--set", "column_bonus=30", "--effort", "quick", "--out", out, "--json"
    )
    printed = done.json()
    assert [each["agent"] for each in printed["matches"]] == ["skilled", "expert:nodes=1000"]
    assert printed["win_share"] == printed["matches"][0]["win_share"]
    assert done.err.count("Played") >= 5
    assert json.loads(out.read_text())["fitted_to"] == {"players": 2, "rules": {"column_bonus": 30}}
    agent = parse_spec(f"skilled:weights={out}", RICH)
    assert agent.identity() == {"spec": f"skilled:weights={printed['checksum']}"}
    assert agent.weights.arrays().keys() == files.arrays_for(RICH).keys()
    assert agent.weights.arrays() != files.arrays_for(RICH)


def test_a_fit_depends_on_its_seed_and_not_on_its_threads():
    solo = boardsim.game("pergola", 1, turns=4)
    one, three, other = (
        boardsim.fit(solo, effort="quick", seed=seed, threads=threads)
        for seed, threads in ((0, 1), (0, 3), (1, 1))
    )
    assert one.checksum == three.checksum != other.checksum
    assert (one.win_share, one.margin) == (None, three.margin)


def test_an_evaluation_is_learned_from_nothing():
    game = boardsim.game("pergola", turns=5)
    plan = Plan([Generation("skilled", 500, 0.01)] * 6, starts_anew=True)
    learned, blank = fitted(game, plan), fitted(game, replace(plan, generations=[]))
    assert boardsim.match(game, agents=[learned, blank], games=400).margin.low > 0.3


def test_a_policy_is_learned_from_nothing():
    plan = Plan([Generation("greedy", 200, 0.1, chunk=50, for_policy=True)], True, True)
    learned = fitted(AZUL, plan).weights
    assert learned.is_fitted_to(RICH)

    def with_policy(policy):
        arrays = files.arrays_for(AZUL) | {"policy": policy}
        return replace(
            parse_spec("skilled", AZUL), weights=files.Weights.from_arrays(arrays, AZUL, True)
        )

    policy = learned.arrays()["policy"]
    agents = [with_policy(policy), with_policy([0] * len(policy))]
    assert boardsim.match(AZUL, agents=agents, games=100).margin.low > 20


@pytest.mark.parametrize("agent", ["skilled", "expert:nodes=50"])
def test_an_agent_is_known_by_its_weights_and_not_by_their_path(agent, file):
    own = parse_spec(f"{agent}:weights={file}", RICH)
    sent = pickle.dumps(own)
    moved = parse_spec(f"{agent}:weights={file.rename(file.with_name('moved'))}", RICH)
    file.with_name("moved").unlink()
    assert own.identity() == moved.identity() != parse_spec(agent, RICH).identity()
    assert digest(pickle.loads(sent)) == digest(own) != digest(agent)


def test_a_stored_run_keeps_its_weights_and_refuses_others(file, tmp_path):
    run = {"agents": f"skilled:weights={file},greedy", "store": tmp_path / "run"}
    record = boardsim.simulate(RICH, games=4, **run).record(3)
    assert boardsim.simulate(RICH, games=5, **run).games == 5
    rewrite(file, lambda document: document["networks"].pop("policy-1"))
    with pytest.raises(boardsim.InputError, match="a different run"):
        boardsim.simulate(RICH, games=6, **run)
    file.unlink()
    assert boardsim.load(tmp_path / "run").record(3) == record


def test_a_result_says_when_the_weights_are_for_another_table(file):
    def notes(game):
        return boardsim.simulate(game, agents=f"skilled:weights={file}", games=1).notes

    assert notes(RICH) == []
    assert "other rules" in notes(AZUL)[0]
    assert notes(boardsim.game("azul", 3, column_bonus=30)) == notes(AZUL)


def test_a_file_of_another_release_gives_the_networks_that_are_known(file):
    rewrite(
        file,
        lambda document: document["networks"].update(
            {"policy-9": document["networks"].pop("policy-1")}
        ),
    )
    used, shipped = files.arrays_for(RICH, files.read_weights(file, RICH)), files.arrays_for(RICH)
    assert [name for name in used if used[name] == shipped[name]] == ["policy"]


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_the_weights_of_the_first_release_open(name):
    game = boardsim.game(name)
    for agent in ("skilled", "expert:nodes=20"):
        first = f"{agent}:weights={FORMAT_1 / name}.weights"
        assert digest(first, game) != digest(agent, game)
        assert boardsim.match(game, agents=[first, "greedy"], games=40).margin.low > 0


def test_expert_gives_a_small_network_the_values_that_skilled_does():
    state = after_actions(AZUL, 14)
    skilled, expert = (
        {each.name: each.value for each in boardsim.advise(state, spec)}
        for agent in ("skilled", "expert:nodes=1")
        for spec in [f"{agent}:weights={FORMAT_1 / 'azul.weights'}"]
    )
    assert skilled == expert
    assert len(set(expert.values())) > 10


def stages(game, games):
    played = SelfPlay(game, game._training, 0, 1, False, lambda games: None)
    return played.play(Generation("skilled", games, 0, chunk=games), None).stages()


def test_the_evaluation_learns_from_every_stage_at_which_it_is_asked():
    """A search ends where a round does, although no choice is ever made there."""
    found = stages(AZUL, 20)
    assert set(range(1, 10)) <= {bucket for bucket, _ in found}
    before_deals = [bucket for bucket, awaits_chance in found if awaits_chance]
    assert len(before_deals) >= 20 * 4 * 2
    assert not any(bucket % 2 for bucket in before_deals)


def test_a_round_and_its_end_are_the_same_stage_when_the_rounds_are_limited():
    found = stages(boardsim.game("azul", max_rounds=3), 1)
    assert list(dict.fromkeys(bucket for bucket, _ in found)) == [5, 4, 3, 2, 1, -1]


@pytest.mark.parametrize("slips", [0, 10])
def test_the_networks_learn_what_play_without_slips_will_score(slips):
    """The trainer's floats and the agents' integers must agree too, in every layer."""
    solo = boardsim.game("pergola", 1, turns=3)
    played = SelfPlay(solo, replace(solo._training, slips=slips), 0, 2, False, lambda games: None)
    examples = played.play(Generation("skilled", 24_000, 0), None)
    trainer = _core.Trainer(solo._native, _core.Weights({}), 0, False)
    for number in range(8):
        trainer.learn(examples, 0.01 * (1 - number / 8), 0.6)
    weights = files.Weights.from_arrays(files.arrays_of(trainer.weights()), solo, False)
    assert any(weights.arrays()["deep_second"])
    scored = boardsim.simulate(solo, agents="skilled", games=2000).mean_score[0]
    for spec in ("skilled", "expert:nodes=1"):
        agent = replace(parse_spec(spec, solo), weights=weights)
        hopes = [ranking(solo.new_state(seed), agent, 0)[0][1] for seed in range(300)]
        # Its best action is better than its teacher's, and the best of several guesses is too high.
        own = boardsim.simulate(solo, agents=[agent], games=1000).mean_score[0]
        assert scored < sum(hopes) / 300 < own + 0.8


def test_every_cpu_level_fits_the_same_weights(cpu_level, monkeypatch):
    plan = Plan([Generation("skilled", 10, 0.5, 10), Generation("greedy", 5, 0.5, 5, True)])
    own = fitted(boardsim.game("azul"), plan).weights
    assert own.arrays() != files.arrays_for(AZUL)
    monkeypatch.setenv("BOARDSIM_CPU", "portable")
    assert fitted(boardsim.game("azul"), plan).weights == own


def test_other_weights_in_an_installation_are_noticed(file, tmp_path, monkeypatch):
    def stored(agent, games):
        return boardsim.simulate(AZUL, games=games, agents=agent, store=tmp_path / agent)

    stored("skilled", 2), stored("greedy", 2)
    before, other = release("azul"), files.read_weights(file, AZUL)
    monkeypatch.setattr(files, "_shipped", lambda path: other)
    assert release("azul") != before
    assert stored("greedy", 4).games == 4
    with pytest.raises(boardsim.InputError, match="played with other weights"):
        stored("skilled", 4)


def with_inputs(text):
    return lambda document: document["networks"]["value-1"].update(inputs=text)


TOO_LARGE = base64.b64encode(b"\x00\x70" * len(files.arrays_for(AZUL)["inputs"])).decode()


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (lambda document: document.update(game="pergola"), "for 'pergola', not for Azul"),
        (lambda document: document.update(format=2), "its format is 2"),
        (lambda document: document.update(networks={"value-9": {}}), "none of its networks"),
        (lambda document: document.pop("fitted_to"), "a part is missing"),
        (with_inputs("AAAA" * 2), "does not fit"),
        (with_inputs(TOO_LARGE), "does not fit"),
        (with_inputs("?"), "cannot be read"),
        (with_inputs(7), "cannot be read"),
    ],
)
def test_weights_that_do_not_fit_are_refused(cli, file, change, complaint):
    rewrite(file, change)
    assert complaint in cli("simulate", "azul", "--agents", f"skilled:weights={file}").refusal()


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (lambda raw: raw[:5000], "cut off"),
        (lambda raw: raw.replace(b'"column_bonus": 30', b'"column_bonus": 31'), "checksum"),
        (lambda raw: pickle.dumps(raw[100:]), "not a file of weights"),
        (lambda raw: b"[" * 100_000, "not a file of weights"),
        (lambda raw: b"", "not a file of weights"),
    ],
)
def test_a_damaged_file_is_refused(cli, file, spoil, complaint):
    file.write_bytes(spoil(file.read_bytes()))
    assert complaint in cli("match", "azul", f"expert:weights={file}", "greedy").refusal()


def test_no_file_is_lost_or_awaited_in_vain(cli, file, tmp_path):
    (rules := tmp_path / "rules.toml").write_text("column_bonus = 30\n")
    assert "overwrite an input" in cli("fit", "azul", "--rules", rules, "--out", rules).refusal()
    assert "cannot write" in cli("fit", "azul", "--out", tmp_path / "no" / "file").refusal()
    balance = ("balance", "azul", "--agents", f"skilled:weights={file}", "--out", file)
    assert "overwrite an input" in cli(*balance).refusal()
    assert "cannot read" in cli("simulate", "azul", "--agents", "skilled:weights=none").refusal()


@pytest.mark.parametrize("is_there", [False, True])
def test_an_interrupted_fit_keeps_what_it_has_learned(cli, tmp_path, monkeypatch, is_there):
    def stop_halfway(finished, total):
        if finished > total // 2:
            raise KeyboardInterrupt

    monkeypatch.setitem(study.EFFORTS, "quick", 0.002)
    monkeypatch.setattr("boardsim.cli.fit._in_tenths", lambda: stop_halfway)
    out = tmp_path / "azul.weights"
    if is_there:
        out.write_text("a finished fit")
    stopped = cli("fit", "azul", "--effort", "quick", "--out", out, "--json")
    assert (stopped.status, json.loads(stopped.out)["partial"]) == (130, True)
    kept = tmp_path / "azul-partial-1.weights" if is_there else out
    plain, learned = (
        boardsim.simulate("azul", agents=agent, games=20).digest
        for agent in ("skilled", f"skilled:weights={kept}")
    )
    assert plain != learned
    assert (out.read_text() == "a finished fit") == is_there


def test_in_a_refit_of_pergola_expert_learns_nothing_from_the_games_of_skilled():
    game = boardsim.game("pergola", 3)
    plan = replace(game._training.refit, generations=[Generation("skilled", 50, 0.5, 50)])
    learned, shipped = fitted(game, plan).weights.arrays(), files.arrays_for(game)
    assert {name for name in shipped if learned[name] != shipped[name]} <= {"inputs", "outputs"}
    assert learned["inputs"] != shipped["inputs"]


@pytest.mark.parametrize(("name", "width"), [("azul", 64), ("pergola", 128)])
def test_hardly_a_unit_of_the_shipped_network_is_dead(name, width):
    """The weights of a unit that is never on decay to nothing."""
    rows = np.reshape(files.arrays_for(boardsim.game(name))["deep_inputs"], (-1, width))
    assert np.mean(rows.std(axis=0) < 1) < 0.05
