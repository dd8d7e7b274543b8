"""Reading hexes and hexsides off the picture, and adjusting them as the geography says."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from hexside.hexes.board import Board
from world.geography import Geography, hexes_in
from world.shapes import XY, Atlas, Ring, area, centre

Side = tuple[str, str]

# The shares of land between which a hex is coast.
_LEAST, _MOST = 0.14, 0.94

_SAMPLES = [
    (x / 12, y / 9)
    for x in range(-6, 7)
    for y in range(-6, 7)
    if abs(x) < 6 and abs(y) / 9 < 2 / 3 - abs(x) / 18
]
_CORNERS = [(0, 2 / 3), (0.5, 1 / 3), (0.5, -1 / 3), (0, -2 / 3), (-0.5, -1 / 3), (-0.5, 1 / 3)]


class Survey:
    def __init__(
        self,
        board: Board,
        geography: Geography,
        shores: Sequence[Ring],
        countries: Mapping[str, Sequence[Ring]],
    ) -> None:
        self.board, self.geography = board, geography
        width = board.grid.columns
        # No ship reaches a lake, so it counts as land.
        self._land = Atlas(((str(n), s) for n, s in enumerate(shores) if area(s) > 0), width)
        self._masses = {label: _count(self._land, label) for label in board.hexes}
        self._borders = list(self._sample_sides())
        self.ground = self._ground()
        owners = Atlas(
            (
                (key, ring)
                for key, country in geography.countries.items()
                for part in filter(None, map(str.strip, country.parts.split(",")))
                for ring in countries[part]
            ),
            width,
        )
        self.regions = self._regions(owners)
        self.hexsides = self._hexsides()

    def _ground(self) -> dict[str, str]:
        shares = {label: found.total() / len(_SAMPLES) for label, found in self._masses.items()}
        ground = {
            label: "sea" if share < _LEAST else "coast" if share < _MOST else "land"
            for label, share in shares.items()
        }
        for a, b, found in self._borders:
            for inland, beside in ((a, b), (b, a)):
                if (ground[inland], ground[beside]) == ("land", "sea") and None in found:
                    ground[inland] = "coast"
        for kind, lists in self.geography.ground.items():
            for label in hexes_in(*lists):
                frozen = "land" if shares[label] > 0.45 else "ice"
                ground[label] = frozen if kind == "frozen" else kind
        for label, (_, features) in self.geography.places.items():
            if "port" in features or "lock" in features:
                ground[label] = "coast"
        return ground

    def _regions(self, owners: Atlas) -> dict[str, str]:
        given = {
            label: key
            for key, country in self.geography.countries.items()
            for label in hexes_in(country.hexes)
        }
        regions = {}
        for label, kind in self.ground.items():
            if kind in ("land", "coast"):
                found = given.get(label) or _commonest(_count(owners, label))
                if not found:
                    raise ValueError(f"{label} is {kind}, but lies in no country")
                regions[label] = found
        return regions

    def _hexsides(self) -> dict[Side, list[str]]:
        closed: dict[str, set[Side]] = {"water": set(), "isthmus": set()}
        for a, b, found in self._borders:
            mass = _commonest(self._masses[a])
            if mass not in found or mass != _commonest(self._masses[b]):
                closed["water"].add((a, b))
            if None not in found:
                closed["isthmus"].add((a, b))
        for barrier in self.geography.barriers.values():
            inside, spared = hexes_in(barrier.hexes), hexes_in(barrier.but)
            outside = set(hexes_in(barrier.facing) or self.board.hexes) - {*inside, *spared}
            closed[barrier.kind] |= {
                _side(a, b) for a in inside for b in self.board.neighbours[a] if b in outside
            }
        closed["water"] -= self._route("land")
        closed["isthmus"] -= self._route("sea")

        # A barrier means nothing beside a hex that is closed to those whom it stops.
        sides: dict[Side, list[str]] = {side: ["canal"] for side in self._route("canal")}
        for kind, open_ground in (("water", "land"), ("isthmus", "sea")):
            for side in closed[kind]:
                if all(self.ground[label] in ("coast", open_ground) for label in side):
                    sides.setdefault(side, []).append(kind)
        return dict(sorted(sides.items()))

    def _sample_sides(self) -> Iterator[tuple[str, str, set[str | None]]]:
        """Each hexside, with the land masses along it. None stands for water."""
        for a in self.board.hexes:
            x, y = centre(a)
            for direction, ((ax, ay), (bx, by)) in enumerate(pairwise([*_CORNERS, _CORNERS[0]])):
                b = self.board.toward(a, direction)
                if b and a < b:
                    steps = (n / 10 for n in range(1, 10))
                    along = ((x + ax + t * (bx - ax), y + ay + t * (by - ay)) for t in steps)
                    yield a, b, set(map(self._land.at, along))

    def _route(self, kind: str) -> set[Side]:
        routes = [r for key, each in self.geography.routes.items() if key == kind for r in each]
        sides = {_side(a, b) for route in routes for a, b in pairwise(route.split())}
        for a, b in sides:
            if b not in self.board.neighbours[a]:
                raise ValueError(f"a {kind} route jumps from {a} to {b}")
        return sides


def _count(atlas: Atlas, label: str) -> Counter[str]:
    x, y = centre(label)
    points: list[XY] = [(x + dx, y + dy) for dx, dy in _SAMPLES]
    return Counter(filter(None, map(atlas.at, points)))


def _commonest(found: Counter[str]) -> str:
    return found.most_common(1)[0][0] if found else ""


def _side(a: str, b: str) -> Side:
    return min(a, b), max(a, b)
