"""The HAT build's console: a floor that screws to the table, and a shell that lifts off it.

Everything that can leak is in front of a low wall, and the boards are behind it. The plugs and
the card are inside, and the cables leave by notches too narrow for a finger.
"""

from dataclasses import dataclass, field, replace

from manifold3d import CrossSection, Manifold

from hardware.cad import bought, fittings, hat_board
from hardware.cad.assembly import Assembly, Part, placed, shifted
from hardware.cad.bought import ARCADE, M3_CASE, PI_HOLES, PLUGS, POD_CABLE, SMALL
from hardware.cad.console import COLOURS, TALL
from hardware.cad.covered_window import CoveredWindow
from hardware.cad.fittings import CASE, FIT, FLOOR, FOOT, TRIM, WALL
from hardware.cad.shapes import (
    Point,
    about,
    along_x,
    box,
    cable,
    hull,
    lettering,
    level_hole,
    moved,
    prism,
    rod,
    rounded,
    union,
)
from hardware.pcb import board

TOP = 3  # the thickness of the face
BUTTONS = {
    "lower": (ARCADE, (-43, 32)),
    "guess": (ARCADE, (0, 32)),
    "higher": (ARCADE, (43, 32)),
    "back": (SMALL, (-68, 64)),
}
NOTCHES = {"HDMI": -14, "pod": -40, "USB": -51, "power": -62}  # across the back wall
GUARDED = ("card", *(f"{name} plug" for name in NOTCHES))
SCREW_HEIGHT = 9  # of the four in the sides


