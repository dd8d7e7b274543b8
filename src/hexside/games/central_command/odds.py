"""Strengths, column shifts and die modifiers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from hexside.core.ruling import Item, Note, limit, objection
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.terrain import STREAMS
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import SOVIET, US, Type, Unit
from hexside.mechanics.odds import Tally

Change = tuple[int, str, tuple[Clause, ...]]
"""An amount in the attacker's favour, with its reason. No amount: a clause denies one."""


@dataclass(slots=True)
class Combat:
    play: Play
    side: str
    battle: Battle
    attackers: Sequence[Unit]
    """Ground units and helicopters."""
    air: Sequence[Unit]
    defenders: Sequence[Unit]

    @classmethod
    def of(cls, play: Play, side: str, battle: Battle) -> "Combat":
        units = play.present(battle.attackers)
        attackers, air = [u for u in units if not u.is_air], [u for u in units if u.is_air]
        return cls(play, side, battle, attackers, air, play.stack(battle.target))

    @property
    def is_open(self) -> bool:
        return self.play.charts.row(self.battle.target) == "open"

    def supporting(self, ids: Sequence[str]) -> list[Unit]:
        """The artillery among these that is still in supply and in range."""
        play, target = self.play, self.battle.target
        guns = (unit for unit in play.present(ids) if unit.is_artillery and unit.hex)
        if Clause.ARTILLERY in play.options.warn:
            return list(guns)
        return [u for u in guns if u.supplied and play.board.distance(u.hex, target) <= u.range]

    def fires_elsewhere(self, unit: Unit) -> bool:
        """Whether a defending gun has its one combat of the phase in another hex."""
        promised = any(unit.id in other.defense_support for other in self.play.tracks.battles)
        return (promised or unit.id in self.battle.fought) and (
            unit.id not in self.battle.defense_support
        )


def objections_to_odds(combat: Combat) -> Iterator[Note]:
    play, target = combat.play, combat.battle.target
    attack, defense = attack_strength(combat).total, defense_strength(combat).total
    table = play.charts.table(target)
    column, odds = table.odds(attack, defense)
    if not attack:
        yield objection("Commit at least one unit first.", Clause.ATTACK)
    words = "{attack} against {defense} is {odds}, and the least odds here are {least}."
    facts = {"attack": attack, "defense": defense, "odds": odds}
    if play.applies(Clause.LEAST_ODDS):
        if column < 0:
            yield objection(words, Clause.LEAST_ODDS, least=table.columns[0], **facts)
    elif (against := play.numbers.combat.least_odds) * attack < defense:
        yield limit(words, Clause.ODDS, least=f"1:{against}", **facts)


def assess(combat: Combat) -> Note:
    """The whole combat so far. The preview, the log and the roll all use this one note."""
    battle, table = combat.battle, combat.play.charts.table(combat.battle.target)
    attack, defense = attack_strength(combat), defense_strength(combat)
    facts = {"hex": battle.target, "attack": attack.total, "defense": defense.total}
    if not attack.total:
        words = "{hex:name} defends with {defense}. No attacker is committed yet."
        return Note(words, (Clause.ATTACK,), facts, tuple(defense.items))
    shifts, modifiers = _tally("Shift", column_shifts(combat)), _tally("Die", die_modifiers(combat))
    number, odds = table.odds(attack.total, defense.total)
    column = battle.column or table.shifted(
        max(0, min(number, len(table.columns) - 1)), shifts.total
    )
    kind = "Overrun of" if battle.overrun else "Attack on" if combat.attackers else "Air strike on"
    return Note(
        kind + " {hex:name}: {attack} against {defense} is {odds}; shift {shift:+}; column {column}"
        " of the {row} row; die {modifier:+}.",
        (Clause.ODDS,),
        facts
        | {"odds": odds, "row": combat.play.charts.row(battle.target), "shift": shifts.total}
        | {
            "column": column,
            "modifier": modifiers.total,
            "chances": table.chances(column, modifiers.total),
        },
        (*attack.items, *defense.items, *shifts.items, *modifiers.items),
    )


