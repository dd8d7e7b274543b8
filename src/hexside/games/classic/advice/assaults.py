"""The attacks that units would make from their posts, and what those are worth."""

from collections.abc import Collection, Mapping, Sequence

from hexside.games.classic.advice.fights import Odds, Party, WayBack
from hexside.games.classic.advice.situation import NO_ZONE, Post, Situation
from hexside.games.classic.attackers import (
    Battle,
    barrage_of,
    is_close,
    is_open,
    objections_to_attacking,
    support_of,
)
from hexside.games.classic.odds import assess
from hexside.games.classic.support import objections_to_supporting
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

Attackers = tuple[tuple[str, Hex], ...]
"""Each unit with the hex that it attacks from."""
Attacks = dict[tuple[Hex, ...], Attackers]
"""By the hexes that are attacked."""


class Assaults:
    def __init__(self, situation: Situation, *, exact: bool) -> None:
        """`exact` is for the combat phase itself, where the umpire can give the odds."""
        self._situation, self._play, self._exact = situation, situation.play, exact
        play, side = situation.play, situation.side
        self._open = {h for h in situation.foe_hexes if not exact or is_open(play, side, h)}
        self._sorted = sorted(self._open)
        self._phase = play.phase if exact else None
        for _, phase in () if exact else situation.stakes.to_come:
            if phase.kind == "combat" and phase.side == side:
                self._phase = phase
            if self._phase or (phase.kind == "movement" and phase.side != side):
                break
        self._targets: dict[tuple[str, Hex], list[Hex]] = {}
        self._gains: dict[object, float] = {}
        self._supports: dict[Hex, tuple[str, ...]] = {}

    def targets(self, key: str, where: Hex) -> list[Hex]:
        """What a unit could attack from a hex."""
        if (key, where) not in self._targets:
            self._targets[key, where] = self._find_targets(self._situation.at(key, where))
        return self._targets[key, where]

    def is_bound(self, key: str, where: Hex) -> bool:
        """Whether a unit would have to attack."""
        play = self._play
        if not play.settings.attacks.compulsory:
            return False
        if self._exact and key not in play.tracks.must_attack:
            return False
        zoned = play.settings.zones.kind == "none" or where in self._situation.foe_zones
        return zoned and any(self._touches(key, where, [h]) for h in self.targets(key, where))

    def attacks(self, plan: Mapping[str, Post]) -> Attacks:
        """Those of a plan, as the rules on stacks and compulsory attacks would have them."""
        rule = self._play.settings.attacks
        if rule.stacks_together:
            leads = {
                post.hex: post
                for key, post in plan.items()
                if post.target and self._touches(key, post.hex, [post.target])
            }
            plan = {
                key: leads[post.hex]
                if post.hex in leads and leads[post.hex].target in self.targets(key, post.hex)
                else post
                for key, post in plan.items()
            }
        attacks: Attacks = {}
        for key, (where, target) in plan.items():
            if target:
                attacks[target,] = (*attacks.get((target,), ()), (key, where))
        for target in self._due(plan) if rule.compulsory else ():
            if not any(target in targets for targets in attacks):
                self._soak_off(plan, attacks, target)
        return attacks

    def worths(self, plan: Mapping[str, Post]) -> list[tuple[float, tuple[Hex, ...], Attackers]]:
        attacks = self.attacks(plan)
        if not attacks:
            return []
        situation = self._situation
        hexes = [(u.id, plan[u.id].hex if u.id in plan else u.hex) for u in situation.friends]
        held = {where for _, where in hexes}
        zones = NO_ZONE.union(*(situation.zone(key, where) for key, where in hexes if where))
        worths = []
        for targets, attackers in attacks.items():
            way = self.way_back(targets[0], held, zones)
            key = targets, attackers, way
            if key not in self._gains:
                self._gains[key] = self._gain(targets, attackers, way)
            worths.append((self._gains[key], targets, attackers))
        return worths

    def way_back(self, target: Hex, held: Collection[Hex], zones: Collection[Hex]) -> WayBack:
        situation = self._situation
        defender = self._play.stack(target)[0]
        return situation.fights.way_back(defender, held, zones, situation.foe_hexes.__contains__)

    def gain(self, battle: Battle) -> float:
        """Of an attack as declared, with every unit where it stands."""
        situation, play = self._situation, self._play
        zones = NO_ZONE.union(*(situation.zone(unit.id, unit.hex) for unit in situation.friends))
        way = self.way_back(battle.targets[0], {unit.hex for unit in situation.friends}, zones)
        return self._weigh(self._odds(battle), battle.targets, play.present(battle.attackers), way)

    def guns_for(self, target: Hex) -> tuple[str, ...]:
        """The enemy artillery that could fire in defence of a hex."""
        if target not in self._supports:
            situation, play = self._situation, self._play
            first = next((unit for unit in situation.friends if unit.attack), None)
            near = [
                h for h in play.board.neighbours[target] if target in play.charts.terrain.fronts[h]
            ]
            trial = play.copy()
            if first and near:
                # Guns may answer only an attack from next door, so one is supposed.
                trial.units[first.id] = situation.at(first.id, near[0])
            battle = Battle((target,), (first.id,) if first else ())
            self._supports[target] = tuple(
                gun.id
                for gun in (situation.foes if play.settings.artillery.defensive else ())
                if gun.range > 1 and not any(objections_to_supporting(trial, gun.side, gun, battle))
            )
        return self._supports[target]

    def _find_targets(self, unit: Unit) -> list[Hex]:
        play, phase = self._play, self._phase
        if not phase or not unit.hex or unit.type not in (phase.types or (unit.type,)):
            return []
        if unit.range > 1 and barrage_of(unit):
            hexes = [h for h in self._sorted if play.board.distance(unit.hex, h) <= unit.range]
        else:
            hexes = [h for h in play.charts.terrain.fronts[unit.hex] if h in self._open]
        if not self._exact and play.phase.types and unit.type not in play.phase.types:
            return [h for h in hexes if is_close(play, unit, [h])]
        return [h for h in hexes if not any(objections_to_attacking(play, unit.side, unit, [h]))]

    def _touches(self, key: str, where: Hex, targets: Sequence[Hex]) -> bool:
        front = self._play.charts.terrain.fronts[where]
        return self._play.units[key].attack > 0 and all(target in front for target in targets)

    def _due(self, plan: Mapping[str, Post]) -> list[Hex]:
        """The hexes that would have to be attacked."""
        play, situation = self._play, self._situation
        if self._exact:
            due = play.present(play.tracks.must_defend)
            return sorted({unit.hex for unit in due} & self._open)
        posts = [(key, post.hex) for key, post in plan.items() if post.hex]
        if play.settings.zones.kind == "none":
            return sorted(
                self._open.intersection(h for _, at in posts for h in play.board.neighbours[at])
            )
        return sorted(self._open & NO_ZONE.union(*(situation.zone(*post) for post in posts)))

    def _soak_off(self, plan: Mapping[str, Post], attacks: Attacks, target: Hex) -> None:
        """Give a hex the weakest unit that can be spared, or else widen an attack to take it in."""
        units = self._play.units
        busy = {each: targets for targets, attackers in attacks.items() for each in attackers}
        able = [(k, post.hex) for k, post in plan.items() if target in self.targets(k, post.hex)]
        spare = [each for each in able if each not in busy or attacks[busy[each]][1:]]
        for targets, attackers in (
            attacks.items() if self._play.settings.attacks.several_hexes else ()
        ):
            wider = (*targets, target)
            close = [each for each in attackers if self._touches(*each, targets)]
            idle = any(each not in busy for each in able)
            if close and not idle and all(self._touches(*each, wider) for each in close):
                attacks[wider] = attacks.pop(targets)
                return
        if spare:
            chosen = min(spare, key=lambda each: (each in busy, units[each[0]].attack))
            if chosen in busy:
                attacks[busy[chosen]] = tuple(e for e in attacks[busy[chosen]] if e != chosen)
            attacks[target,] = (chosen,)

    def _gain(self, targets: tuple[Hex, ...], attackers: Attackers, way: WayBack) -> float:
        situation, play = self._situation, self._play
        units = [situation.at(*each) for each in attackers]
        close = any(is_close(play, unit, targets) for unit in units)
        answered = close or play.settings.artillery.against_bombardment
        guns = self.guns_for(targets[0]) if answered else ()
        if self._exact:
            odds = self._odds(Battle(targets, tuple(unit.id for unit in units), guns=guns))
        else:
            defenders = [unit for where in targets for unit in play.stack(where)]
            support = sum(support_of(play.units[key]) for key in guns)
            odds = situation.fights.estimate(units, defenders, support)
        gain, trifle = self._weigh(odds, targets, units, way), situation.stakes.mean_unit / 1000
        barred = odds.below and play.settings.combat.below.lower() == "forbidden"
        if barred or not (close or play.settings.artillery.alone):
            gain = min(gain, 0)
        return gain - trifle * len(units)

    def _odds(self, battle: Battle) -> Odds:
        found = assess(self._play, self._situation.side, battle)
        return Odds(found.chances, found.cover, found.below)

    def _weigh(
        self, odds: Odds, targets: tuple[Hex, ...], units: Sequence[Unit], way: WayBack
    ) -> float:
        situation, play = self._situation, self._play
        close = [unit for unit in units if is_close(play, unit, targets)]
        exposed = units if play.settings.artillery.suffers else close
        ways = [
            situation.fights.way_back(
                unit, situation.foe_hexes, situation.foe_zones, lambda _: False
            )
            for unit in close
        ]
        # One attacker that is cut off does not doom the rest.
        ours = WayBack(round(sum(ways) / len(ways) + 0.1)) if ways else WayBack.OPEN
        left = sum(map(situation.prize, sorted({unit.hex for unit in close}))) / 2
        defenders = [unit for where in targets for unit in play.stack(where)]
        prize = sum(map(situation.prize, targets)) * (1 if close else 0.3)
        return situation.fights.gain(
            odds, Party(exposed, ours, left), Party(defenders, way, prize), close=bool(close)
        )
