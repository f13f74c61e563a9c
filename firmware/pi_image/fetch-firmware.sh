#!/bin/bash
# Fill extra-firmware/ with the Zero 2 W's radio firmware, from Raspberry Pi's own packages.
# Usage: fetch-firmware.sh [FOLDER]    where FOLDER holds the two .deb files already
set -euo pipefail
extra=${EXTRA_FIRMWARE:-$(dirname "$(realpath "$0")")/extra-firmware}
archive=https://archive.raspberrypi.com/debian
packages=(firmware-brcm80211 bluez-firmware)
# The archive's loose key has SHA-1 signatures, which Debian 13's apt rejects. This has newer ones.
keyring=pool/main/r/raspberrypi-archive-keyring/raspberrypi-archive-keyring_2025.1+rpt1_all.deb
keyring_sha256=2e727149d7acb8cc7f604e66d0049161039c8aa1eaf1175e54f9e69d963d60e4
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

download() {
    mkdir -p "$work/lists/partial"
    curl -fsSL -o "$work/keyring" $archive/$keyring
    sha256sum --check --quiet <<<"$keyring_sha256  $work/keyring"
    dpkg-deb --extract "$work/keyring" "$work/keys"
    cp "$work/keys/usr/share/keyrings/raspberrypi-archive-keyring.pgp" "$work/key.gpg"
    echo "deb [arch=arm64 signed-by=$work/key.gpg] $archive bookworm main" >"$work/sources.list"
    local options=(-o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=-
        -o Dir::State::Lists="$work/lists" -o Dir::State::Status=/dev/null -o Dir::Cache="$work"
        -o APT::Architecture=arm64 -o APT::Sandbox::User="$(id -un)")
    apt-get "${options[@]}" update --error-on=any
    (cd "$work" && apt-get "${options[@]}" download "${packages[@]}")
}

[[ $# == 1 ]] || download
for deb in "${1:-$work}"/*.deb; do dpkg-deb --extract "$deb" "$work/root"; done

# Linux asks first for a file named after the board. In the packages those are links.
mkdir -p "$extra/brcm" "$extra/licences"
find "$work/root" -path '*/firmware/brcm/*.raspberrypi,model-zero-2-w.*' | while read -r file; do
    target=$(readlink "$file" || basename "$file")
    [[ $target == /* ]] && target=$work/root$target || target=$(dirname "$file")/$target
    cp "$target" "$extra/brcm/${file##*/}"
done
for package in "${packages[@]}"; do
    cp "$work/root/usr/share/doc/$package/copyright" "$extra/licences/$package.txt"
done
ls "$extra"/brcm/{brcmfmac43430b0-sdio,BCM43430A1}.raspberrypi,model-zero-2-w.*
