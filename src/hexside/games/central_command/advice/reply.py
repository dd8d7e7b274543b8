"""The enemy's best attack on each hex in its next turn."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from hexside.games.central_command.advice.forecast import Forecast, Forecaster
from hexside.games.central_command.advice.orders import Muster, Order, fights
from hexside.games.central_command.advice.outlook import Outlook
from hexside.games.central_command.terrain import STREAMS
from hexside.games.central_command.units import US, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT

LARGEST_REPLY = 10
"""In units."""


class Ring(NamedTuple):
    """Our hexes next to a target."""

    held: tuple[Hex, ...]
    refuges: tuple[Hex, ...]
    """Those that keep a retreat open."""


class Reply:
    """Our units are off the map, since they have yet to be placed, save one that bars a `gate`.

    What is left of their zones is that each attacker pays to enter one.
    """

    def __init__(self, ours: Outlook, gate: Hex = "") -> None:
        play = ours.play.copy()
        play.track(moved=(), entered=(), by_air=(), attacked=(), battles=(), drops=0, landings=0)
        for unit in [unit for unit in play.units.values() if unit.mission or unit.cut]:
            play.change(unit, mission="", over="", cut=False)
        play.track(phasing=ours.enemy)
        play.set_turn(play.turn + (ours.enemy == US))
        # The forecaster is made while our guns are still in place.
        self._forecaster = Forecaster(Outlook(play.copy(), ours.enemy, ours.atlas))
        own = play.on_map(ours.side)
        for unit in own:
            play.change(unit, hex="")
        if gate and own:
            play.change(own[0], hex=gate)
        toll = play.numbers.movement.zone * POINT
        self._muster = Muster(Outlook(play, ours.enemy, ours.atlas), toll=toll)
        self._approaches: dict[Hex, list[list[Order]]] = {}
        self._attacks: dict[tuple[Hex, tuple[Hex, ...], int], list[Order]] = {}

    def can_enter(self, where: Hex) -> bool:
        """Whether a ground unit could walk, drop or be lifted into an empty hex."""
        ways, units = self._muster.ways, self._muster.units.values()
        return any(where in hexes for u in units if u.is_ground for hexes in ways[u.id].values())

    def forecast(self, target: Hex, defenders: Sequence[Unit], ring: Ring, parts: int) -> Forecast:
        """By the strongest of so many parts of its force."""
        key = target, ring.held, parts
        if key not in self._attacks:
            self._attacks[key] = self._gather(target, ring.held, parts)
        orders = self._attacks[key]
        if not orders:
            return Forecast()
        attackers = [unit for order in orders for unit in order.attackers]
        by_air = [order.unit for order in orders if order.by_air]
        return (
            self._forecaster.imagined(target, attackers, by_air, defenders, ring.refuges)
            or Forecast()
        )

    def _gather(self, target: Hex, held: tuple[Hex, ...], parts: int) -> list[Order]:
        play, chosen = self._muster.outlook.play, list[Order]()
        stacks, taken = Counter[Hex](), set[str]()

        near = self._muster.outlook.near
        zones = {where: {where, *near(where)} for where in near(target)}
        exits = set(zones)

        def appeal(order: Order) -> tuple[float, int]:
            """Strength first. Then guns want company, and the others to close the ways out."""
            wet = play.board.hexside(order.hex, target) & STREAMS and order.party[0].is_ground
            strength = sum(unit.attack for unit in order.attackers) / (2 if wet else 1)
            company, closed = stacks[order.hex], len(exits & zones[order.hex])
            return strength + order.by_air, company if order.party[0].is_artillery else closed

        for orders in self._approaches_to(target)[::parts]:
            possible = [
                order
                for order in orders
                if order.hex not in held
                and stacks[order.hex] + order.bulk <= play.numbers.stacking
                and order.unit not in taken
                and order.way.helicopter not in taken
            ]
            if possible:
                chosen.append(order := max(possible, key=appeal))
                stacks[order.hex] += order.bulk
                exits -= zones[order.hex]
                taken.update(unit.id for unit in order.party)
        return chosen

    def _approaches_to(self, target: Hex) -> list[list[Order]]:
        """For each unit that can reach a hex, strongest first, its ways to attack."""
        if target not in self._approaches:
            muster, near = self._muster, self._muster.outlook.near(target)
            units = sorted(filter(fights, muster.units.values()), key=lambda unit: -unit.attack)
            each = ([order for h in near for order in muster.orders(unit, h)] for unit in units)
            self._approaches[target] = [orders for orders in each if orders][:LARGEST_REPLY]
        return self._approaches[target]
