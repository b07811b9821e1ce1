#!/usr/bin/env bash
# Builds and installs the netcode library from a copy of only its own sources, moves the installed
# tree, and builds and runs the example against it: through CMake, and through pkg-config with each
# of the shared and the static library.
# Usage: check-net-install.sh SCRATCH-FOLDER
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
example=$root/shared/netcode/example
work=$1/net
rm -rf "$work"
mkdir -p "$work/source/shared"
cd "$work"

cp -r "$root"/shared/{base,netcode} source/shared
cp -r "$root/proto" source
rm -r source/proto/carom
cmake -G Ninja -S source/shared/netcode -B library -DCMAKE_INSTALL_LIBDIR=lib
cmake --build library
cmake --install library --prefix "$work/first-place"
mv first-place prefix
"$root/scripts/check-net-symbols.sh" prefix/lib/libcarom-net.so prefix/lib/libcarom-net.a

# The transports for browsers link and start, through pkg-config, and export only their own names.
export PKG_CONFIG_PATH=$work/prefix/lib/pkgconfig
if nm --extern-only --defined-only prefix/lib/libcarom-net-web.{so,a} | grep -E ' [A-Z] ' |
    grep -v ' net_web_'; then
    exit 1
fi
read -ra flags < <(pkg-config --cflags --libs carom-net-web)
cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$root/tests/gateway/installed.c" "${flags[@]}" -o gateway
./gateway

cmake -G Ninja -S "$example" -B example -DCMAKE_PREFIX_PATH="$work/prefix"
cmake --build example
example/snakes --selftest

read -ra flags < <(pkg-config --cflags --libs carom-net sdl2)
cc -std=c99 -Wall -Wextra -Wpedantic -Werror "$example"/*.c "${flags[@]}" -o snakes
./snakes --selftest

# Each release's example still runs, and each function of its headers is there with the same type.
for release in "$root"/tests/samples/release-*/net; do
    cc -std=c99 -Wall -Wextra -Werror "$release"/*.c "${flags[@]}" -o snakes
    ./snakes --selftest
    read -ra both < <(pkg-config --cflags --libs carom-net-web carom-net)
    "$root/scripts/check-released-header.sh" "$release/carom/net_web.h" net_ "${both[@]}"
done

rm prefix/lib/libcarom-net*.so*
read -ra flags < <(pkg-config --static --cflags --libs carom-net-web)
cc "$root/tests/gateway/installed.c" "${flags[@]}" -o gateway
./gateway
read -ra flags < <(pkg-config --cflags --libs sdl2 | tr '\n' ' '; pkg-config --static --cflags --libs carom-net)
cc "$example"/*.c "${flags[@]}" -o snakes
./snakes --selftest

lines=$(cat "$example"/*.[ch] | wc -l)
echo "The example has $lines lines, of at most 400."
((lines <= 400))
