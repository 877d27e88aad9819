#!/usr/bin/env bash
# Installs a wheel with no extras, in a clean environment outside the checkout, and uses it.
set -euo pipefail
wheel=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

"${PYTHON:-python3}" -m venv env
env/bin/pip install --quiet --disable-pip-version-check --no-compile "$wheel"
for game in azul pergola; do
    env/bin/boardsim balance "$game" --effort quick
    test -s "$game-balance.html"
    env/bin/boardsim record "$game" > game.jsonl
    env/bin/boardsim replay game.jsonl --html game.html
done
env/bin/boardsim new dice.py --like pig
env/bin/boardsim simulate dice.py --engine reference --games 20
for file in py.typed __init__.pyi _core.pyi include/boardsim_agent.pxd include/boardsim_agent.h; do
    test -f env/lib/*/site-packages/boardsim/"$file"
done
