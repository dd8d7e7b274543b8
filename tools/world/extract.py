"""Cut Natural Earth down to natural_earth.json, which is all that the generator reads of it.

Usage: python tools/world/extract.py DIR

DIR holds land-50m.json and countries-110m.json from the npm package world-atlas 2.0.2.
"""

import argparse
import json
from collections.abc import Iterator
from itertools import accumulate, pairwise
from math import dist
from pathlib import Path
from typing import Any

Ring = list[tuple[float, float]]

CREDIT = "Made with Natural Earth (public domain), by way of world-atlas 2.0.2."


def rings_of(topology: Any, geometry: Any) -> Iterator[Ring]:
    """Shores and borders as longitude and latitude, unbroken at the date line."""
    (sx, sy), (tx, ty) = topology["transform"]["scale"], topology["transform"]["translate"]
    polygons = [geometry["arcs"]] if geometry["type"] == "Polygon" else geometry["arcs"]
    for arcs in (arcs for polygon in polygons for arcs in polygon):
        ring: Ring = []
        for index in arcs:
            xs, ys = zip(*topology["arcs"][max(index, ~index)], strict=True)
            arc = list(zip(accumulate(xs), accumulate(ys), strict=True))
            for x, y in arc[:: -1 if index < 0 else 1]:
                east = x * sx + tx
                east += 360 * round((ring[-1][0] - east) / 360) if ring else 0
                ring.append((east, y * sy + ty))
        turn = 360 if min(x for x, _ in ring) < -179 else 0
        if max(y for _, y in ring) > -56:
            yield [(x + turn, y) for x, y in ring]


def simplified(line: Ring, tolerance: float) -> Ring:
    """Douglas and Peucker's method. The Arctic, which the grid stretches, keeps less detail."""
    (ax, ay), (bx, by) = a, b = line[0], line[-1]

    def error(index: int) -> float:
        x, y = line[index]
        if a == b:
            return dist(a, (x, y))
        off = abs((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / dist(a, b)
        return off / 2.2 if y > 62 else off

    worst = max(range(len(line)), key=error)
    if error(worst) < tolerance:
        return [a, b]
    return simplified(line[: worst + 1], tolerance)[:-1] + simplified(line[worst:], tolerance)


def packed(topology: Any, geometry: Any, tolerance: float, least: float) -> Iterator[str]:
    """Each ring that is large enough: its first point and then steps, in tenths of a degree."""
    for ring in rings_of(topology, geometry):
        area = abs(sum(ax * by - bx * ay for (ax, ay), (bx, by) in pairwise(ring))) / 2
        east, north = ring[0]
        hawaii = east < -150 and 18 < north < 23
        if area < (0.05 if hawaii else least * 10 if north > 62 else least):
            continue
        fine = simplified(ring, tolerance / 2 if area < 2 else tolerance)
        points = [(0, 0), *((round(10 * x), round(10 * y)) for x, y in fine[:-1])]
        if len(points) > 3:
            yield " ".join(f"{bx - ax} {by - ay}" for (ax, ay), (bx, by) in pairwise(points))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    land = json.loads((folder / "land-50m.json").read_bytes())
    world = json.loads((folder / "countries-110m.json").read_bytes())
    extract = {
        "credit": CREDIT,
        "shores": list(packed(land, land["objects"]["land"]["geometries"][0], 0.15, 0.3)),
        "countries": {
            country["properties"]["name"]: rings
            for country in world["objects"]["countries"]["geometries"]
            if (rings := list(packed(world, country, 0.4, 1)))
        },
    }
    target = Path(__file__).with_name("natural_earth.json")
    target.write_text(json.dumps(extract, indent=0) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
