"""The bought parts, as plain solids.

Measure what you bought; if it differs, change it here and run `make hardware`.

From makers' documents: the Pico's outline (its datasheet), and the small OLEDs' glass and picture
(SunFounder's and SparkFun's specifications).

Makers' figures at second hand: the Pi Zero, the holes of the Pico and Pi camera, the arcade button,
the micro USB plug, and the 2.42-inch OLED's board and picture. So are the outline, holes and
sockets of the Pi 3, 4 and 5, from PiForge, checked against NopSCADlib (3 and 4) and AnchorSCAD (5).

The HAT's outline and parts are from its KiCad file, with typical heights. Everything else is
assumed or typical, the larger Pis' plugs and watts included.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from manifold3d import Manifold

from hardware.cad.assembly import Part
from hardware.cad.shapes import Point, Vector, about, along_y, box, hull, prism, rod, rounded, union
from hardware.wiring import driver

GREEN, STEEL, BLACK, BRASS = "#2e8b57", "#c4c8cc", "#26282b", "#7d6118"
PITCH = 2.54
LEAD = 24  # a header's plastic, a jumper's socket on it, and the bend of the wire
HEADROOM = 8  # of free air, over a heat sink or a fan


@dataclass(frozen=True)
class Screw:
    """A pan head that cuts its own thread. It points down, with its head's seat at z = 0."""

    size: float
    length: float
    pilot: float

    @property
    def free(self) -> float:
        return self.size + 0.4

    def part(self, name: str) -> Part:
        core = rod(self.pilot - 0.1, (-self.length, 0)) + rod(2 * self.size, (0, 0.8 * self.size))
        return Part(f"screw, {name}", core, STEEL, thread=rod(self.size, (-self.length, 0)))


M2 = Screw(2, 6, pilot=1.7)
M2_5 = Screw(2.5, 8, pilot=2.1)

INSERT_HOLE, INSERT_WIDTH, INSERT_LENGTH = 4.0, 4.6, 5.7  # the same for M2.5 and M3


@dataclass(frozen=True)
class MachineScrew:
    """It points down, with its head's seat at z = 0, into a brass insert melted into the print."""

    size: float
    length: float

    @property
    def free(self) -> float:
        return self.size + 0.4

    def part(self, name: str) -> Part:
        head = rod(1.85 * self.size, (0, 0.6 * self.size))
        return Part(f"screw, {name}", head + rod(self.size, (-self.length, 0)), STEEL)

    def insert(self, name: str) -> Part:
        """Its mouth is at z = 0."""
        z = (-INSERT_LENGTH, 0)
        tube = rod(INSERT_HOLE, z) - rod(self.size, (-9, 1))
        return Part(f"insert, {name}", tube, BRASS, thread=rod(INSERT_WIDTH, z) - rod(self.size, z))


def insert_hole() -> Manifold:
    return rod(INSERT_HOLE, (-INSERT_LENGTH - 0.8, 1))


M3_CASE, M2_5_BOARD = MachineScrew(3, 8), MachineScrew(2.5, 6)


@dataclass(frozen=True)
class Button:
    """It stands in a panel whose outer face is z = 0."""

    hole: float
    bezel: float
    height: float
    nut: float
    body: float  # depths below the face: to the end of the body,
    wired: float  # and to the bend of the wires
    sealed: bool

    def parts(self, name: str, colour: str, panel: float) -> list[Part]:
        shank = self.hole - 0.4
        cap = hull(
            rod(self.bezel * 0.76, (0, self.height - 1)), rod(self.bezel * 0.66, (0, self.height))
        )
        solid = cap + rod(self.bezel, (0, self.height * 0.5)) + rod(shank, (-self.body, 0))
        nut = rod(self.nut, (-panel - 6, -panel)) - rod(shank, (-self.body, 0))
        return [
            Part(f"{name} button", solid, colour, leaks=not self.sealed, layer=0.65),
            Part(f"{name} nut", nut, BLACK, layer=-1.25),
            Part(f"{name} wires", rod(shank * 0.7, (-self.wired, -self.body)), kind="room"),
        ]


