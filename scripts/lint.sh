#!/usr/bin/env bash
# Checks every source file. It needs the compile commands of the lint preset
# and the Node modules, which ./run lint sees to.
# Usage: lint.sh [--quick]
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

sources() {
    find shared proto server client tests -path tests/samples -prune -o -type f \( "$@" \) -print0
}

echo "clang-format" >&2
sources -name '*.c' -o -name '*.h' -o -name '*.cpp' | xargs -0 clang-format --dry-run --Werror

echo "includes" >&2
scripts/check-includes.sh

echo "shellcheck" >&2
shellcheck --external-sources run .ci/run scripts/*.sh

echo "flake8" >&2
flake8 --max-line-length 100 tests

echo "yamllint" >&2
yamllint --strict --config-data '{extends: default, rules: {document-start: disable, line-length: {max: 100}}}' docker

echo "prettier, eslint and tsc" >&2
sources -name '*.js' -o -name '*.ts' | xargs -0 "$NODE_PATH/.bin/prettier" --print-width 100 --check
sources -name '*.js' | xargs -0 "$NODE_PATH/.bin/eslint" --config tests/eslint.config.js
"$NODE_PATH/.bin/tsc" --project client/web

echo "clang-tidy" >&2
# The contender for Box2D 3 has its header only where CMake has found it.
absent=box2d3_engine.c
! grep -q "$absent" build/lint/compile_commands.json || absent=
tidy=(clang-tidy -p build/lint --quiet)
# With --quick every check still runs, but the analyser follows fewer paths through each function.
if [[ ${1:-} == --quick ]]; then
    tidy+=(--extra-arg-before={-Xclang,-analyzer-config,-Xclang,max-nodes=40000})
fi
sources -name '*.c' ! -name "$absent" -o -name '*.cpp' | xargs -0 -n 1 -P "$(nproc)" "${tidy[@]}" 2>&1 |
    sed '/^[0-9]* warnings\? generated\.$/d'
