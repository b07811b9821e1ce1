#!/usr/bin/env bash
# Builds the golden scenes and matches with each compiler and for each CPU, and compares their hashes
# with the committed ones. It needs the release build's compiled tables.
set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/.."

out=build/determinism
expected=tests/determinism/golden.txt
most_wasm_bytes=48000

# name | compiler and flags | what runs the result
targets=(
    "gcc-O0|gcc -O0|"
    "gcc-O3-native|gcc -O3 -march=native|"
    "clang-O0|clang -O0|"
    "clang-O3-native|clang -O3 -march=native|"
    "aarch64|aarch64-linux-gnu-gcc -O2 -static|qemu-aarch64"
    "i686|i686-linux-gnu-gcc -O2 -static -msse2 -mfpmath=sse|qemu-i386"
    "wasm32|clang -O2 --target=wasm32-wasi|node --no-warnings tests/determinism/run_wasi.js"
)

# verdict NAME DIFFERENCES
verdict() {
    printf '%-18s %s\n' "$1" "${2:-same hashes}"
    [[ -z $2 ]]
}

# All of the game but its description to the netcode, which needs that library.
mapfile -t game_sources < <(find shared/game -name '*.c' ! -name netcode.c)

check_target() {
    local name compiler runner
    IFS='|' read -r name compiler runner <<<"$1"
    # shellcheck disable=SC2086
    $compiler -std=c17 -ffp-contract=off -I . -I shared -I shared/physics/include \
        -isystem "$out/include" shared/base/hash.c shared/physics/*.c "${game_sources[@]}" \
        build/shared/tables/builtin.c tests/scenes/*.c tests/determinism/golden.c -lm -o "$out/$name"
    verdict "$name" "$($runner "$out/$name" 2>&1 | diff "$expected" -)"
}

check_engine_wasm() {
    local wasm=build/carom-physics.wasm size
    scripts/build-wasm.sh "$wasm"
    verdict "engine's wasm" "$(node tests/determinism/bare_wasm.js "$wasm" 2>&1 |
        diff <(grep '^drop ' "$expected") -)"
    size=$(wc -c <"$wasm")
    echo "$wasm is $size bytes, of at most $most_wasm_bytes"
    ((size <= most_wasm_bytes))
}

mkdir -p "$out/include"
cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" "$out/include"

failed=0
checks=()
for target in "${targets[@]}"; do
    check_target "$target" &
    checks+=($!)
done
check_engine_wasm &
checks+=($!)
for check in "${checks[@]}"; do
    wait "$check" || failed=1
done
exit "$failed"
