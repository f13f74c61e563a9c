"""The console: a sloping shell, printed on its face, and a floor that carries the boards.

The plugs go in under the roof, in a recess at the back. The card is in the right side. A
full-size Pi has a second recess, in the left side, for its USB and Ethernet sockets.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass, replace

from manifold3d import CrossSection, Manifold

from hardware.cad import bought, fittings
from hardware.cad.assembly import Assembly, Part, placed, shifted
from hardware.cad.bought import M2_5, POD_CABLE, Button, Oled, Pi, Plug
from hardware.cad.fittings import BOSS, CASE, FIT, FLOOR, WALL, Floor, OledSeat
from hardware.cad.shapes import (
    Point,
    Span,
    about,
    along_y,
    box,
    hull,
    lettering,
    moved,
    prism,
    rod,
    rounded,
    union,
)
from hilo_device.settings.model import Settings

COLOURS = {"lower": "#2f7fe0", "guess": "#f2f2ee", "higher": "#e0402f", "back": "#f0c52e"}
TALL = 200  # more than any console
RECESS_WIDTH = 68  # of the one at the back
END_GAP = 7.5  # from a full-size Pi's USB sockets to their wall, which must clear the OLED


@dataclass(frozen=True)
class Console:
    settings: Settings
    oled: Oled = bought.OLED_096
    button: Button = bought.ARCADE
    width: float = 140
    depth: float = 138
    front: float = 48  # the height of the front edge
    slope: float = 12  # degrees
    top: float = 3  # the thickness of the face
    plug_recess: float = 36
    pitch: float = 43  # between buttons
    post: float = 7  # under the boards, to keep them out of a puddle
    pi: Pi = bought.ZERO
    card_gap: float = 0.5  # between the Pi and the right wall
    vents: int = 6
    vent_heights: Span = (32, 50)

    def __post_init__(self) -> None:
        if self.pi.end_plugs and (self.settings.lamps.fitted or "back" in self.buttons):
            raise ValueError("a full-size Pi leaves no room for BACK or the driver board")

    def around(self, pi: Pi) -> "Console":
        """This console, deep enough for a full-size Pi and high enough for a thumb on its card."""
        sizes = {"depth": 165, "plug_recess": 41, "post": 10, "card_gap": 1}
        return replace(self, pi=pi, vents=7, vent_heights=(31, 66), **sizes)

    def on_face(self, solid: Manifold, at: Point = (0, 0), z: float = 0) -> Manifold:
        """`at` is across from the middle, and up the slope from the front edge."""
        return solid.translate((*at, z)).rotate((self.slope, 0, 0)).translate((0, 0, self.front))

    def on_pi(self, solid: Manifold) -> Manifold:
        """The Pi is turned so that its sockets face the plug recess."""
        x, y = self.width / 2 - WALL - self.card_gap, self.depth - self.plug_recess - WALL
        return solid.rotate((0, 0, 180)).translate((x, y - self.pi.proud - 0.3, FLOOR + self.post))

    def on_driver(self, solid: Manifold) -> Manifold:
        corner = -self.width / 2 + 10, self.depth - WALL - 1 - bought.DRIVER[1]
        return solid.translate((*corner, FLOOR + self.post))

    def on_seat(self, solid: Manifold) -> Manifold:
        return self.on_face(solid, (0, 76), -self.top + 1)

    @property
    def buttons(self) -> dict[str, Point]:
        """PEEK is on the pod."""
        row = {"lower": -self.pitch, "guess": 0, "higher": self.pitch}
        places = {name: (x, 33) for name, x in row.items()} | {"back": (-47, 74)}
        return {name: at for name, at in places.items() if name in self.settings.buttons.fitted}

    @property
    def pod_cable(self) -> Point:
        return self.width / 2 - RECESS_WIDTH - 8, self.depth - 10

    @property
    def floor(self) -> Floor:
        side, inset = self.width / 2, WALL + BOSS / 2 - 0.6
        x, back = side - inset, self.depth - inset
        screws = [(-x + 1, inset + 1), (x - 1, inset + 1), (-x + 1, back - 1), (x, 58)]
        feet = [(x, y) for x in about(0, self.width - 22) for y in (19, self.depth - 20)]
        return Floor(rounded((-side, side), (0, self.depth), 8), screws, feet)

    def under_face(self, solid: Manifold, by: float = 0) -> Manifold:
        return solid ^ self.on_face(box(about(0, 600), about(0, 600), (-TALL, -by)))

    def letters(self) -> CrossSection:
        letters = lettering("HI-LO", 15, (0, self.depth - 19))
        for name, (x, y) in self.buttons.items():
            away = self.button.bezel / 2 + 6.5
            letters += lettering(
                name.upper(), 5.5, (x, y + (away + 2 if name == "back" else -away))
            )
        return letters

    def plug_recess_walls(self) -> Manifold:
        left, y = self.width / 2 - RECESS_WIDTH, self.depth - self.plug_recess
        z = (FLOOR, TALL)
        return box((left, self.width), (y - WALL, self.depth), z) - box(
            (left + WALL, self.width), (y, self.depth + 1), (0, TALL)
        )

    def end_recess(self, grown: float = 0) -> Manifold:
        """The room outside a full-size Pi's USB sockets, in the Pi's own frame."""
        length, depth, _ = self.pi.size
        x = length + max(plug.proud for plug in self.pi.end_plugs.values()) + END_GAP + WALL
        return box((x - grown, TALL), (-3 - grown, depth + 3 + grown), (-TALL, TALL))

    def walls(self) -> Manifold:
        walls = self.plug_recess_walls()
        if self.pi.end_plugs:
            walls += self.on_pi(self.end_recess(WALL)).trim_by_plane((0, 0, 1), FLOOR)
        return walls

    def plug_doors(self) -> list[Manifold]:
        """Each plug of a Zero has its own hole. A full-size Pi's lie too close for that."""
        pi = self.pi

        def hole(plug: Plug) -> Manifold:
            return box(
                about(0, plug.grip[0] + 2.4), (-END_GAP - 4, 0.5), about(0, plug.grip[1] + 2.4)
            )

        def doorway(holes: Iterable[Manifold]) -> Manifold:
            """It reaches the floor, as a sill so long could not be printed. Air comes in here."""
            x0, y0, _, x1, y1, top = union(holes).bounding_box()
            return box((x0, x1), (y0, y1), (-TALL, top))

        side = [pi.at_side(plug, hole(plug)) for plug in pi.plugs.values()]
        if not pi.end_plugs:
            return [self.on_pi(each) for each in side]
        end = doorway(pi.at_end(plug, hole(plug)) for plug in pi.end_plugs.values())
        recess = self.under_face(self.on_pi(self.end_recess()), self.top)
        return [self.on_pi(doorway(side) + end), recess]

    def vent_wall(self) -> Manifold:
        """A slice of the wall behind the Pi, above its plugs, where warm air leaves."""
        x = self.width / 2 - RECESS_WIDTH + WALL, self.width / 2 - WALL
        y = about(self.depth - self.plug_recess - WALL / 2, 1)
        return self.under_face(box(x, y, (FLOOR + self.post + 16, TALL)), self.top)

    def doors(self) -> Manifold:
        """Every opening in the walls."""
        left, y = self.width / 2 - RECESS_WIDTH + WALL, self.depth - self.plug_recess
        right = self.width / 2 - WALL - 2.5  # short of the corner, which would leave a sharp edge
        ways = [
            self.under_face(box((left, right), (y + 1, self.depth + 1), (-1, TALL)), self.top),
            self.on_pi(box((-9, 0), about(self.pi.card[0], 17), (-20, self.pi.card[1] + 8.8))),
            box(about(-35, 18), (self.depth - 5, self.depth + 1), (-1, FLOOR + 1.2)),  # a ribbon
        ]
        ways += self.plug_doors()
        ways += [  # vents, which also let the buzzer be heard
            box(about(left + 10 + 8 * n, 3), (y - WALL - 1, y + 1), self.vent_heights)
            for n in range(self.vents)
        ]
        if self.settings.pod.enabled:
            x = about(self.pod_cable[0], POD_CABLE + 2 * FIT)
            ways.append(box(x, (self.depth - 5, self.depth + 1), (-1, FLOOR + POD_CABLE + FIT)))
        return union(ways)

    def card_overhang(self) -> Manifold:
        """It keeps drink that runs down the side off the SD card."""
        x, y, z = -WALL - self.card_gap, self.pi.card[0], self.pi.card[1] + 17
        root = box((x, x + 1), about(y, 36), about(z, 16))
        return self.on_pi(hull(root, box((x - 6, x), about(y, 28), about(z, 1))))

    def shell(self, seat: OledSeat, engraved: Manifold) -> Manifold:
        floor = self.floor
        outside = hull(
            self.under_face(prism(floor.outline, (0, TALL)), by=2),
            self.under_face(prism(floor.outline.offset(-1.2), (0, TALL))),
        )
        inside = self.under_face(prism(floor.inside, (-1, TALL)), self.top)
        within = outside ^ (self.walls() + floor.bosses(TALL))
        window = hull(seat.opening(0), seat.opening(self.top, wider=self.top * 0.9))
        cuts = [self.doors(), self.on_seat(seat.pocket() + window), self.on_face(engraved)]
        hole = rod(self.button.hole, (-self.top - 1, 1))
        cuts += [self.on_face(hole, at) for at in self.buttons.values()]
        return (
            outside
            - inside
            + within
            + self.card_overhang()
            + self.on_seat(seat.frame())
            - union(cuts)
        )

    def base(self) -> Manifold:
        """A Zero's floor serves both builds."""
        adds = [
            self.floor.plate(),
            self.on_pi(fittings.posts(self.pi.holes, self.post, M2_5)),
        ]
        cuts = []
        if not self.pi.end_plugs:
            adds.append(self.on_driver(fittings.posts(bought.DRIVER_POSTS, self.post, M2_5)))
            cuts.append(fittings.tie_slots(self.pod_cable, POD_CABLE))
        for plug in self.pi.plugs.values():
            x, _, z = moved(self.on_pi, (plug.x, 0, plug.z))
            adds.append(fittings.cable_block((x, self.depth - 7), 4, z))
            cuts.append(fittings.tie_slots((x, self.depth - 7), 4))
        for plug in self.pi.end_plugs.values():  # a block would be in the way of a USB stick
            _, y, _ = moved(self.on_pi, (0, plug.x, 0))
            cuts.append(fittings.tie_slots((7 - self.width / 2, y), 4, turn=90))
        lean = self.button.wired * math.sin(math.radians(self.slope))
        drains = [(x, 33 + lean) for x in (-self.pitch, 0, self.pitch)] + [(-47, 74 + lean)]
        cuts += [prism(rounded(about(x, 20), about(y, 3), 1.4), (-1, 9)) for x, y in drains]
        return union(adds) - union(cuts)

    def assembly(self, name: str) -> Assembly:
        seat = OledSeat(self.oled)
        engraved, paint = fittings.engraving(self.letters())
        face_down = (180 - self.slope, 0, 0)
        pi = [*self.pi.parts(), *fittings.board_screws("Pi", self.pi.holes, self.pi.size[2], M2_5)]
        parts = [
            Part("shell", self.shell(seat, engraved), CASE, "printed", face_down, layer=2.6),
            Part("floor", self.base(), fittings.TRIM, "printed"),
            *self.floor.parts(),
            *placed([paint], self.on_face, 2.6),
            *placed(seat.parts(face_down, bought.LEAD), self.on_seat, 1.6),
            *placed(pi, self.on_pi, 0.15),
        ]
        for role, at in self.buttons.items():
            button = self.button.parts(role.upper(), COLOURS[role], self.top)
            parts += placed(button, lambda solid, at=at: self.on_face(solid, at), 2.6)
        if self.settings.lamps.fitted:
            screws = fittings.board_screws("driver", bought.DRIVER_HOLES, bought.DRIVER[2], M2_5)
            parts += placed([*bought.driver_board(), *screws], self.on_driver, 0.15)
        if self.settings.pod.enabled:
            cable = Part("pod cable", along_y(rod(POD_CABLE, (-12, 30))), "#8a9099")
            parts += shifted([cable], (*self.pod_cable, FLOOR + POD_CABLE / 2))
        return Assembly(name, parts)
