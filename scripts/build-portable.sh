#!/bin/bash
# Packs a program that has the Swift runtime linked in, with this Debian system's libraries and a font, as
# FOLDER/coldpress-VERSION-linux-MACHINE.tar.gz. It holds no links, so that it unpacks onto FAT.
# Usage: build-portable.sh PROGRAM FOLDER APP
set -euo pipefail
shopt -s inherit_errexit
umask 022
export LC_ALL=C
program=$1 folder=$2 app=$3
scripts=$(dirname "$0")

# The program loads these by name, so ldd does not know of them. libheif is left to the system, since its decoders
# are large and patented. libcups is not, since a newer system's would need a newer nettle than the one in here.
mapfile -t late_libraries < <(grep -h ^LATE_LIBRARY "$scripts"/../Sources/Linux/*/shim.h | cut -d'"' -f2)
late_libraries+=(libcups.so.2)
# gdk-pixbuf has JPEG and PNG built in.
picture_decoders=(bmp pnm tiff)
# The launcher takes the files of these packages from the system if it can.
runtime_packages=" libc6 libgcc-s1 libstdc++6 "
# A library of the system may still ask for these parts of glibc, and must then get ours.
glibc_stubs=(libdl.so.2 libpthread.so.0 librt.so.1)

if [[ $(readelf --dynamic "$program") == *libswift* ]]; then
    echo "$program needs Swift's libraries. Build it with: make standalone" >&2
    exit 1
fi

read -r _ version < <("$program" --version)
machine=$(uname -m)
libraries=/usr/lib/$(dpkg-architecture --query DEB_HOST_MULTIARCH)
system_loader=$(readelf --program-headers "$program" | sed -n 's/.*interpreter: \(.*\)]/\1/p')

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tree=$work/coldpress-$version

# Prints the package that owns a file. dpkg knows some files under /lib and others under /usr/lib.
package_of() {
    local file owner
    file=$(realpath "$1")
    owner=$(awk -v file="${file#/usr}" '$2 == file || $2 == "/usr" file { print $1; exit }' "$work/owners")
    [[ -n $owner ]] || { echo "$file belongs to no package, so its licence is unknown." >&2 && return 1; }
    echo "${owner%%[:,]*}"
}

# Copies a file of the system to a path in the archive, and notes its package.
# Usage: carry FILE PATH
carry() {
    local package
    package=$(package_of "$1")
    install -D --mode=644 "$1" "$tree/$2"
    echo "$package" >>"$work/packages"
}

add_program() {
    "$scripts/install.sh" "$program" "$tree" "$app"
    install -D --mode=644 "$tree/bin/coldpress" "$tree/lib/coldpress"
    rm -r "${tree:?}/bin"
    sed -e "s|@SYSTEM_LOADER@|$system_loader|" -e "s|@LATE_LIBRARIES@|${late_libraries[*]}|" \
        "$scripts/portable/launcher.sh" | install /dev/stdin "$tree/coldpress"
}

add_libraries() {
    local roots=("${late_libraries[@]/#/$libraries/}" "${glibc_stubs[@]/#/$libraries/}") needed library
    needed=$(ldd "$program" "${roots[@]}" "${decoders[@]}")
    if grep "not found" <<<"$needed" >&2; then exit 1; fi
    for library in "${roots[@]}" "${decoders[@]}" $(awk '$2 == "=>" { print $3 }' <<<"$needed" | sort -u); do
        if [[ $runtime_packages == *" $(package_of "$library") "* ]]; then
            carry "$library" "lib/runtime/${library##*/}"
        else
            carry "$library" "lib/${library##*/}"
        fi
    done
    carry "$system_loader" lib/runtime/loader.exe
    chmod +x "$tree/lib/runtime/loader.exe"
    carry /usr/lib/locale/C.utf8/LC_CTYPE lib/runtime/locale/C.utf8/LC_CTYPE
}

