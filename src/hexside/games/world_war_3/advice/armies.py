"""Marching by rule of thumb: one garrison, one attack or one counter at a time."""

from collections import Counter
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from hexside.games.world_war_3.advice.orders import Order, first_points
from hexside.games.world_war_3.advice.survey import FAR, Survey
from hexside.games.world_war_3.land_odds import objections_to_target
from hexside.games.world_war_3.marching import march_range, objections_to_overrun
from hexside.games.world_war_3.supply import lines_from, open_ports
from hexside.games.world_war_3.units import ARMIES, CARRIERS, LAND, Type, Unit, total
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import Reach

WORTH_MASSING = 1.2
"""The least expected profit for which points are moved up to attack."""
OVERHEAD = 6
"""Added to the points that an attack needs, so that small ones do not always come first."""
WHIM = 0.3
SAFE_MARGIN = 2
"""An attack at this differential or less seldom pays."""
SIDE_SHOW_TURNS = 5
RAIDERS = 3
"""The most points sent to seize an empty hex."""
EXPOSED, UNSUPPLIED, COMPANY = 3, 2, 0.05
"""What a halt's drawbacks and comforts come to, in hexes from the front."""


def overrun(survey: Survey) -> Order | None:
    """A free kill, made with no more points than it needs."""
    play = survey.play
    mobile = [unit for unit in survey.mine if unit.type is Type.MOBILE and not unit.sailed]
    for where in sorted({unit.hex for unit in mobile}):
        stack = sorted((unit for unit in mobile if unit.hex == where), key=lambda u: u.spent)
        targets = [h for h in play.world.steps[where] if play.hostile_land(survey.side, h)]
        if survey.to_front(where) <= 1:
            # Points at the front leave it only for industry.
            targets = [h for h in targets if h in survey.prizes]
        for target in sorted(targets, key=survey.worth, reverse=True):
            needed = max(1, survey.defenders(target) * play.numbers.land.overrun_ratio)
            group = first_points(stack, needed)
            if play.allows(objections_to_overrun(play, group, target)):
                return Order(group, target, "overrun")
    return None


