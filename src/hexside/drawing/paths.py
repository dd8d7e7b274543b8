"""Joining hexsides and centres into lines, and making them look drawn by hand."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import dist

from hexside.drawing.layout import XY, Segment
from hexside.drawing.markup import number

Line = Sequence[XY]
"""A loop ends on the point at which it began."""


def joined(segments: Iterable[Segment]) -> list[Line]:
    """The longest lines that the segments make, broken wherever three or more meet."""
    onward: dict[XY, list[XY]] = defaultdict(list)
    for a, b in sorted({(min(segment), max(segment)) for segment in segments}):
        onward[a].append(b)
        onward[b].append(a)
    ends = {point for point, others in onward.items() if len(others) != 2}
    lines: list[Line] = []
    for start in sorted(onward, key=lambda point: point not in ends):
        while onward[start]:
            line = [start]
            while len(line) == 1 or (line[-1] not in ends and onward[line[-1]]):
                point = onward[line[-1]].pop()
                onward[point].remove(line[-1])
                line.append(point)
            lines.append(line)
    return lines


def noise(point: XY, salt: int = 0) -> float:
    """From -1 to 1. It depends only on the place, so a hexside bends alike on every sheet."""
    n = (round(point[0]) * 374761393 + round(point[1]) * 668265263 + salt * 1442695041) % 2**32
    n = (n ^ n >> 13) * 1274126177 % 2**32
    return (n ^ n >> 16) / 2**31 - 1


def wandering(line: Line, reach: float = 3.2, pull: float = 0.3) -> list[XY]:
    """Control points for a natural edge along hexsides, three to a side.

    Each corner is cut by `pull`, and each side strays by up to `reach`. The ends stay put.
    """
    loop = line[0] == line[-1]
    padded = [line[-2], *line, line[1]]
    corners = [
        toward(here, middle(before, after), pull)
        for before, here, after in zip(padded, padded[1:], padded[2:], strict=False)
    ]
    if not loop:
        corners[0], corners[-1] = line[0], line[-1]
    points = [corners[0]]
    for (a, b), (start, end) in zip(pairwise(line), pairwise(corners), strict=True):
        halfway = middle(a, b)
        nx, ny = normal(min(a, b), max(a, b))
        for own, corner in ((a, start), (b, end)):
            x, y = toward(halfway, corner, 0.36)
            stray = reach * noise(halfway, own > halfway)
            points.append((x + nx * stray, y + ny * stray))
        points.append(end)
    return points


def sampled(line: Line, steps: int = 3) -> list[XY]:
    """Points on a curve that rounds each bend: `steps` for each of the line's segments."""
    loop = line[0] == line[-1]
    before, after = (line[-2], line[1]) if loop else (None, None)
    padded = [before or toward(line[0], line[1], -1), *line]
    padded.append(after or toward(line[-1], line[-2], -1))
    points = []
    for index in range((len(line) - 1) * steps + 1):
        at, t = divmod(index / steps + 0.5, 1)
        (ax, ay), (bx, by), (cx, cy) = padded[int(at) : int(at) + 3]
        p, q = (1 - t) ** 2 / 2, t * t / 2
        points.append((bx + p * (ax - bx) + q * (cx - bx), by + p * (ay - by) + q * (cy - by)))
    return points


def normals(line: Line) -> list[XY]:
    padded = [line[0], *line, line[-1]]
    return [normal(a, b) for a, b in zip(padded, padded[2:], strict=False)]


def ribbon(line: Line, widths: Sequence[float]) -> str:
    """Path data for a band of changing width."""
    spans = list(zip(line, normals(line), widths, strict=True))
    left = [(x + nx * w / 2, y + ny * w / 2) for (x, y), (nx, ny), w in spans]
    right = [(x - nx * w / 2, y - ny * w / 2) for (x, y), (nx, ny), w in spans]
    return "M" + "L".join(map(rough_xy, left + right[::-1])) + "Z"


def pieces(line: Line, length: int) -> list[Line]:
    """A browser skips a short path that is out of sight, but works through all of a long one."""
    return [line[start : start + length + 1] for start in range(0, len(line) - 1, length)]


def traced(line: Line) -> str:
    return "M" + "L".join(map(rough_xy, line))


def straight(line: Line) -> str:
    return "M" + "L".join(map(_xy, line)) + ("Z" if line[0] == line[-1] else "")


def middle(a: XY, b: XY) -> XY:
    return (a[0] + b[0]) / 2, (a[1] + b[1]) / 2


def toward(a: XY, b: XY, share: float) -> XY:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def normal(a: XY, b: XY) -> XY:
    """One unit to the left of the way from a to b, as the sheet is seen."""
    length = dist(a, b) or 1
    return (b[1] - a[1]) / length, (a[0] - b[0]) / length


def rough_xy(point: XY) -> str:
    return f"{point[0]:.1f} {point[1]:.1f}"


def _xy(point: XY) -> str:
    return f"{number(point[0])} {number(point[1])}"
