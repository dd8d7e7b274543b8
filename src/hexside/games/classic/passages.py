"""What terrain and zones of control do to a move, a retreat and a line of supply."""

from collections.abc import Callable
from functools import cache, cached_property

from hexside.core.ruling import Note
from hexside.games.classic.citations import Citations
from hexside.games.classic.settings import Settings
from hexside.games.classic.terrain import Terrain
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Contact, Ground, Passage
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE, FRIEND


def zone_costs(settings: Settings) -> tuple[int, int]:
    """To enter and to leave."""
    zones = settings.zones
    unstated = zones.kind == "cost" and not (zones.enter or zones.leave)
    return round((zones.enter or unstated) * POINT), round(zones.leave * POINT)


def slips_between_zones(settings: Settings) -> bool:
    zones = settings.zones
    return zones.kind == "cost" if zones.zone_to_zone is None else zones.zone_to_zone


class Passages:
    def __init__(self, terrain: Terrain, settings: Settings, law: Citations) -> None:
        self._terrain, self._settings, self._law = terrain, settings, law
        self.march = cache(self._march)
        self.retreat = cache(self._retreat)
        self.halts = cache(self._halts)

    def _march(
        self, mobility: str, along: tuple[str, ...], shy: str, *, lenient: bool, halting: bool
    ) -> Passage:
        """`shy` is the setting, if any, that keeps the unit out of enemy zones.

        If `halting`, steps that end a move are left out, for the caller to add.
        """
        terrain, law = self._terrain, self._law

        def ground(here: Hex, there: Hex) -> int | Note:
            if along and terrain.board.hexside(here, there).isdisjoint(along):
                ways = [terrain.kinds[way].name.lower() for way in along]
                words = "In this phase, units move only by {ways}."
                return law.said(words, "sequence.phases", ways=ways)
            crossing = terrain.crossing(mobility, here, there)
            if along and (cost := terrain.cost_along(mobility, here, there, along)) is not None:
                return cost
            if along or crossing.cost is None:
                return self._closed(mobility, here, there, along)
            return law.said("", "terrain") if halting and crossing.stops else crossing.cost

        return Passage(terrain.board, ground, self._contact(shy, lenient))

    def _halts(self, mobility: str) -> dict[Hex, list[Hex]]:
        """From each hex, the steps that end a move."""
        terrain = self._terrain
        kinds = terrain.kinds.values()
        if not any(k.stop or any(price.whole for price in k.prices.values()) for k in kinds):
            return {}
        return {
            here: ends
            for here, near in terrain.board.neighbours.items()
            if (ends := [h for h in near if terrain.crossing(mobility, here, h).stops])
        }

    def _contact(self, shy: str, lenient: bool) -> Contact:
        law, kind = self._law, self._settings.zones.kind
        enter, leave = zone_costs(self._settings)
        slips, passes = slips_between_zones(self._settings), self._settings.stacking.pass_through
        enemy = law.said("Enemy units are in the way.", "movement.enemy")

        def bars(left: int, entered: int, first: bool) -> list[tuple[object, str, str]]:
            leaving, entering = left & ENEMY_ZONE, entered & ENEMY_ZONE
            return [
                (left & FRIEND and not first and not passes, _NO_PASSING, "stacking.pass_through"),
                (leaving and not first and kind != "cost", _MUST_STOP, "zones.kind"),
                (leaving and kind == "locking", LOCKED, "zones.kind"),
                (leaving and entering and not slips, _NO_SLIPPING, "zones.zone_to_zone"),
                (entering and shy, _NO_ENTERING, shy),
            ]

        @cache
        def contact(left: int, entered: int, first: bool) -> int | Note:
            if entered & ENEMY:
                return enemy
            for barred, words, path in bars(left, entered, first):
                if barred:
                    more = ("zones.kind",) if path.startswith("zones") else ()
                    breach = law.breach(words, path, *more)
                    if not (lenient and law.waives(breach)):
                        return breach
            return leave * bool(left & ENEMY_ZONE) + enter * bool(entered & ENEMY_ZONE)

        return contact

    def _retreat(self, mobility: str) -> Passage:
        """Its cost is in steps lost."""
        rule, law = self._settings.retreat, self._law
        enemy = law.said("Enemy units are in the way.", "retreat.path")
        words = "A unit cannot retreat into an enemy zone of control."
        zone = law.said(words, "retreat.zones", "retreat.friends_cancel_zones")

        def contact(left: int, entered: int, first: bool) -> int | Note:
            if entered & ENEMY:
                return enemy
            if not entered & ENEMY_ZONE or (entered & FRIEND and rule.friends_cancel_zones):
                return 0
            return zone if rule.zones == "blocked" else int(rule.zones == "step")

        return Passage(self._terrain.board, self._open(mobility, 0), contact)

    @cached_property
    def supply(self) -> Passage:
        """Its cost is in hexes."""
        return Passage(self._terrain.board, self._open("", 1), self._unblocked())

    @cached_property
    def supply_roads(self) -> Passage:
        board, roads = self._terrain.board, self._settings.supply.roads
        no_road = self._law.said("There is no road.", "supply.roads")

        def ground(here: Hex, there: Hex) -> int | Note:
            return no_road if board.hexside(here, there).isdisjoint(roads) else 1

        return Passage(board, ground, self._unblocked())

    def _unblocked(self) -> Callable[[int, int, bool], int | Note]:
        through = self._settings.supply.through_zones
        blocked = self._law.said("The enemy blocks the line.", "supply.through_zones")

        def contact(left: int, entered: int, first: bool) -> int | Note:
            open_zone = through == "yes" or (through == "with-friend" and entered & FRIEND)
            return blocked if entered & ENEMY or (entered & ENEMY_ZONE and not open_zone) else 0

        return contact

    def _open(self, mobility: str, cost: int) -> Ground:
        def ground(here: Hex, there: Hex) -> int | Note:
            closed = self._terrain.crossing(mobility, here, there).cost is None
            return self._closed(mobility, here, there) if closed else cost

        return ground

    def _closed(self, mobility: str, here: Hex, there: Hex, along: tuple[str, ...] = ()) -> Note:
        ways = (kind for kind in self._terrain.between(here, there) if kind.key in along)
        kind = next(ways, None) or self._terrain.crossing(mobility, here, there).kinds[0]
        words = "The way from {start} to {hex:name} is closed by {terrain}."
        facts = {"start": here, "hex": there, "terrain": kind.name.lower()}
        return self._law.said(words, kind.path(mobility), **facts)


LOCKED = "A unit in an enemy zone of control cannot move out of it."
_MUST_STOP = "A unit must stop when it enters an enemy zone of control."
_NO_SLIPPING = "A unit cannot move straight from one enemy zone of control to another."
_NO_ENTERING = "This unit cannot enter an enemy zone of control now."
_NO_PASSING = "A unit cannot move through a hex that holds friends."