@dataclass(frozen=True)
class HatConsole:
    window: CoveredWindow = field(default_factory=lambda: CoveredWindow(TOP))
    width: float = 168
    depth: float = 146
    front: float = 45  # the height of the front edge
    slope: float = 20  # degrees
    screen: float = 88  # from the front edge, up the slope, to the middle of the picture
    pi: Point = (36, 137)  # the Pi's corner, between its card and its HDMI socket
    post: float = 7  # under the Pi
    splash_wall: Point = (67, 30)  # its distance from the front, and its height

    def on_face(self, solid: Manifold, at: Point = (0, 0)) -> Manifold:
        """`at` is across from the middle, and up the slope from the front edge."""
        return solid.translate((*at, 0)).rotate((self.slope, 0, 0)).translate((0, 0, self.front))

    def on_window(self, solid: Manifold) -> Manifold:
        return self.on_face(solid, (0, self.screen))

    def on_pi(self, solid: Manifold) -> Manifold:
        """The card is to the back, and the sockets face left."""
        return solid.rotate((0, 0, -90)).translate((*self.pi, FLOOR + self.post))

    def on_sides(self, solid: Manifold) -> list[Manifold]:
        """At each of the shell's screws, with z = 0 on the outside of the wall."""
        right = along_x(solid).translate((self.width / 2, 0, SCREW_HEIGHT))
        sides = right, right.rotate((0, 0, 180))
        return [side.translate((0, y, 0)) for y in self.side_screws for side in sides]

    def under_face(self, outline: CrossSection, by: float, bottom: float = 0) -> Manifold:
        below = self.on_face(box(about(0, 600), about(0, 600), (-TALL, -by)))
        return prism(outline, (bottom, TALL)) ^ below

    @property
    def outline(self) -> CrossSection:
        return rounded(about(0, self.width), (0, self.depth), 8)

    @property
    def side_screws(self) -> tuple[float, float]:
        return 44, self.depth - 44

    @property
    def table_screws(self) -> list[Point]:
        return [(x, y) for x in about(0, self.width - 22) for y in (30, self.depth - 30)]

    def letters(self) -> CrossSection:
        letters = lettering("HI-LO", 15, (0, self.screen + 44))
        for name, (button, (x, y)) in BUTTONS.items():
            at, height = ((x, y - 23), 5.5) if button is ARCADE else ((x, y + 15), 4.5)
            letters += lettering(name.upper(), height, at)
        return letters

    def shell(self, engraved: Manifold) -> Manifold:
        """Pillars stand on the floor, so that a thump does not bear on the screws."""
        outside = hull(
            self.under_face(self.outline, 2), self.under_face(self.outline.offset(-1.2), 0)
        )
        inside = self.under_face(self.outline.offset(-WALL), TOP, -1)
        corners = [(x, y) for x in about(0, self.width - 11) for y in (5.5, self.depth - 5.5)]
        pillars = union(rod(8, (FLOOR, TALL), at) for at in corners) ^ outside
        cuts = [self.on_window(self.window.cuts()), self.on_face(engraved)]
        cuts += [self.on_face(rod(b.hole, (-TOP - 1, 1)), at) for b, at in BUTTONS.values()]
        across = level_hole(M3_CASE.free, about(0, self.width + 2)).rotate((0, 0, self.slope))
        cuts += [along_x(across).translate((0, y, SCREW_HEIGHT)) for y in self.side_screws]
        notch = (self.depth - WALL - 1, self.depth + 1), (-1, FLOOR + POD_CABLE + FIT)
        cuts += [box(about(x, POD_CABLE + 2 * FIT), *notch) for x in NOTCHES.values()]
        return outside - inside + pillars + self.on_window(self.window.additions()) - union(cuts)

    def drains(self) -> list[Point]:
        front = [(x, y) for x in (-43, 0, 43) for y in (18, 32, 46)]
        front += [(x, 56) for x in range(-48, 49, 24)]  # under the pane's lower edge
        return [*front, (-68, 74), (-15, 78), (-20, 106), (45, 90), (45, 120), (0, 138)]

    def floor(self) -> Manifold:
        inset, (wall, height) = WALL + FIT, self.splash_wall
        lug = box(about(0, 11), (1 - SCREW_HEIGHT, 5), (-inset - 9, -inset))
        posts = [rod(7.4, (-self.post - 1, 0), at) for at in PI_HOLES]
        # A prop under the HAT's far edge, between the HDMI and USB plugs, takes a plug's push.
        prop = box((27, 32), (-25.8, -23.9), (0, hat_board.UNDERSIDE))
        prop += box((25, 34), (-27, -19), (-self.post - 1, hat_board.UNDERSIDE - 4))
        wet = CrossSection.square((999, wall)).translate((-500, 0))
        wet += CrossSection.square((99, 82)).translate((-99 - 56, 0))  # it steps back round BACK
        adds = [
            prism(self.outline.offset(-inset), (0, FLOOR)),
            prism((wet.offset(WALL) - wet) ^ self.outline.offset(-inset), (1, height)),
            self.on_pi(union([*posts, prop])),
            *self.on_sides(lug),
        ]
        cuts = self.on_sides(level_hole(bought.INSERT_HOLE, (-inset - 6.5, 0)))
        cuts += [self.on_pi(bought.insert_hole().translate((*at, 0))) for at in PI_HOLES]
        cuts += [fittings.tie_slots((x, self.depth - 8), POD_CABLE - 1) for x in NOTCHES.values()]
        cuts += [rod(4.5, (-1, 9), at) for at in self.table_screws]
        cuts += [prism(rounded(about(x, 18), about(y, 4), 1.9), (-1, 9)) for x, y in self.drains()]
        return union(adds) - union(cuts)

    def fixings(self) -> list[Part]:
        screw, insert, found = M3_CASE.part(""), M3_CASE.insert(""), []
        places = zip(
            self.on_sides(screw.solid),
            self.on_sides(insert.solid.translate((0, 0, -WALL - FIT))),
            self.on_sides(insert.thread.translate((0, 0, -WALL - FIT))),
            strict=True,
        )
        for n, (head, brass, thread) in enumerate(places, 1):
            found += [
                replace(screw, name=f"screw, shell {n}", solid=head, leaks=True, layer=3),
                replace(insert, name=f"insert, shell {n}", solid=brass, thread=thread),
            ]
        wood = rod(8, (FLOOR, FLOOR + 3)) + rod(4, (FLOOR - 20, FLOOR))
        for n, at in enumerate(self.table_screws, 1):
            found += shifted(
                [Part(f"table screw {n}", wood, bought.STEEL, leaks=True)], (*at, 0), 1
            )
        feet = [(x, y) for x in about(0, self.width - 24) for y in (17, self.depth - 17)]
        rubber = union(rod(FOOT[0], (-FOOT[1], 0), at) for at in feet)
        return [*found, Part("feet", rubber, bought.BLACK, layer=-0.4)]

    def cables(self) -> list[Part]:
        """Each starts just clear of its plug."""
        starts = {name: (plug.x, -2 - plug.length, plug.z) for name, plug in PLUGS.items()}
        starts["pod"], found = hat_board.pod_cable_end(), []
        for name, across in NOTCHES.items():
            thick = POD_CABLE if name in ("pod", "HDMI") else 4
            (x, y, z), low = moved(self.on_pi, starts[name]), FLOOR + thick / 2
            bend = (across, y, z if name == "pod" else low)
            out = [(across, self.depth + step, low) for step in (-14, -8, 22)]
            solid = cable(thick, (x - thick / 2, y, z), (x - 9, y, z), bend, *out)
            found.append(Part(f"{name} cable", solid, "#8a9099" if name == "pod" else "#55595e"))
        return found

    def leads(self) -> list[Part]:
        """Each button's lead hangs in a loop, and drips, before it climbs over the wall."""
        (wall, height), leads = self.splash_wall, []
        for n, (name, (button, at)) in enumerate(BUTTONS.items()):
            x, y, z = moved(self.on_face, (*at, -button.wired - 2))
            end = moved(self.on_pi, hat_board.lead_end(board.BUTTONS[name]))
            over = (8, 20, 32, -8)[n]
            loop = [(x, wall - 9, 6), ((x + over) / 2, wall - 9, 6), (over, wall - 7, 6)]
            climb = [(over, wall - 5, height + 14), (over, wall + 8, height + 14)]
            down = (*end[:2], end[2] - hat_board.WIRE_BEND + 1.6)
            leads.append(cable(3, (x, y, z), *loop, *climb, end, down))
        start = moved(self.on_window, self.window.lead_start)
        end = moved(self.on_pi, hat_board.lead_end(board.DISPLAY))
        down = (*end[:2], end[2] - hat_board.WIRE_BEND + 1.6)
        display = cable(3, start, (20, start[1] + 14, start[2] - 2), (*end[:2], 56), down)
        return [
            Part("button leads", union(leads), "#9a4fe0"),
            Part("display lead", display, "#35c04f", dry=True),
        ]

    def assembly(self, name: str) -> Assembly:
        engraved, paint = fittings.engraving(self.letters())
        # The HAT takes the room that jumpers would, and the card is for the owner alone.
        pi = [part for part in bought.ZERO.parts(cable=1) if part.kind != "room"]
        pi = [replace(part, dry=True) for part in pi]
        parts = [
            Part("shell", self.shell(engraved), CASE, "printed", (180 - self.slope, 0, 0), layer=3),
            Part("floor", self.floor(), TRIM, "printed"),
            *placed([paint], self.on_face, 3),
            *placed(self.window.parts((-self.slope, 0, 0)), self.on_window, 3),
            *placed(pi, self.on_pi, 0.6),
            *placed([*hat_board.parts(), *hat_board.plugs()], self.on_pi, 1.6),
            *placed(hat_board.fixings(), self.on_pi),
            *self.fixings(),
            *self.cables(),
            *self.leads(),
        ]
        for role, (button, at) in BUTTONS.items():
            cap, nut, tabs = button.parts(role.upper(), COLOURS[role], TOP)
            tabs = replace(tabs, kind="bought", colour=bought.STEEL, leaks=True, layer=cap.layer)
            fitted = [replace(cap, leaks=True), nut, tabs]
            parts += placed(fitted, lambda solid, at=at: self.on_face(solid, at), 3)
        return Assembly(name, parts, roofed=False)