def attack_strength(combat: Combat) -> Tally:
    tally = Tally()
    for unit in combat.attackers:
        _add_attacker(combat, tally, unit)
    if not combat.attackers:
        for unit in combat.air:
            tally.add(unit.attack, f"Attack: {_name(unit)}", Clause.STRIKE)
    return tally


def _add_attacker(combat: Combat, tally: Tally, unit: Unit) -> None:
    play, target = combat.play, combat.battle.target
    strength, label, cites = unit.attack, f"Attack: {_name(unit)}", []
    if has_direct_fire_bonus(play, unit):
        strength, label = 2 * strength, label + ", doubled"
        cites.append(Clause.DIRECT_FIRE_DOUBLED)
    narrows = play.terrain.is_narrows(unit.hex, target)
    across = not combat.battle.overrun and (
        narrows or bool(play.board.hexside(unit.hex, target) & STREAMS)
    )
    cites += [Clause.MAP] * narrows
    if across and (unit.is_helicopter or unit.is_artillery) and play.applies(Clause.NOT_HALVED):
        across, label = False, label + ", not halved for the crossing"
        cites.append(Clause.NOT_HALVED)
    for applies, reason in (
        (not unit.supplied, "out of supply"),
        (across, "across a river or wadi"),
    ):
        if applies:
            strength, label = _halved(play, strength), f"{label}, halved {reason}"
    if across or not unit.supplied:
        cites += [Clause.HALVING, Clause.UNIT_BY_UNIT]
        cites += [Clause.QUARTERED] * (across and not unit.supplied)
    partner = play.units.get(unit.partner)
    if partner and partner.hex == unit.hex and partner.cut != unit.cut:
        cites.append(Clause.SPLIT_FOR_COMBAT)
    tally.add(strength, label, *cites)


def defense_strength(combat: Combat) -> Tally:
    tally = Tally()
    for unit in combat.defenders:
        if has_direct_fire_bonus(combat.play, unit) and not combat.fires_elsewhere(unit):
            tally.add(
                2 * unit.defense, f"Defence: {_name(unit)}, doubled", Clause.DIRECT_FIRE_DOUBLED
            )
        else:
            tally.add(unit.defense, f"Defence: {_name(unit)}")
    return tally


def has_direct_fire_bonus(play: Play, unit: Unit) -> bool:
    return (
        unit.is_artillery
        and unit.side == SOVIET
        and not all(u.is_artillery for u in play.stack(unit.hex))
    )


def column_shifts(combat: Combat) -> Iterator[Change]:
    shifts, attackers = combat.play.numbers.shifts, combat.attackers
    hexes = {unit.hex for unit in attackers if not unit.is_weak_transport}
    with_weak = len({unit.hex for unit in attackers}) >= 2
    if len(hexes) >= 2:
        yield shifts.several_hexes, "from several hexes", (Clause.SEVERAL_HEXES,)
    elif with_weak:
        yield 0, "a weak transport adds no hex", (Clause.WEAK_NO_HEX,)
    if combat.is_open and any(
        u.type in (Type.BMP, Type.BMD) and u.is_divisional for u in attackers
    ):
        yield shifts.mechanized, "mechanized", (Clause.MECHANIZED, Clause.WHO_IS_MECHANIZED)
    elif combat.is_open and any(u.is_carrier or u.type is Type.ARMOURED_RECON for u in attackers):
        yield 0, "these vehicles are not mechanized", (Clause.WHO_IS_MECHANIZED,)
    yield from _hard_and_soft(combat)
    for sign, units in ((+1, attackers), (-1, combat.defenders)):
        who = "attack" if sign > 0 else "defend"
        helicopters = [unit for unit in units if unit.is_helicopter]
        if helicopters and any(unit.is_ground for unit in units):
            if all(unit.is_weak_transport for unit in helicopters):
                yield 0, "none for a weak transport with ground units", (Clause.WEAK_NO_SHIFT,)
            else:
                yield (
                    sign * shifts.helicopters,
                    f"helicopters {who} with ground units",
                    (Clause.AIR_GROUND,),
                )
    by_air = any(unit.id in combat.play.tracks.by_air for unit in attackers)
    if combat.side == US and by_air and any(u.type is not Type.GARRISON for u in combat.defenders):
        if len(hexes) >= 2:
            yield shifts.surprise, "surprise", (Clause.SURPRISE, *_whoever_is_near(combat))
        elif with_weak:
            yield 0, "a weak transport adds no hex for surprise", (Clause.WEAK_NO_SURPRISE,)


