"""Positions that cannot exist."""

import json
import re
from pathlib import Path

import pytest

import boardsim

PROTOCOL = Path(__file__).parents[2] / "docs" / "spec" / "azul-protocol.md"
EMPTY_TABLE = {"factories": [""] * 5, "center": "", "bag": None}


def documented():
    return json.loads(re.search(r"```json\n(.*?)```", PROTOCOL.read_text(), re.DOTALL)[1])


def test_the_documented_position_loads_unchanged(engine):
    state = boardsim.game("azul").state_from_dict(documented(), engine=engine)
    assert state.to_dict() == documented()


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"format": 2}, "format should be 1"),
        ({"game": "pergola"}, "game should be 'azul'"),
        ({"players": 3}, "players should be 2"),
        ({"centr": ""}, "did you mean 'center'"),
        ({"center": "YWW"}, "21 white tiles"),
        ({"center": "Q"}, "only the letters"),
        ({"factories": ["BBBBB", "", "", "", ""]}, "more than 4 tiles"),
        ({"factories": ["B"]}, "5 factories"),
        ({"player": 2}, "player should be below 2"),
        ({"player": None}, "player is null only"),
        ({"round": 101}, "round should be 1 to 100"),
        ({"cut_short": True}, "cut_short should be False"),
        ({"phase": "over"}, "needs an empty table"),
        (EMPTY_TABLE, "needs a tile on the table"),
        (EMPTY_TABLE | {"phase": "tile"}, "needs the gray wall"),
        (EMPTY_TABLE | {"phase": "deal"}, "no full line"),
        ({"boards": []}, "2 boards"),
    ],
)
def test_an_impossible_table_is_refused(changes, complaint, engine):
    with pytest.raises(boardsim.InputError, match=f"^impossible position: .*{complaint}"):
        boardsim.game("azul").state_from_dict(documented() | changes, engine=engine)


@pytest.mark.parametrize(
    ("changes", "complaint"),
    [
        ({"lines": ["RR", "", "", "", ""]}, r"lines\[0\] has room for only 1"),
        ({"lines": ["", "RK", "", "", ""]}, "more than one color"),
        ({"lines": ["B", "", "", "", ""]}, "a color of its wall row"),
        ({"wall": ["Y....", *["....."] * 4]}, "printed row BYRKW"),
        ({"wall": ["BYRKW", *["....."] * 4]}, "already ended the game"),
        ({"wall": ["B"] * 5}, "five of"),
        ({"floor": "B" * 8}, "only 7 spaces"),
        ({"score": -1}, "clamp_score"),
        ({"score": 1.5}, "should be an integer"),
    ],
)
def test_an_impossible_board_is_refused(changes, complaint):
    position = documented() | {"bag": None}
    position["boards"][0] |= changes
    with pytest.raises(boardsim.InputError, match=complaint):
        boardsim.game("azul").state_from_dict(position)


def test_a_gray_column_holds_a_color_once():
    position = documented() | {"bag": None}
    position["boards"][0]["wall"] = ["K....", ".....", "K....", ".....", "....."]
    with pytest.raises(boardsim.InputError, match="column holds a color twice"):
        boardsim.game("azul", wall="gray").state_from_dict(position)
