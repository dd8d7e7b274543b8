"""The Combat Execution Phase: direct fire, and then H fire."""

from collections.abc import Iterator

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.step import Automatic
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.fire import Attack
from hexside.games.desert_war.legality import is_indirect
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.timing import FIRE_ORDERS, Source, end_combat_phase
from hexside.games.desert_war.tracks import Barrage
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex


class CombatPhase(Automatic[Play], frozen=True, tag="combat-phase"):
    def run(self, play: Play) -> None:
        firing = [(u, u.order) for u in play.by_id() if u.order and u.ordered in FIRE_ORDERS]
        if firing:
            play.note("The {phase} begins.", Clause.SEQUENCE, phase="Combat Execution Phase")
        barrages = [_barrage(play, unit, order) for unit, order in firing if order.verb == "shell"]
        play.track(barrages=tuple(barrages))
        play.push(
            *(Attack(Source.DIRECT, o.words[0], unit.id) for unit, o in firing if o.verb == "fire"),
            *(
                Attack(Source.IMPACT, target, barrage.firer, barrage.strength)
                for barrage in barrages
                for target in sorted(u.id for where in barrage.hexes for u in play.targets(where))
            ),
            EndOfCombat(),
        )


class EndOfCombat(Automatic[Play], frozen=True, tag="end-of-combat"):
    def run(self, play: Play) -> None:
        end_combat_phase(play)


def lay_pattern(play: Play, unit: Unit, pattern: str, where: Hex) -> tuple[tuple[Hex, ...], int]:
    """The hexes that a unit's H fire covers, and its strength in each."""
    if pattern == "loose":
        strength = -(-unit.attack * play.numbers.h_fire.loose // 100)
        return (where, *play.board.neighbours[where]), strength
    return (where,), unit.attack


def _barrage(play: Play, unit: Unit, order: Action) -> Barrage:
    loose, indirect = order.words[0] == "loose", is_indirect(order)
    hexes, strength = lay_pattern(play, unit, order.words[0], order.hex)
    words, cites = "{unit:name} puts a {pattern} pattern on {hex:name}", [Clause.PATTERNS]
    if unit.off_map:
        cites.append(Clause.OFF_MAP)
    if indirect and unit.disruption:
        words += ", although it is disrupted"
        cites.append(Clause.DISRUPTED_FIRES)
    play.note(
        words + ".",
        *cites,
        unit=unit.id,
        pattern=order.words[0],
        hex=order.hex,
        origin=unit.hex,
        area=hexes,
    )
    return Barrage(unit.id, hexes, strength, loose, indirect)


def attacks_on_entering(play: Play, unit: Unit) -> Iterator[Attack]:
    """The H fire that a unit meets in the hex that it has just entered."""
    for number, barrage in enumerate(play.tracks.barrages):
        if unit.hex not in barrage.hexes:
            continue
        cites = [Clause.LOOSE_CROSSING] if barrage.loose else []
        if barrage.loose and play.is_hard(unit):
            if play.options.readings["loose-hard"] == "never" or unit.id in barrage.struck:
                words = (
                    "{unit:name} is a hard target, and the loose pattern does not attack it here."
                )
                play.note(words, Clause.LOOSE_CROSSING, unit=unit.id)
                continue
            barrages = list(play.tracks.barrages)
            barrages[number] = replace(barrage, struck=(*barrage.struck, unit.id))
            play.track(barrages=tuple(barrages))
        if play.units[barrage.firer].hit:
            cites.append(Clause.H_FIRE_OUTLASTS)
        yield Attack(Source.ENTRY, unit.id, barrage.firer, barrage.strength, tuple(map(str, cites)))
