#!/bin/bash
# Installs the Debian package, uses it away from the checkout, and removes it. Needs root or sudo.
# Usage: check-package.sh PACKAGE.deb
set -euo pipefail
package=$(realpath "$1")

if [[ -e /usr/bin/coldpress ]]; then
    echo "coldpress is installed here already, and this check would remove it." >&2
    exit 1
fi

apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq --yes)
((EUID == 0)) || apt=(sudo "${apt[@]}")
"${apt[@]}" install --no-install-recommends "$package" >/dev/null
trap '"${apt[@]}" purge coldpress >/dev/null' EXIT

if [[ $(ldd /usr/bin/coldpress) =~ swift|Foundation|not\ found ]]; then
    echo "The installed program needs a library that the package does not bring." >&2
    exit 1
fi
# The package's own list, since a container's dpkg may be set to leave man pages out.
files=$(dpkg-query --listfiles coldpress)
for file in man/man1/coldpress.1.gz doc/coldpress/copyright coldpress/coldpress.html bash-completion/completions/coldpress \
    zsh/vendor-completions/_coldpress fish/vendor_completions.d/coldpress.fish; do
    grep -qxF "/usr/share/$file" <<<"$files" || { echo "The package lacks $file." >&2 && exit 1; }
done
PATH=/usr/bin:/bin "$(dirname "$0")/round-trip.sh"
