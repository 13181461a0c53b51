#!/bin/bash
# Proves, in a minimal Debian root, that nothing is missing from the package's dependencies or from
# debian-packages.txt. Needs root, debootstrap and about 6 GB. It tests the last commit.
#
# Usage: check-fresh-root.sh ROOT STEP...
#   PACKAGE.deb   install the package where there is no Swift, back up and restore, and remove it again
#   demo, test    lend the root this machine's Swift, and run that make target in a clean clone
#
# ROOT is made if it does not exist, of the release that DEBIAN_SUITE names: trixie (13) unless you say bookworm (12).
# Give the steps in the order above: each leaves packages behind. A later run brings the root's clone up to date and
# keeps what was built there. COLDPRESS_PATIENCE_SECONDS and PYTEST_ADDOPTS are passed on to the tests.
set -euo pipefail

# Mounts made in a namespace of our own vanish with it, so ROOT is always safe to delete afterwards.
[[ ${IN_OWN_NAMESPACE:-} ]] || IN_OWN_NAMESPACE=1 exec unshare --mount "$0" "$@"

root=$(realpath -m "$1")
shift
checkout=$(realpath "$(dirname "$0")/..")
# What the toolchain itself needs, and what it takes to type the README's commands.
swift_needs=(binutils ca-certificates g++ git libc6-dev libcurl4 libedit2 libncurses6 libsqlite3-0 libxml2 make tzdata)

inside() {
    chroot "$root" env -i HOME=/root LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive PIP_CERT=/etc/host-ca.crt \
        PATH=/opt/swift/usr/bin:/usr/sbin:/usr/bin:/sbin:/bin \
        ${COLDPRESS_PATIENCE_SECONDS:+"COLDPRESS_PATIENCE_SECONDS=$COLDPRESS_PATIENCE_SECONDS"} \
        ${PYTEST_ADDOPTS:+"PYTEST_ADDOPTS=$PYTEST_ADDOPTS"} "$@"
}

if [[ ! -e $root ]]; then
    debootstrap --variant=minbase "${DEBIAN_SUITE:-trixie}" "$root" >/dev/null
    # Installing a package must start no service.
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$root/usr/sbin/policy-rc.d"
    touch "$root/.coldpress-check"
elif [[ ! -e $root/.coldpress-check ]]; then
    echo "$root was not made by this script. Name a folder that does not exist yet." >&2
    exit 1
fi

# The root reaches its mirrors the way this machine does.
cp /etc/hosts /etc/resolv.conf "$root/etc"
cp /etc/ssl/certs/ca-certificates.crt "$root/etc/host-ca.crt"
mount --rbind /dev "$root/dev"
mount --rbind /proc "$root/proc"
inside apt-get -qq update

git init --quiet "$root/coldpress"
git -C "$root/coldpress" fetch --quiet "$checkout" HEAD
git -C "$root/coldpress" checkout --quiet --force --detach FETCH_HEAD

for step in "$@"; do
    if [[ $step == *.deb ]]; then
        cp "$step" "$root/tmp/coldpress.deb"
        inside /coldpress/scripts/check-package.sh /tmp/coldpress.deb
        inside apt-get -qq --yes autoremove --purge >/dev/null
    else
        toolchain=$(swiftc -print-target-info | sed -n 's|.*"runtimeResourcePath": "\(.*\)/usr/lib/swift".*|\1|p')
        mountpoint --quiet "$root/opt/swift" || mount --mkdir --bind --read-only "$toolchain" "$root/opt/swift"
        inside apt-get -qq --yes install --no-install-recommends "${swift_needs[@]}" >/dev/null
        inside make -C /coldpress "$step"
    fi
    echo "$step passed in a fresh root."
done
