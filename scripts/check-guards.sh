#!/usr/bin/env bash
# Breaks a copy of the sources in each way that check-includes.sh and check-net-symbols.sh guard
# against, and fails unless they reject it for that reason.
# Usage: check-guards.sh SCRATCH-FOLDER LIBCAROM-NET.A
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=${1:?give a scratch folder}/guards
library=${2:?give the path of libcarom-net.a}
rm -rf "$work"
mkdir -p "$work"
cp -r "$root"/{shared,proto,server,client} "$work"
cd "$work"

# rejects COMPLAINT COMMAND...
rejects() {
    local output
    if output=$("${@:2}" 2>&1) || [[ $output != *"$1"* ]]; then
        echo "Not rejected with \"$1\": $output" >&2
        exit 1
    fi
    echo "Rejected: $1"
}

# rejects_include COMPLAINT FILE HEADER
rejects_include() {
    echo "#include $3" >>"$2"
    rejects "$1" "$root/scripts/check-includes.sh" .
    cp "$root/$2" "$2"
}

# rejects_code COMPLAINT C-SOURCE
rejects_code() {
    cc -x c -c - -o extra.o <<<"$2"
    cp "$library" broken.a
    ar r broken.a extra.o
    rejects "$1" "$root/scripts/check-net-symbols.sh" broken.a
}

"$root/scripts/check-includes.sh" .
rejects_include "cycle between modules" shared/netcode/client/input_history.c '"netcode/client/rollback.h"'
rejects_include "cycle between folders" proto/common/failure.c '"proto/secure/keys.h"'
rejects_include "may not include shared/game/world.h" shared/netcode/server/room.c '"game/world.h"'
rejects_include "may not include proto/carom/limits.h" proto/query.c '"proto/carom/limits.h"'
rejects_include "the library knows no game" proto/query.c '<carom/physics.h>'
rejects_include "may not include shared/netcode/simulation.h" server/lobby/room.c '"netcode/simulation.h"'

"$root/scripts/check-net-symbols.sh" "$library"
rejects_code "exports a name without net_: helper" 'int helper(void) { return 1; }'
rejects_code "has a global variable: calls" 'static int calls; int net_f(void) { return ++calls; }'
rejects_code "ends the program: abort" 'void abort(void); void net_f(void) { abort(); }'
