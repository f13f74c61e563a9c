"""The hardware abstraction layer: a port for each part, its real backend, and its mock.

A real table never falls back to a mock. Two faults cannot be seen: SPI has no acknowledgement, so
an unplugged SPI panel is never reported, and a dark panel is sent nothing, so an unplugged pod is
noticed only at the next peek.

The buttons' edges come from gpiod, which needs Linux 5.10. The TV uses pygame-ce, because pygame's
64-bit ARM wheel lacks KMSDRM, which a Pi needs to draw without a desktop.
"""
