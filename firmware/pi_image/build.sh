#!/bin/bash
# Build the image and the upgrade into dist/. `make image` runs this through arm64.sh.
#
# Each slow stage is cached under a hash of its inputs, so a change to the code repeats only the
# last two. A stage that fails leaves nothing that a later build would trust.
set -euo pipefail
cd "$(dirname "$0")"
umask 022
export LC_ALL=C.UTF-8 PYTHON=${PYTHON:-python3} PATH=$PATH:/usr/sbin:/sbin
cache=${IMAGE_CACHE:-/var/cache/hilo-image}

for tool in mmdebstrap mksquashfs mkfs.vfat mcopy mke2fs sfdisk dtc depmod cpio xz zip; do
    command -v $tool >/dev/null || {
        echo "$tool is missing. Install the build's tools: sudo apt-get install $(xargs <host-packages.txt)" >&2
        exit 1
    }
done

mkdir -p "$cache"
exec 9>"$cache/lock"
flock --nonblock 9 || { echo "Another build is using $cache." >&2; exit 1; }

# stage NAME "FILES" [EARLIER STAGES]: leaves its output in $cache/NAME
stage() {
    local name=$1 files=$2 earlier=("${@:3}") key
    earlier=("${earlier[@]/#/$cache/}")
    # shellcheck disable=SC2086
    key=$({ find "stages/$name.sh" $files -type f -not -name '*.pyc' | sort | xargs sha256sum
        cat /dev/null "${earlier[@]/%/.key}"; } | sha256sum)
    if [[ -f $cache/$name.key && $(head -1 "$cache/$name.key") == "$key" ]]; then return; fi
    echo "== $name"
    rm -rf --one-file-system "${cache:?}/$name" "$cache/$name.key"
    mkdir "$cache/$name"
    unshare --mount "stages/$name.sh" "$cache/$name" "${earlier[@]}"
    # The date makes later stages follow a rebuild that picked up Debian's updates.
    printf '%s\n' "$key" "$(date)" >"$cache/$name.key"
}

stage base packages.txt
# The next two need only the kernel's version, so another package in the base does not repeat them.
install -D "$cache/base/release" "$cache/kernel/release"
cp "$cache/base/release" "$cache/kernel.key"
stage toolbox "" kernel
stage modules "" kernel toolbox
stage tryboot tryboot kernel toolbox
stage system requirements.txt base modules toolbox
stage certificates ""
stage table "../../hilo_device ../../pyproject.toml ../../systemd root extra-firmware splash.py" system certificates tryboot
stage card "card initramfs header.dtso" base system table

mkdir -p ../../dist
cp "$cache"/card/dist/* ../../dist/
ls -lh "$cache/card/dist"
