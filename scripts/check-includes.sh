#!/usr/bin/env bash
# Rejects an include that points the wrong way.
# Usage: check-includes.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"
status=0

# check FOLDER QUOTE ALLOWED: each include there that opens with QUOTE must match ALLOWED.
check() {
    [[ -d $1 ]] || return 0
    if grep --recursive --line-number --include='*.[ch]' -E "^\s*#\s*include\s*$2" "$1" |
        grep -vE "include\s*$2($3)[\">]" | sed "s|\$|  <- $1 may not include this|" |
        grep . >&2; then
        status=1
    fi
}

# may_use FOLDER [OTHERS...]: its own headers, and those of the others.
may_use() {
    local IFS='|'
    check "$1" '"' "(${*#shared/})/[a-z_/]+\.h|[a-z_]+(\.pb)?\.h"
}

may_use shared/physics
may_use shared/game
may_use shared/base
may_use shared/tables game base
may_use proto game base
below=(game base tables proto)
may_use server/core "${below[@]}"
may_use client/core "${below[@]}"
may_use server/store "${below[@]}" server/core
may_use server/daemon "${below[@]}" server/core server/store
may_use client/setup "${below[@]}" client/core
may_use client/bot "${below[@]}" client/core client/setup
may_use client/app "${below[@]}" client/core client/setup server/core server/store

# The simulation is built for other CPUs with only libc, and the cores touch no socket or disk.
libc='(assert|fenv|float|inttypes|math|stdbool|stddef|stdint|stdio|stdlib|string|strings)\.h'
check shared/physics '<' "$libc|carom/physics\.h|xxhash\.h"
check shared/game '<' "$libc|carom/physics\.h|xxhash\.h"
check server/core '<' "$libc|sodium\.h"
check client/core '<' "$libc|sodium\.h"
exit "$status"
