#!/usr/bin/env bash
# Builds the physics engine as one wasm module that imports nothing and exports physics.h.
# Usage: build-wasm.sh OUTPUT.wasm
set -euo pipefail

physics=$(dirname "${BASH_SOURCE[0]}")/../shared/physics
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# Alone, so that the host's other headers stay out.
cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" "$work"

mapfile -t exports < <(grep -v 'static inline' "$physics/include/carom/physics.h" |
    sed -nE 's/^[A-Za-z].*[ *](phys_[a-z_]+)\(.*/-Wl,--export=\1/p')

for source in "$physics"/*.c; do
    clang --target=wasm32-wasi -std=c17 -Oz -flto -ffp-contract=off -fno-math-errno -mbulk-memory \
        -msimd128 -DNDEBUG -DXXH_NO_INLINE_HINTS=1 -I "$physics/include" -isystem "$work" \
        -c "$source" -o "$work/${source##*/}.o"
done
# With -O in the link, clang would also run any wasm-opt that is installed, which refuses the module.
clang --target=wasm32-wasi -flto -nostartfiles -Wl,--no-entry,--strip-all,--compress-relocations \
    "${exports[@]}" "$work"/*.o -o "$1"
