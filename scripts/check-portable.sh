#!/bin/bash
# Proves that the portable archive needs nothing installed: in a bare root it makes PNG sheets, and restores them
# from simulated JPEG photos. It needs root. `make check-dist` installs its tools and runs it.
#
# Usage: check-portable.sh ARCHIVE SYSTEM...
#   here                      this machine, through a link to the launcher
#   empty                     a root with only a shell in it
#   bookworm, trixie, ...     a minimal root of that Debian release, made by debootstrap. There it goes on to install
#                             the packages that the program asks for, and restores from a PDF and from HEIC photos
set -euo pipefail
shopt -s inherit_errexit
umask 022
(($# > 1)) || { sed -n '/^# Usage/,/^set/s/^# //p' "$0" >&2 && exit 2; }

archive=$(realpath "$1")
shift
checkout=$(realpath "$(dirname "$0")/..")
python=$checkout/.build/venv/bin/python
stick="/media/Zoë's stick"
nobody=65534

work=$(mktemp -d)
trap 'rm -rf --one-file-system "$work"' EXIT
root=$work/root home=$work/root/home/owner

fail() {
    echo "$1" >&2
    exit 1
}

# Mounts made in a namespace of their own vanish with the command, so the root is always safe to delete.
# Usage: inside USER COMMAND...
inside() {
    # shellcheck disable=SC2016 # The inner shells expand these.
    unshare --mount sh -c 'mount --rbind /dev "$0/dev" && mount --rbind /proc "$0/proc" && exec "$@"' "$root" \
        env -i HOME=/home/owner PATH=/usr/sbin:/usr/bin:/sbin:/bin DEBIAN_FRONTEND=noninteractive \
        "$(command -v chroot)" --userspec="$1:$1" "$root" /bin/sh -c 'cd && exec "$@"' sh "${@:2}"
}

coldpress() { inside "$nobody" /bin/sh "$stick/coldpress" "$@" --quiet; }

# Usage: restores SOURCE [OPTION]...
restores() {
    rm -rf "$home/back"
    coldpress restore "$@" --into back --password-file password
    diff --recursive "$home/papers" "$home/back/papers"
}

# Usage: asks_for PACKAGE SOURCE
asks_for() {
    if coldpress restore "$2" --into refused --password-file password 2>"$work/messages"; then
        fail "$2 was read without $1, so this root is not bare."
    fi
    grep -qF "apt install $1" "$work/messages" || fail "The program does not ask for $1: $(<"$work/messages")"
}

install_inside() { inside 0 apt-get -qq --yes install --no-install-recommends "$@" >/dev/null 2>&1; }

check_that_it_fits_on_fat() {
    local names
    names=$(tar --list --file "$archive")
    if tar --list --verbose --file "$archive" | grep '^[^d-]'; then fail "FAT cannot hold these links."; fi
    if grep -E '["*:<>?\|]|[. ]/?$' <<<"$names"; then fail "FAT cannot hold these names."; fi
    if sort --ignore-case <<<"$names" | uniq --ignore-case --repeated | grep .; then
        fail "FAT cannot tell these names from others."
    fi
}

make_root() {
    local file
    ((EUID == 0)) || fail "Only root can enter the root \"$1\"."
    if [[ $1 == empty ]]; then
        # The shell brings glibc with it, but without libstdc++ the launcher must turn to its own.
        for file in /bin/sh $(ldd /bin/sh | grep -o '/[^ ]*'); do install -D "$file" "$root$file"; done
        mkdir "$root/dev" "$root/proc"
    else
        debootstrap --variant=minbase "$1" "$root" >/dev/null
        # The root reaches its mirror the way this machine does.
        cp /etc/hosts /etc/resolv.conf "$root/etc"
    fi
    mkdir -p "$root$stick" "$home/papers" "$home/photos"
    tar --extract --file "$archive" --directory "$root$stick" --strip-components 1
    # A desktop shows the files of a FAT stick like this.
    find "$root$stick" -type f ! -name '*.exe' -exec chmod 644 {} +
    head -c 3000 /dev/urandom >"$home/papers/Übersicht für Zoë"
    chown -R "$nobody:$nobody" "$home"
}

check_bare() {
    local page
    coldpress backup papers -o pages/ --title Papers --generate-password --password-out password
    coldpress backup papers -o sheets.pdf --password-file password
    for page in "$home"/pages/*.png; do
        "$python" "$checkout/Tests/Simulation/camera.py" "$page" "$home/photos/$(basename "$page" .png).jpg"
    done
    restores photos
    restores pages --reader zbar
}

# Shrinking goes through gdk-pixbuf, which must tell a picture's type and find its decoder.
check_shrinking() {
    local photos=("$home"/photos/*)
    mkdir "$home/large"
    "$python" - "${photos[0]}" "$home/large" <<'PYTHON'
import sys
from PIL import Image
for name in ("one.jpg", "two.bmp"):
    Image.open(sys.argv[1]).reduce(4).save(f"{sys.argv[2]}/{name}", quality=100)
PYTHON
    coldpress shrink large/one.jpg large/two.bmp -o small
    local copies=("$home"/small/*)
    ((${#copies[@]} == 2)) || fail "A JPEG and a BMP picture did not both shrink."
}

check_with_packages() {
    local photo
    mkdir "$home/heic"
    for photo in "$home"/photos/*; do
        heif-enc --quality 60 -p preset=ultrafast "$photo" -o "$home/heic/$(basename "$photo" .jpg).heic" >/dev/null 2>&1
    done
    asks_for libheif1 heic
    inside 0 apt-get -qq update
    install_inside poppler-utils libheif1
    if inside 0 apt-cache show libheif-plugin-libde265 >/dev/null 2>&1; then install_inside libheif-plugin-libde265; fi
    restores sheets.pdf
    restores heic
}

check_here() {
    # To a loader, a colon parts two folders.
    mkdir -p "$root/bin" "$root/a:b"
    tar --extract --file "$archive" --directory "$root/a:b" --strip-components 1
    ln -s ../a:b/coldpress "$root/bin"
    PATH=$root/bin:/usr/bin:/bin "$checkout/scripts/round-trip.sh"
}

check_that_it_fits_on_fat
for system in "$@"; do
    rm -rf --one-file-system "$root"
    if [[ $system == here ]]; then
        check_here
        continue
    fi
    make_root "$system"
    # A warning would mean that something is missing, such as a font.
    check_bare 2>&1 | tee "$work/messages" >&2
    [[ ! -s $work/messages ]] || fail "The program was to say nothing."
    asks_for poppler-utils sheets.pdf
    check_shrinking
    [[ $system == empty ]] || check_with_packages
    # The loader says which C library it starts, and the last is the program's.
    glibc=$(inside "$nobody" /bin/sh -c 'LD_DEBUG=libs "$@"' sh /bin/sh "$stick/coldpress" --version 2>&1 |
        sed -n 's/.*calling init: \(.*libc\.so\.6\)/\1/p' | tail -n 1)
    echo "The archive passed in the root \"$system\", with $glibc."
done
