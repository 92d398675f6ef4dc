#!/usr/bin/env bash
# window.sh BINARIES FOLDER: in each preset's course, dashes, saves the run and has `dashkit run`
# replay it. It needs an X display, and leaves a screenshot of each preset in FOLDER.
set -euo pipefail
binaries=$(realpath "$1")
cd "$2"
unset WAYLAND_DISPLAY
trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

wait_until() {
  for _ in {1..120}; do
    "$@" && return
    sleep 0.5
  done
  echo "$preset: timed out waiting until: $*" >&2
  return 1
}

# The middle of the view shows the character, in orange or blue, and not only the background.
is_drawn() {
  import -window root "$preset.png"
  (($(convert "$preset.png" -crop 1000x440+0+140 -fuzz 22% -fill black +opaque '#ff9f43' \
    -fill white +opaque black -format '%[fx:round(mean*w*h)]' info:) > 100))
}

is_saved() {
  xdotool key Return
  [[ -e $preset.tas ]]
}

for preset in precision superdash acrobat brawler charger parkour; do
  "$binaries/dashkit-studio" "$preset" &
  studio=$!
  wait_until is_drawn
  xdotool mousemove 500 300 windowfocus --sync "$(xdotool search --name "dashkit studio")"
  # Two taps, since the charger needs both.
  xdotool key x key x
  sleep 3
  import -window root "$preset.png"
  xdotool key ctrl+s
  sleep 1
  wait_until is_saved
  kill $studio
  wait $studio || true
  "$binaries/dashkit" run "$preset" "$preset.tas" --trace "$preset.csv"
  grep -q ,dash, "$preset.csv" || { echo "$preset: the saved run has no dash" >&2; exit 1; }
done
