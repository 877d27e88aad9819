import json
import math
from dataclasses import replace

import pytest

import boardsim
from boardsim.records.course import course_of
from boardsim.stats.estimate import Estimate
from boardsim.studies.review import judge
from boardsim.studies.review.turning_points import turning_points
from tests.calibration import chances_and_wins, in_band
from tests.kit.support import EXAMPLES, example
from tests.runs.support import comparable
from tests.support import TABLES

QUICK = "expert:nodes=2000"


@pytest.fixture(autouse=True)
def few_playouts(monkeypatch):
    monkeypatch.setattr(judge, "_PLAYOUTS", range(100, 101))


def short(name, players=2):
    return boardsim.game(name, players, **{"max_rounds" if name == "azul" else "turns": 2})


def played(game, agents="random", index=0):
    return boardsim.simulate(game, games=index + 1, agents=agents).record(index)


def cut(record, events):
    kept = {key: value for key, value in record.items() if key not in ("scores", "winners")}
    return kept | {"events": events}


@pytest.mark.parametrize(("name", "players"), TABLES)
def test_every_move_is_judged(name, players, cli, tmp_path):
    record = played(short(name, players))
    (path := tmp_path / "game.jsonl").write_text(json.dumps(record))
    printed = cli("review", path, "--agent", QUICK, "--json").json()
    assert comparable(printed) == comparable(boardsim.review(path, agent=QUICK, threads=1))
    course = course_of(record, "reference", None)
    for move, told in zip(course.moves, printed["moves"], strict=True):
        state = move.before
        assert (told["player"], told["action"]) == (
            state.player,
            state.game.action_name(move.action),
        )
        values = {each.name: each.value for each in boardsim.advise(state, QUICK)}
        assert told["best"] in values
        lost = max(0, next(iter(values.values())) - values[told["action"]])
        assert told["loss"] == pytest.approx(lost, abs=0.006)
        assert sum(told["win_chance"]) == pytest.approx(1)
    winners = record["winners"]
    assert told["win_chance"] == [(seat in winners) / len(winners) for seat in range(players)]


def test_weaker_players_lose_more():
    def mean_losses(agents):
        moves = boardsim.review(played("azul", agents), agent="expert").moves
        return [sum(m["loss"] for m in moves if m["player"] == seat) for seat in (0, 1)]

    expert, greedy = mean_losses("expert,greedy")
    assert 4 * expert < greedy < mean_losses("random,greedy")[0]


@pytest.mark.parametrize("name", ["azul", "pergola"])
def test_a_move_is_judged_without_what_came_later(name):
    """The draws that follow it are cut off with the rest."""
    record = played(short(name))
    whole, word = boardsim.review(record, agent=QUICK).moves, ("deal", "draw")
    for end, event in enumerate(record["events"]):
        if event.startswith(word) and not record["events"][end - 1].startswith(word) and end:
            part = boardsim.review(cut(record, record["events"][:end]), agent=QUICK).moves
            assert part == whole[: len(part)] != whole


def test_a_move_is_judged_without_the_others_cards():
    game = example("bluff")
    firsts = {}
    for index in range(20):
        record = played(game, index=index)
        move = course_of(record, "scalar", game._kind).moves[0]
        found = boardsim.review(record, game=game, agent=QUICK).moves[0]
        firsts.setdefault((str(move.before), move.action), {})[move.before._text_for(None)] = found
    assert max(map(len, firsts.values())) > 1
    for by_truth in firsts.values():
        first, *others = by_truth.values()
        assert all(other == first for other in others)


def test_a_blunder_in_a_designers_game_is_the_turning_point(cli, tmp_path):
    game = example("tic_tac_toe")
    # The first seat has two in a row, and neither wins nor blocks.
    events = [game.action_name(cell) for cell in (0, 3, 1, 4, 8, 5)]
    (path := tmp_path / "game.jsonl").write_text(json.dumps(cut(played(game), events)))
    assert "--game FILE" in cli("review", path).refusal()
    found = boardsim.review(path, game=EXAMPLES / "tic_tac_toe.py")
    blunder = found.moves[4]
    assert (blunder["best"], found.unit) == (game.action_name(2), "percentage points")
    assert blunder["loss"] > 90
    assert blunder["win_chance"][0] < 0.2 < 0.8 < found.moves[3]["win_chance"][0]
    assert ["5", f"Seat 1: {events[4]}. Better: {blunder['best']}"] in [
        row[:2] for row in found._turning_points().rows
    ]


@pytest.mark.parametrize(
    ("name", "players", "agent", "games"),
    [("azul", 2, "greedy", 1500), ("azul", 3, "skilled", 1200), ("pergola", 2, "skilled", 400)],
)
def test_of_the_positions_given_70_percent_about_as_many_are_won(name, players, agent, games):
    chances, wins = chances_and_wins(boardsim.game(name, players), agent, games, 32)
    for low, high in ((0, 0.1), (0.2, 0.4), (0.6, 0.8), (0.9, 1)):
        count, given, won = in_band(chances, wins, low, high)
        assert count > 60
        assert abs(won - given) < 0.02 + 2.5 * math.sqrt(given * (1 - given) / count)