ARCADE = Button(hole=30.3, bezel=33, height=9, nut=37, body=30, wired=48, sealed=False)
SMALL = Button(hole=16.2, bezel=18, height=3, nut=22, body=25, wired=34, sealed=True)


@dataclass(frozen=True)
class Oled:
    """A four-pin module, face up, with the middle of its picture at the origin."""

    board: Point
    glass: Point
    picture: Point
    drop: float  # from the middle of the picture down to the middle of the board
    thickness: float = 4.0  # glass, board and the parts on its back

    def parts(self) -> list[Part]:
        (width, height), y = self.board, -self.drop
        pins = about(0, 4 * PITCH), about(y + height / 2 - 1.5, 2)
        board = union(
            [
                box(about(0, width), about(y, height), (-2.8, -1.6)),
                box(about(0, width - 6), about(y, height - 10), (-self.thickness, -2.8)),
                box(*pins, (-11.3, 0)),
            ]
        )
        glass = box(about(0, self.glass[0]), about(y, self.glass[1]), (-1.6, 0))
        return [
            Part("OLED", board, "#2456a6", dry=True),
            Part("OLED glass", glass, "#0b0d12", dry=True),
        ]

    def leads(self, length: float) -> Part:
        y = self.board[1] / 2 - self.drop - 1.5
        room = box(about(0, 4 * PITCH + 1), about(y, 4), (-2.8 - length, -11.3))
        return Part("OLED leads", room, kind="room")


OLED_096 = Oled(board=(27.5, 28), glass=(26.7, 19.3), picture=(21.74, 10.86), drop=1.75)
OLED_130 = Oled(board=(35.5, 33.7), glass=(34.5, 23), picture=(29.42, 14.7), drop=2)
OLED_242 = Oled(board=(61.5, 39.5), glass=(60.5, 37), picture=(55.01, 27.49), drop=2.5)

# A Pi Zero lies with its sockets along y = 0, its card at x = 0, and its underside on z = 0.
PI = (65, 30, 1.4)
PI_HOLES = [(x, y) for x in (3.5, 61.5) for y in (3.5, 26.5)]
CARD_Y, CARD_Z, CARD_OUT = 16.9, 2.1, 2.3


@dataclass(frozen=True)
class Plug:
    x: float
    socket: Point  # width and height
    grip: Point
    length: float = 26
    proud: float = 1  # how far the socket sticks out past the board
    depth: float = 6  # of the socket

    @property
    def z(self) -> float:
        return PI[2] + self.socket[1] / 2

    def body(self) -> Manifold:
        """The socket, with its mouth at the origin."""
        return box(about(0, self.socket[0]), (0, self.depth), about(0, self.socket[1]))

    def solid(self, cable: float) -> Manifold:
        """It points along +y at a socket whose mouth is at the origin."""
        grip = box(about(0, self.grip[0]), (-self.length, 0), about(0, self.grip[1]))
        return grip + along_y(rod(4, (-self.length - cable, -1)))


PLUGS = {
    "HDMI": Plug(12.4, socket=(11.2, 3.4), grip=(18, 11)),
    "USB": Plug(41.4, socket=(7.6, 2.8), grip=(10.6, 8.5)),
    "power": Plug(54, socket=(7.6, 2.8), grip=(10.6, 8.5)),
}


def _board(width: float, depth: float, thick: float, holes: list[Point], drill: float) -> Manifold:
    blank = prism(rounded((0, width), (0, depth), 1), (0, thick))
    return blank - union(rod(drill, (-1, 3), at) for at in holes)