class Marches:
    """Shares out the points: pickets, open industry, attacks, garrisons, and then the road."""

    def __init__(self, survey: Survey, random: Callable[[], float]) -> None:
        self.survey, self.play, self._random = survey, survey.play, random
        self._limit = self.play.numbers.land.stacking
        land = [unit for unit in survey.mine if unit.type in LAND]
        self._units = [unit for unit in land if not unit.sailed]
        self._armies = [unit for unit in self._units if unit.type in ARMIES]
        self.range = {u.id: frozenset(march_range(self.play, [u]).hexes()) for u in self._units}
        self.sent = Counter[tuple[str, Hex]]()
        """How many points of each counter end the phase in each hex."""
        self._free = {unit.id: unit.points for unit in self._units}
        self._posted, self._mobile = Counter[Hex](), Counter[Hex]()
        for unit in land:
            if unit.sailed and unit.type in ARMIES:
                self._posted[unit.hex] += unit.points
                self._mobile[unit.hex] += unit.points
        self._busy = self._posted.copy()
        """The points in each hex that cannot join another attack."""

        held = {unit.hex for unit in survey.theirs if unit.ashore}
        main = {h for h in held if h in survey.prizes and survey.to_front(h) <= 1}
        self._picket()
        self._seize()
        self._mass(main)
        self._garrison()
        # Side shows get only what the front can spare, and only if there is time to come back.
        has_time = survey.turns_left >= SIDE_SHOW_TURNS
        self._mass({h for h in held - main if has_time or survey.to_front(h) <= 1})
        self._embark()
        self._march()

    def orders(self, sent: Counter[tuple[str, Hex]]) -> list[Order]:
        units = self.play.units
        moves = [Order([replace(units[key], points=n)], h) for (key, h), n in sent.items()]
        moves = [move for move in moves if move.hex != move.group[0].hex]
        # The front moves first, to make room.
        return sorted(moves, key=lambda move: self.survey.to_front(move.group[0].hex))

    def _room(self, unit: Unit, where: Hex) -> int:
        """How many of a counter's points could still be sent to a hex."""
        if where not in self.range[unit.id]:
            return 0
        if unit.type is not Type.MOBILE:
            return self._free[unit.id]
        return max(0, min(self._free[unit.id], self._limit - self._mobile[where]))

    def _send(self, unit: Unit, where: Hex, points: int) -> None:
        if points > 0:
            self._free[unit.id] -= points
            self.sent[unit.id, where] += points
            self._posted[where] += points * (unit.type in ARMIES)
            self._mobile[where] += points * (unit.type is Type.MOBILE)

    def _fill(self, where: Hex, wanted: int) -> bool:
        def reluctance(unit: Unit) -> tuple[bool, int]:
            return unit.type is Type.MOBILE, self.play.board.distance(unit.hex, where)

        for unit in sorted((u for u in self._armies if self._room(u, where)), key=reluctance):
            self._send(unit, where, min(self._room(unit, where), wanted - self._posted[where]))
        return self._posted[where] >= wanted

    def _picket(self) -> None:
        """Enough in each industrial hex that it cannot be overrun."""
        survey, ratio = self.survey, self.play.numbers.land.overrun_ratio
        for where in sorted(survey.industry, key=survey.danger, reverse=True):
            if danger := survey.danger(where):
                self._fill(where, 1 + min(danger, self._limit) // ratio)

    def _seize(self) -> None:
        survey, ratio = self.survey, self.play.numbers.land.overrun_ratio
        for where in (*survey.prizes, *filter(survey.is_hostile, self.play.charts.wells)):
            if survey.worth(where):
                self._fill(where, min(RAIDERS, 1 + survey.threat[where] // ratio))

    def _mass(self, targets: set[Hex]) -> None:
        near = self.survey.around(h for unit in self._armies for h in self.range[unit.id])
        whim = {where: 1 + WHIM * self._random() for where in sorted(targets & near)}
        while whim:
            plans = {target: self._assault(target) for target in whim}
            appeal = {h: whim[h] * gain / (OVERHEAD + len(up)) for h, (gain, up) in plans.items()}
            best = max(appeal, key=appeal.__getitem__)
            gain, moves = plans[best]
            del whim[best]
            if gain >= WORTH_MASSING * self.survey.point:
                for unit, post in moves:
                    self._send(unit, post, 1)
                for post in self.play.world.steps[best]:
                    self._busy[post] = self._posted[post]

    def _assault(self, target: Hex) -> tuple[float, list[tuple[Unit, Hex]]]:
        """The profit of the best attack on a hex, and each point to move up for it."""
        play, survey = self.play, self.survey
        posts = sorted(play.world.steps[target], key=lambda h: (-survey.worth(h), -self._posted[h]))
        ready = sum(self._posted[h] - self._busy[h] for h in posts)
        top = int(play.charts.land.columns[-1])
        wanted = top + survey.defenders(target) - survey.shift(survey.side, target) - ready
        room = {post: self._limit - self._mobile[post] for post in posts}
        moves: list[tuple[Unit, Hex]] = []
        for unit in sorted(self._armies, key=lambda u: play.board.distance(u.hex, target)):
            free = self._free[unit.id]
            for post in posts:
                going = min(free, self._room(unit, post), room[post], wanted - len(moves))
                if going > 0 and play.allows(
                    objections_to_target(play, replace(unit, hex=post), target)
                ):
                    moves += [(unit, post)] * going
                    room[post] -= going
                    free -= going
        return survey.gain(target, ready + len(moves)), moves

    def _garrison(self) -> None:
        """A point at a time, to the industrial hex that is most outnumbered."""
        survey = self.survey
        held = survey.industry + [where for where in survey.prizes if self._posted[where]]
        danger = {where: survey.danger(where) for where in held if survey.danger(where)}
        while danger:
            where = max(danger, key=lambda h: danger[h] / (self._posted[h] + 1))
            safe = self._margin(where, danger[where]) <= SAFE_MARGIN
            if safe or not self._fill(where, self._posted[where] + 1):
                del danger[where]

    def _margin(self, where: Hex, attackers: int) -> int:
        return attackers + self.survey.shift(self.survey.rival, where) - self._posted[where]

    def _embark(self) -> None:
        """Spare points meet the amphibious ships."""
        for port in self.survey.ports:
            ships = (unit for unit in self.play.stack(port) if unit.side == self.survey.side)
            if berths := total(ships, {Type.AMPHIBIOUS}):
                self._fill(port, berths + (port in self.survey.industry))

    def _march(self) -> None:
        survey, play = self.survey, self.play
        ships = {unit.hex for unit in survey.mine if unit.type in CARRIERS}
        served = [port for port in survey.ports if port in ships]
        quays = survey.overland(served), survey.overland(survey.ports)
        lines = lines_from(play, survey.side, survey.industry + open_ports(play, survey.side))
        fed = survey.around(lines.hexes())
        for unit in sorted(self._units, key=lambda u: u.type is Type.SUPPLY):
            cost: Callable[[Hex], float]
            if unit.type is Type.SELF_DEFENCE:
                cost = partial(self._guard_cost, unit)
            elif survey.to_front(unit.hex) < FAR:
                cost = partial(self._halt_cost, unit, fed)
            else:
                cost = partial(_quay_cost, unit, quays)
            halts = [(cost(h), h) for h in self.range[unit.id] if self._room(unit, h)]
            for _, where in sorted(halts):
                self._send(unit, where, self._room(unit, where))

    def _guard_cost(self, unit: Unit, where: Hex) -> float:
        return 2 * (where not in self.survey.industry) + (where != unit.hex)

    def _halt_cost(self, unit: Unit, fed: frozenset[Hex], where: Hex) -> float:
        survey = self.survey
        force = self._free[unit.id] * (unit.type in ARMIES)
        weak = force + self._posted[where] < self._limit // 2
        exposed = weak and self._margin(where, survey.threat[where]) - force > SAFE_MARGIN + 1
        drawbacks = EXPOSED * exposed + UNSUPPLIED * (where not in fed)
        comforts = COMPANY * (self._posted[where] + survey.worth(where))
        return max(1, survey.to_front(where)) + drawbacks - comforts


def _quay_cost(unit: Unit, quays: tuple[Reach, ...], where: Hex) -> float:
    """With no road to the front, the way is to a port: for choice, one that has ships."""
    quay = next((quay for quay in quays if unit.hex in quay), None)
    return quay.cost(where) if quay else where != unit.hex
