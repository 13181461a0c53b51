#!/bin/bash
# Stops before a build that Swift or a library is too old for, and says which. docs/install.md has the same list.
set -euo pipefail

status=0

# Usage: need NAME LEAST FOUND
need() {
    if [[ -z $3 ]]; then
        echo "coldpress needs $1 $2 or later, and found none." >&2
    elif ! printf '%s\n' "$2" "$3" | sort --version-sort --check=quiet; then
        echo "coldpress needs $1 $2 or later, and found $3." >&2
    else
        return 0
    fi
    status=1
}

version_of() { pkg-config --modversion "$1" 2>/dev/null; }

need Swift 6.2 "$(swift --version 2>/dev/null | sed -n 's/.*Swift version \([0-9.]*\).*/\1/p')"
need nettle 3.8 "$(version_of nettle)"      # AES key wrap
need libtiff 4.5 "$(version_of libtiff-4)"  # a memory limit and error handlers for each file

if ((status)); then
    echo "Swift comes from swift.org. The libraries are new enough from Debian 12 and Ubuntu 24.04 on." >&2
    echo "On an older system, the app (coldpress.html) and Examples/rescue.py still restore." >&2
fi
exit "$status"
