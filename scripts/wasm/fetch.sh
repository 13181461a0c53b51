#!/bin/bash
# Downloads the archives of sources.txt, checks their hashes, and unpacks each into FOLDER/NAME.
# Usage: fetch.sh FOLDER PIP
set -euo pipefail
list=$(realpath "$(dirname "$0")/sources.txt")
pip=$(realpath -s "$2")
mkdir -p "$1/apt/lists/partial"
cd "$1"

# apt gets a list of its own, made from the machine's Debian mirror, so the machine's lists stay as they are.
apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/apt/sources.list" -o Dir::Etc::SourceParts=-
    -o "Dir::State::Lists=$PWD/apt/lists" -o "Dir::Cache=$PWD/apt/cache" -o APT::Sandbox::User=root)

from_debian() {
    if [[ ! -s apt/sources.list ]]; then
        # shellcheck disable=SC2016 # apt expands this itself.
        mirror=${DEBIAN_MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
        if [[ -z $mirror ]]; then
            echo "No Debian mirror is known here. Run apt-get update, or name one in DEBIAN_MIRROR." >&2
            exit 1
        fi
        # The pinned hashes are what is trusted, so Debian's keys need not be installed.
        echo "deb-src [trusted=yes] $mirror bookworm main" >apt/sources.list
        "${apt[@]}" update || { rm apt/sources.list && exit 1; }
    fi
    # Only the upstream archive is wanted, not Debian's patches.
    address=$("${apt[@]}" source --print-uris "$1" | awk -F"'" -v file=" $2 " 'index($3, file) == 1 { print $2 }')
    /usr/lib/apt/apt-helper -qq -o APT::Sandbox::User=root download-file "$address" "$2" >/dev/null
}

while read -r origin package archive hash; do
    [[ $origin == debian || $origin == pypi ]] || continue
    name=${package%==*}
    if [[ ! -f $archive ]]; then
        echo "Fetching $archive"
        if [[ $origin == debian ]]; then
            from_debian "$package" "$archive"
        else
            # With a hash, pip checks the archive before it runs any of it.
            echo "$package --hash=sha256:$hash" >requirement.txt
            "$pip" download --quiet --no-deps --no-binary "$name" --requirement requirement.txt
        fi
    fi
    if ! sha256sum --check --status <<<"$hash  $archive"; then
        rm "$archive"
        echo "$archive is not the archive that sources.txt pins, and was removed." >&2
        exit 1
    fi
    rm -rf "$name" && mkdir "$name"
    tar --extract --file "$archive" --directory "$name" --strip-components 1 --no-same-owner
done <"$list"