@dataclass(frozen=True)
class Pi:
    """It lies as the Zero does. A full-size one also has sockets at the end far from its card."""

    size: Vector
    card: Point  # y and z: a full-size Pi has its card underneath
    plugs: Mapping[str, Plug]
    watts: float  # assumed, with a TV and a camera at work
    proud: float = 1  # how far its longest socket sticks out past the long edge
    end_plugs: Mapping[str, Plug] = field(default_factory=dict)  # their `x` runs along the end
    cooler: float = 0  # the height that is kept for a heat sink or a fan

    @property
    def holes(self) -> list[Point]:
        return [(x, y) for x in (3.5, 61.5) for y in (3.5, self.size[1] - 3.5)]

    def at_side(self, plug: Plug, solid: Manifold) -> Manifold:
        """From where `Plug.solid` is drawn, to the mouth of its socket."""
        return solid.translate((plug.x, -plug.proud, plug.z))

    def at_end(self, plug: Plug, solid: Manifold) -> Manifold:
        return solid.rotate((0, 0, 90)).translate((self.size[0] + plug.proud, plug.x, plug.z))

    def parts(self, cable: float = 22) -> list[Part]:
        board, (_, depth, top) = _board(*self.size, self.holes, 2.75), self.size
        header = about(32.5, 20 * PITCH), about(depth - 3.5, 2 * PITCH)
        pins = (
            box(about(32.5 + (column - 9.5) * PITCH, 0.64), about(y, 0.64), (-1.5, top + 8.5))
            for column in range(20)
            for y in about(depth - 3.5, PITCH)
        )
        sockets = [(name, plug, self.at_side) for name, plug in self.plugs.items()]
        sockets += [(name, plug, self.at_end) for name, plug in self.end_plugs.items()]
        metal = [place(plug, plug.body()) for _, plug, place in sockets]
        y, z = self.card
        metal.append(box((1.5, 13), about(y, 12), about(z, 1.4)))
        chips = box((20, 35), about(depth / 2 - 0.5, 15), (top, top + 1.2))
        chips += box(*header, (top, top + 2.5))
        card = about(y, 11), about(z, 0.8)
        # A finger above and a thumb below, 8 mm thick, up to the board's edge.
        fingers = box((-25, -0.3), about(y, 15), about(z, 16.8))
        air = box((14, 58), (12, depth - 7), (top + 1.2, top + self.cooler + HEADROOM))
        return [
            Part("Pi", board, GREEN, dry=True),
            Part("Pi sockets", union(metal), STEEL),
            Part("Pi header", chips + union(pins) - board, BLACK, dry=True),
            Part("Pi leads", box(*header, (top + 8.5, top + LEAD)), kind="room"),
            *([Part("Pi cooler and air", air, kind="room")] if self.cooler else []),
            Part("card", box((-CARD_OUT, 1.5), *card), "#d8342c"),
            Part("fingers on the card", fingers - box((-CARD_OUT, 0), *card), kind="room"),
            *(
                Part(f"{name} plug", place(plug, plug.solid(cable)), "#55595e")
                for name, plug, place in sockets
            ),
        ]


def _full_size(
    plugs: Mapping[str, Plug], usb: Point, ethernet: float, watts: float, cooler: float
) -> Pi:
    stack = {"socket": (14.8, 16), "grip": (16, 17), "length": 30, "proud": 3, "depth": 17.5}
    end = {
        "USB": Plug(usb[0], **stack),
        "second USB": Plug(usb[1], **stack),
        "Ethernet": Plug(ethernet, (16, 14), (16, 14), length=35, proud=3, depth=21.4),
    }
    return Pi((85, 56, 1.4), (28, -0.7), plugs, watts, proud=2.6, end_plugs=end, cooler=cooler)


def _micro_hdmi(x: float) -> Plug:
    return Plug(x, (7.2, 3.4), (11.5, 7.5), length=30, proud=1.8, depth=8.8)


def _jack(x: float) -> Plug:
    return Plug(x, (7, 6), (9, 9), length=30, proud=2.6, depth=14)


_USB_C = Plug(11.2, (9, 3.2), (12.5, 7), length=30, proud=1.4, depth=7.5)
_HDMI = Plug(32, (14.6, 6.5), (21, 11.5), length=35, proud=1.5, depth=12.1)

