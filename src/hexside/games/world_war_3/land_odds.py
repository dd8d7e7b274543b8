"""Who may attack a hex on land, and at what differential."""

from collections.abc import Iterator, Sequence

from hexside.core.ruling import Item, Note, limit, objection
from hexside.games.world_war_3.battles import Battle, outlook
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.fences import national_fence, objections_of, objections_to_trespass
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, Type, Unit, total
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally
from hexside.mechanics.shares import percent

SURPRISE = (Clause.SURPRISE, Clause.SURPRISE_SIZE)


def objections_to_target(play: Play, unit: Unit, target: Hex) -> Iterator[Note]:
    """What holds for attacks and overruns alike."""
    if unit.origin:
        if unit.hex != target:
            words = "{unit:name} is invading, and may attack only the hex that it is in."
            yield objection(words, Clause.INVASION, unit=unit.id)
        return
    if target not in play.world.steps[unit.hex]:
        words = "{unit:name} is not next to {hex:name} by land."
        yield objection(words, Clause.LAND_COMBAT, unit=unit.id, hex=target)
    yield from objections_to_trespass(play, target)
    yield from objections_of([national_fence(play, unit)], target)
    bound = unit.type is Type.SELF_DEFENCE and play.applies(Clause.HOME_ATTACKS)
    if bound and target not in play.world.marches(unit.country):
        words = "{hex:name} is neither in nor next to the country of {unit:name}."
        yield objection(words, Clause.HOME_ATTACKS, hex=target, unit=unit.id)


def objections_to_odds(play: Play, group: Sequence[Unit], target: Hex) -> Iterator[Note]:
    defense = total(play.hostile_land(group[0].side, target), ARMIES)
    attack, needed = total(group, ARMIES), max(1, defense * play.numbers.land.overrun_ratio)
    if attack < needed:
        words = "An overrun of {hex:name} needs {needed} points, and the group has {attack}."
        yield (limit if attack else objection)(
            words, Clause.OVERRUN, hex=target, needed=needed, attack=attack
        )


def overrun(play: Play, group: Sequence[Unit], target: Hex, *cites: str) -> None:
    play.note(
        "{hex:name} is overrun by {units:name}.",
        Clause.OVERRUN,
        *cites,
        *_leave_to_attack(play, group, target),
        hex=target,
        units=[unit.id for unit in group],
    )
    for unit in play.hostile_land(group[0].side, target):
        play.eliminate(unit, "{unit:name} is eliminated.", Clause.OVERRUN)


def assess(play: Play, side: str, battle: Battle) -> Note:
    target, attackers = battle.target, play.present(battle.attackers)
    defenders = play.hostile_land(side, target)
    attack = _strength(play, attackers, "Attacking", *_leave_to_attack(play, attackers, target))
    abroad = any(
        unit.type is Type.SELF_DEFENCE and target not in play.world.home(unit.country)
        for unit in defenders
    )
    cites = [Clause.HOME_ADVANCES] * (abroad and play.applies(Clause.HOME_ADVANCES))
    defense = _strength(play, defenders, "Defending", *cites)
    shift = _shifts(play, side, battle, attackers)
    differential = attack.total - defense.total + shift.total
    column = battle.column or play.charts.land.column(differential)
    facts = {
        "attack": attack.total,
        "defense": defense.total,
        "shift": shift.total,
        "differential": differential,
        "column": column,
        "hex": target,
        "chances": play.charts.land.chances(column),
    }
    items = [*attack.items, *defense.items, *shift.items]
    if battle.column:
        items.append(Item("The column is set by override"))
    words = "Attack on {hex:name}: " + outlook(shift.total)
    return Note(words, (Clause.LAND_COMBAT,), facts, tuple(items))


def _strength(play: Play, units: Sequence[Unit], role: str, *cites: str) -> Tally:
    tally, short = Tally(), total((unit for unit in units if not unit.supplied), ARMIES)
    full = total(units, ARMIES) - short
    if full or not short:
        tally.add(full, f"{role} points", *cites)
    if short:
        share = play.numbers.land.unsupplied_strength
        label = f"{role} points out of supply, {'half' if share == 50 else f'{share}%'} of {short}"
        tally.add(percent(short, share), label, Clause.UNSUPPLIED, *cites)
    return tally


def _shifts(play: Play, side: str, battle: Battle, attackers: Sequence[Unit]) -> Tally:
    tally, numbers, target = Tally(), play.numbers.combat, battle.target
    if "rough" in play.board.terrain[target]:
        tally.add(-numbers.rough, "Rough")
    if target in play.charts.industry:
        tally.add(-numbers.industry, "Industry")
    if attackers and all(unit.origin for unit in attackers):
        tally.add(-numbers.beach, "From the sea")
    if any(u.side == side and u.type in (Type.SURF_A, Type.SURF_B) for u in play.stack(target)):
        tally.add(numbers.gunfire, "Naval gunfire")
    if battle.supply:
        tally.add(numbers.supply, "A supply point is spent")
    if any(map(play.has_surprise, attackers)):
        tally.add(play.numbers.surprise.land, "The Soviet advantage", *SURPRISE)
    return tally


def _leave_to_attack(play: Play, units: Sequence[Unit], target: Hex) -> list[str]:
    """The clauses under which these units may attack this hex."""
    country = play.world.country.get(target)
    mobile = {unit.country for unit in units if unit.type is Type.MOBILE}
    needed = {
        Clause.INVASION: any(unit.origin for unit in units),
        Clause.HOME_ATTACKS: any(unit.type is Type.SELF_DEFENCE for unit in units),
        Clause.KOREA: "north-korea" in mobile and country == "ussr",
        Clause.VIETNAM: "north-vietnam" in mobile and country == "south-asia",
    }
    return [clause for clause, matters in needed.items() if matters and play.applies(clause)]