def _hard_and_soft(combat: Combat) -> Iterator[Change]:
    def is_hard(units: Sequence[Unit]) -> bool | None:
        ground = [unit for unit in units if unit.is_ground]
        needed = combat.play.numbers.combat.hard * len(ground)
        return 100 * sum(unit.is_hard for unit in ground) >= needed if ground else None

    hardness = is_hard(combat.attackers), is_hard(combat.defenders)
    neutral = [Clause.HELICOPTERS_NEUTRAL] * any(
        u.is_helicopter for u in (*combat.attackers, *combat.defenders)
    )
    shift = combat.play.numbers.shifts.hard_soft
    if combat.is_open and hardness == (True, False):
        yield shift, "hard against soft", (Clause.HARD_SOFT, *neutral)
    elif combat.is_open and hardness == (False, True):
        yield -shift, "soft against hard", (Clause.HARD_SOFT, *neutral)


def _whoever_is_near(combat: Combat) -> list[Clause]:
    play, target = combat.play, combat.battle.target
    around = {
        near
        for h in (target, *(u.hex for u in combat.attackers))
        for near in play.board.neighbours[h]
    }
    others = any(unit.side == SOVIET for where in around - {target} for unit in play.stack(where))
    return [Clause.SURPRISE_REGARDLESS] * others


def die_modifiers(combat: Combat) -> Iterator[Change]:
    yield from _for_the_attacker(combat)
    battle = combat.battle
    defending_air = [unit for unit in combat.play.present(battle.defense_support) if unit.is_air]
    gassed = [Clause.AIR_NOT_GASSED] * battle.chemical
    if defending_air:
        yield (
            -combat.play.numbers.modifiers.air,
            "air support in defence",
            (Clause.MODIFIERS, *gassed),
        )
        yield from _a10(combat, -1, defending_air, combat.defenders)
    if battle.chemical:
        words = "chemical attack, which cancels the defenders' own modifiers"
        yield combat.play.numbers.modifiers.chemical, words, (Clause.CHEMICAL,)
    else:
        yield from _for_the_defender(combat)


def _for_the_attacker(combat: Combat) -> Iterator[Change]:
    play, modifiers, defenders = combat.play, combat.play.numbers.modifiers, combat.defenders
    if combat.air and any(unit.is_ground for unit in combat.attackers):
        yield modifiers.air, "air support", (Clause.AIR_BONUS,)
    elif combat.air:
        yield 0, "none for air units without ground units", (Clause.AIR_BONUS,)
    yield from _a10(combat, +1, combat.air, combat.attackers)
    yield from _artillery(combat, +1, combat.supporting(combat.battle.support))
    fortified = play.terrain.ground[combat.battle.target] == "city" or _has(
        defenders, Type.GARRISON
    )
    if fortified and _has(combat.attackers, Type.ENGINEER):
        yield modifiers.engineer, "an engineer in the assault", (Clause.MODIFIERS,)
    short = [unit for unit in defenders if not unit.supplied]
    if short:
        partly = [Clause.PARTLY_CUT_OFF] * (
            len(short) < len(defenders) and any(u.cut for u in short)
        )
        if 2 * sum(unit.defense for unit in short) >= sum(unit.defense for unit in defenders):
            yield modifiers.supply, "defenders out of supply", (Clause.MODIFIERS, *partly)
        else:
            yield 0, "under half of the defence is out of supply", (*partly, Clause.MODIFIERS)


