"""What a design must pass. Each check yields a sentence for each fault that it finds."""

import io
import math
from collections.abc import Iterator
from itertools import combinations

import numpy as np
import trimesh
from manifold3d import Manifold

from hardware.cad.assembly import Assembly, Part
from hardware.cad.shapes import hull, prism, union

BED = 180
OVERHANG = 46  # degrees from upright
BRIDGE = 30  # the longest span between two supports
LEDGE = 0.8  # two lines of plastic may stick out, as over a letter in a wall
LAYER = 0.2
TOUCH = 0.01  # cubic millimetres: less than this is two faces meeting
MIN_THREAD_LENGTH = 3  # the least length of a screw that is in plastic
SPLASH = 25  # degrees from straight down
FINGER, PROBES = 8, 600  # a thin finger's width, and the directions that it comes from
VENT_AREA = 100  # square millimetres for each watt: a rule of thumb, not a measurement

UP = np.array([0, 0, 1])
COMPASS = [np.array([math.cos(turn), math.sin(turn), 0]) for turn in np.radians(range(0, 180, 15))]

Faults = Iterator[str]


def mesh(solid: Manifold) -> trimesh.Trimesh:
    raw = solid.to_mesh64()
    return trimesh.Trimesh(
        np.array(raw.vert_properties)[:, :3], np.array(raw.tri_verts), process=False
    )


def stl(part: Part) -> bytes:
    return mesh(part.on_bed.simplify(0.002)).export(file_type="stl")


def watertight(name: str, data: bytes) -> Faults:
    """Check the file itself, read back by another library, as a slicer would read it."""
    read = trimesh.load_mesh(io.BytesIO(data), file_type="stl")
    if not (read.is_watertight and read.is_winding_consistent and read.volume > 0):
        yield f"{name} is not watertight"


def one_piece(part: Part) -> Faults:
    if (pieces := len(part.solid.decompose())) != 1:
        yield f"{part.name} is in {pieces} pieces"


def size(part: Part) -> list[float]:
    bounds = part.on_bed.bounding_box()
    return [high - low for low, high in zip(bounds[:3], bounds[3:], strict=True)]


def fits_bed(part: Part) -> Faults:
    if (longest := max(size(part))) > BED:
        yield f"{part.name} is {longest:.0f} mm long, and the bed is {BED}"


def needs_no_support(part: Part) -> Faults:
    """What overhangs by more than OVERHANG must lie on the bed, or be a bridge or a ledge."""
    solid = part.on_bed
    faces = mesh(solid)
    steep = faces.face_normals[:, 2] < -math.sin(math.radians(OVERHANG))
    aloft = faces.triangles[:, :, 2].max(axis=1) > LAYER
    chosen = faces.faces[steep & aloft & (faces.area_faces > 0.01)]
    if not len(chosen):
        return
    points, triangles = trimesh.remesh.subdivide_to_size(faces.vertices, chosen, max_edge=6)
    for point in points[triangles].mean(axis=1):
        if not _held_up(solid, point):
            x, y, z = point
            yield f"{part.name} needs support at {x:.0f}, {y:.0f}, {z:.1f} mm above the bed"
            return


def _held_up(solid: Manifold, point: np.ndarray) -> bool:
    below, within = point - UP * LAYER / 4, point + UP * LAYER / 4

    def reach(way: np.ndarray) -> float:
        """How far it is to a support, if the layer itself gets that far."""
        support = solid.ray_cast(below, below + way * BRIDGE)
        if not support:
            return math.inf
        distance = math.dist(support[0].position, below)
        return math.inf if solid.ray_cast(within, within + way * distance) else distance

    under = point - UP * LEDGE
    return any(
        reach(way) + reach(-way) <= BRIDGE
        or solid.ray_cast(under - way * LEDGE, under + way * LEDGE)
        for way in COMPASS
    )


def _near(a: Manifold, b: Manifold, gap: float = 0) -> bool:
    one, other = a.bounding_box(), b.bounding_box()
    return all(one[i] < other[i + 3] + gap and other[i] < one[i + 3] + gap for i in range(3))


