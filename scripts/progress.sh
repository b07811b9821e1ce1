# shellcheck shell=bash
# One line of progress in place of the pages that apt and Ninja print.

# Reads a command's output, prints each tenth of its work, and copies other lines to descriptor 3.
print_tenths() {
    local title=$1 line tenths shown=0
    while IFS= read -r line; do
        if [[ $line =~ ^\[([0-9]+)/([0-9]+)\] ]]; then
            # Ninja counts a check of its own files as a build of one or two steps.
            tenths=$((BASH_REMATCH[2] > 2 ? 10 * BASH_REMATCH[1] / BASH_REMATCH[2] : 0))
        elif [[ $line =~ ^dlstatus:[^:]*:([0-9]+) ]]; then
            tenths=$((BASH_REMATCH[1] * 3 / 100))
        elif [[ $line =~ ^pmstatus:.*:([0-9]+)\.[0-9]+: ]]; then
            tenths=$((3 + BASH_REMATCH[1] * 7 / 100))
        else
            printf '%s\n' "$line" >&3
            continue
        fi
        if ((tenths > shown && tenths < 10)); then
            ((shown > 0)) || printf '%s:' "$title"
            printf ' %d%%' $((10 * tenths))
            shown=$tenths
        fi
    done
    ((shown == 0)) || echo
}

# show_progress TITLE COMMAND...: runs Ninja, or apt-get with APT::Status-Fd=1. The command's own
# output is shown only if it fails.
show_progress() {
    local log status
    log=$(mktemp)
    status=$(
        { "${@:2}" 2>&1 | print_tenths "$1" 3>"$log" >&2; echo "${PIPESTATUS[0]}"; } || true
    )
    ((status == 0)) || cat "$log" >&2
    rm "$log"
    return "$status"
}
