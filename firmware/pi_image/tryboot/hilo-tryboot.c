// SPDX-License-Identifier: GPL-2.0 OR MIT
// Loading this module makes the Pi's firmware read tryboot.txt at the next start, and only then.
// Raspberry Pi's kernel does that for `reboot "0 tryboot"`. Debian's cannot.
#include <linux/module.h>
#include <linux/of.h>
#include <soc/bcm2835/raspberrypi-firmware.h>

#define SET_REBOOT_FLAGS 0x00038064
#define TRYBOOT 1

static int __init tryboot_init(void)
{
	struct device_node *node = of_find_compatible_node(NULL, NULL, "raspberrypi,bcm2835-firmware");
	struct rpi_firmware *firmware = node ? rpi_firmware_get(node) : NULL;
	u32 flags = TRYBOOT;
	int error;

	of_node_put(node);
	if (!firmware)
		return -ENODEV;
	error = rpi_firmware_property(firmware, SET_REBOOT_FLAGS, &flags, sizeof(flags));
	rpi_firmware_put(firmware);
	return error;
}
module_init(tryboot_init);

MODULE_DESCRIPTION("Ask a Raspberry Pi for one trial start");
MODULE_LICENSE("Dual MIT/GPL");
