"""What people read about a camera: why it refused a throw, and how to aim it."""

from typing import NamedTuple, assert_never

from hilo_device.vision import findings
from hilo_device.vision.findings import Rejection
from hilo_device.words import lazy_text, phrase, reader_line, say

_REFUSALS = {
    Rejection.DARK: reader_line("Too dark"),
    Rejection.NO_DICE: reader_line("No dice in view"),
    Rejection.GLARE: reader_line("Glare on a die"),
    Rejection.AT_EDGE: reader_line("A die is out of view"),
    Rejection.SMALL: reader_line("Dice look too small"),
    Rejection.COVERED: reader_line("A die is covered"),
    Rejection.TOO_BRIGHT: reader_line("Too bright"),
    Rejection.BLURRED: reader_line("Dice are out of focus"),
    Rejection.SLANTED: reader_line("Camera is too slanted"),
    Rejection.UNCLEAR: reader_line("A die is unclear"),
    Rejection.COCKED: reader_line("A die is not flat"),
    Rejection.ONE_DIE: reader_line("Only one die in view"),
    Rejection.TWO_DICE: reader_line("Only two dice in view"),
    Rejection.TOO_MANY: reader_line("More than three dice"),
    Rejection.TOUCHING: reader_line("Dice are touching"),
    Rejection.NO_ODD_DIE: reader_line("Cannot tell the red die"),
    Rejection.COLOURED_LIGHT: reader_line("Light is too coloured"),
    Rejection.HAND: reader_line("Hand in view"),
    Rejection.NOT_ALL_THROWN: reader_line("Throw all three dice"),
    Rejection.UNSTEADY: reader_line("Readings disagree"),
    Rejection.RESTLESS: reader_line("Too much movement"),
}
_REMEDIES = {
    Rejection.DARK: phrase("Light the tray."),
    Rejection.NO_DICE: phrase("Put the three dice in the tray, and point the camera at it."),
    Rejection.GLARE: phrase("Move the lamp to one side, or shade it."),
    Rejection.TOO_BRIGHT: phrase("Dim the lamp, or use a paler cloth."),
    Rejection.BLURRED: phrase("Turn the lens to focus it, wipe it, or raise the camera."),
    Rejection.SLANTED: phrase("Bring the camera over the tray."),
    Rejection.COLOURED_LIGHT: phrase("Light the tray with a white lamp."),
    Rejection.SMALL: phrase("Lower the camera."),
    Rejection.AT_EDGE: phrase("Move the camera until it sees the whole floor of the tray."),
    Rejection.COCKED: phrase("Lay each die flat."),
    Rejection.TOUCHING: phrase("Move the dice apart."),
    Rejection.NO_ODD_DIE: phrase("Use two dice of one colour, and one that contrasts."),
    Rejection.RESTLESS: phrase("Keep the camera and the tray still."),
}
_REMEDY = phrase("Leave just the three dice in view, on a plain cloth unlike them in colour.")
# Translators: a die's colour, as in "red 4, white 2".
_COLOURS = {"red": lazy_text("red"), "white": lazy_text("white"), "other": lazy_text("other")}


class Description(NamedTuple):
    topic: str  # empty for the camera as a whole
    ok: bool
    seen: str
    advice: str = ""  # empty when all is well


def refusal_line(refusal: Rejection) -> str:
    return say(_REFUSALS[refusal])


def describe(finding: findings.Finding) -> Description:
    description = _with_advice(finding)
    return description._replace(advice="") if description.ok else description


def _with_advice(finding: findings.Finding) -> Description:
    match finding:
        case findings.Resolution(width, height):
            return Description("", True, f"{width}x{height}")
        case findings.Light(ok, share):
            # Translators: how bright the camera's picture is. {share} is as "60%".
            seen = phrase("{share} of full", share=f"{share:.0%}")
            return Description(phrase("Light"), ok, seen, phrase("Light the tray better."))
        case findings.Glare(ok, share):
            advice = phrase("Move the lamp to one side, or shade it. Use a matt cloth.")
            seen = phrase("{share} of the view", share=f"{share:.0%}")
            return Description(phrase("Glare"), ok, seen, advice)
        case findings.DiceSeen(dice, refusal):
            seen = ", ".join(f"{say(_COLOURS[colour])} {value}" for colour, value in dice)
            if refusal is None:
                return Description(phrase("Dice"), True, seen)
            why = refusal_line(refusal)
            advice = _REMEDIES.get(refusal, _REMEDY)
            return Description(phrase("Dice"), False, f"{why} ({seen})" if seen else why, advice)
        case findings.Size(side, too_small, too_large):
            ok = not (too_small or too_large)
            advice = phrase("Lower the camera.") if too_small else phrase("Raise the camera.")
            seen = phrase("{pixels} pixels a side", pixels=round(side))
            return Description(phrase("Size"), ok, seen, advice)
        case findings.Focus(ok):
            advice = phrase("Turn the lens to focus it, wipe it, or raise the camera.")
            seen = phrase("sharp") if ok else phrase("blurred")
            return Description(phrase("Focus"), ok, seen, advice)
        case findings.Angle(ok, degrees):
            about = round(degrees / 5) * 5
            seen = phrase("about {degrees} degrees from straight down", degrees=about)
            return Description(phrase("Angle"), ok, seen, phrase("Bring the camera over the tray."))
        case findings.NotSaved(error):
            return Description("Picture", False, error, "Name another file.")
        case _:
            assert_never(finding)
