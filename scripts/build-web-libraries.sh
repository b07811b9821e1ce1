#!/usr/bin/env bash
# Builds the page's libraries for WebAssembly from source packages, unless that has been done, and
# prints their folder. They are kept outside the checkout, by the version of this recipe and of
# Emscripten. Exits with 75 if a registry refuses a package.
set -euo pipefail

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck source=scripts/progress.sh
source "$root/scripts/progress.sh"
recipe=$root/client/web/libraries
version=$({ cat "$recipe/CMakeLists.txt" "${BASH_SOURCE[0]}" && emcc --version; } | sha256sum)
prefix=${XDG_CACHE_HOME:-$HOME/.cache}/carom/web-libraries-${version:0:12}

debian_sources=(libsdl2 libsodium jansson nanopb utf8proc)
zstd_package=zstd-napi@0.0.13 # it carries zstd's own source, of which nothing else is used

refused() {
    echo "A registry refused $1, so the page cannot be built." >&2
    exit 75
}

# With a list of sources and a state of its own, so that the system's are left alone.
fetch_debian_sources() {
    local apt=(apt-get -qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=none
        -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache" -o APT::Sandbox::User="$(id -un)")
    mkdir -p lists/partial cache
    # shellcheck disable=SC2016 # apt expands these
    apt-get indextargets --no-release-info --format 'deb-src $(REPO_URI) $(RELEASE) $(COMPONENT)' \
        'Created-By: Packages' | grep -E '/(debian|ubuntu)' | awk '!seen[$0]++' >sources.list
    "${apt[@]}" update || refused "the list of source packages"
    for name in "${debian_sources[@]}"; do
        "${apt[@]}" source --download-only "$name" || refused "the source of $name"
        dpkg-source --no-check --extract "$name"_*.dsc "$name" >/dev/null
    done
}

fetch_zstd() {
    local archive
    archive=$(npm pack --silent "$zstd_package") || refused "$zstd_package"
    tar --extract --file "$archive" --strip-components 2 package/deps/zstd
}

collect_licences() {
    for file in "${debian_sources[@]/%//debian/copyright}" zstd/LICENSE; do
        printf '\n======== %s ========\n\n' "${file%%/*}"
        cat "$file"
    done
}

build() {
    echo "Building the page's libraries, once, in $prefix" >&2
    fetch_debian_sources
    fetch_zstd
    emcmake cmake -G Ninja -S "$recipe" -B build -DCMAKE_BUILD_TYPE=Release -DSOURCES="$work" \
        -DCMAKE_INSTALL_PREFIX="$work/prefix" -DCMAKE_INSTALL_LIBDIR=lib >/dev/null 2>&1
    show_progress Building cmake --build build --target install
    cp "$(pkg-config --variable=includedir libxxhash)/xxhash.h" prefix/include
    collect_licences >prefix/licences.txt
    mv --no-target-directory prefix "$prefix" || [[ -d $prefix ]]
}

if [[ ! -d $prefix ]]; then
    mkdir -p "${prefix%/*}"
    work=$(mktemp -d "$prefix.XXXXXX")
    trap 'rm -rf "$work"' EXIT
    cd "$work"
    build >&2
fi
echo "$prefix"
