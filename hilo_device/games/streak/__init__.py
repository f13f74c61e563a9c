"""Streak: call each next card higher or lower, for as long as you can."""

from hilo_device.registry import Cover
from hilo_device.words import lazy_text

COVER = Cover(
    title="Streak",
    icon="streak",
    summary=lazy_text("Higher or lower? For one player."),
    played_with=lazy_text("cards"),
    in_turns=lazy_text("Streak for a group: one run each."),
)
