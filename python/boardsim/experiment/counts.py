"""The numbers of players of a study that takes several."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from boardsim.games.registry import vary
from boardsim.model.game import Game
from boardsim.support.arguments import whole_number
from boardsim.support.errors import InputError, brief, naming, require

Counts = int | str | Iterable[int] | None
_MOST = 100
_SPAN = re.compile(r"(\d{1,9})(?:\s*(?:\.\.|-)\s*(\d{1,9}))?", re.ASCII)


def read_counts(players: object) -> list[int]:
    """Take 3, `[2, 3, 4]`, `"2,3,4"` or `"2..4"`."""
    given: Iterable[Any] = players if isinstance(players, Iterable) else [players]
    if isinstance(players, str):
        spans = [_SPAN.fullmatch(part.strip()) for part in players.split(",")]
        if not all(spans):
            raise InputError(f"players should be such as 3, 2,3,4 or 2..4, not {brief(players)}")
        ranges = [range(int(s[1]), int(s[2] or s[1]) + 1) for s in spans if s]
        require(all(ranges), f"players {brief(players)} runs backward")
        given = (count for each in ranges for count in each)
    counts = {whole_number("players", each, 0, 10**9) for each in islice(given, _MOST)}
    require(bool(counts), "players should name at least one number")
    return sorted(counts)


def at_each_count(game: Game, players: Counts) -> list[Game]:
    games = []
    for count in [game.players] if players is None else read_counts(players):
        with naming(f"with {count} players"):
            games.append(game if count == game.players else vary(game, {"players": count}))
        games[-1]._files = game._files
    return games


def counts_of(games: list[Game]) -> Any:
    """A result's `players`."""
    return [game.players for game in games] if len(games) > 1 else games[0].players


def counts_option(games: list[Game]) -> dict[str, Any]:
    """What a stored run says of several counts."""
    return {"numbers of players": counts_of(games)} if len(games) > 1 else {}
