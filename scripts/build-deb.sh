#!/bin/bash
# Packs a program that has the Swift runtime linked in as FOLDER/coldpress_VERSION_ARCHITECTURE.deb.
# Usage: build-deb.sh PROGRAM FOLDER [APP]
set -euo pipefail
umask 022
program=$1 folder=$2 app=${3-}
scripts=$(dirname "$0")

if [[ $(readelf --dynamic "$program") == *libswift* ]]; then
    echo "$program needs Swift's libraries. Build it with: make standalone" >&2
    exit 1
fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/debian/coldpress
documents=$tree/usr/share/doc/coldpress

"$scripts/install.sh" "$program" "$tree/usr" "$app"
gzip -9n "$tree/usr/share/man/man1/coldpress.1"
install -D --mode=644 --target-directory="$documents" "$scripts/debian/copyright" "$scripts/../Formats.md" \
    "$scripts/../Examples/rescue.py"
cp -r "$scripts/../docs" "$documents"
chmod -R u=rwX,go=rX "$documents"

# dpkg-shlibdeps works out the libraries from the program's own symbols. It expects a source package.
mkdir "$tree/DEBIAN"
echo "Source: coldpress" >"$work/debian/control"
libraries=$(cd "$work" && dpkg-shlibdeps --warnings=1 -O debian/coldpress/usr/bin/coldpress)

read -r _ version < <("$program" --version)
architecture=$(dpkg --print-architecture)
sed -e "s/@VERSION@/$version/" -e "s/@ARCHITECTURE@/$architecture/" \
    -e "s/@SIZE@/$(du -sk "$tree/usr" | cut -f1)/" -e "s/@LIBRARIES@/${libraries#*=}/" \
    "$scripts/debian/control" >"$tree/DEBIAN/control"
(cd "$tree" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

dpkg-deb --root-owner-group -Zxz -z3 --build "$tree" "$folder/coldpress_${version}_$architecture.deb"
