"""A movement phase or a combat phase, as a post for each unit."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from hexside.core.action import Action
from hexside.core.advice import Deed, Problem
from hexside.games.classic import arrivals, duties
from hexside.games.classic.advice import declaring
from hexside.games.classic.advice.assaults import Assaults
from hexside.games.classic.advice.situation import Post, Situation
from hexside.games.classic.advice.standing import CROWDED, Standing
from hexside.games.classic.attackers import Battle
from hexside.games.classic.movement import EXIT, HOLD, objections_to_moving, way_off
from hexside.games.classic.position import Play
from hexside.games.classic.reach import Range
from hexside.games.classic.stacking import objections_to_stacking
from hexside.games.classic.steps import DONE
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

Posts = Mapping[str, Post]

SECTOR = 14
"""The most units whose moves are planned together."""
_LOOKED_AT, _KEPT, _ATTACKS_KEPT = 12, 5, 4


class PhasePlan(Problem[Post]):
    def __init__(self, situation: Situation, assaults: Assaults) -> None:
        self._situation, self._assaults = situation, assaults
        self._approaches: dict[Hex, dict[str, list[Hex]]] = {}
        """For each enemy hex, the units that could attack it, and from where."""

    def worth(self, plan: Posts) -> float:
        return sum(worth for worth, _, _ in self._assaults.worths(plan))

    def at_a_glance(self) -> Posts:
        """One attack at a time, and then each of the other units in turn."""
        plan = {key: choices[0] for key, choices in self.choices.items()}
        settled: set[str] = set()
        for target in self._approaches:
            plan, change = self._best(plan, list(self._massings(plan, target, settled)))
            settled.update(change)
        for key, choices in self.choices.items():
            if key not in settled:
                plan, _ = self._best(plan, [{key: post} for post in choices])
        return plan

    def start_from(self, plan: Posts) -> None:
        self.choices = {
            key: list(dict.fromkeys((plan[key], *posts))) for key, posts in self.choices.items()
        }

    def schemes(self, plan: Posts) -> Iterator[Posts]:
        busy = {key for key, post in plan.items() if post.target}
        for target in self._approaches:
            own = [key for key in plan if plan[key].target == target]
            yield from self._massings(plan, target, busy.difference(own))
            if len(own) < len(busy):
                yield from self._massings(plan, target, set())
            if len(own) > 1:
                yield {key: self._quiet(key) for key in own}

    def _quiet(self, key: str) -> Post:
        return next((post for post in self.choices[key] if not post.target), self.choices[key][0])

    def _best(
        self, plan: dict[str, Post], changes: Sequence[Posts]
    ) -> tuple[dict[str, Post], Posts]:
        best = max([{}, *changes], key=lambda change: self.worth({**plan, **change}))
        return {**plan, **best}, best

    def _massings(self, plan: Posts, target: Hex, busy: set[str]) -> Iterator[Posts]:
        """Ever larger attacks on a hex: the guns, the strongest unit, the next, and so on."""
        play, approaches = self._situation.play, self._approaches[target]
        units = [play.units[key] for key in approaches if key not in busy]
        change: dict[str, Post] = {}
        close: list[Hex] = []
        for unit in sorted(units, key=lambda unit: (unit.range < 2, -unit.attack)):
            hexes = [h for h in approaches[unit.id] if self._fits(unit.id, h, {**plan, **change})]
            if not hexes:
                continue
            where = hexes[0]
            if unit.range < 2:
                if len(close) == 1:  # The second goes for the far side, to cut off the retreat.
                    where = max(hexes, key=lambda h: play.board.distance(h, close[0]))
                close.append(where)
            change = {**change, unit.id: Post(where, target)}
            yield change

    def _fits(self, key: str, where: Hex, plan: Posts) -> bool:
        return True

    def _posts_at(self, key: str, where: Hex) -> list[Post]:
        """Also notes the attacks that a unit could join from there."""
        targets = self._assaults.targets(key, where)
        for target in targets:
            self._approaches.setdefault(target, {}).setdefault(key, []).append(where)
        idle = [] if targets and self._assaults.is_bound(key, where) else [Post(where)]
        return idle + [Post(where, target) for target in targets]

    def _order_targets(self) -> None:
        """The richest first."""
        situation = self._situation

        def promise(target: Hex) -> float:
            stack, units = situation.play.stack(target), situation.play.units
            worth = situation.prize(target) + sum(map(situation.stakes.unit, stack))
            attack = sum(units[key].attack for key in self._approaches[target])
            return -worth * attack / (1 + sum(unit.defense for unit in stack))

        self._approaches = {h: self._approaches[h] for h in sorted(self._approaches, key=promise)}


class CombatPlan(PhasePlan):
    def __init__(self, situation: Situation) -> None:
        super().__init__(situation, Assaults(situation, exact=True))
        posts = {unit.id: self._posts_at(unit.id, unit.hex) for unit in situation.friends}
        self.choices = {key: each for key, each in posts.items() if each[-1].target}
        self._order_targets()
        self.effort = 2 + len(self.choices) // 2

    def deeds(self, plan: Posts) -> list[Deed]:
        """Only the next attack, since its result changes the rest."""
        situation = self._situation
        play, side = situation.play, situation.side
        worths = sorted(self._assaults.worths(plan), reverse=True)
        battles = [(w, Battle(hexes, tuple(key for key, _ in units))) for w, hexes, units in worths]
        wanted = [b for worth, b in battles if worth > 0 or duties.is_dutiful(play, b)]
        if any(duties.objections_to_ending(play, side)):
            wanted += duties.Plan(play, side).battles()
        for battle in wanted:
            if declaring.is_legal(play, side, battle):
                return [declaring.declare(situation, self._assaults, battle, len(battles) - 1)]
        return [declaring.air_strike(situation, self._assaults) or [DONE]]


class MovementPlan(PhasePlan):
    """For one sector: a large army moves a sector at a time, beginning nearest the enemy."""

    def __init__(
        self, situation: Situation, movers: Sequence[Unit], random: Callable[[], float]
    ) -> None:
        super().__init__(situation, Assaults(situation, exact=False))
        play = situation.play
        self._movers = _sector(situation, movers)
        self._most = play.phase.most - len(play.tracks.moved) if play.phase.most else len(movers)
        self._is_last = len(self._movers) == len(movers) or self._most < len(movers)
        keys, distance = {unit.id for unit in movers}, play.board.distance
        placed = [
            unit
            for unit in situation.friends
            if unit.id not in keys
            and self._assaults.targets(unit.id, unit.hex)
            and any(distance(unit.hex, m.hex) <= m.movement + 2 for m in self._movers)
        ]
        self._standing = Standing(situation, [*self._movers, *placed], random)
        self.choices = {unit.id: self._posts_for(unit) for unit in self._movers} | {
            unit.id: self._posts_at(unit.id, unit.hex) for unit in placed
        }
        self._order_targets()
        self.effort = 2 + len(self.choices) // 2

    def worth(self, plan: Posts) -> float:
        hexes = {key: post.hex for key, post in plan.items()}
        units = self._situation.play.units
        if self._most < len(self._movers) and self._most < sum(
            units[key].hex != where for key, where in hexes.items()
        ):
            return -CROWDED
        return self._standing.worth(hexes) + super().worth(plan)

    def deeds(self, plan: Posts) -> list[Deed]:
        """Each unit goes as soon as there is room for it."""
        situation = self._situation
        play, deeds = situation.play.copy(), list[Deed]()
        waiting = [unit for unit in self._movers if plan[unit.id].hex != unit.hex]
        while waiting:
            unit = next((u for u in waiting if _can_go(play, u, plan[u.id].hex)), waiting[0])
            waiting.remove(unit)
            if not _can_go(play, unit, plan[unit.id].hex):
                posts = (post for post in self.choices[unit.id] if _can_go(play, unit, post.hex))
                plan = max(
                    ({**plan, unit.id: post} for post in (Post(unit.hex), *posts)), key=self.worth
                )
            if (where := plan[unit.id].hex) != unit.hex:
                play.change(unit, hex=where)
                deeds.append(
                    [Action("select", unit.id), play.charts.moves[where] if where else EXIT]
                )
        if self._is_last:
            # A reinforcement may be waiting for the room that these moves make.
            return deeds if deeds and arrivals.placings(play, situation.side) else [*deeds, [DONE]]
        staying = (unit for unit in self._movers if plan[unit.id].hex == unit.hex)
        return deeds + [[Action("select", unit.id), HOLD] for unit in staying]

    def schemes(self, plan: Posts) -> Iterator[Posts]:
        yield from super().schemes(plan)
        # One unit relieves another, which is then free to go elsewhere.
        holders = {post.hex: key for key, post in plan.items() if post.hex}
        for key, posts in self.choices.items():
            for post in posts[:4]:
                if (other := holders.get(post.hex, key)) != key:
                    free = (each for each in self.choices[other] if each.hex not in holders)
                    if elsewhere := next(free, None):
                        yield {key: post, other: elsewhere}

    def _fits(self, key: str, where: Hex, plan: Posts) -> bool:
        others = (other for other, post in plan.items() if post.hex == where and other != key)
        return self._standing.has_room(where, (*others, key))

    def _posts_for(self, unit: Unit) -> list[Post]:
        """Staying put, and then the likeliest others."""
        play, standing, key = self._situation.play, self._standing, unit.id
        reach = Range(play, unit, lenient=False)
        hexes = [h for h in reach.costs if h not in play.stacks or standing.has_room(h, (key,))]
        promise = {where: standing.promise(key, where) for where in (unit.hex, *hexes)}
        hexes.sort(key=lambda where: -promise[where])
        # The hexes farthest from its aims are looked at too, in case it has to run.
        near = [*hexes[:_LOOKED_AT], *hexes[_LOOKED_AT :: max(2, len(hexes) // 6)]]
        fronts = [where for where in hexes if self._assaults.targets(key, where)][: 2 * _LOOKED_AT]
        net = {h: promise[h] - standing.danger(key, h) for h in (unit.hex, *near, *fronts)}
        posts = {h: self._posts_at(key, h) for h in sorted(net, key=lambda where: -net[where])}
        every = [post for each in posts.values() for post in each]
        quiet = [post for post in every if not post.target][:_KEPT]
        forward = [post for where in hexes[:2] for post in posts[where]]
        attacks = [post for post in every if post.target][:_ATTACKS_KEPT]
        leaves = self._situation.stakes.exit(unit) > 0 and way_off(play, unit, reach)
        stay = posts[unit.hex]
        return list(
            dict.fromkeys([stay[0], *[Post("")] * bool(leaves), *quiet, *forward, *attacks, *stay])
        )


def free_to_move(play: Play, side: str) -> list[Unit]:
    """It keeps even the rules that are set only to warn."""
    return [unit for unit in play.on_map(side) if not any(objections_to_moving(play, side, unit))]


def _sector(situation: Situation, movers: Sequence[Unit]) -> list[Unit]:
    distance = situation.play.board.distance
    rearward = {
        unit.id: min((distance(unit.hex, where) for where in situation.foe_hexes), default=0)
        for unit in movers
    }
    first = min(movers, key=lambda unit: rearward[unit.id])
    nearest = sorted(movers, key=lambda unit: distance(unit.hex, first.hex))[:SECTOR]
    return sorted(nearest, key=lambda unit: rearward[unit.id])


def _can_go(play: Play, unit: Unit, where: Hex) -> bool:
    if where and any(objections_to_stacking(play, [unit], where)):
        return False
    reach = Range(play, unit, lenient=False)
    return where in reach.costs if where else bool(way_off(play, unit, reach))
