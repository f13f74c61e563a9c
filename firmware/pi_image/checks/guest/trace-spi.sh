#!/bin/sh
# Runs in the emulator. Lists in /run/spi-events, in order, each pin that is set and each SPI
# transfer: "pin NUMBER LEVEL" and "sent DEVICE LENGTH". /run/first-pin numbers the header's pin 0.
set -e
mount -t debugfs debugfs /sys/kernel/debug
sed -n "s/^$(basename "$(readlink /run/header)"): GPIOs \([0-9]*\)-.*/\1/p" /sys/kernel/debug/gpio >/run/first-pin

mount -t tracefs tracefs /sys/kernel/tracing
cd /sys/kernel/tracing
echo 'get == 0' >events/gpio/gpio_value/filter
echo gpio:gpio_value spi:spi_transfer_stop >set_event
: >/run/spi-events
stdbuf -oL sed -nE 's/.*gpio_value: ([0-9]+) set/pin \1/p
    s/.*spi_transfer_stop: (spi[0-9.]+) .* len=([0-9]+).*/sent \1 \2/p' trace_pipe >>/run/spi-events &
