"""Checks of the controls: switches and touch pads on pins, the knob, and USB devices."""

from collections.abc import Collection, Iterator, Sequence
from functools import reduce

from hilo_device.hal.buttons import Switch, Wiring
from hilo_device.hal.events import Button
from hilo_device.hal.faults import Fault
from hilo_device.hal.image import cure
from hilo_device.schema import clipped
from hilo_device.selftest.checks import Check, PressButton, UseControl
from hilo_device.selftest.panel import SEAT_THE_BOARD, pin
from hilo_device.settings.model import BUILDS, Settings
from hilo_device.texts.faults import fault_phrase
from hilo_device.words import phrase, sentences

_USB_FIX = phrase(
    "Plug it into the Pi's USB socket, not PWR. Set its keys under [usb] in hilo.toml."
)
_USB_FIXES = {
    Fault.NO_PERMISSION: cure(
        phrase("The table's user needs the group input. Install the table again.")
    ),
    Fault.NO_EVDEV: cure(phrase("The library evdev is missing. Install the table again.")),
}
_PUSH = {
    # Translators: Two lines of about 18 letters.
    "lower": phrase("Push the joystick left."),
    # Translators: Two lines of about 18 letters.
    "higher": phrase("Push the joystick right."),
    # Translators: Two lines of about 18 letters.
    "up": phrase("Push the joystick up."),
    # Translators: Two lines of about 18 letters.
    "down": phrase("Push the joystick down."),
}


def label(settings: Settings, button: Button) -> str:
    name: str = getattr(settings.labels, button)
    return name


def buttons(settings: Settings, down: Collection[Button], all_dead: bool) -> Iterator[Check]:
    """A check for each button's main control, then one for each extra pin and for the knob."""
    switches = settings.buttons.switches
    for button in settings.controls:
        own = [switch for switch in switches if switch.control == button]
        part = phrase("{label} button", label=button.upper())
        question = PressButton(button)
        if button in down:
            yield Check(
                part, "fault", phrase("It is stuck down."), _stuck_fix(settings, own), question
            )
            continue
        seen, fix = phrase("Press {label}.", label=label(settings, button)), _USB_FIX
        if own:
            fix = _wiring_fix(settings, own[0])
            if _on_board(settings, own[0]) and button in ("lower", "higher"):
                seen = _PUSH[button]
            if all_dead and not _on_board(settings, own[0]):
                fix = sentences(
                    phrase("No button works, so look first at the GND wire that they share."), fix
                )
        elif settings.encoder.pins and button in ("lower", "higher"):
            seen = (
                # Translators: Two lines of about 18 letters.
                phrase("Turn the knob left.")
                if button == "lower"
                # Translators: Two lines of about 18 letters.
                else phrase("Turn the knob right.")
            )
            fix = _knob_fix(*settings.encoder.pins)
        yield Check(part, "unconfirmed", seen, fix, question)
    for switch in switches:
        if switch.pin != settings.buttons.fitted.get(switch.control):
            yield _other_pin(settings, switch)
    if settings.encoder.pins and settings.buttons.pins("higher"):
        # Translators: In large type: about 8 letters.
        fix, turn = _knob_fix(*settings.encoder.pins), UseControl("knob", phrase("Knob"), "higher")
        yield Check(phrase("Knob"), "unconfirmed", phrase("Turn the knob right."), fix, turn)


def usb(settings: Settings, names: Sequence[str], fault: Fault | None) -> Iterator[Check]:
    part = phrase("USB controls")
    if not settings.usb.enabled:
        yield Check(part, "skipped", phrase("They are not turned on under [usb]."))
    elif fault:
        seen = phrase("None can be used: {fault}.", fault=fault_phrase(fault))
        yield Check(part, "fault", seen, _USB_FIXES.get(fault, _USB_FIX))
    elif not names:
        yield Check(part, "skipped", phrase("None is plugged in."))
    else:
        seen = phrase("Found {names}.", names=", ".join(clipped(name, 60) for name in names))
        yield Check(part, "verified", seen)
        # With no buttons on pins, the button checks have tested USB already.
        if settings.buttons.pins("guess"):
            # Translators: Two lines of about 18 letters.
            seen = phrase("Press an arrow on the keyboard or pad.")
            yield Check(phrase("USB keys"), "unconfirmed", seen, _USB_FIX, UseControl("usb", "USB"))


def spare_key_note(key: int | None) -> str:
    # Translators: Two lines of about 18 letters.
    return "" if key is None else phrase("Key {key} is not set under [usb].", key=key)


def _other_pin(settings: Settings, switch: Switch) -> Check:
    name = switch.control.upper()
    if switch.control in ("up", "down"):
        heading, seen = name, _PUSH[switch.control]
    elif _on_board(settings, switch):
        # Translators: In large type: about 8 letters.
        heading = phrase("Joystick")
        # Translators: Two lines of about 18 letters.
        seen = phrase("Press the joystick in.")
    else:
        # Translators: Two lines of about 18 letters.
        heading, seen = name, phrase("Press the other one, on GPIO {number}.", number=switch.pin)
    part = phrase("{label} on GPIO {number}", label=name, number=switch.pin)
    fix = _wiring_fix(settings, switch)
    return Check(part, "unconfirmed", seen, fix, UseControl(switch.pin, heading))


def _on_board(settings: Settings, switch: Switch) -> bool:
    return settings.ready_made and switch in BUILDS[settings.build].buttons.switches


def _wiring_fix(settings: Settings, switch: Switch) -> str:
    if _on_board(settings, switch):
        return SEAT_THE_BOARD
    if switch.wiring is Wiring.ACTIVE_HIGH:
        return phrase(
            "Wire its output to {pin}, and power it from 3.3 V, never 5 V.", pin=pin(switch.pin)
        )
    return phrase("Wire its switch between {pin} and GND.", pin=pin(switch.pin))


def _stuck_fix(settings: Settings, own: Sequence[Switch]) -> str:
    if not own or _on_board(settings, own[0]):
        return phrase("Free it. A case may be pressing on it.")
    pins = reduce(_either, (pin(switch.pin) for switch in own))
    if own[0].wiring is Wiring.ACTIVE_HIGH:
        return phrase(
            "Take everything off the touch pad. "
            "For a switch from {pins} to GND, remove active_high.",
            pins=pins,
        )
    if own[0].wiring is Wiring.NORMALLY_CLOSED:
        return phrase(
            "A loose wire reads as a press. Check those from {pins} and GND to NC and COM.",
            pins=pins,
        )
    return phrase(
        "Free its cap. Look for a short from {pins} to GND, or a wire on NC. For a "
        "touch pad, set active_high under [buttons].",
        pins=pins,
    )


def _either(one: str, other: str) -> str:
    return phrase("{pin} or {other_pin}", pin=one, other_pin=other)


def _knob_fix(a: int, b: int) -> str:
    return phrase(
        "Wire CLK to {clk}, DT to {dt}, and GND to GND. If it turns the wrong way, swap "
        "a and b under [encoder].",
        clk=pin(a),
        dt=pin(b),
    )
