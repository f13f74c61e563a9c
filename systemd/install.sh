#!/bin/bash
# Install Hi-Lo Table on 64-bit Raspberry Pi OS, Bookworm or Trixie. Run it again to upgrade.
set -euo pipefail
umask 022
here=$(dirname "$(realpath "$0")")
card=/boot/firmware records=/var/lib/hilo venv=/opt/hilo
begin="# Hi-Lo Table begins" end="# Hi-Lo Table ends"

usage() { echo "Usage: sudo $0 [--uninstall]"; }
fail() { echo "$*" >&2; exit 1; }
systemd_is_running() { [[ -d /run/systemd/system ]]; }

check_system() {
    [[ -f $card/config.txt ]] ||
        fail "There is no $card/config.txt. This installer is for Raspberry Pi OS Bookworm or later."
    [[ $(getconf LONG_BIT) == 64 ]] || fail "This system is 32-bit. Flash Raspberry Pi OS Lite (64-bit)."
    [[ -w $card/config.txt && -w /opt ]] ||
        fail "The system is read-only. Turn off the overlay file system in raspi-config, and restart."
}

install_program() {
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
        python3-venv python3-evdev python3-spidev bluez libasound2 libgbm1 libegl1 libgles2 libgl1-mesa-dri \
        fonts-dejavu-core fonts-wqy-microhei libfribidi0 dnsmasq-base iproute2 iw util-linux-extra
    # The venv uses the system's evdev and spidev, which pip would have to compile.
    python3 -m venv --system-site-packages $venv
    $venv/bin/pip install -q --disable-pip-version-check --no-cache-dir "${here%/*}[pi,bluetooth,camera,phones,mqtt]"
}

install_service() {
    while read -r file mode place; do install -D -m "$mode" "$here/$file" "$place"; done <"$here/places.txt"
    systemd-sysusers /etc/sysusers.d/hilo.conf
    install -d -m 750 $records
    chown -R hilo: $records
    systemctl --quiet enable hilo.service hilo-network.service
}

# Trixie starts with Bluetooth blocked. systemd restores these saved states at each start.
unblock_bluetooth() {
    local file
    for file in /var/lib/systemd/rfkill/*:bluetooth; do
        if [[ -e $file ]]; then echo 0 >"$file"; fi
    done
    for file in /sys/class/bluetooth/hci*/rfkill*/soft; do
        if [[ -w $file ]]; then echo 0 >"$file"; fi
    done
}

# Lines that the owner put inside our block stay.
config_without_ours() {
    sed -E "/^$begin/,/^$end/ { /^($begin|$end|\[all\]|dtparam=(i2c_arm|spi))/d }" $card/config.txt
}

# Replace a file on the boot partition whole, or not at all.
save() {
    cmp -s "$1" - <<<"$2" && return
    cat >"$1.new" <<<"$2"
    sync "$1.new"
    mv "$1.new" "$1"
}

prepare_card() {
    local text
    text=$(config_without_ours)
    text+=$(printf '\n%s' "$begin" "[all]" dtparam=i2c_arm=on dtparam=i2c_arm_baudrate=400000 dtparam=spi=on "$end")
    save $card/config.txt "$text"
    if [[ ! -e $card/hilo.toml && ! -e $card/hilo.toml.txt ]]; then
        text=$($venv/bin/hilo config --template)
        save $card/hilo.toml "$text"
    fi
}

# Raspberry Pi OS starts with the memory cgroup off, and MemoryMax= then does nothing. Other programs
# may come to rely on it, so uninstalling leaves it on.
enable_memory_limits() {
    local text
    if [[ ! -s $card/cmdline.txt ]] || grep -qw cgroup_enable=memory $card/cmdline.txt; then return; fi
    text=$(sed '1s/\s*$/ cgroup_enable=memory/' $card/cmdline.txt)
    save $card/cmdline.txt "$text"
}

install_all() {
    check_system
    install_program
    install_service
    unblock_bluetooth
    prepare_card
    enable_memory_limits
    if systemd_is_running; then
        systemctl daemon-reload
        systemctl try-restart hilo.service hilo-network.service
    fi
    echo "Hi-Lo Table is installed. Its settings are in $card/hilo.toml. Restart the Pi to play: sudo reboot"
}

uninstall_all() {
    local text
    if [[ -e /etc/systemd/system/hilo.service ]]; then
        if systemd_is_running; then systemctl stop hilo.service 'hilo-*'; fi
        systemctl --quiet disable hilo.service
        rm -f /etc/systemd/system/multi-user.target.wants/hilo-network.service
    fi
    while read -r _ _ place; do rm -f "$place"; done <"$here/places.txt"
    rm -rf $venv /usr/local/lib/hilo /var/lib/hilo-network /etc/systemd/system/hilo-{mqtt,phones}.service.d
    if grep -qs "^$begin" $card/config.txt; then
        text=$(config_without_ours)
        save $card/config.txt "$text"
    fi
    if [[ -d $records ]]; then chown -R root: $records; fi
    if getent passwd hilo >/dev/null; then userdel hilo; fi
    if systemd_is_running; then systemctl daemon-reload; fi
    echo "Hi-Lo Table is removed. Your settings ($card/hilo.toml) and records ($records) are kept."
}

case $* in
"") action=install_all ;;
--uninstall) action=uninstall_all ;;
-h | --help) usage; exit ;;
*) usage >&2; exit 2 ;;
esac
((EUID == 0)) || fail "The installer needs root: sudo $0 $*"
# Someone who named their own login after the table must not have it taken over, or deleted.
if getent passwd hilo | grep -qv ":$records:"; then
    fail "This system has a login called hilo, and the table needs that name for its own user."
fi
$action
