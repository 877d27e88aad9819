"""`boardsim new`."""

import json
import os
import re
from importlib import resources
from pathlib import Path
from typing import Annotated

import typer

from boardsim.cli.options import option
from boardsim.games.registry import GAMES
from boardsim.report.terminal import printable
from boardsim.rules.spelling import COMMON
from boardsim.store.outputs import save_text
from boardsim.support.arguments import one_of
from boardsim.support.errors import require
from boardsim.support.shell import command_line

_IS_THERE = "is there already; give another name"
EXAMPLES = ("pig", "race", "tic_tac_toe", "draft", "bluff", "market", "voyage")


def new(
    file: Annotated[
        Path, typer.Argument(metavar="FILE", help="The file to write, such as dice.py.")
    ],
    like: Annotated[str, option("--like", "EXAMPLE", f"{', '.join(EXAMPLES)}.")] = "pig",
) -> None:
    """Start a game of your own, as a copy of an example."""
    example = one_of("example", COMMON.name(like), EXAMPLES)
    require(file.suffix.lower() == ".py", f"the file should end in .py, as in {file.stem}.py")
    require(not os.path.lexists(file), f"{file} {_IS_THERE}")
    examples = resources.files("boardsim").joinpath("kit/examples")
    text = examples.joinpath(f"{example}.py").read_text("utf-8")
    # The class gives the game its name.
    name = "".join(word.capitalize() for word in re.findall(r"[A-Za-z0-9]+", file.stem))
    if name[:1].isalpha() and name.lower() not in (*GAMES, "none", "true", "false"):
        text = re.sub(r"(?m)^class \w+", f"class {name}", text)
    if (cards := examples.joinpath(f"{example}.csv")).is_file():
        require(not os.path.lexists(sheet := file.with_suffix(".csv")), f"{sheet} {_IS_THERE}")
        text = text.replace(f'"{cards.name}"', json.dumps(sheet.name, ensure_ascii=False))
        save_text(sheet, cards.read_text("utf-8"))
        print(printable(f"Wrote {sheet}, which has the cards."))
    save_text(file, text)
    named = command_line([str(file)])
    print(printable(f"Wrote {file}. Edit it, and then run:"))
    print(printable(f"  boardsim check {named}\n  boardsim balance {named}"))