ZERO = Pi(PI, (CARD_Y, CARD_Z), PLUGS, watts=3)
PI_3 = _full_size(
    {"power": replace(PLUGS["power"], x=10.6, proud=1.3), "HDMI": _HDMI, "sound": _jack(53.5)},
    usb=(29, 47),
    ethernet=10.25,
    watts=5,
    cooler=10,
)
PI_4 = _full_size(
    {"power": _USB_C, "HDMI": _micro_hdmi(26), "HDMI 1": _micro_hdmi(39.5), "sound": _jack(54)},
    usb=(27, 9),
    ethernet=45.75,
    watts=6,
    cooler=10,
)
PI_5 = _full_size(
    {"power": _USB_C, "HDMI": _micro_hdmi(25.8), "HDMI 1": _micro_hdmi(39.2)},
    usb=(29.1, 47),
    ethernet=10.2,
    watts=7,
    cooler=14,
)

# A Pico lies with its socket at x = 0.
PICO = (51, 21, 1)
PICO_HOLES = [(x, y) for x in (2, 49) for y in (4.8, 16.2)]


def pico(cable: float) -> list[Part]:
    top = PICO[2]
    plug = PLUGS["USB"].solid(cable).rotate((0, 0, -90)).translate((-1.3, 10.5, top + 1.4))
    wires = union(box((0, 51), y, (top, top + 8)) for y in ((0, 2.5), (18.5, 21)))
    return [
        Part("Pico", _board(*PICO, PICO_HOLES, 2.1), GREEN, dry=True),
        Part("Pico socket", box((-1.3, 4.4), about(10.5, 7.4), (top, top + 2.8)), STEEL),
        Part("Pico chip", box(about(26, 7), about(10.5, 7), (top, top + 1)), BLACK),
        Part("Pico wires", wires, kind="room"),
        Part("USB plug", plug, "#55595e"),
    ]


def _hole(hole: tuple[float, float]) -> Point:
    return (hole[0] + 0.5) * PITCH, (driver.ROWS - hole[1] - 0.5) * PITCH


DRIVER = (driver.COLUMNS * PITCH, driver.ROWS * PITCH, 1.6)
DRIVER_HOLES = [_hole(hole) for hole in driver.SCREWS]
DRIVER_POSTS = [_hole(hole) for hole in driver.SCREWS + driver.RESTS]


def driver_board() -> list[Part]:
    top = DRIVER[2]
    (x0, y0), (x1, y1) = _hole(driver.leg(1)), _hole(driver.leg(9))
    buzzer = rod(12, (top, top + 9), _hole(driver.BUZZER_MIDDLE))
    headers = [_hole(hole) for hole in driver.header_pins().values()]
    pins = union(box(about(x, 2.4), about(y, 2.4), (top, top + 8.5)) for x, y in headers)
    leads = union(box(about(x, 2.6), about(y, 2.6), (top + 8.5, top + LEAD)) for x, y in headers)
    chip = box((x0, x1), (y0 + 1, y1 - 1), (top, top + 7))
    joints = [*headers, *map(_hole, [*map(driver.leg, range(1, 17)), *driver.LINK])]
    return [
        Part("driver joints", union(rod(2, (-2, 0), at) for at in joints), STEEL),
        Part("driver board", _board(*DRIVER, DRIVER_HOLES, 3), "#c98f4a", dry=True),
        Part("driver parts", chip + buzzer + pins, BLACK, dry=True),
        Part("driver leads", leads, kind="room"),
    ]


LED_HOLE, TILT_SWITCH, POD_CABLE = 5.2, (5.2, 12), 5.6


def led() -> Manifold:
    """A 5 mm LED, with the top of its rim on z = 0."""
    dome = Manifold.sphere(2.5, 24).translate((0, 0, 5.1))
    return hull(rod(5, (0, 5.1)), dome) + rod(5.9, (-1, 0))
