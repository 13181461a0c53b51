#!/bin/bash
# Backs a document up, loses a page, and restores the document from pictures of the others.
# Usage: demo.sh PROGRAM FOLDER
set -euo pipefail
program=$(realpath "$1") folder=$2
checkout=$(realpath "$(dirname "$0")/..")

coldpress() { "$program" "$@"; }
# Says what comes, then shows the command and runs it.
step() {
    printf '\n# %s\n$ %s\n' "$1" "${*:2}"
    "${@:2}"
}

mkdir -p "$folder"
cd "$folder"
rm -rf password.txt sheets.pdf pictures restored
mkdir pictures
cp "$checkout/Formats.md" .

step "Encrypt a file under a new password, and lay it out on sheets." \
    coldpress backup Formats.md -o sheets.pdf --density safe --spare-pages 1 \
    --generate-password --password-out password.txt
step "Stand in for the printer and the scanner." pdftoppm -r 200 -gray -jpeg sheets.pdf pictures/page
pictures=(pictures/*)
step "Lose the first page." rm "${pictures[0]}"
step "Restore from what is left." coldpress restore pictures --into restored --password-file password.txt
step "Compare." cmp Formats.md restored/Formats.md
printf '\nEvery byte came back. Look at the sheets: %s\n' "$folder/sheets.pdf"
