# Increments a counter that a fence guards: counter.sh FOLDER [pause]
#
# FOLDER/highest is the highest fencing number seen. FOLDER/ledger has a line "FENCE VALUE" for each
# accepted update. The guard makes one read or one write atomic, but not the two together: only the
# lock keeps updates from being lost. "pause" waits for the end of input in between.
set -eu
cd "$1"

guard() {
  flock 9
  [ "$RIOJA_FENCE" -ge "$(tail -n 1 highest)" ] || { echo "stale fence" >&2 && exit 3; }
  echo "$RIOJA_FENCE" >>highest
}

value=$( (guard && tail -n 1 ledger) 9>guard)
echo "$RIOJA_FENCE"
[ $# -eq 1 ] || cat
(guard && echo "$RIOJA_FENCE $((${value#* } + 1))" >>ledger) 9>guard
