"""Which sound card the image plays on. Left alone, ALSA takes whichever came up first."""

from contextlib import suppress
from pathlib import Path

# The headphone driver makes its card even on these boards, which have no such socket.
NO_HEADPHONE_SOCKET = ("Zero", "Pi 400")


def best_card(root: Path = Path("/")) -> str | None:
    """ALSA's name for a speaker that was added, else a TV, else the headphone socket."""
    cards = [_text(pcm.with_name("id")) for pcm in sorted(root.glob("proc/asound/card*/pcm0p"))]
    wanted = [card for card in cards if not card.startswith(("vc4hdmi", "Headphones"))]
    for socket, names in enumerate((("vc4hdmi", "vc4hdmi0"), ("vc4hdmi1",)), 1):
        if "connected" in map(_text, root.glob(f"sys/class/drm/card*-HDMI-A-{socket}/status")):
            wanted += names
    model = _text(root / "sys/firmware/devicetree/base/model")
    if not any(board in model for board in NO_HEADPHONE_SOCKET):
        wanted.append("Headphones")
    return next((card for card in wanted if card and card in cards), None)


def _text(file: Path) -> str:
    with suppress(OSError):  # a card can be unplugged at any moment
        return file.read_text().strip()
    return ""
