#!/usr/bin/env bash
# Runs each fuzzer, or those that are named, from its seeds and from the inputs that once broke it.
# It needs the build of the fuzz preset, which ./run fuzz sees to.
# Usage: fuzz.sh [--seconds N] [TARGET...]
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

seconds=600
if [[ ${1:-} == --seconds=* ]]; then
    set -- --seconds "${1#*=}" "${@:2}"
fi
if [[ ${1:-} == --seconds ]]; then
    seconds=${2:-}
    set -- "${@:3}"
fi
if [[ ! $seconds =~ ^[1-9][0-9]*$ ]]; then
    echo "fuzz: --seconds needs a whole number above 0, not \"$seconds\"" >&2
    exit 2
fi
mapfile -t all < <(basename --suffix=.c "$root"/tests/fuzz/targets/*.c)
(($# > 0)) || set -- "${all[@]}"
for target in "$@"; do
    if [[ " ${all[*]} " != *" $target "* ]]; then
        echo "fuzz: there is no target \"$target\"; there are ${all[*]}" >&2
        exit 2
    fi
done

fuzz() {
    local work=$root/build/fuzz/work/$1 found=()
    [[ ! -d $root/tests/fuzz/found/$1 ]] || found=("$root/tests/fuzz/found/$1")
    mkdir -p "$work/corpus"
    cd "$work" || return 1
    if CAROM_FUZZ_SEEDS=corpus UBSAN_OPTIONS=print_stacktrace=1 "$root/build/fuzz/bin/fuzz-$1" \
        -seed=1 -max_total_time="$seconds" -max_len=32768 -timeout=20 -malloc_limit_mb=64 \
        -close_fd_mask=2 corpus "${found[@]}" >log 2>&1; then
        echo "$1: $(tail -n 1 log)"
    else
        tail -n 60 log >&2
        echo "$1: FAILED; the input is in $work" >&2
        return 1
    fi
}

export root seconds
export -f fuzz
# shellcheck disable=SC2016
printf '%s\n' "$@" | xargs -n 1 -P "$(nproc)" bash -c 'fuzz "$0"'
