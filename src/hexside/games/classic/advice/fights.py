"""What a combat is likely to bring: the chance of each result, and what each is worth."""

from collections.abc import Callable, Collection, Mapping, Sequence
from enum import IntEnum
from math import ceil, floor, prod
from typing import NamedTuple

from hexside.games.classic.advice.atlas import atlas_of
from hexside.games.classic.advice.stakes import Stakes
from hexside.games.classic.attackers import barrage_of, is_close
from hexside.games.classic.outcomes import only_drives_back
from hexside.games.classic.position import Play
from hexside.games.classic.settings import Outcome
from hexside.games.classic.terrain import Kind
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import DifferentialTable, OddsTable

GROUND = 0.06
"""What it costs a unit to be driven back, as a share of its worth."""


class WayBack(IntEnum):
    OPEN = 0
    COSTLY = 1
    CLOSED = 2


class Party(NamedTuple):
    """One side's units in a combat."""

    units: Sequence[Unit]
    way_back: WayBack = WayBack.OPEN
    ground: float = 0
    """What it loses if it leaves its hexes."""


class Odds(NamedTuple):
    chances: Mapping[str, int]
    cover: float = 1
    below: bool = False


class Fights:
    def __init__(self, play: Play, stakes: Stakes) -> None:
        self._play, self._stakes, self._atlas = play, stakes, atlas_of(play.charts)
        self._columns: dict[object, tuple[Mapping[str, int], bool]] = {}
        self._effects: dict[str, tuple[float, float, int, int, int]] = {}
        self._shelters: dict[object, tuple[float, int, int, int, float]] = {}
        self._better = 1 if play.charts.high_is_good["combat"] else -1

    def estimate(
        self, attackers: Sequence[Unit], defenders: Sequence[Unit], support: int = 0
    ) -> Odds:
        """The odds on the main table, with units that need not yet stand where they are said to.

        It leaves out air points and the finer points of rounding, and is far quicker than `assess`.
        """
        play, rule = self._play, self._play.settings.combat
        targets = list(dict.fromkeys(unit.hex for unit in defenders))
        attack, defense, shifts, dice, cover = 0.0, float(support), [], [], 1.0
        close = [unit for unit in attackers if is_close(play, unit, targets)]
        for unit in attackers:
            near = unit in close
            hindrance = self._shelter(targets[0], unit.hex if near else "")[4]
            attack += (unit.attack if near else barrage_of(unit)) * self._of(unit)[0] * hindrance
        for where in targets:
            sides = [self._shelter(where, unit.hex) for unit in close] or [self._shelter(where, "")]
            cover, bonus, left, die, _ = min(sides) if rule.hexsides == "all" else max(sides)
            own = sum(u.defense * self._of(u)[1] for u in defenders if u.hex == where)
            defense += own * cover + bonus
            shifts.append(-left)
            dice.append(die)
        shift = min(shifts) + self._of(attackers[0])[2] + self._of(defenders[0])[4]
        die = self._of(attackers[0])[3] - self._better * max(dice)
        if rule.rounding != "keep":
            whole = ceil if rule.rounding.endswith("up") else floor
            attack, defense = (n and max(1, whole(n)) for n in (attack, defense))
        key = attack, defense, shift, die
        if key not in self._columns:
            self._columns[key] = self._column(*key)
        chances, below = self._columns[key]
        return Odds(chances, cover, below)

    def gain(self, odds: Odds, attackers: Party, defenders: Party, *, close: bool) -> float:
        """To the attacker. `attackers` are only those that would share its losses."""
        play, total = self._play, 0.0
        for code, count in odds.chances.items():
            if close or code not in play.settings.artillery.harmless:
                total += count * self._result(
                    play.charts.outcomes[code], attackers, defenders, odds.cover
                )
        return total / len(play.charts.rolls)

    def way_back(
        self,
        unit: Unit,
        foes: Collection[Hex],
        zones: Collection[Hex],
        is_friendly: Callable[[Hex], bool],
    ) -> WayBack:
        """Judged by the first hex of a retreat."""
        settings, best = self._play.settings, WayBack.CLOSED
        rule = settings.retreat
        for there in self._atlas.ways_out(self._play.charts.mobility(unit), unit.hex):
            if there in foes:
                continue
            friend = is_friendly(there)
            if friend and settings.stacking.limit == 1 and not rule.displace:
                continue
            if there not in zones or rule.zones == "open" or (friend and rule.friends_cancel_zones):
                return WayBack.OPEN
            if rule.zones == "step":
                best = WayBack.COSTLY
        return WayBack.COSTLY if rule.trapped == "step" else best

    def _result(self, outcome: Outcome, attackers: Party, defenders: Party, cover: float) -> float:
        ours = outcome.eliminate in ("attacker", "both")
        theirs = outcome.eliminate in ("defender", "both")
        paid = 0.0
        if outcome.exchange != "no":
            cover = cover if outcome.with_terrain else 1
            attack = sum(unit.attack for unit in attackers.units)
            owed = cover * sum(unit.defense for unit in defenders.units)
            if outcome.exchange == "weaker" and attackers.units and attack < owed:
                ours, paid = True, -self._payment(defenders.units, attack / cover, "defense")
            else:
                theirs = theirs or outcome.exchange == "weaker"
                steps = sum(unit.steps for unit in defenders.units)
                whole = theirs or only_drives_back(outcome)
                owed *= 1 if whole else min(1, outcome.defender_steps / steps)
                owed /= 2 if outcome.exchange == "half" else 1
                paid = 0 if ours else self._payment(attackers.units, owed, "attack")
        won = self._loss(defenders, theirs, outcome.defender_steps, outcome.defender_retreat)
        lost = self._loss(attackers, ours, outcome.attacker_steps, outcome.attacker_retreat)
        return won - lost - paid

    def _loss(self, party: Party, wiped: bool, steps: int, retreat: int) -> float:
        if not (party.units and (wiped or steps or retreat)):
            return 0
        left = [self._stakes.steps(unit) for unit in party.units]
        whole = sum(map(sum, left))
        if wiped or (retreat and party.way_back is WayBack.CLOSED):
            return whole + party.ground
        for _ in range(steps):
            if left:
                cheapest = min(left)
                left.remove(cheapest)
                left += [cheapest[1:]] * (len(cheapest) > 1)
        if retreat and party.way_back is WayBack.COSTLY:
            left = [each[1:] for each in left]
        kept = sum(map(sum, left)) * (1 - GROUND * bool(retreat))
        return whole - kept + party.ground * bool(retreat or not left)

    def _payment(self, units: Sequence[Unit], owed: float, strength: str) -> float:
        """The worth of the steps that meet an exchange."""
        steps = sorted(
            (worth, getattr(unit, strength) / unit.steps)
            for unit in units
            for worth in self._stakes.steps(unit)
        )
        paid = 0.0
        while owed > 0 and steps:
            step = next((each for each in steps if each[1] >= owed), steps[-1])
            steps.remove(step)
            paid, owed = paid + step[0], owed - step[1]
        return paid

    def _column(
        self, attack: float, defense: float, shift: int, die: int
    ) -> tuple[Mapping[str, int], bool]:
        charts, rule = self._play.charts, self._play.settings.combat
        table = charts.tables["combat"]
        last = len(table.columns) - 1
        if isinstance(table, DifferentialTable):
            index = table.index(floor(attack - defense))
        else:
            assert isinstance(table, OddsTable)
            index = table.odds(round(60 * attack), round(60 * defense))[0] if defense else 999
        plain = rule.below.lower() == "lowest" if index < 0 else rule.above.lower() == "highest"
        if shift and rule.shifts_from == "table" and plain:
            index = max(0, min(index, last))
        index += shift
        if certain := charts.beyond.get("below" if index < 0 else "above" if index > last else ""):
            return {certain: len(charts.rolls)}, index < 0
        return table.chances(table.shifted(index, 0), die), index < 0

    def _of(self, unit: Unit) -> tuple[float, float, int, int, int]:
        """What its burdens do to its attack, defence, column and roll, and to attacks on it."""
        if unit.id not in self._effects:
            effects = [burden.effects for burden in self._play.burdens(unit)]
            self._effects[unit.id] = (
                prod(each.attack for each in effects),
                prod(each.defense for each in effects),
                sum(each.shift for each in effects),
                sum(each.die for each in effects),
                sum(each.shift_against for each in effects),
            )
        return self._effects[unit.id]

    def _shelter(self, where: Hex, attacker: Hex) -> tuple[float, int, int, int, float]:
        """The defender's multiple, bonus, shift and modifier, and the attacker's multiple."""
        board, terrain = self._play.board, self._play.charts.terrain
        key = board.terrain[where], attacker and board.hexside(attacker, where)
        if key not in self._shelters:
            kinds: list[Kind] = terrain.at(where) + (
                terrain.between(attacker, where) if attacker else []
            )
            multiples = [float(kind.defense) for kind in kinds if kind.defense != 1]
            halvings = [float(kind.attack) for kind in kinds if kind.attack not in (0, 1)]
            bonus, left, die = (
                [sign * getattr(kind, what) for kind in kinds if getattr(kind, what)]
                for what, sign in (("bonus", 1), ("shift", -1), ("die", -self._better))
            )
            if self._play.settings.combat.terrain == "best":
                multiples, halvings = sorted(multiples)[-1:], sorted(halvings)[:1]
                bonus, left, die = (sorted(each)[-1:] for each in (bonus, left, die))
            self._shelters[key] = prod(multiples), sum(bonus), sum(left), sum(die), prod(halvings)
        return self._shelters[key]
