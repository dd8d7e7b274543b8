"""How things stand for one side: what hexes and units are worth, and where each should go."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import Self

from hexside.games.central_command.position import Play
from hexside.games.central_command.supply import Network
from hexside.games.central_command.terrain import Works
from hexside.games.central_command.units import ENEMY_OF, IRANIAN, SOVIET, US, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT

PRIZE = 10.0
"""A port or airfield. Every other weight in this package is on the same scale."""
STRENGTH = (0.02, 0.45, 0.55, 0.6)
"""A point of strength, by the player turns left in which to use it."""
GROUND, APPROACH, BRIDGEHEAD = 0.3, 2.0, 1.5
"""Any hex that is won, one next to a prize, and the way off a bridge."""

SMALL_FORCE = 20
"""In units."""

ROAD_SHARE = 0.6
"""Distance is part marching cost and part hexes, so that units do not all queue on the highway."""
CUT_OFF = 15
BRIDGE_RADIUS = 8

_REACH = ((3, 0.7), (7, 0.45), (14, 0.2))
"""The share of an enemy's attack that is felt within each distance."""
_EXPOSURE = {"open": 1.0, "broken": 0.7, "close": 0.45}
_EVEN_CHANCE = 2.2
"""The odds at which an attack in the open, with its shifts, carries the hex half of the time."""
_LOST_IN_DEFEAT = 0.3
_GUARD, _ASSAULT = 3, 4
"""The least strength that a prize needs, and the odds to bring against one."""


def deployed(unit: Unit) -> Unit:
    return unit.flipped() if unit.mobile else unit


class Distances(dict[Hex, float]):
    """From each hex to one goal, for one kind of mover, with no enemy in the way."""

    def __init__(self, play: Play, goal: Hex, mobility: str, works: Works) -> None:
        self._board, self._goal = play.board, goal
        passage = play.terrain.passage("march", mobility, works) if mobility else None
        self.reach = (passage or play.terrain.flight).reach(bytearray(len(play.board)), [goal])

    def __missing__(self, where: Hex) -> float:
        hexes = self._board.distance(where, self._goal)
        cost = self.reach.cost(where) / POINT if where in self.reach else CUT_OFF + hexes
        self[where] = ROAD_SHARE * cost + (1 - ROAD_SHARE) * hexes
        return self[where]


Atlas = dict[tuple[Hex, str, Works], Distances]
"""Kept through a game."""


