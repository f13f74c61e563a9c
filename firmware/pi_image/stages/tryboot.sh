#!/bin/bash
# The module that asks the firmware for a trial start. It goes in the table's layer.
# Usage: tryboot.sh OUT KERNEL TOOLBOX
set -euo pipefail
out=$1 release=$(<"$2/release") toolbox=$3
cp tryboot/hilo-tryboot.c "$out"
echo 'obj-m := hilo-tryboot.o' >"$out/Kbuild"

mount --bind "$out" "$toolbox/mnt"
mount --rbind /dev "$toolbox/dev"
chroot "$toolbox" make -s -C "/usr/src/linux-headers-$release" M=/mnt ARCH=arm64 \
    CROSS_COMPILE=aarch64-linux-gnu- CC=aarch64-linux-gnu-gcc-14 modules
chroot "$toolbox" aarch64-linux-gnu-strip --strip-debug /mnt/hilo-tryboot.ko
