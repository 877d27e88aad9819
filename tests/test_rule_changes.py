"""Changing rules by keyword, by --set and by file."""

import re

import numpy as np
import pytest

import boardsim


@pytest.fixture
def rule_file(tmp_path):
    def write(content):
        path = tmp_path / "house.toml"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


def test_keywords_come_after_the_file(rule_file):
    path = rule_file("row_bonus = 4\ncolumn_bonus = 9")
    game = boardsim.game("azul", rules=path, column_bonus=np.int64(1))
    assert game == boardsim.game("Azul", rules={"row_bonus": 4}, column_bonus=1)
    assert game != boardsim.game("azul")
    assert eval(repr(game)) == game


@pytest.mark.parametrize(
    ("setting", "name", "value"),
    [
        ("wall=grey", "wall", "gray"),
        ('wall = "Gray"', "wall", "gray"),
        ("Colour-Bonus=3", "color_bonus", 3),
        ("clamp_score=False", "clamp_score", False),
        ("floor_penalties=[2, 3]", "floor_penalties", [2, 3]),
        ("floor_penalties[6]=9", "floor_penalties", [1, 1, 2, 2, 2, 3, 9]),
        ("seat_bonus[1]=-3", "seat_bonus", [0, -3]),
    ],
)
def test_set_takes_toml_and_bare_words(cli, setting, name, value):
    assert cli("rules", "azul", "--set", setting, "--json").json()[name] == value


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"colum_bonus": 1}, "unknown rule 'colum_bonus'; did you mean 'column_bonus'"),
        ({"column_bonus": 101}, "column_bonus should be at most 100, not 101"),
        ({"column_bonus": True}, "should be an integer"),
        ({"column_bonus": "5"}, "should be an integer"),
        ({"tiles_per_color": 4}, "at least 5"),
        ({"factories": 13}, 'should be 1 to 12, or "auto"'),
        ({"clamp_score": 1}, "boolean"),
        ({"wall": "grya"}, "did you mean 'gray'"),
        ({"floor_penalties": [1] * 13}, "13 entries; the limit is 12"),
        ({"floor_penalties": [1, -1]}, r"floor_penalties\[1\] should be at least 0"),
        ({"floor_penalties": {1, 2}}, "should be a list"),
        ({"floor_penalties[7]": 1}, "no entry 7"),
        ({"row_bonus[0]": 1}, "not a list"),
        ({"row_bonus.x": 1}, "not a table"),
        ({"row_bonus[": 1}, "not a rule's name"),
        ({"seat_bonus": [0, 0, 1]}, "3 entries, but there are 2 players"),
        ({"color_bonus": 1, "colour_bonus": 2}, "the same key"),
        ({"players": 5}, "from 2 to 4, not 5"),
        ({"rules": 5}, "a file's path or a mapping"),
    ],
)
def test_a_bad_rule_is_refused(changes, complaint):
    with pytest.raises(boardsim.RulesError, match=complaint):
        boardsim.game("azul", **changes)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
def test_rule_files_as_people_save_them(rule_file, encoding):
    text = '# Règles\r\nGame = "Azul"\r\nColour-Bonus = 4\r\nWALL = "Grey"\r\n'
    game = boardsim.game("azul", rules=rule_file(text.encode(encoding)))
    assert game == boardsim.game("azul", color_bonus=4, wall="gray")


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        ("row_bonus = ", "not valid TOML"),
        ("row_bonus = " + "[" * 5000, "nested too deeply"),
        ("rowbonus = 1", "did you mean 'row_bonus'"),
        ("format = 2", "format is 2"),
        ('game = "pergola"', "for the game 'pergola'"),
        ("row-bonus = 1\nrow_bonus = 2", "the same key"),
        (b"\n# \xe9", "line 2 is not UTF-8"),
        ("#" * 1_000_001, "limit of 1,000,000 bytes"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_file_is_refused_by_name(cli, rule_file, content, complaint):
    refusal = cli("simulate", "azul", "--rules", rule_file(content)).refusal()
    assert "house.toml: " in refusal
    assert complaint in refusal


@pytest.mark.parametrize(
    ("content", "hint"),
    [
        ("wall = gray", "put a word in double quotes"),
        ("clamp_score = False", "true or false, in lower case"),
        ("clamp_score = no", "true or false, in lower case"),
        ("row_bonus: 3", "write = in place of :"),
        ("row bonus = 3", "join its words with _"),
        ("floor_penalties = [1 2]", "a comma or a closing bracket is missing"),
        ("floor_penalties = [1; 2]", "a comma or a closing bracket is missing"),
        ("floor_penalties = [1,\nrow_bonus = 3", "a closing ] is missing"),
        ("floor_penalties = 1, 2", "in brackets"),
        ("floor_penalties = (1, 2)", "in brackets"),
        ("wall = \u201cgray\u201d", "left double quotation mark; type a plain quote"),
        ("seat_bonus = [0, \u22121]", "minus sign; type a plain one"),
        ('wall = "gray', "a closing quote is missing"),
        ("row_bonus = 2,5", "a number has no comma"),
        ("row_bonus = 2,", "no , or ; at its end"),
        ("row_bonus = 2 points", "with no unit"),
        ('row_bonus = "2"', "leave out the quotes"),
        ("row_bonus = 2\nrow_bonus = 3", "line 2, column 14); this key or table comes twice"),
        ("seat_bonus[1] = 3", "put such a key in quotes"),
        ("// Ours", "a comment starts with #"),
        ("Our house rules", "should be key = value"),
        ("jars = {leaves = 1,\nlanterns = 2}", "on one line"),
        (r'edition = "C:\Users\box.toml"', "/ in place of each backslash"),
        (r'edition = "games\box.toml"', "/ in place of each backslash"),
        ("[rules]\nturns = 3", "unknown table 'rules'; remove the line"),
        ("[pad_thresholds]\nturns = 3", "move it above the first [table]"),
    ],
)
def test_a_common_slip_gets_a_hint(rule_file, content, hint):
    name = "azul" if content.startswith("row_bonus") else "pergola"
    with pytest.raises(boardsim.RulesError, match=re.escape(hint)):
        boardsim.game(name, rules=rule_file(content))


def test_a_heading_in_a_garden_gets_a_hint(cli, rule_file):
    assert "remove the line" in cli("score", "pergola", rule_file("[garden]\nleaves = 1")).refusal()


@pytest.mark.parametrize(
    ("content", "hint"),
    [("\n", "is empty"), ('{"round": 1,}', "no comma after"), ("{'round': 1}", "no single quotes")],
)
def test_a_slip_in_a_position_gets_a_hint(cli, rule_file, content, hint):
    assert hint in cli("simulate", "azul", "--start", rule_file(content)).refusal()


def test_printed_rules_keep_changes(cli, rule_file):
    printed = cli("rules", "azul", "--set", "wall=gray", "--set", "seat_bonus=[1, 2]").out
    expected = boardsim.game("azul", wall="gray", seat_bonus=[1, 2])
    assert boardsim.game("azul", rules=rule_file(printed)) == expected
