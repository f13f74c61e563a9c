#!/bin/bash
# The boot partition's files, and from them the image and the upgrade, in OUT/dist.
# Usage: card.sh OUT BASE SYSTEM TABLE
set -euo pipefail
out=$1 unpacked=$2/unpacked release=$(<"$2/release") system=$3 table=$4
boot=$out/boot name=hilo-table-$(<"$table/version")
# In MiB. The whole fits a 2 GB card, and the boot partition has room for later versions to grow.
boot_start=4 boot_size=764 records_size=1024

# Numbered in the order they must load, each after those it depends on.
add_modules() {
    mkdir "$1"
    xargs modprobe --config /dev/null --dirname "$system/root" --set-version "$release" --show-depends --all |
        awk '$1 == "insmod" && !seen[$2]++ { printf "%02d %s\n", ++count, $2 }' |
        while read -r number module; do cp "$module" "$1/$number-${module##*/}"; done
}

make_initramfs() {
    local ram=$out/initramfs
    install -D "$unpacked/usr/bin/busybox" "$ram/bin/busybox"
    install initramfs/init "$ram/init"
    cp -r "$table/pictures" "$ram/"
    sed 's/#.*//' initramfs/modules.txt | add_modules "$ram/modules"
    echo spi-bcm2835 | add_modules "$ram/spi-modules"
    (cd "$ram" && find . | sort | cpio --quiet -o -H newc) | gzip -n >"$boot/initramfs.gz"
}

make_boot_files() {
    mkdir "$boot"
    cp card/* "$table/table.sqfs" "$boot"
    ln "$system/system.sqfs" "$boot"
    cp "$unpacked/boot/vmlinuz-$release" "$boot/vmlinuz"
    cp "$unpacked"/usr/lib/raspi-firmware/{bootcode.bin,start.elf,start4.elf,fixup.dat,fixup4.dat} "$boot"
    cp "$unpacked/usr/share/doc/raspi-firmware/copyright" "$boot/firmware-licence.txt"
    dtc -q -@ -o "$out/header.dtbo" header.dtso
    for tree in "$unpacked/usr/lib/linux-image-$release"/broadcom/bcm{2837,2711}-rpi-{zero,3,4}*.dtb; do
        [[ -e $tree ]] || continue
        fdtoverlay -i "$tree" -o "$boot/${tree##*/}" "$out/header.dtbo"
    done
    # This board's GPIO controller takes pins 4 to 11 for itself, which keeps SPI from starting.
    fdtput -d "$boot/bcm2837-rpi-zero-2-w.dtb" /soc/gpio@7e200000 pinctrl-0 pinctrl-names
    # This board's radio has no flow control, so it gets the speed that Raspberry Pi OS gives it.
    fdtput -t u "$boot/bcm2837-rpi-3-b.dtb" bluetooth max-speed 921600
    make_initramfs
    PYTHONPATH=../.. "$PYTHON" -c 'import pathlib, sys
from hilo_device.system.upgrade_file import describe
describe(pathlib.Path(sys.argv[1]))' "$boot"
}

# No loop device and no mount: each file system is written straight into its place in the file.
make_image() {
    local image=$out/$name.img records_start=$((boot_start + boot_size))
    truncate -s $((records_start + records_size))M "$image"
    printf '%s\n' "${boot_start}MiB,${boot_size}MiB,c,*" "${records_start}MiB,${records_size}MiB,83" |
        sfdisk --quiet "$image"
    mkfs.vfat -F 32 -n HILO -h $((boot_start * 2048)) --offset $((boot_start * 2048)) \
        "$image" $((boot_size * 1024)) >/dev/null 2>"$out/mkfs.log" || { cat "$out/mkfs.log" >&2; exit 1; }
    mcopy -i "$image@@${boot_start}M" "$boot"/* "$table/hilo.toml" ::
    mke2fs -q -F -t ext4 -b 4096 -L records -e remount-ro \
        -E offset=$((records_start << 20)),nodiscard,lazy_itable_init=0,lazy_journal_init=0 "$image" ${records_size}M
}

make_boot_files
make_image
mkdir "$out/dist"
cd "$out/dist"
# Imager's support for zstd comes and goes, and xz is slow over what is compressed already.
zip -q -j -2 "$name.img.zip" "$out/$name.img"
# An upgrade leaves the firmware, config.txt and cmdline.txt as they are.
zip -q -j -n .sqfs "$name-upgrade.zip" "$boot"/{README.txt,version.json,vmlinuz,initramfs.gz,*.dtb,*.sqfs}
sha256sum -- *.zip >"$name.sha256"
