#!/usr/bin/env bash
# Runs the tests and prints the share of each folder's lines that they ran. It fails if a folder of
# the simulation or the netcode is under 90%, or the daemon or the app is under 85%. It needs the
# build of the coverage preset, which ./run coverage sees to.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

find build/coverage -name '*.gcda' -delete
ctest --preset coverage --parallel 2 "$@" >&2
gcovr --root . --json build/coverage/lines.json --gcov-ignore-parse-errors build/coverage

status=0
for folder in shared/{physics,netcode,game,base,tables,replay} proto \
    server/{lobby,storage,hosting,fleet,daemon} client/{present,online,profile,bot,app}; do
    least=0
    [[ ! $folder =~ physics|netcode|game|proto|lobby|present|online ]] || least=90
    [[ ! $folder =~ daemon|app ]] || least=85
    gcovr --root . --add-tracefile build/coverage/lines.json --filter "$folder/" \
        --fail-under-line "$least" --print-summary --output build/coverage/folder.txt |
        sed -n "s|^lines: |$folder: |p" || status=1
done
exit "$status"
