"""What plugs in: the dice reader, the TV and the speaker."""

from collections.abc import Iterator
from pathlib import Path

from hilo_device.errors import HiloError
from hilo_device.hal import hdmi, speaker
from hilo_device.hal.events import ReaderStatus
from hilo_device.hal.faults import Fault, NoCameraError, Part, Unread
from hilo_device.hal.image import FLASH_AGAIN, cure
from hilo_device.hal.readers import kinds
from hilo_device.hal.readers.declaration import ReaderSettings
from hilo_device.selftest.checks import Check, HearSpeaker, SeeTv, ThrowDice
from hilo_device.settings.model import Settings
from hilo_device.texts.camera import Description, describe
from hilo_device.texts.faults import fault_name, reader_detail, unread_advice
from hilo_device.words import deferred, phrase, say, sentences, translate

READER_CONNECTS = 12.0  # seconds that a reader is given to be found

_TV_FIX = cure(
    phrase(
        "It needs dtoverlay=vc4-kms-v3d in config.txt, the groups video and render, and no desktop."
    ),
    image=sentences(phrase("Check the HDMI cable, and that the TV is on."), FLASH_AGAIN),
)
_SPEAKER_FIX = cure(
    phrase(
        "Plug in a USB sound card, or a TV with speakers. The table's user needs the group audio."
    ),
    image=phrase("Plug in a USB sound card, or a TV with speakers."),
)
_NOT_HEARD_FIX = sentences(
    phrase("Switch the speaker on, and turn it up."),
    cure(phrase("To use another sound card, set the variable ALSA_CARD."), image=""),
)


def reader(settings: ReaderSettings, opened: bool, status: ReaderStatus | None) -> Iterator[Check]:
    """Check the dice reader from the last `status` that it posted, without talking to it."""
    part, kind = phrase("Dice reader"), settings.kind
    declared = kinds.declaration(kind)
    detail = status.detail if status else None
    why = deferred(lambda: reader_detail(status) if status and detail else say("no answer"))
    if declared is None:
        yield Check(part, "skipped", phrase('None is used, as kind is "{kind}".', kind=kind))
    elif not opened:
        yield Check(
            part,
            "fault",
            phrase("The {kind} reader cannot start.", kind=kind),
            declared.advice.cannot_start,
        )
    elif isinstance(detail, Unread):
        seen = phrase("Not understood: {why}. It said: {heard}", why=why, heard=detail.heard)
        fix = unread_advice(detail)
        # Some readers print a greeting when they start. Unreadable text is therefore no fault until
        # dice have been thrown.
        yield Check(
            part, "unconfirmed" if detail.cause is Fault.NO_ROLL_YET else "fault", seen, fix
        )
        yield _throw_check(fix)
    elif status and status.state != "missing":
        answers = phrase("The {kind} reader is working", kind=kinds.reader_name(kind))
        works = answers if declared.answers else phrase("Its port opens")
        warns = detail and status.state == "ready"
        seen = deferred(
            lambda: f"{translate(works)} ({translate(why)})." if warns else f"{translate(works)}."
        )
        yield Check(part, "verified", seen)
        yield _throw_check(declared.advice.misread)
    elif kind == kinds.AUTO and detail is Fault.UNPLUGGED:
        yield Check(part, "skipped", phrase("None is plugged in, so the table rolls."))
    else:
        specific = declared.advice.by_fault.get(detail) if detail else None
        # Translators: The dice reader is missing.
        seen = phrase("Missing: {why}.", why=why)
        yield Check(
            part,
            "fault",
            seen,
            specific or declared.advice.missing,
        )


def still_connecting(settings: ReaderSettings, status: ReaderStatus) -> bool:
    """Whether a reader that says it is missing may yet be found."""
    declared = kinds.declaration(settings.kind)
    slow = declared is not None and declared.slow_to_connect
    return status.state == "missing" and (slow or not status.detail)


def inspect_reader(settings: ReaderSettings, picture: Path | None) -> Iterator[Check]:
    """Run a reader's own detailed checks, such as a camera's aim. It must not be open.

    With `picture`, the camera is checked whatever the settings say, and its view is saved there.
    """
    kind = "camera" if picture else settings.kind
    declared, name = kinds.declaration(kind), kind.capitalize()
    if declared is None or declared.inspect is None:
        return
    try:
        findings = [describe(each) for each in declared.inspect(settings, picture)]
    except NoCameraError as error:
        why = fault_name(error.fault)
        findings = [Description("", False, why, error.advice)]
    for found in findings:
        part = f"{name} {found.topic.lower()}".rstrip()
        seen = f"{found.seen[:1].upper()}{found.seen[1:].rstrip('.')}."
        yield Check(part, "verified" if found.ok else "fault", seen, found.advice)


def tv(settings: Settings, cause: str | None, mock: bool) -> Iterator[Check]:
    if not settings.tv.enabled:
        yield Check(phrase("TV"), "skipped", phrase("It is turned off under [tv]."))
    # Translators: A simulated HDMI socket, as in "A screen is on a mock socket".
    elif not (screens := [phrase("a mock socket")] if mock else hdmi.connected_screens()):
        yield Check(phrase("TV"), "skipped", phrase("No screen is on HDMI."))
    elif cause:
        yield Check(
            phrase("TV"),
            "fault",
            phrase("A screen is on {socket}, but: {cause}.", socket=screens[0], cause=cause),
            _TV_FIX,
        )
    else:
        yield Check(phrase("TV"), "verified", phrase("A screen is on {socket}.", socket=screens[0]))
        fix = phrase("Choose the TV's HDMI input. If the edges are cut off, turn off its overscan.")
        yield Check(
            phrase("TV picture"),
            "unconfirmed",
            # Translators: Two lines of about 18 letters.
            phrase("Is this question on the TV?"),
            fix,
            SeeTv(),
        )


def sound(settings: Settings, cause: str | None) -> Iterator[Check]:
    if not settings.sound.speaker:
        yield Check(phrase("Speaker"), "skipped", phrase("It is not turned on under [sound]."))
    elif cause:
        yield Check(
            phrase("Speaker"), "fault", phrase("Silent: {cause}.", cause=cause), _SPEAKER_FIX
        )
    else:
        yield Check(phrase("Speaker"), "verified", phrase("A sound card was found."))
        yield Check(
            phrase("Speaker sound"),
            "unconfirmed",
            # Translators: Two lines of about 18 letters.
            phrase("Does it play a rising chime?"),
            _NOT_HEARD_FIX,
            HearSpeaker(),
        )


def try_opening(settings: Settings, with_tv: bool) -> dict[Part, str]:
    """Why the TV or the speaker will not open. For use while no table has them open."""
    openers = {}
    if with_tv and settings.tv.enabled and hdmi.connected_screens():
        openers[Part.TV] = hdmi.video_driver
    if settings.sound.speaker:
        openers[Part.SPEAKER] = speaker.sound_card
    faults = {}
    for part, open_it in openers.items():
        try:
            open_it()
        except HiloError as error:
            faults[part] = str(error).rstrip(".")
    return faults


def _throw_check(fix: str) -> Check:
    question = phrase("Is a throw read correctly?")
    return Check(phrase("Dice throw"), "unconfirmed", question, fix, ThrowDice())
