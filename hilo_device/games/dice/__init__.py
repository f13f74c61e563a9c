"""Hi-Lo-In: players bet chips on where a red die lands against two white ones."""

from hilo_device.registry import Cover
from hilo_device.words import lazy_text

COVER = Cover(
    title="Hi-Lo-In",
    icon="dice",
    summary=lazy_text("Bet on one red die against two white."),
    played_with=lazy_text("dice"),
)
