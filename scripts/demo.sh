#!/usr/bin/env bash
# A short online match on loopback over a bad link, with a late joiner and an injected desync.
# Usage: demo.sh FOLDER-OF-PROGRAMS
set -euo pipefail

bin=$1
link=rtt=100,jitter=10,loss=5
work=$(mktemp -d)
bots=()

clean_up() {
    # shellcheck disable=SC2046
    kill $(jobs -p) 2>/dev/null || true
    wait
    rm -rf "$work"
}
trap clean_up EXIT

# start_bot NAME [ARGS]
start_bot() {
    "$bin/carom-bot" "$invite" --name "$1" --link "$link" --profile "$work/profile" \
        --hash-log "$work/$1.hashes" "${@:2}" >"$work/$1.out" 2>"$work/$1.log" &
    bots+=($!)
}

# compare_hashes NAME NAME: fails if they differ on a tick that both have.
compare_hashes() {
    awk -v who="$1 and $2" '
        NR == FNR { hash[$1] = $2; next }
        $1 in hash { shared++; differ += hash[$1] != $2 }
        END { printf "%s had the same world on %d of %d ticks.\n", who, shared - differ, shared
              exit differ > 0 || shared == 0 }' "$work/$1.hashes" "$work/$2.hashes"
}

mkfifo "$work/invite"
"$bin/carom-server" --bind 127.0.0.1 --port 0 --data-dir none >"$work/invite" 2>"$work/server.log" &
read -r invite <"$work/invite" || { cat "$work/server.log" >&2 && exit 1; }

echo "A server is at $invite"
echo "Two bots play Pong for 12 s, with a round trip of 100 ms, 10 ms of jitter and 5% loss."
start_bot Left --seed 1 --seconds 12
start_bot Right --seed 2 --seconds 12 --corrupt-after 8
sleep 5
echo "A third joins late, to watch."
start_bot Latecomer --spectate --seconds 6.5
sleep 3
echo "Right's copy of the world is corrupted on purpose."
for bot in "${bots[@]}"; do
    wait "$bot" || { cat "$work"/*.log >&2 && exit 1; }
done

echo
sed -n 's/^carom-bot: warning: /Right noticed: /p' "$work/Right.log"
echo
cat "$work"/{Left,Right,Latecomer}.out
compare_hashes Left Latecomer
