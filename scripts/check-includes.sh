#!/usr/bin/env bash
# Rejects an include that points the wrong way, and a cycle of includes between folders or between
# modules. A module is a .c file together with its header.
# Usage: check-includes.sh [ROOT]
set -euo pipefail
cd "${1:-$(dirname "${BASH_SOURCE[0]}")/..}"
status=0

# Prints "FILE HEADER" for each include of one of the project's headers, both from the root.
list_includes() {
    local file name candidate
    grep --recursive --include='*.[ch]' -oE '^\s*#\s*include\s*"[^"]+"' shared proto server client |
        sed -E 's/:[^"]*"([^"]+)"/ \1/' | while read -r file name; do
        for candidate in "${file%/*}/$name" "shared/$name" "$name"; do
            if [[ -f $candidate ]]; then
                [[ $candidate != *..* ]] || candidate=$(realpath --relative-to=. "$candidate")
                echo "$file $candidate"
                break
            fi
        done
    done
}
includes=$(list_includes)

# may_use FOLDER [OTHERS...]: files in the folder include only its headers and those of the others.
# Each name is a pattern that matches the start of a path.
may_use() {
    local IFS='|'
    if grep -E "^($1)" <<<"$includes" | grep -vE " ($*)" | sed 's/ / may not include /' |
        grep . >&2; then
        status=1
    fi
}

# system_headers FOLDER ALLOWED: each include there in angle brackets must match the pattern.
system_headers() {
    if grep --recursive --line-number --include='*.[ch]' -E '^\s*#\s*include\s*<' "$1" |
        grep -vE "<($2)>" | sed "s|\$|  <- $1 may not include this|" | grep . >&2; then
        status=1
    fi
}

# no_cycle KIND SUFFIX: the includes form no cycle, once the suffix is cut from each path.
no_cycle() {
    local complaint
    if ! complaint=$(sed -E "s,$2( |\$),\1,g" <<<"$includes" | tsort 2>&1 >/dev/null); then
        echo "an include cycle between $1:${complaint//tsort:/}" >&2
        status=1
    fi
}

# The netcode library knows no game, and Carom knows only its public header, <carom/net.h>.
wire='proto/([a-z_]+\.[ch]|common/|secure/|transport/)'
plain_base='shared/base/(bytes|hash|prefetch|protobuf|scalar|time_units|token_bucket)\.h'
may_use "$wire" "$plain_base"
may_use shared/netcode/example/
may_use shared/netcode/ "$wire" "$plain_base"

may_use shared/physics/
may_use shared/base/
may_use shared/game/ "$plain_base"
may_use proto/carom/ shared/base/ 'shared/game/input\.h'
may_use shared/tables/ shared/base/ shared/game/
may_use shared/replay/ shared/base/ shared/game/ proto/carom/
below=(shared/{base,game,tables,replay}/ proto/carom/)
may_use server/lobby/ "${below[@]}"
may_use server/storage/ "${below[@]}" server/lobby/
may_use server/hosting/ "${below[@]}" server/lobby/
may_use server/fleet/ "${below[@]}" server/lobby/
may_use server/daemon/ "${below[@]}" server/{lobby,storage,hosting,fleet}/
may_use client/present/ "${below[@]}"
may_use client/online/ "${below[@]}" client/present/
may_use client/profile/ "${below[@]}" client/{present,online}/
may_use client/bot/ "${below[@]}" client/{present,online,profile}/
may_use client/app/ "${below[@]}" client/{present,online,profile}/ server/{lobby,storage,hosting}/
may_use client/web/ "${below[@]}" client/{present,online,profile,app}/ server/lobby/

no_cycle folders '/[^/ ]+'
no_cycle modules '\.[ch]'

# The simulation is built for other CPUs with only libc, and the cores touch no socket or disk.
libc='(assert|fenv|float|inttypes|math|stdarg|stdbool|stddef|stdint|stdio|stdlib|string|strings)\.h'
system_headers shared/physics "$libc|carom/physics\.h|xxhash\.h"
system_headers shared/game "$libc|carom/(net|physics)\.h"
for core in shared/netcode/{client,server}; do
    system_headers "$core" "$libc|carom/net\.h|sodium\.h"
done
for core in server/{lobby,fleet} client/{online,present}; do
    system_headers "$core" "$libc|carom/(net|physics)\.h|sodium\.h"
done
if grep --recursive --line-number --include='*.[ch]' 'carom/physics\.h\|\(carom\|fleet\|stored\)\.pb\.h' \
    --exclude-dir=carom proto shared/netcode | sed 's/$/  <- the library knows no game/' |
    grep . >&2; then
    status=1
fi
exit "$status"
