"""Hi-Lo: players guess the dealer's hidden card, and drink or take points."""

from hilo_device.registry import Cover
from hilo_device.words import lazy_text

COVER = Cover(
    title="Hi-Lo",
    icon="cards",
    summary=lazy_text("Guess the dealer's hidden card."),
    played_with=lazy_text("cards"),
)
