#!/bin/bash
# system.sqfs: Debian, the kernel's modules and the pinned Python libraries.
# Usage: system.sh OUT BASE MODULES TOOLBOX
set -euo pipefail
out=$1 base=$2 modules=$3 toolbox=$4
root=$out/root release=$(<"$base/release")
cp -a "$base/root" "$root"

cp -a "$base"/unpacked/usr/lib/{modules,firmware} "$root/usr/lib/"
cp -a "$base/unpacked/usr/share/doc" "$root/usr/share/"
install -D -m 644 "$modules/raspberrypi-hwmon.ko" -t "$root/usr/lib/modules/$release/extra"
# Drivers for hardware that no Pi has.
rm -r "$root/usr/lib/modules/$release"/kernel/drivers/{infiniband,gpu/drm/{amd,nouveau,radeon,msm}}
# Unpacking each module and checking its signature took a fifth of the start. SquashFS compresses
# them anyway, and this kernel loads unsigned ones just the same. Only tracing tools read .BTF.
find "$root/usr/lib/modules" -name '*.ko.xz' -exec unxz {} +
mount --bind "$root/usr/lib/modules" "$toolbox/mnt"
chroot "$toolbox" find /mnt -name '*.ko' -exec aarch64-linux-gnu-strip --strip-debug -R .BTF {} +
depmod --basedir "$root" "$release"

chroot "$root" python3 -m venv --without-pip --system-site-packages /opt/hilo
packages=$(echo "$root"/opt/hilo/lib/python3.*/site-packages)
platforms=(--platform=manylinux2014_aarch64 --platform=manylinux_2_{17..41}_aarch64)
"$PYTHON" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
    --target "$packages" --no-compile --no-deps --require-hashes -r requirements.txt \
    --only-binary :all: --ignore-requires-python --python-version 3.13 "${platforms[@]}"
rm -rf "${packages:?}/bin" "$packages"/pygame/{docs,examples,tests} "$packages"/numpy/{,*/}tests
# The root is read-only, so whatever is not compiled now is compiled at every start.
chroot "$root" python3 -m compileall -q --invalidation-mode unchecked-hash /opt/hilo/lib

# Nothing of the build host stays, no two cards share a key, and nothing starts unless root/ says so.
echo hilo >"$root/etc/hostname"
ln -sf /run/systemd/resolve/resolv.conf "$root/etc/resolv.conf"
rm -rf "$root"/etc/ssh/ssh_host_* "$root"/etc/systemd/system/* "$root"/var/lib/dbus/machine-id
rm -rf "${root:?}"/{dev,run,tmp,var/log,var/cache}/*
mkdir -p "$root/boot/firmware" "$root/data" "$root/var/lib/hilo"

# The table's layer carries the same mark, so that a half-copied upgrade is noticed.
cat /proc/sys/kernel/random/uuid >"$root/etc/hilo-system"
mksquashfs "$root" "$out/system.sqfs" -quiet -no-progress -comp zstd -Xcompression-level 12