add_picture_types() {
    # The loader expands $ORIGIN. Without the slash before it, GLib would look in the current folder first.
    # shellcheck disable=SC2016
    "$libraries/gdk-pixbuf-2.0/gdk-pixbuf-query-loaders" "${decoders[@]}" |
        sed -e '/^#/d' -e 's|^"/.*/|"/$ORIGIN/|' >"$tree/lib/loaders.cache"

    # gdk-pixbuf tells a picture's type from a shared MIME database, which a system need not have.
    local type start
    mkdir "$tree/share/mime"
    {
        printf 'MIME-Magic\0\n'
        while read -r type start; do
            printf '[50:image/%s]\n>0=\0\2%b\n' "$type" "$start"
        done <<'TYPES'
jpeg \xff\xd8
png \x89P
bmp BM
tiff II
tiff MM
x-portable-anymap P1
x-portable-anymap P2
x-portable-anymap P3
x-portable-anymap P4
x-portable-anymap P5
x-portable-anymap P6
TYPES
    } >"$tree/share/mime/magic"
}

add_fonts() {
    local face
    for face in Sans Sans-Bold SansMono Serif; do
        carry "/usr/share/fonts/truetype/dejavu/DejaVu$face.ttf" "share/fonts/DejaVu$face.ttf"
    done
    install --mode=644 "$scripts/portable/fonts.conf" "$tree/share/fonts"
}

add_licences() {
    local packages package toolchain
    mapfile -t packages < <(sort -u "$work/packages")
    toolchain=$(swiftc -print-target-info | sed -n 's|.*"runtimeResourcePath": "\(.*\)/lib/swift".*|\1|p')
    install -D --mode=644 "$scripts/debian/copyright" "$tree/licences/coldpress.txt"
    install --mode=644 "$toolchain/share/swift/LICENSE.txt" "$tree/licences/swift.txt"
    for package in "${packages[@]}"; do
        install --mode=644 "/usr/share/doc/$package/copyright" "$tree/licences/$package.txt"
    done
    cp -rL /usr/share/common-licenses "$tree/licences"
    {
        echo "The packages of $system that this folder has files of, each with its source."
        echo "There, apt-get source NAME=VERSION fetches that. PACKAGE.txt is the licence of each package, and"
        echo "common-licenses has the texts that those refer to."
        echo
        # shellcheck disable=SC2016 # dpkg-query expands these itself.
        dpkg-query --show --showformat='${Package;-28}${source:Package}=${source:Version}\n' "${packages[@]}" | uniq
    } >"$tree/licences/PACKAGES.txt"
}

add_documents() {
    local glibc
    glibc=$(readelf --version-info "$tree/lib/coldpress" "$tree"/lib/*.so* |
        sed -n 's/.*Name: GLIBC_\([0-9.]*\) .*/\1/p' | sort --version-sort | tail -n 1)
    sed -e "s|@VERSION@|$version|" -e "s|@MACHINE@|$machine|" -e "s|@GLIBC@|$glibc|" -e "s|@SYSTEM@|$system|" \
        "$scripts/portable/README.txt" >"$tree/README.txt"
    cp -rL "$scripts"/../{docs,CHANGELOG.md,Formats.md,SECURITY.md} "$tree"
    install -D --mode=644 "$scripts/../Examples/rescue.py" "$tree/Examples/rescue.py"
}

system=$(sed -n 's/^PRETTY_NAME="\(.*\)"/\1/p' /etc/os-release)
decoders=()
for name in "${picture_decoders[@]}"; do
    decoders+=("$libraries"/gdk-pixbuf-2.0/*/loaders/libpixbufloader[-_]"$name".so)
done
dpkg-query --search "*${libraries#/usr}/*.so*" '*/dejavu/*' '*/C.utf8/*' >"$work/owners"

add_program
add_libraries
add_picture_types
add_fonts
add_licences
add_documents
"$scripts/pack.sh" "$tree" "$folder/coldpress-$version-linux-$machine.tar.gz"
