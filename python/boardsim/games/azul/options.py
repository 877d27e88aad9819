"""What an Azul agent can be told to avoid or prefer. cpp/azul/style.cpp has the same order."""

from boardsim.games.definition import Option

OPTIONS = (
    *(Option(f"line{n}", f"filling pattern line {n}", filter=n - 1) for n in range(1, 6)),
    Option("floor", "flooring tiles that a line would take", filter=5),
    Option("marker", "taking the first-player marker", filter=6),
    Option("row_bonus", "playing for the row bonus", part="rows"),
    Option("column_bonus", "playing for the column bonus", part="columns"),
    Option("color_bonus", "playing for the color bonus", part="colors"),
)
GROUPS = {"bonuses": tuple(option.name for option in OPTIONS if option.part)}
