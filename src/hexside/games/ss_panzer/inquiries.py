"""What a case can `ask` where no action would do. Each applies the tests that play does."""

from collections.abc import Sequence
from functools import partial

from hexside.core.ruleset import Inquiry, need_hex
from hexside.core.ruling import Item, Note, Refused, counted, objection, said
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.closing import objection_to_entry_fire
from hexside.games.ss_panzer.fire import (
    Kind,
    Shot,
    assess,
    objections_to_firing,
    objections_to_seeing,
)
from hexside.games.ss_panzer.impulse import objections_to_any_action
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.recovery import is_hindered
from hexside.games.ss_panzer.routes import (
    Routes,
    fire_drawn,
    objections_to_moving,
    objections_to_stacking,
)
from hexside.games.ss_panzer.tracks import Entry
from hexside.games.ss_panzer.units import SOVIET, Type, Unit
from hexside.hexes.labels import Hex


def _enemies(play: Play, unit: Unit, where: Hex, rule: Clause) -> list[Unit]:
    enemies = play.enemies(unit.side, where)
    if not enemies:
        raise Refused(objection("There is no enemy unit in {hex:name}.", rule, hex=where))
    return enemies


def _need_neighbour(play: Play, unit: Unit, where: Hex, rule: Clause) -> None:
    if where not in play.board.neighbours[unit.hex]:
        words = "{hex:name} is not next to {unit:name}."
        raise Refused(objection(words, rule, hex=where, unit=unit.id))


def _each(play: Play, shots: Sequence[Shot]) -> Note:
    """A line for each shot, of which the last is the answer."""
    play.notes += [assess(play, shot) for shot in shots[:-1]]
    return assess(play, shots[-1])


def _may_fire(what: str, kind: Kind, play: Play, unit: Unit, where: Hex) -> Note:
    need_hex(what, where)
    targets = _enemies(play, unit, where, Clause.FIRE)
    if where == unit.hex:
        words = "In its own hex it makes no regular fire, but fires in the close combat impulses."
        raise Refused(objection(words, Clause.CLOSE_COMBAT, Clause.CLOSE_FIRE))
    play.require(objections_to_firing(play, unit, targets[0]))
    return _each(play, [Shot(kind, unit.id, target.id) for target in targets])


def _close_fire(play: Play, unit: Unit, where: Hex) -> Note:
    targets = _enemies(play, unit, unit.hex, Clause.CLOSE_COMBAT)
    if not unit.dice:
        raise Refused(objection("{unit:name} is unarmed.", Clause.FIRE, unit=unit.id))
    play.notes += [assess(play, Shot(Kind.CLOSE, unit.id, target.id)) for target in targets]
    words = "It fires at one enemy. One hit is ignored, and two cost a step once all have fired."
    return said(words, Clause.CLOSE_FIRE, Clause.FIRST_HIT_IGNORED)


def _entry_fire(play: Play, unit: Unit, where: Hex) -> Note:
    """At the enemies in a neighbouring hex, were they to come in from there."""
    need_hex("entry-fire", where)
    _need_neighbour(play, unit, where, Clause.CLOSE_COMBAT)
    entrants = _enemies(play, unit, where, Clause.CLOSE_COMBAT)
    entries = tuple(Entry(play.place(each, unit.hex).id, where) for each in entrants)
    play.track(entries=entries)
    if denial := objection_to_entry_fire(play, unit, entries[0]):
        raise Refused(denial)
    return _each(play, [Shot(Kind.ENTRY, unit.id, each.id, where) for each in entrants])


def _zone_fire(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("zone-fire", where)
    play.require(objections_to_any_action(play, unit))
    play.require(objections_to_moving(unit))
    _need_neighbour(play, unit, where, Clause.MOVEMENT)
    play.require(Routes(play, unit).objections(where))
    shots = fire_drawn(play, unit, unit.hex, where)
    if not shots:
        words = "{unit:name} may step into {hex:name}, and draws no fire from a zone."
        return said(words, Clause.MOVEMENT, Clause.ZONE_FIRE, unit=unit.id, hex=where)
    play.place(unit, where)
    play.notes += [assess(play, shot) for shot in shots]
    words = f"It draws {counted(len(shots), 'fire')}. Hits from separate fires do not add up."
    return said(words, Clause.NEVER_COMBINED, fires=len(shots))


def _sees(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("sight", where)
    play.require(objections_to_seeing(play, unit, where))
    words = "{unit:name} sees {hex:name}, at a range of {range}."
    distance = play.board.distance(unit.hex, where)
    return said(words, Clause.SIGHT, unit=unit.id, hex=where, range=distance)


def _may_stack(play: Play, unit: Unit, where: Hex) -> Note:
    need_hex("stack", where)
    play.change(unit, hex="")  # So that in its own hex it is not counted twice.
    play.require(objections_to_stacking(play, unit, where))
    friends = [other for other in play.stack(where) if other.side == unit.side]
    static = bool(friends) and any(each.type is Type.STATIC for each in (unit, *friends))
    cites = [Clause.STACKING, *[Clause.STATIC_STACKING] * static]
    return said("{unit:name} may stack in {hex:name}.", *cites, unit=unit.id, hex=where)


def _recovery(play: Play, unit: Unit, where: Hex) -> Note:
    hindered, items = is_hindered(play, unit), []
    if hindered:
        items.append(Item("Added to the Soviet roll", "+1", (Clause.SOVIET_RECOVERY,)))
    if unit.side == SOVIET:
        never = "It does not roll in its own impulse"
        items.append(Item(never, "", (Clause.NO_SOVIET_IMPULSE_RECOVERY,)))
    facts = {"unit": unit.id, "recover_on": play.numbers.recover_on - hindered}
    words = "When suppressed, {unit:name} recovers on a die of {recover_on} or less."
    # The sheet itself gives the number for a hindered Soviet unit.
    stated = hindered and facts["recover_on"] == 2
    return Note(
        words, (Clause.SOVIET_RECOVERY if stated else Clause.RECOVERY,), facts, tuple(items)
    )


INQUIRIES: dict[str, Inquiry] = {
    "fire": partial(_may_fire, "fire", Kind.AIMED),
    "moving-fire": partial(_may_fire, "moving-fire", Kind.MOVING),
    "zone-fire": _zone_fire,
    "entry-fire": _entry_fire,
    "close-fire": _close_fire,
    "sight": _sees,
    "stack": _may_stack,
    "recovery": _recovery,
}
