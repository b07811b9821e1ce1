#!/usr/bin/env bash
# Checks every source file. It needs the compile commands of a build with the tests.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

sources() {
    find shared proto server client tests -name node_modules -prune -o -type f \( "$@" \) -print0
}

echo "clang-format" >&2
sources -name '*.c' -o -name '*.h' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror

echo "shellcheck" >&2
shellcheck --external-sources run .ci/run scripts/*.sh

echo "flake8" >&2
flake8 --max-line-length 100 --extend-exclude node_modules tests

echo "clang-tidy" >&2
sources -name '*.c' | xargs -0 -n 1 -P "$(nproc)" clang-tidy -p build --quiet 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
