#!/bin/sh
# Runs in the emulator's generic machine, which has no Pi firmware. The flag goes to the console.
set -e
printf '#!/bin/sh\necho "<2>The tryboot flag is set" >/dev/kmsg\n' >/dev/tryboot
chmod +x /dev/tryboot
mount --bind /dev/tryboot /usr/local/lib/hilo/tryboot