class Survey:
    prize = PRIZE

    def __init__(self, play: Play, side: str, atlas: Atlas) -> None:
        self.play, self.side, self.enemy, self.atlas = play, side, ENEMY_OF[side], atlas
        self.prizes = play.charts.victory_hexes
        self.turns_left = play.charts.turns - play.turn
        self.player_turns_left = 2 * self.turns_left + (play.tracks.phasing == US)
        self.rate = STRENGTH[min(self.player_turns_left, len(STRENGTH) - 1)]
        self._works = play.works(side)._replace(assisted=frozenset())
        self._threats: dict[Hex, float] = {}
        self.is_small = len(play.units) <= 2 * SMALL_FORCE

    def on(self, play: Play, side: str = "") -> Self:
        """The same way of judging, for another position or the other side."""
        return type(self)(play, side or self.side, self.atlas)

    def distances(self, goal: Hex, unit: Unit) -> Distances:
        key = goal, unit.mobility, self._works
        if key not in self.atlas:
            self.atlas[key] = Distances(self.play, *key)
        return self.atlas[key]

    def scores(self, where: Hex) -> bool:
        """Whether the hex is a prize that counts for this side."""
        held_by_us = self.play.tracks.control.get(where) == US
        return where in self.prizes and held_by_us == (self.side == US)

    def is_neutral(self, where: Hex) -> bool:
        return any(unit.side == IRANIAN for unit in self.play.stack(where))

    def strength(self, unit: Unit) -> float:
        return unit.highest_strength

    def worth(self, units: Iterable[Unit]) -> float:
        return self.rate * sum(map(self.strength, units))

    def cheapest_loss(self, units: Sequence[Unit], owed: float) -> Unit:
        """The last ground unit is kept, to advance."""
        ground = [unit for unit in units if unit.is_ground]
        last = ground[0] if len(ground) == 1 else None
        return min(
            units, key=lambda u: (u is last, self.strength(u) / max(0.5, min(owed, u.attack)))
        )

    def losses(self, attackers: Sequence[Unit], defense: int, share: float) -> tuple[float, bool]:
        """What an exchange costs the attackers, and whether a ground unit is left to advance."""
        # Losses come in whole units, so they pay a little over the price.
        return self.rate * (1 + defense) * share, True

    def ground(self, where: Hex) -> float:
        """What it is worth to clear the enemy from a hex that is not a prize."""
        if self.player_turns_left < 2:
            return 0
        distance = self.play.board.distance
        nearest = min((distance(where, prize) for prize in self.prizes), default=1)
        bridged = any(self.play.terrain.is_bridge(where, h) for h in self.near(where))
        return GROUND + (APPROACH + BRIDGEHEAD * bridged) / max(1, nearest)

    def near(self, where: Hex) -> list[Hex]:
        """The hexes from which one can be attacked."""
        board = self.play.board
        return [board.hexes[number] for number in self.play.terrain.reaches[board.index[where]]]

    @cached_property
    def foes(self) -> list[Unit]:
        units = map(deployed, self.play.on_map(self.enemy))
        return [u for u in units if u.attack and (u.is_ground or u.is_helicopter)]

    @cached_property
    def supply(self) -> Network:
        return Network(self.play, self.side)

    def threat(self, where: Hex) -> float:
        """The strength that the enemy might bring against a hex, judged by eye."""
        if where not in self._threats:
            total = 0.0
            for foe in self.foes if self.player_turns_left else ():
                distance = self.play.board.distance(foe.hex, where)
                total += foe.attack * next((s for most, s in _REACH if distance <= most), 0)
            self._threats[where] = total
        return self._threats[where]

    def standing(self, where: Hex, units: Sequence[Unit]) -> float:
        """What it is worth to have these units in a hex, less what they risk there, by eye."""
        held = self.scores(where) or (where in self.prizes and any(u.is_ground for u in units))
        if not (units or held):
            return 0
        threat, defense = self.threat(where), sum(unit.defense for unit in units)
        odds = threat * _EXPOSURE.get(self.play.charts.row(where), 1) / (defense or 0.5)
        beaten = odds**2 / (odds**2 + _EVEN_CHANCE**2)
        # A prize that falls at once has still cost the enemy an attack.
        kept = self.prize * (1 - 0.9 * beaten) if held else 0
        return kept - beaten * _LOST_IN_DEFEAT * self.worth(units)

    @cached_property
    def bridges(self) -> list[tuple[Hex, Hex]]:
        """The whole bridges by which enemy armour would reach our prizes, the busiest first.

        Each is given as the hex on our bank, and the hex on theirs.
        """
        play, traffic = self.play, Counter[tuple[Hex, Hex]]()
        armour = [unit for unit in self.foes if unit.is_hard]
        for prize in play.held(self.side, self.prizes):
            for unit in armour:
                reach = self.distances(prize, unit).reach
                route = reach.route(unit.hex) if unit.hex in reach else []
                for ours, theirs in pairwise(route[:BRIDGE_RADIUS]):
                    if play.terrain.is_bridge(ours, theirs) and not play.terrain.unbridged(
                        self._works, ours, theirs
                    ):
                        traffic[ours, theirs] += unit.attack
        return [bridge for bridge, _ in traffic.most_common()]

    def goals(self, units: Sequence[Unit]) -> dict[str, Hex]:
        """A prize for each unit: the nearest go first, until a prize has the strength it needs."""
        if not self.prizes:
            return {unit.id: unit.hex or self.play.board.hexes[0] for unit in units}
        wants = {prize: self._want(prize) for prize in self.prizes}
        sent, goals = Counter[Hex](), {}
        ways = {unit.id: {p: self._way_to(p, unit) for p in self.prizes} for unit in units}
        for unit in sorted(units, key=lambda unit: min(ways[unit.id].values())):
            pulls = {}
            for prize, (need, weight) in wants.items():
                if sent[prize] >= need:
                    weight *= (0.12 if self.scores(prize) else 0.5) * need / sent[prize]
                pulls[prize] = weight / (ways[unit.id][prize] + 4) ** 1.3
            goal = goals[unit.id] = max(pulls, key=pulls.__getitem__)
            if not unit.is_weak_transport:
                sent[goal] += sum(each.highest_strength for each in self.play.with_rider(unit))
        return goals

    def _want(self, prize: Hex) -> tuple[float, float]:
        """The strength that a prize needs, and how much it matters."""
        threat = self.threat(prize)
        if self.side == SOVIET and self.is_neutral(prize):
            return _GUARD + threat / 2, 0.3
        if self.scores(prize):
            return _GUARD + min(3 * PRIZE, threat), 1.0
        defense = sum(unit.defense for unit in self.play.stack(prize))
        exposure = _EXPOSURE.get(self.play.charts.row(prize), 1)
        return _GUARD + _ASSAULT * defense / exposure**0.5 + threat / 4, 1.3 * exposure**0.25

    def _way_to(self, prize: Hex, unit: Unit) -> float:
        if not unit.hex:
            bases = self.play.bases(self.side)
            return 3 + min((self.play.board.distance(prize, h) for h in bases), default=0) / 2
        return self.distances(prize, unit)[unit.hex] / (3 if unit.is_helicopter else 1)
