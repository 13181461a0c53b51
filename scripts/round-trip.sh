#!/bin/bash
# Backs a file up and restores it with the coldpress on the path, in an empty folder and a bare environment.
set -euo pipefail

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
coldpress() { env -i PATH="$PATH" HOME="$work" coldpress "$@" --quiet; }

head -c 5000 /dev/urandom >original
coldpress backup original -o sheets.pdf --generate-password --password-out password 2>messages
coldpress backup original -o pages/ --password-file password 2>>messages
# A warning here would mean that something is missing, such as a font.
diff /dev/null messages
for source in sheets.pdf pages; do
    coldpress restore "$source" -o - --password-file password | cmp - original
done
echo "$(type -P coldpress) restored a file from its PDF and from its PNG pages."
