#!/bin/sh
# Makes the manual's pictures again, from the real program on the sample. It needs Xvfb, openbox, xdotool and ImageMagick.
set -eu
cd "$(dirname "$0")/.."
program=${1:-bin/plotloom}
HOME=$(mktemp -d)
export HOME XDG_CONFIG_HOME="$HOME/config" LANG=C.UTF-8
started=
trap 'kill $started; wait; rm -rf "$HOME"' EXIT

start() {
	"$@" >/dev/null 2>&1 &
	started="$! $started"
}
keys() { xdotool key --delay 250 "$@"; }
go_to() { keys ctrl+p && xdotool type "$1" && keys Return; }
picture() { sleep "${2:-1.5}" && import -window "$window" -strip "docs/images/$1.png"; }

start Xvfb -displayfd 3 -screen 0 1600x1000x24 -nolisten tcp 3>"$HOME/display"
until [ -s "$HOME/display" ]; do sleep 0.1; done
DISPLAY=:$(cat "$HOME/display")
export DISPLAY
start openbox
start "$program" --sample
window=$(xdotool search --sync --onlyvisible --name 'Drowned Bell')
xdotool windowactivate --sync "$window" windowsize --sync "$window" 1560 940 mousemove 0 0
sleep 2
mkdir -p docs/images

keys F5 2 4 3
go_to forge
picture write
go_to 'Helmet and hose'
picture trees
keys ctrl+3
picture replay
keys ctrl+4
picture explore 12
