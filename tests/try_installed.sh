#!/usr/bin/env bash
# Uses the boardsim that is on the PATH, in the current folder. It needs no extras.
set -euo pipefail

for game in azul pergola; do
    boardsim balance "$game" --effort quick
    test -s "$game-balance.html"
    boardsim record "$game" > "$game.jsonl"
    boardsim replay "$game.jsonl" --html game.html
done
boardsim review azul.jsonl --html review.html
boardsim new dice.py --like pig
boardsim simulate dice.py --engine reference --games 20
package=$(python -c "import boardsim; print(*boardsim.__path__)")
for file in py.typed __init__.pyi _core.pyi include/boardsim_agent.pxd include/boardsim_agent.h; do
    test -f "$package/$file"
done
