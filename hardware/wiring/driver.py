"""The bar build's driver board: a ULN2003A and a buzzer on stripboard.

The lamps and the buzzer take 5 V, and the chip pulls each to ground. It has its own base resistors,
and a clamp diode for the buzzer. Their pins are all ones that pull low while the Pi starts.

A hole is (column, row) from the top left, seen from the parts' side. Strips run along the rows.
"""

from hilo_device.settings.model import BAR

Hole = tuple[int, int]

COLUMNS, ROWS = 17, 14
LAMPS = tuple(BAR.lamps.fitted)
CHANNELS = (*LAMPS, "buzzer")  # on the chip's inputs 1 to 6
GROUND_LEG, COMMON_LEG = 8, 9


def leg(number: int) -> Hole:
    """Inputs run down the left, and each has its output opposite."""
    return (4, 1 + number) if number <= 8 else (7, 18 - number)


def from_copper_side(hole: tuple[float, float]) -> tuple[float, float]:
    """Where a hole is once the board is turned over from left to right."""
    return COLUMNS - 1 - hole[0], hole[1]


def output_leg(channel: str) -> int:
    return 16 - CHANNELS.index(channel)


RAIL = 11  # the row that carries 5 V
CUTS = [(5, leg(number)[1]) for number in range(1, 9)]
LINK = ((9, leg(COMMON_LEG)[1]), (9, RAIL))  # puts the chip's clamp diodes across the buzzer
BUZZER = {"-": (13, leg(output_leg("buzzer"))[1]), "+": (14, leg(COMMON_LEG)[1])}
BUZZER_MIDDLE = (13.5, 8)
SCREWS = [(2.5, 0.5), (14.5, 0.5)]
RESTS = [(1, 13), (15, 13)]


def header_pins() -> dict[str, Hole]:
    pins = {f"in {name}": (1, leg(n)[1]) for n, name in enumerate(CHANNELS, 1)}
    pins |= {"GND": (1, leg(GROUND_LEG)[1]), "5V": (1, RAIL)}
    for n, name in enumerate(LAMPS):
        pins |= {f"{name} +": (3 + n, RAIL), f"{name} -": (9, leg(output_leg(name))[1])}
    return pins
