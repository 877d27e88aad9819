import gzip
import json

import pytest

import boardsim

DEAL = "deal RKWW YKKW BYYW YRKW BBBW"


def short_record(*events, **keys):
    return {"format": 1, "game": "azul", "players": 2, "events": list(events), **keys}


@pytest.fixture(scope="module")
def record():
    return boardsim.simulate(boardsim.game("azul", 4, wall="gray"), games=9).record(8)


@pytest.fixture
def replay(cli, tmp_path):
    def call(content, *flags):
        (path := tmp_path / "games.jsonl").write_bytes(content)
        return cli("replay", path, *flags)

    return call


def lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records).encode()


def test_the_record_command_gives_the_game_of_the_simulation(cli, record):
    flags = ("--players", 4, "--set", "wall=gray", "--index", 8)
    assert cli("record", "azul", *flags).json() == record
    assert record["rules"] == {"wall": "gray"}


def test_short_deals_replay(engine):
    record = boardsim.simulate(boardsim.game("azul", 4, tiles_per_color=5), games=1).record(0)
    assert record["events"][0].endswith(" - -")
    assert boardsim.replay(record, engine=engine).is_over


def test_a_factory_may_be_written_in_any_order_when_the_bag_runs_out_within_it(engine):
    result = boardsim.simulate(boardsim.game("azul", 3), games=20)
    for record in map(result.record, range(20)):
        record["events"] = [
            " ".join(["deal", *(tiles[::-1] for tiles in e.split()[1:])]) if "deal" in e else e
            for e in record["events"]
        ]
        assert boardsim.replay(record, engine=engine).scores == record["scores"]


def test_an_unfinished_record_says_so(replay):
    found = replay(lines(short_record(DEAL, "Blue f3 l5", "white centre floor")), "--json").json()
    assert (found["scores"], found["winners"], found["is_over"]) == ([0, 0], [], False)


@pytest.mark.parametrize("wrong", [{"scores": [1, 2, 3, 99]}, {"winners": []}])
def test_a_wrong_result_fails_the_check_and_the_rest_are_still_replayed(replay, record, wrong):
    finished = replay(lines(record, record | wrong, record), "--json")
    assert finished.status == 1
    assert [json.loads(line)["scores"] for line in finished.out.splitlines()] == [
        record["scores"]
    ] * 3
    assert "line 2" in finished.err
    with pytest.raises(boardsim.RecordError, match="but its events give"):
        boardsim.replay(record | wrong)


@pytest.mark.parametrize(
    ("bad", "complaint"),
    [
        (short_record(DEAL, "blue f1 l1"), "event 2, 'blue f1 l1': 'blue f1 l1' is not legal"),
        (short_record(DEAL, "bleu f3 l1"), "did you mean 'blue f3 l1'"),
        (short_record("blue f1 l1"), "event 1, 'blue f1 l1': a deal must come first"),
        (short_record(DEAL, DEAL), "no deal is due"),
        (short_record("deal BBBB"), "lists 1 factories, not 5"),
        (short_record("deal BBBBB Y Y Y Y"), "more than 4 tiles"),
        (short_record("deal BBBB BBB YYYY YYYY YYYY"), "factory 2 is short"),
        (short_record("deal BBBB BBBB YYYY YYYY YYYY", rules={"tiles_per_color": 7}), "no blue"),
        (short_record("deal BBBX Y Y Y Y"), "a letter other than"),
        (short_record(7), "events[0] should be"),
        (short_record(format=2), "format is 2"),
        (short_record(players=5), "from 2 to 4"),
        (short_record(rules={"colum_bonus": 1}), "did you mean 'column_bonus'"),
        (short_record(start={}), "impossible position"),
        ({"format": 1, "game": "azul", "players": 2}, "events is missing"),
        ([], "should be a JSON object"),
    ],
)
def test_a_bad_record_names_its_line_and_cause(replay, engine, bad, complaint):
    refusal = replay(b"\n\n" + lines(bad), "--engine", engine).refusal()
    assert "games.jsonl: line 3: " in refusal
    assert complaint in refusal


def test_nothing_follows_the_end(record):
    with pytest.raises(boardsim.RecordError, match="already over"):
        boardsim.replay(record | {"events": [*record["events"], DEAL]})


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (b"", "the file is empty"),
        (b"{", "line 1: not valid JSON"),
        (b'{"format": 1, "format": 1}', "comes twice"),
        (b"[" * 100_000, "too large"),
        (b"x" * 10_000_001, "limit of 10,000,000"),
        (b"{\xe9}", "not UTF-8"),
        (gzip.compress(lines(short_record()))[:20], "cut off"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_refused(replay, content, complaint):
    assert complaint in replay(content).refusal()


@pytest.mark.parametrize("pack", [bytes, gzip.compress], ids=["plain", "gzip"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be"])
def test_records_as_people_save_them(replay, record, encoding, pack):
    text = f"\r\n{json.dumps(record | {'comment': 'é'}, ensure_ascii=False)}\r\n  \r\n"
    assert replay(pack(text.encode(encoding)), "--json").json()["scores"] == record["scores"]


def test_steps_show_every_position(replay, record):
    assert replay(lines(record), "--steps").out.count("Azul, round") == len(record["events"])


def test_the_defaults_that_records_rely_on_stay():
    assert boardsim.game("azul").rules == {
        "wall": "colored",
        "factories": "auto",
        "tiles_per_factory": 4,
        "tiles_per_color": 20,
        "floor_penalties": [1, 1, 2, 2, 2, 3, 3],
        "marker_penalty": True,
        "clamp_score": True,
        "rows_to_end": 1,
        "max_rounds": 100,
        "row_bonus": 2,
        "column_bonus": 7,
        "color_bonus": 10,
        "seat_bonus": [],
        "doubled_spaces": [],
        "shape_bonuses": [],
        "starter": "marker",
        "tie_break": "rows",
    }
