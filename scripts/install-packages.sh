#!/bin/bash
# Installs what is missing from the named groups of debian-packages.txt, and says which.
# Usage: install-packages.sh GROUP...
set -euo pipefail

mapfile -t wanted < <(awk -v groups=" $* " '
    /^\[/ { chosen = index(groups, " " substr($1, 2, length($1) - 2) " "); next }
    chosen && /^[a-z0-9]/ && !seen[$1]++ { print $1 }
' "$(dirname "$0")/debian-packages.txt")

if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu. If the build fails, install your system's equivalents of: ${wanted[*]%\?}" >&2
    exit 0
fi

is_installed() { dpkg-query --show --showformat='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }
is_named() { [[ $(dpkg-query --show --showformat='${Depends} ${Recommends} ${Suggests}\n') == *"$1"* ]]; }

# The second round is for the plugins of what the first has installed.
for _ in packages plugins; do
    missing=()
    for entry in "${wanted[@]}"; do
        package=${entry%\?}
        is_installed "$package" && continue
        if [[ $entry == "$package" ]] || is_named "$package"; then missing+=("$package"); fi
    done
    ((${#missing[@]})) || exit 0

    echo "Installing Debian packages: ${missing[*]}"
    apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq)
    if ((EUID != 0)); then
        if ! command -v sudo >/dev/null; then
            echo "That needs root, and there is no sudo. As root, run: $0 $*" >&2
            exit 1
        fi
        apt=(sudo "${apt[@]}")
    fi
    "${apt[@]}" update || echo "Some package lists could not be updated; trying with those at hand." >&2
    "${apt[@]}" install --yes --no-install-recommends "${missing[@]}" >/dev/null
done
