#!/usr/bin/env bash
# Builds and installs the physics library alone, moves the installed tree, and builds and runs the
# example against it through CMake and through pkg-config.
# Usage: check-physics-install.sh SCRATCH-FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
source=$root/shared/physics
work=$1/physics
rm -rf "$work"

cmake -G Ninja -S "$source" -B "$work/library" -DCMAKE_INSTALL_LIBDIR=lib
cmake --build "$work/library"
cmake --install "$work/library" --prefix "$work/first-place"
mv "$work/first-place" "$work/prefix"

cmake -G Ninja -S "$source/example" -B "$work/example" -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build "$work/example"
"$work/example/bounce" | grep 'the same world'

cd "$work"
read -ra flags < <(PKG_CONFIG_PATH=prefix/lib/pkgconfig pkg-config --cflags --libs carom-physics)
cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$source/example/bounce.c" "${flags[@]}" -o bounce
./bounce | grep 'the same world'

# It allocates nothing, and its names cannot clash with a program's.
if nm --extern-only prefix/lib/libcarom-physics.a | grep -E 'alloc|free| [A-TV-Z] ' | grep -v ' phys_'; then
    exit 1
fi

# Each release's example still runs, and each function of its header is there with the same type.
for release in "$root"/tests/samples/release-*; do
    cc -std=c99 -Wall -Wextra -Werror "$release/bounce.c" "${flags[@]}" -o bounce
    ./bounce | grep 'the same world'
    "$root/scripts/check-released-header.sh" "$release/physics.h" phys_ "${flags[@]}"
done