def collisions(assembly: Assembly) -> Faults:
    for a, b in combinations(assembly.of("printed", "bought", "room"), 2):
        if _near(a.solid, b.solid) and (shared := (a.solid ^ b.solid).volume()) > TOUCH:
            yield f"{a.name} and {b.name} collide, by {shared:.2f} mm³"


def screws_hold(assembly: Assembly) -> Faults:
    plastic = union(part.solid for part in assembly.of("printed"))
    for screw in assembly.parts:
        if screw.thread is not None:
            # The ring between thread and core, for each millimetre of the screw.
            length = max(size(Part("", screw.thread)))
            ring = (screw.thread - screw.solid).volume() / length
            if (screw.thread ^ plastic).volume() < 0.6 * ring * MIN_THREAD_LENGTH:
                yield f"{screw.name} has under {MIN_THREAD_LENGTH} mm of plastic to bite"


def sheds_drink(assembly: Assembly) -> Faults:
    """No hole shows from above, no splash reaches a board, and no board is under a leaky button."""
    # A floor would hide a hole from this check, and a plug may be out.
    kept = [p for p in assembly.of("printed", "bought") if not p.name.endswith(("floor", "plug"))]
    roof = union(part.solid for part in kept if not part.dry)
    shadow = roof.project().offset(0.15)  # the gap round an LED is glued
    if shadow.num_contour() > len(shadow.decompose()):
        yield "there is an opening that faces up"
    lean = math.tan(math.radians(SPLASH))
    skies = [UP, *(UP + side * lean * way for way in COMPASS[::3] for side in (1, -1))]
    for part in (part for part in assembly.parts if part.dry):
        points = mesh(part.solid.hull().refine_to_length(6)).vertices
        if any(not roof.ray_cast(p, p + 500 * sky) for p in points for sky in skies):
            yield f"a splash can reach {part.name}"
        for button in (button for button in assembly.parts if button.leaks):
            drips = prism(button.solid.project(), (0, button.solid.bounding_box()[2]))
            if (drips ^ part.solid).volume() > TOUCH:
                yield f"{button.name} can drip on {part.name}"


def breathes(assembly: Assembly, wall: Manifold, watts: float) -> Faults:
    """`wall` is a slice, 1 mm thick, of where warm air should leave."""
    area = (wall - union(part.solid for part in assembly.of("printed", "bought"))).volume()
    if area < VENT_AREA * watts:
        yield f"the vents have {area:.0f} mm², and {watts} W needs {VENT_AREA * watts:.0f}"


def out_of_reach(assembly: Assembly, *names: str) -> Faults:
    """No straight finger gets from outside to any of these parts."""
    case = union(part.solid for part in assembly.of("printed"))
    case += union(p.solid for p in assembly.of("bought") if p.name.endswith(("button", "pane")))
    turns = np.arange(PROBES) * math.pi * (3 - math.sqrt(5))
    ups = np.linspace(-1, 1, PROBES)
    ways = np.column_stack([np.sqrt(1 - ups**2) * f(turns) for f in (np.cos, np.sin)] + [ups])
    tip = Manifold.sphere(FINGER / 2, 8)
    for name in names:
        start = np.reshape(assembly[name].solid.bounding_box(), (2, 3)).mean(axis=0)
        for way in (way for way in ways if not case.ray_cast(start, start + 500 * way)):
            finger = hull(tip.translate(start + FINGER * way), tip.translate(start + 500 * way))
            if (finger ^ case).volume() < TOUCH:
                yield f"a finger can reach {name}"
                break


def faults(assembly: Assembly) -> list[str]:
    found = [*collisions(assembly), *screws_hold(assembly)]
    if assembly.roofed:
        found += sheds_drink(assembly)
    for part in assembly.of("printed"):
        found += [*watertight(part.name, stl(part)), *one_piece(part)]
        found += [*fits_bed(part), *needs_no_support(part)]
    return found