def test_a_turning_point_needs_more_than_one_agents_word():
    first, second = course_of(played(short("azul")), "scalar", None).moves[:2]
    first = replace(first, draws=["deal"])

    def chances(*shares):
        return judge.Chances([[Estimate(p, p, p), Estimate(1 - p, 0, 1)] for p in shares])

    def found(loss, after, drawn=None):
        later = chances(*drawn or after)
        judged = [
            judge.Judgement(first, first.action, loss, chances(0.5, 0.5), chances(*after)),
            judge.Judgement(second, second.action, 0, later, later),
        ]
        return [(each.cause.split()[0], each.seat) for each in turning_points(judged)]

    assert found(3, (0.3, 0.4), drawn=(0.1, 0.1)) == [("Seat", 0), ("Luck", 1)]
    assert found(0.2, (0.3, 0.4)) == found(3, (0.1, 0.6)) == found(3, (0.8, 0.8)) == []
    assert found(3, (0.36, 0.5), drawn=(0.43, 0.57)) == [("Seat", 0)]
    assert found(3, (0.47, 0.47)) == found(0, (0.5, 0.5), drawn=(0.9, 0.5)) == []


def test_the_terminal_and_the_page(cli, open_page, tmp_path):
    record = played(boardsim.game("azul", 3), "greedy")
    (path := tmp_path / "games.jsonl").write_text(f"\n{json.dumps(record)}\n")
    found = boardsim.review(record, agent=QUICK)
    printed = cli("review", path, "--line", 2, "--agent", QUICK, "--html", tmp_path / "a.html").out
    number, worst = max(enumerate(found.moves, 1), key=lambda each: each[1]["loss"])
    assert "Turning points" in printed
    assert any(
        line.split()[:1] == [str(number)] and worst["best"] in line for line in printed.splitlines()
    )
    page = open_page(tmp_path / "a.html")
    assert page.locator("#curve polyline").count() == 3
    page.locator(f"[data-step='{number}']").first.click()
    assert f"Better was {worst['best']}" in page.inner_text("#remark")
    shown = page.inner_html("#picture")
    page.click("#better")
    assert page.inner_html("#picture") != shown
    page.click("#better")
    assert page.inner_html("#picture") == shown
    page.keyboard.press("End")
    assert f"seat {record['winners'][0] + 1}: 100%" in page.inner_text("#chances")
    page.click("#curve", position={"x": 0, "y": 5})
    assert page.inner_text("#count").startswith("Step 0 ")


def test_tables_figures_and_progress():
    calls = []
    found = boardsim.review(played(short("azul")), agent=QUICK, progress=lambda *a: calls.append(a))
    assert calls == [(n, len(found.moves)) for n in range(len(found.moves) + 1)]
    frame = found.to_pandas()
    assert frame.query("metric == 'loss'")["value"].tolist() == [m["loss"] for m in found.moves]
    chances = frame.query("metric == 'win_chance' and seat == 1")
    assert chances["value"].tolist() == [move["win_chance"][1] for move in found.moves]
    assert (chances["low"] < chances["high"]).all()
    assert frame.attrs["boardsim"]["agents"] == [QUICK]
    assert list(found.figures()["Chance of winning"].data[3].y) == chances["value"].tolist()


def test_ctrl_c_keeps_the_moves_so_far(tmp_path):
    def stop(finished, total):
        if finished == 3:
            raise KeyboardInterrupt

    with pytest.raises(boardsim.Interrupted) as raised:
        boardsim.review(played("azul"), agent=QUICK, progress=stop)
    assert (len(raised.value.partial.moves), raised.value.partial.partial) == (3, True)
    raised.value.partial.save_html(tmp_path / "part.html")


def test_bad_input(cli, tmp_path):
    def refusal(record, *arguments):
        (path := tmp_path / "game.jsonl").write_text(json.dumps(record))
        return cli("review", path, *arguments).refusal()

    record = played("azul")
    assert "line 1: the record has the scores" in refusal(record | {"scores": [900, 0]})
    assert "line 1: it has 0 moves" in refusal(cut(record, record["events"][:1]))
    assert "no record on line 2" in refusal(record, "--line", 2)
    assert "needs expert or skilled" in refusal(record, "--agent", "random")
    assert "needs expert or skilled" in refusal(record, "--agent", "expert:avoid=floor")
    assert "game.jsonl" in refusal(record, "--html", tmp_path / "game.jsonl")
    endless = played(boardsim.game("azul", max_rounds=300), lambda s, _: s.legal_actions()[-1])
    assert "a review takes 1 to 2,000" in refusal(endless)
