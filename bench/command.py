"""Runs the public command in a fresh process."""

import json
import os
import subprocess
import sys


def simulate(game, games, *flags, environment=None):
    command = [sys.executable, "-m", "boardsim", "simulate", game, "--games", str(games), "--json"]
    printed = subprocess.check_output([*command, *flags], env=os.environ | (environment or {}))
    return json.loads(printed)


def rate(result):
    return result["games"] / result["seconds"]


def games_for_a_second(game, *flags, environment=None):
    games = 50
    while (result := simulate(game, games, *flags, environment=environment))["seconds"] < 0.1:
        games *= 8
    return round(rate(result))
