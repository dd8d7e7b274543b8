"""The Movement Execution Phase. All units move in step, so no side and no unit goes first."""

from collections.abc import Sequence

from hexside.core.ruling import counted
from hexside.core.step import Automatic
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.combat import attacks_on_entering
from hexside.games.desert_war.fire import Attack, objections_to_firing
from hexside.games.desert_war.overrun import Overruns, free_to_move, overrun_hex
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.timing import Source, apply_counterattacks, end_movement_phase
from hexside.games.desert_war.units import ENEMY_OF, Unit, by_id
from hexside.hexes.labels import Hex


class Stride(Automatic[Play], frozen=True, tag="stride"):
    """One hex for every unit that is still moving, and then the fire that they draw."""

    number: int = 1

    def run(self, play: Play) -> None:
        apply_counterattacks(play)
        movers = by_id([unit for unit in play.units.values() if unit.path])
        if not movers:
            return
        if self.number == 1:
            play.note("The {phase} begins.", Clause.SEQUENCE, phase="Movement Execution Phase")
        free = free_to_move(play, movers, first_step=self.number == 1)
        moved = [_enter(play, unit) for unit in _unopposed(play, free)]
        if moved:
            words = "Step {step}: " + counted(len(moved), "unit moves", "units move") + " a hex."
            riders = [
                rider for unit in moved if unit.is_carrier and (rider := play.passenger(unit))
            ]
            play.note(
                words,
                Clause.COLLISION,
                step=self.number,
                moves={u.id: u.hex for u in moved + riders},
            )
        overrunning = tuple(unit.id for unit in moved if unit.hex == overrun_hex(unit))
        play.push(
            *(attack for unit in moved for attack in attacks_on_entering(play, unit)),
            Opportunities(tuple(unit.id for unit in moved)),
            *([Overruns(overrunning)] if overrunning else []),
            Stride(self.number + 1),
        )


class Opportunities(Automatic[Play], frozen=True, tag="opportunities"):
    moved: tuple[str, ...]

    def run(self, play: Play) -> None:
        watchers = sorted(
            u.id for u in play.units.values() if u.order and u.order.verb == "opportunity"
        )
        shots = [shot for unit in watchers for shot in self._best_shot(play, play.units[unit])]
        for shot in shots:
            play.change(play.units[shot.firer], order=None)
        play.push(*shots)

    def _best_shot(self, play: Play, watcher: Unit) -> list[Attack]:
        assert watcher.order is not None
        shots = []
        for target in map(play.units.__getitem__, self.moved):
            if target.hex and target.side != watcher.side:
                distance = play.board.distance(watcher.hex, target.hex)
                if distance <= int(watcher.order.words[0]) and play.allows(
                    objections_to_firing(play, watcher, target)
                ):
                    shot = Attack(Source.OPPORTUNITY, target.id, watcher.id)
                    best = -shot.superiority(play).total
                    shots.append((best, distance, target.hex, -target.value, target.id, shot))
        return [min(shots)[-1]] if shots else []


class EndOfMovement(Automatic[Play], frozen=True, tag="end-of-movement"):
    def run(self, play: Play) -> None:
        for unit in play.by_id():
            if unit.ordered == "dismount":
                play.change(unit, carrier="", mined=play.units[unit.carrier].mined)
                play.note(
                    "{unit:name} dismounts in {hex:name}.",
                    Clause.TRANSPORT,
                    unit=unit.id,
                    hex=unit.hex,
                )
            elif unit.order and unit.ordered == "mount":
                _mount(play, unit, play.units[unit.order.words[0]])
        end_movement_phase(play)


def _way_out(unit: Unit) -> Hex:
    """The hex beyond, for an overrunner about to go in. It must never be left inside."""
    return unit.path[1] if unit.path[0] == overrun_hex(unit) else ""


def _unopposed(play: Play, movers: Sequence[Unit]) -> list[Unit]:
    entering = {(unit.side, unit.path[0]) for unit in movers}
    # A way out is only an intention, so it stops nobody but another overrunner (7.78).
    ways_out = {unit.id: _way_out(unit) for unit in movers}
    wanted = entering | {(unit.side, ways_out[unit.id]) for unit in movers}

    def obstacle(unit: Unit) -> Hex | None:
        if unit.hex == overrun_hex(unit):
            return None
        enemy, ahead, beyond = ENEMY_OF[unit.side], unit.path[0], ways_out[unit.id]
        if (enemy, ahead) in entering or (not beyond and play.holds_enemy(unit.side, ahead)):
            return ahead
        if beyond and ((enemy, beyond) in wanted or play.holds_enemy(unit.side, beyond)):
            return beyond
        return None

    obstacles = [obstacle(unit) for unit in movers]
    for unit, where in zip(movers, obstacles, strict=True):
        if where is not None:
            words = "{unit:name} meets the enemy at {hex:name}, and stops."
            play.note(words, Clause.COLLISION, unit=unit.id, hex=where)
            play.change(unit, path=())
    return [unit for unit, where in zip(movers, obstacles, strict=True) if where is None]


def _enter(play: Play, unit: Unit) -> Unit:
    where, rest = unit.path[0], unit.path[1:]
    if not rest and overrun_hex(unit):
        play.track(completed=(*play.tracks.completed, unit.id))
    return play.drive(unit, where, path=rest, mined=unit.mined or play.terrain.is_mined(where))


def _mount(play: Play, unit: Unit, carrier: Unit) -> None:
    if carrier.hex == unit.hex:
        play.change(unit, carrier=carrier.id, entrenched=False)
        words = "{unit:name} mounts {carrier:name}."
    else:
        words = "{unit:name} cannot mount: {carrier:name} has not come."
    play.note(words, Clause.TRANSPORT, unit=unit.id, carrier=carrier.id)
