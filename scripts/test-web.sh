#!/usr/bin/env bash
# Runs the browser tests in a network namespace that reaches nothing. ./run test --web sees to what
# they need.
# Usage: test-web.sh [--full] [--firefox] [SUITE...]
set -euo pipefail

if [[ ${CAROM_SEALED:-} != 1 ]]; then
    as_root=()
    ((EUID == 0)) || as_root=(--map-root-user)
    CAROM_SEALED=1 exec unshare "${as_root[@]}" --net --mount "${BASH_SOURCE[0]}" "$@"
fi
cd "$(dirname "${BASH_SOURCE[0]}")/../tests/web"
export PATH=$PATH:/usr/sbin:/sbin
unset DISPLAY WAYLAND_DISPLAY
ip link set lo up

# Keep the test daemons' messages out of the machine's log. With no syslog, miniupnpd writes them to
# the console, where many of them can stall a virtual machine.
for device in /dev/log /dev/console; do
    [[ ! -e $device ]] || mount --bind /dev/null "$device"
done

suites=()
display=()
patience_s=300
for word in "$@"; do
    case $word in
    --full)
        export CAROM_FULL=1
        patience_s=3000
        ;;
    --firefox)
        export CAROM_BROWSER=firefox
        display=(xvfb-run --auto-servernum) # without a display Firefox has no WebGL
        ;;
    *.js) suites+=("$word") ;;
    *) suites+=("$word.test.js") ;;
    esac
done
((${#suites[@]} > 0)) || suites=(*.test.js)

# One after another, since they share this namespace.
failed=()
for suite in "${suites[@]}"; do
    "${display[@]}" timeout --verbose "$patience_s" node --test-reporter=spec "$suite" ||
        failed+=("$suite")
done
if ((${#failed[@]} > 0)); then
    echo "These suites failed or ran out of time: ${failed[*]}" >&2
    exit 1
fi
