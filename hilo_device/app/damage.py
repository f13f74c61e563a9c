"""Checks the stored games for damage just after start-up, and words the warning."""

from hilo_device.storage.background_writer import BackgroundWriter
from hilo_device.storage.faults import Loss
from hilo_device.texts.faults import DAMAGED, REPAIRED
from hilo_device.words import deferred, phrase, say_n, sentences

CHECK_AFTER = 0.5  # seconds after start-up, so that the check does not delay the first screen


class DelayedCheck:
    def __init__(self, writer: BackgroundWriter, now: float) -> None:
        self._writer = writer
        self.due: float | None = now + CHECK_AFTER

    def advance(self, now: float) -> None:
        self.due = None
        self._writer.check()


def loss_warning(loss: Loss) -> tuple[str, str]:
    """A title and a text for the screens."""
    lines = []
    if loss.in_play:
        lines.append(phrase("The last game lost moves, and has ended."))
    if older := loss.total - loss.in_play:
        lines.append(
            deferred(
                lambda: say_n(
                    "{count} stored game lost moves.", "{count} stored games lost moves.", older
                )
            )
        )
    if loss.latest:
        lines.append(phrase("The latest games may be lost."))
    if loss.notes:
        lines.append(phrase("The PIN, settings, sip counts or records may be lost."))
    return REPAIRED if loss.kept_as else DAMAGED, sentences(*lines) or phrase("Nothing was lost.")
