#!/bin/bash
# Builds and runs the example app as a stranger would: elsewhere, with the last commit as a git dependency.
set -euo pipefail
checkout=$(realpath "$(dirname "$0")/..")

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Asking for a version matters: only then does SwiftPM refuse a package with unsafe flags.
git init --quiet --bare "$work/coldpress.git"
git -C "$work/coldpress.git" fetch --quiet --update-shallow "$checkout" HEAD
git -C "$work/coldpress.git" tag 1.0.0 FETCH_HEAD

mkdir "$work/app"
cp -r "$checkout/Examples/RoundTrip/Sources" "$work/app"
sed "s|\.package(.*path: .*)|.package(url: \"file://$work/coldpress.git\", from: \"1.0.0\")|" \
    "$checkout/Examples/RoundTrip/Package.swift" >"$work/app/Package.swift"

cd "$work/app"
cp "$checkout/Examples/recovery-codes.txt" .
swift run --quiet RoundTrip recovery-codes.txt | cmp - recovery-codes.txt
grep -q "coldpress.git" Package.resolved
echo "A separate package backed up and restored a file through ColdpressKit."
