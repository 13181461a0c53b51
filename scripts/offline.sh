#!/bin/bash
# Runs a command with no network but its own loopback, where the kernel allows that.
# Usage: offline.sh COMMAND...
set -euo pipefail

if ! unshare --map-root-user --net true 2>/dev/null; then
    echo "This machine gives no network namespace, so the network stays on for: $*" >&2
    exec "$@"
fi
exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' offline "$@"
