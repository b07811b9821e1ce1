# shellcheck shell=bash disable=SC2034
# The Debian and Ubuntu packages that each kind of work needs. Sourced by ./run.

# shellcheck source=scripts/progress.sh
source "$(dirname "${BASH_SOURCE[0]}")/progress.sh"

server_packages=(gcc libc6-dev cmake ninja-build pkg-config libenet-dev libsodium-dev libzstd-dev
    libjansson-dev libxxhash-dev libsqlite3-dev libevent-dev libutf8proc-dev nanopb libnanopb-dev
    protobuf-compiler python3-protobuf help2man libssl-dev libusrsctp-dev libwslay-dev zlib1g-dev
    libminiupnpc-dev libnatpmp-dev)
game_packages=(libsdl2-dev libsdl2-ttf-dev fonts-inter libgl1-mesa-dri libqrencode-dev)
web_packages=(emscripten esbuild node-qrcode-generator fonts-inter dpkg-dev)
browser_packages=(chromium iproute2 nftables openssl libnftnl11 libpcre2-8-0 libfaketime)
# These are unpacked and not installed, since installing them starts a service.
service_packages=(miniupnpd-nftables nginx)
packaging_packages=(dpkg-dev file)
test_packages=(libcriterion-dev python3 xvfb xdotool x11-xkb-utils desktop-file-utils jq openssl
    "${packaging_packages[@]}")
lint_packages=(clang-format clang-tidy shellcheck flake8 yamllint)
bench_packages=(g++ libchipmunk-dev libbox2d-dev)
cross_packages=(clang lld wasi-libc qemu-user gcc-aarch64-linux-gnu libc6-dev-arm64-cross
    gcc-i686-linux-gnu libc6-dev-i386-cross)

is_installed() {
    dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed
}

# Installs those of the packages that are missing, or says how to and exits.
need_packages() {
    local missing=() package sudo=()
    [[ -z ${CAROM_SKIP_INSTALL:-} ]] || return 0
    for package in "$@"; do
        is_installed "$package" || missing+=("$package")
    done
    ((${#missing[@]} > 0)) || return 0

    ((EUID == 0)) || sudo=(sudo)
    if command -v apt-get >/dev/null && command -v "${sudo[0]:-env}" >/dev/null; then
        echo "These packages are needed: ${missing[*]}" >&2
        # One unreachable repository need not matter, so only the install decides.
        "${sudo[@]}" apt-get update -qq >&2 || true
        if show_progress Installing "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
            apt-get install --yes --no-install-recommends -o APT::Status-Fd=1 "${missing[@]}"; then
            return 0
        fi
    fi
    echo "Please install these Debian packages: ${missing[*]}" >&2
    echo "On another system, install their equivalents and set CAROM_SKIP_INSTALL=1." >&2
    exit 1
}

# unpack_packages FOLDER PACKAGE...: puts their files in the folder, unless it exists.
unpack_packages() {
    local folder=$1 archive
    [[ ! -d $folder ]] || return 0
    mkdir -p "$folder.new"
    (cd "$folder.new" && apt-get download -qq -o APT::Sandbox::User="$(id -un)" "${@:2}")
    for archive in "$folder.new"/*.deb; do
        dpkg-deb --extract "$archive" "$folder.new"
    done
    mv "$folder.new" "$folder"
}

# Node often comes from elsewhere than the distribution, whose packages would then conflict with it.
need_program() {
    command -v "$1" >/dev/null || need_packages "$2"
}

# The runtime's package is named after the version of the clang that is installed.
need_clang_runtime() {
    need_packages "libclang-rt-$(clang -dumpversion | cut -d . -f 1)-$1"
}

# need_node_modules PACKAGE.JSON FOLDER: installs them in the folder, and lets Node find them there.
need_node_modules() {
    need_program npm npm
    if ! cmp --silent "$1" "$2/installed.json"; then
        echo "Installing the Node packages of $1" >&2
        mkdir -p "$2"
        cp "$1" "$2/package.json"
        (cd "$2" && npm install --loglevel=error --no-audit --no-fund --no-package-lock \
            --ignore-scripts >&2)
        cp "$1" "$2/installed.json"
    fi
    export NODE_PATH=$2/node_modules
}
