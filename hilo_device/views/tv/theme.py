"""The board's colours and measures. Every length is in units of a 1920x1080 board."""

Colour = tuple[int, int, int]
Point = tuple[float, float]

WIDTH, HEIGHT = 1920, 1080
MIDDLE = WIDTH // 2
MARGIN = 48
FILL = 0.93  # the share of the screen that the board fills, because many TVs crop the edges
SMALLEST_TYPE = 28  # the smallest text size; 26 pixels on a 1080p screen

BLACK: Colour = (0, 0, 0)
NIGHT: Colour = (11, 14, 19)
SLATE: Colour = (27, 33, 43)
FELT: Colour = (17, 104, 80)
FELT_DARK: Colour = (6, 50, 42)
FELT_PRINT: Colour = (176, 220, 198)
LEATHER: Colour = (74, 36, 28)
BRASS: Colour = (176, 138, 68)
BRONZE: Colour = (214, 142, 88)
GOLD: Colour = (255, 207, 84)
IVORY: Colour = (251, 246, 232)
MIST: Colour = (186, 195, 206)
INK: Colour = (24, 25, 34)
RED: Colour = (198, 32, 48)
WINE: Colour = (118, 22, 42)

# By symbol: Heart, Fish, Sun, Crown, Tree, Bolt, Gem, Moon.
SEAT_COLOURS: tuple[Colour, ...] = (
    (255, 128, 112),
    (112, 190, 255),
    (255, 226, 110),
    (200, 160, 255),
    (150, 226, 120),
    (255, 172, 76),
    (255, 160, 212),
    (214, 224, 230),
)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    """`first`, blended with this share of `second`."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