def _for_the_defender(combat: Combat) -> Iterator[Change]:
    play, modifiers, defenders = combat.play, combat.play.numbers.modifiers, combat.defenders
    own = [unit for unit in defenders if unit.is_artillery]
    guns = [unit for unit in own if not combat.fires_elsewhere(unit)]
    if len(guns) < len(own):
        yield 0, "none for artillery that fires in another combat", (Clause.ONE_COMBAT,)
    guns += [u for u in combat.supporting(combat.battle.defense_support) if u not in own]
    if guns and all(unit.is_artillery for unit in defenders):
        yield 0, "none for artillery that defends alone", (Clause.ARTILLERY_ALONE,)
    else:
        if play.applies(Clause.NO_MRL_DEFENCE) and any(map(is_soviet_mrl, guns)):
            guns = [unit for unit in guns if not is_soviet_mrl(unit)]
            yield 0, "none for an MRL in defence", (Clause.NO_MRL_DEFENCE,)
        yield from _artillery(combat, -1, guns)
    if _has(defenders, Type.ENGINEER):
        alone = [Clause.ENGINEER_ALONE] * all(unit.type is Type.ENGINEER for unit in defenders)
        yield -modifiers.engineer, "an engineer defends", (Clause.MODIFIERS, *alone)
    if _has(defenders, Type.GARRISON):
        yield -modifiers.dug_in, "a garrison, dug in", (Clause.GARRISONS,)


def is_soviet_mrl(unit: Unit) -> bool:
    return unit.type is Type.MRL and unit.side == SOVIET


def _a10(combat: Combat, sign: int, air: Sequence[Unit], units: Sequence[Unit]) -> Iterator[Change]:
    helicopters = [unit for unit in units if unit.is_helicopter]
    if helicopters and _has(air, Type.A10):
        if all(unit.is_weak_transport for unit in helicopters):
            yield 0, "none for the A-10 with a weak transport", (Clause.WEAK_NO_A10,)
        else:
            yield (
                sign * combat.play.numbers.modifiers.a10,
                "the A-10 with helicopters",
                (Clause.MODIFIERS,),
            )


def _artillery(combat: Combat, sign: int, units: Sequence[Unit]) -> Iterator[Change]:
    modifiers, role = combat.play.numbers.modifiers, "attack" if sign > 0 else "defence"
    guns = [unit for unit in units if unit.type is not Type.BATTLESHIP]
    if guns:
        own_hex = [Clause.DEFENDS_OWN_HEX] * any(unit.hex == combat.battle.target for unit in guns)
        amount = min(modifiers.artillery * len(guns), modifiers.artillery_limit)
        yield sign * amount, f"artillery in the {role}", (Clause.ARTILLERY, *own_hex)
    if len(guns) < len(units):
        yield sign * modifiers.battleship, f"the battleship in the {role}", (Clause.ARTILLERY,)


def _halved(play: Play, strength: int) -> int:
    return (
        (strength + 1) // 2 if play.options.readings["halving"] == "up" else max(1, strength // 2)
    )


def _tally(heading: str, changes: Iterator[Change]) -> Tally:
    tally = Tally()
    for amount, reason, cites in changes:
        tally.total += amount
        tally.items.append(Item(f"{heading}: {reason}", f"{amount:+}" if amount else "", cites))
    return tally


def _has(units: Sequence[Unit], kind: Type) -> bool:
    return any(unit.type is kind for unit in units)


def _name(unit: Unit) -> str:
    return unit.name or unit.id
