#!/usr/bin/env bash
# Installs a wheel with no extras, in a clean environment outside the checkout, and uses it.
set -euo pipefail
wheel=$(realpath "$1")
tests=$(realpath "$(dirname "$0")")
folder=$(mktemp -d)
trap 'rm -rf "$folder"' EXIT
cd "$folder"

"${PYTHON:-python3}" -m venv env
env/bin/pip install --quiet --disable-pip-version-check --no-compile "$wheel"
PATH="$PWD/env/bin:$PATH" "$tests/try_installed.sh"
