#!/bin/sh
# Usage: package.sh commands, or package.sh linux|windows FYNE
# Makes one archive under dist/. FYNE is the absolute path of the fyne tool.
set -eu
cd "$(dirname "$0")/.."
fyne=${2:-}
dist=$PWD/dist
version=$(sed -n 's/^ *Version = "\(.*\)"$/\1/p' FyneApp.toml)

# fyne writes into the source and raises Build in FyneApp.toml, so it gets a copy. Under dist/, Go still finds the commit.
mkdir -p "$dist"
work=$(mktemp -d "$dist/.work-XXXXXX")
trap 'rm -rf "$work"' EXIT
trap 'exit 1' HUP INT TERM
mkdir "$work/source"
cp -R ./*.go go.mod go.sum FyneApp.toml LICENSE assets editor engine graph studio "$work/source"
cd "$work/source"

# start NAME makes the folder that the archive will hold.
start() {
	name=plotloom-$version-$1
	folder=$work/$name
	mkdir "$folder"
}

build_commands() {
	CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o "$folder/plotloom$(go env GOEXE)" .
}

# add_licences CGO gathers the notices of Go and of each module in that kind of build. The fonts come as modules too.
add_licences() {
	cp LICENSE "$folder/LICENSE.txt"
	CGO_ENABLED=$1 go list -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}' . >"$work/modules"
	{
		echo "Plotloom holds code and fonts by others, under these licences."
		[ "$1" = 0 ] || echo "The emoji font is copyright 2016 Adobe Systems Incorporated. Its art is by EmojiOne (http://emojione.com), under CC BY 4.0."
		notice Go "$(go env GOROOT)/LICENSE"
		sort -u "$work/modules" | while read -r module dir; do
			find "$dir" -name testdata -prune -o -name cmd -prune -o -type f \
				\( -iname 'licen[cs]e*' -o -iname 'copying*' -o -iname 'notice*' \) -print | sort |
				while read -r file; do notice "$module${file#"$dir"}" "$file"; done
		done
	} >"$folder/THIRD-PARTY.txt"
}

notice() {
	printf '\n\n======== %s ========\n\n' "$1"
	# Some systems' packages of Go keep its licence elsewhere.
	if [ -f "$2" ]; then cat "$2"; else echo "See https://go.dev/LICENSE"; fi
}

# finish EXTENSION packs the folder.
finish() {
	cd "$work"
	if [ "$1" = zip ]; then zip -qr "$name.zip" "$name"; else tar -caf "$name.$1" "$name"; fi
	mv "$name.$1" "$dist/"
	echo "Made dist/$name.$1"
}

case ${1:-} in
commands)
	start "commands-$(go env GOOS)-$(go env GOARCH)"
	build_commands
	add_licences 0
	finish tar.gz
	;;
linux)
	start "linux-$(go env GOARCH)"
	XZ_OPT=-0 "$fyne" package --release --target linux # it is packed again, with the licences
	tar -xf Plotloom.tar.xz --strip-components=1 -C "$folder"
	add_licences 1
	finish tar.xz
	;;
windows)
	# A program on Windows either has a console or does not. The commands must print, and the studio should not open one.
	export GOOS=windows GOARCH=amd64 CC=x86_64-w64-mingw32-gcc
	start windows-amd64-untried
	build_commands
	"$fyne" package --release --target windows
	mv Plotloom.exe "$folder/plotloom-studio.exe"
	printf '%s\r\n' "This build was made on Linux, and has not been tried on Windows." "" \
		"plotloom-studio.exe is the studio. It needs OpenGL 2.1." \
		"plotloom.exe is the commands, for a terminal. Start with: plotloom --help" >"$folder/README.txt"
	add_licences 1
	finish zip
	;;
*)
	echo "Usage: package.sh commands, or package.sh linux|windows FYNE" >&2
	exit 2
	;;
esac
