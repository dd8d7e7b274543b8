"""Strengths and column shifts: the errata sheet's two tables."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from msgspec import Struct

from hexside.core.ruling import Item, Note
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.numbers import Weather
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.units import GERMAN, SOVIET, Supply, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally, half_up
from hexside.mechanics.shares import percent


class Battle(Struct, frozen=True, omit_defaults=True):
    """An attack or an overrun, as declared so far."""

    target: Hex
    overrun: bool = False
    attackers: tuple[str, ...] = ()
    supply_from: str = ""
    column: str = ""
    result: str = ""
    """Either of these two is set only by an override."""


@dataclass(slots=True)
class Combat:
    play: Play
    side: str
    battle: Battle
    attackers: Sequence[Unit]
    defenders: Sequence[Unit]
    terrain: frozenset[str]

    @classmethod
    def of(cls, play: Play, side: str, battle: Battle) -> "Combat":
        attackers, target = play.present(battle.attackers), battle.target
        return cls(play, side, battle, attackers, play.stack(target), play.board.terrain[target])

    def crosses(self, unit: Unit, feature: str) -> bool:
        return feature in self.play.board.hexside(unit.hex, self.battle.target)


def assess(combat: Combat) -> Note:
    """The whole combat so far. The preview, the log and the roll all use this one note."""
    charts = combat.play.charts
    attack, defense, shifts = attack_strength(combat), defense_strength(combat), Tally()
    facts = {"hex": combat.battle.target, "attack": attack.total, "defense": defense.total}
    if not combat.attackers:
        words = "{hex:name} defends with {defense}. No attacker is committed yet."
        return Note(words, (Clause.ATTACK,), facts | {"shift": 0}, tuple(defense.items))
    for amount, reason, clause in (*defenders_shifts(combat), *attackers_shifts(combat)):
        if amount:
            shifts.add(amount, reason, clause)
        else:
            shifts.remark(reason, clause)
    number, odds = charts.odds(attack.total, defense.total)
    column = combat.battle.column or charts.table.shifted(number, shifts.total)
    chances = charts.chances[column].copy()
    return Note(
        ("Overrun of" if combat.battle.overrun else "Attack on")
        + " {hex:name}: {attack} against {defense} is {odds}; shift {shift:+}; column {column}"
        + (", set by override." if combat.battle.column else "."),
        (Clause.ODDS,),
        facts | {"odds": odds, "shift": shifts.total, "column": column, "chances": chances},
        (
            *attack.items,
            *defense.items,
            *(Item(f"Shift: {item.label}", item.value, item.cites) for item in shifts.items),
        ),
    )


def attack_strength(combat: Combat) -> Tally:
    """Total the attackers, halving for a river and then for a swamp."""
    play = combat.play
    tally, across = Tally(), Tally()
    shares = play.numbers.supply.attack
    for unit in combat.attackers:
        river = combat.crosses(unit, "river")
        doubled = has_integrity(play, unit)
        times = play.numbers.combat.integrity if doubled and not river else 1
        _count(across if river else tally, "Attack", unit, unit.attack, shares, times)
        if doubled and river:
            across.remark("No divisional integrity across a river", Clause.RIVER_INTEGRITY)
    if across.items:
        across.scale(half_up, "Halved across the river", Clause.RIVER_HALF)
        tally.include(across)
    if "swamp" in combat.terrain:
        tally.scale(half_up, "Halved against a swamp", Clause.SWAMP_HALF)
    if combat.battle.overrun:
        share = play.numbers.overrun.strength
        tally.scale(lambda total: percent(total, share), "Overrun", Clause.OVERRUN)
    return tally


def defense_strength(combat: Combat) -> Tally:
    play, tally = combat.play, Tally()
    for unit in combat.defenders:
        if unit.defense:
            times = play.numbers.combat.integrity if has_integrity(play, unit) else 1
            _count(tally, "Defence", unit, unit.defense, play.numbers.supply.defense, times)
    if (short := play.numbers.combat.least_defense - tally.total) > 0:
        tally.add(short, "Defence: the least for any hex", Clause.ATTACK)
    return tally


def has_integrity(play: Play, unit: Unit) -> bool:
    if unit.side != GERMAN or not unit.division:
        return False
    return sum(other.division == unit.division for other in play.stack(unit.hex)) >= 3


Shift = tuple[int, str, Clause]
"""Columns to the right, with the reason. No columns: the clause denies a shift."""


def defenders_shifts(combat: Combat) -> Iterator[Shift]:
    play, attackers, defenders = combat.play, combat.attackers, combat.defenders
    if play.tracks.weather is Weather.MUD:
        yield -2, "mud", Clause.MOD_MUD
    if combat.terrain & {"heavy-woods", "city"}:
        yield -2, "heavy woods or city", Clause.MOD_HEAVY
    if combat.terrain & {"light-woods", "town"}:
        yield -1, "light woods or town", Clause.MOD_LIGHT
    if defenders[0].side == GERMAN and "german-setup" in combat.terrain:
        yield -1, "improved position", Clause.MOD_POSITION
    if all(combat.crosses(unit, "creek") for unit in attackers):
        yield -1, "all attack across a creek", Clause.MOD_CREEK
    if has_tank_and_infantry(defenders) and any(unit.is_tank for unit in attackers):
        yield -1, "tanks and infantry defend against tanks", Clause.MOD_DEFENDER_ARMS
    if supporting_hqs(play, defenders):
        yield -1, "defender's HQ in range", Clause.MOD_DEFENDER_HQ
    if combat.side == GERMAN and play.tracks.weather is Weather.SNOW:
        yield -1, "Germans attack in snow", Clause.MOD_SNOW


def attackers_shifts(combat: Combat) -> Iterator[Shift]:
    play, attackers = combat.play, combat.attackers
    swamp = "swamp" in combat.terrain
    stacks = [
        [unit for unit in attackers if unit.hex == where]
        for where in dict.fromkeys(unit.hex for unit in attackers)
    ]
    across = [stack for stack in stacks if combat.crosses(stack[0], "river")]
    if any(has_tank_and_infantry(stack) for stack in stacks if stack not in across):
        if swamp:
            yield 0, "none for tanks with infantry, against a swamp", Clause.SWAMP_SHIFTS
        else:
            yield +1, "tanks and infantry attack together", Clause.MOD_ATTACKER_ARMS
    elif any(has_tank_and_infantry(play.stack(stack[0].hex)) for stack in across):
        yield 0, "none for tanks with infantry, across a river", Clause.RIVER_ARMS
    if any(hq.supplied for hq in supporting_hqs(play, attackers)):
        reason = "supplied HQ in range (the limits in 10.13 and 10.14 are unknown and not enforced)"
        yield +1, reason, Clause.MOD_ATTACKER_HQ
    defending_tanks = tank_steps(combat.defenders)
    if defending_tanks >= 1 and tank_steps(attackers) >= 5 * defending_tanks:
        if swamp:
            yield 0, "none for five to one in tanks, against a swamp", Clause.SWAMP_SHIFTS
        else:
            yield +1, "five to one in tank steps", Clause.MOD_TANKS
    if fresh_armies(combat):
        yield +1, "the army's first attack", Clause.MOD_FIRST
    if combat.battle.supply_from:
        yield +1, "a supply point", Clause.MOD_SUPPLY
    if len(stacks) >= 4:
        yield +1, "attack from four or more hexes", Clause.MOD_CONCENTRIC


def supports(play: Play, hq: Unit, units: Sequence[Unit]) -> bool:
    """Whether an HQ has all these units in range and, if Soviet, commands one of them."""
    if hq.side == SOVIET and all(unit.hq != hq.id for unit in units):
        return False
    return all(play.in_range(hq, unit.hex) for unit in units)


def supporting_hqs(play: Play, units: Sequence[Unit]) -> list[Unit]:
    return [hq for hq in play.hqs_over(units[0].side, units[0].hex) if supports(play, hq, units)]


def fresh_armies(combat: Combat) -> list[Unit]:
    """The Soviet HQs whose units are making their first attack."""
    if combat.side != SOVIET:
        return []
    hqs = dict.fromkeys(unit.hq for unit in combat.attackers if unit.hq)
    return [combat.play.units[hq] for hq in hqs if not combat.play.units[hq].has_attacked]


def has_tank_and_infantry(units: Sequence[Unit]) -> bool:
    return any(unit.is_tank for unit in units) and any(unit.is_infantry for unit in units)


def tank_steps(units: Sequence[Unit]) -> int:
    return sum(unit.steps for unit in units if unit.is_tank)


def _count(
    tally: Tally, role: str, unit: Unit, printed: int, shares: dict[Supply, int], times: int
) -> None:
    strength, label, cites = printed, f"{role}: {unit.name or unit.id}", []
    if shares[unit.supply] != 100:
        strength = percent(strength, shares[unit.supply])
        label += f", {'general supply' if unit.supply is Supply.GENERAL else unit.supply}"
        cites.append(Clause.SUPPLY_EFFECTS)
    if times > 1:
        strength *= times
        label += f", {'doubled' if times == 2 else f'times {times}'} by integrity"
        cites.append(Clause.INTEGRITY)
    tally.add(strength, label, *cites)
