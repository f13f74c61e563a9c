#!/bin/bash
# table.sqfs, the small layer that lies over the system: this project's code, units and scripts.
# Also what only that code can make: hilo.toml and the start-up pictures.
# Usage: table.sh OUT SYSTEM CERTIFICATES TRYBOOT
set -euo pipefail
out=$1 system=$2/root
layer=$out/root

cp -r root "$layer"
cp -a "$3/root/." "$layer"
cp "$4/hilo-tryboot.ko" "$layer/usr/local/lib/hilo"
mkdir -p "$layer/usr/lib/firmware"
find extra-firmware -mindepth 1 -maxdepth 1 ! -name README.txt -exec cp -rL -t "$layer/usr/lib/firmware" {} +
chmod -R u=rwX,go=rX "$layer"
while read -r file mode place; do
    install -D -m "$mode" "../../systemd/$file" "$layer$place"
done <../../systemd/places.txt

packages=$(cd "$system" && echo opt/hilo/lib/python3.*/site-packages)
"$PYTHON" -m pip install --quiet --disable-pip-version-check --root-user-action=ignore \
    --target "$layer/$packages" --no-compile --no-deps ../..
rm "$layer/$packages"/hilo_table-*/direct_url.json
mv "$layer/$packages/bin" "$layer/opt/hilo/"
sed -i '1c #!/opt/hilo/bin/python' "$layer/opt/hilo/bin/hilo"
PYTHONPATH=../.. "$PYTHON" -c 'import pathlib, sys
from hilo_device.web.server.fonts import READY_MADE, write_all
write_all(pathlib.Path(f"{sys.argv[1]}{READY_MADE}"))' "$layer"

units=$layer/etc/systemd/system
mkdir -p "$units"/{multi-user,bluetooth}.target.wants "$layer/etc/systemd/system-generators"
ln -s ../hilo.service ../hilo-network.service "$units/multi-user.target.wants"
ln -s /usr/lib/systemd/system/bluetooth.service "$units/bluetooth.target.wants"
ln -s /usr/lib/systemd/system/bluetooth.service "$units/dbus-org.bluez.service"
# Nobody logs in at a console, nothing is set up on a read-only root, and the rest only takes time.
for unit in getty.target systemd-{logind,firstboot,journal-catalog-update,random-seed}.service \
    systemd-{journal-flush,tmpfiles-setup-dev,tmpfiles-setup-dev-early,update-done}.service \
    systemd-{binfmt,udev-load-credentials}.service systemd-rfkill.{service,socket} \
    kmod-static-nodes.service modprobe@{fuse,configfs}.service proc-sys-fs-binfmt_misc.automount \
    dev-{hugepages,mqueue}.mount sys-kernel-{config,debug,tracing}.mount; do
    ln -s /dev/null "$units/$unit"
done
# D-Bus starts when something first calls it.
ln -s /dev/null "$units/multi-user.target.wants/dbus.service"
# One process loads the modules that the table's service asks for, in place of one each.
mkdir -p "$layer/etc/modules-load.d"
grep -oP 'modprobe@\K\w+' "$units/hilo.service" | sort -u | tee "$layer/etc/modules-load.d/hilo.conf" |
    while read -r module; do ln -s /dev/null "$units/modprobe@$module.service"; done
# Imager's "OS customisation" edits cmdline.txt to run a script that is not here. Start as usual.
ln -s /usr/lib/systemd/system/multi-user.target "$units/kernel-command-line.target"
for generator in run ssh getty gpt-auto fstab system-update sysv rc-local hibernate-resume tpm2; do
    ln -s /dev/null "$layer/etc/systemd/system-generators/systemd-$generator-generator"
done
# With no clock battery, systemd starts the clock at this file's date.
install -D -m 644 /dev/null "$layer/usr/lib/clock-epoch"
cp -a "$system"/etc/{passwd,group,shadow,gshadow,hilo-system} "$layer/etc"

mount --bind "$out" "$system/mnt"
mount --rbind /dev "$system/dev"
chroot "$system" systemd-sysusers --root /mnt/root 2>&1 | sed '/^Creating/d'
chroot "$system" python3 -m compileall -q --invalidation-mode unchecked-hash -s /mnt/root -p / /mnt/root/opt
cp splash.py "$out"
python() { PYTHONPATH=/mnt/root/$packages chroot "$system" /opt/hilo/bin/python -B "$@"; }
python -m hilo_device config --template >"$out/hilo.toml"
python /mnt/splash.py /mnt/pictures
python -c 'import hilo_device; print(hilo_device.__version__)' >"$out/version"

mksquashfs "$layer" "$out/table.sqfs" -quiet -no-progress -comp zstd
