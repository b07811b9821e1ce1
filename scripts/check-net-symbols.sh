#!/usr/bin/env bash
# Rejects a build of the netcode library that exports a name without net_, has a global variable,
# or calls a function that prints or ends the program.
# Usage: check-net-symbols.sh LIBRARY...
set -euo pipefail
: "${1:?give the libraries to check}"
status=0

# Each line of the input is a symbol that breaks the rule.
reject() {
    if sed "s|^.*[[:space:]]|$library $1: |" | grep . >&2; then
        status=1
    fi
}

for library in "$@"; do
    symbols=$(nm "$library")
    reject "exports a name without net_" < <(grep -E ' [A-TV-Z] ' <<<"$symbols" | grep -v ' net_')
    reject "prints or ends the program" < <(grep -E \
        ' U (__)?(abort|_?exit|assert_fail|v?f?printf(_chk)?|f?puts|perror|stdout|stderr)(@|$)' <<<"$symbols")
    # A shared library also has the variables of the C runtime's start-up code.
    if [[ $library != *.so ]]; then
        reject "has a global variable" < <(objdump --syms "$library" |
            grep -E ' O (\.t?bss|\.t?data|\*COM\*)' | grep -vF .data.rel.ro)
    fi
done
exit "$status"
