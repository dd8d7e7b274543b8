"""Overruns as they are carried out: who is caught, the attack, and the counterattack."""

from collections.abc import Sequence
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Refused, objection
from hexside.core.step import Automatic, Decision, Reply, verb
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.fire import COUNTERATTACK_SUPERIORITY, Attack, effectiveness
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.timing import Source
from hexside.games.desert_war.units import Unit
from hexside.hexes.labels import Hex


def overrun_hex(unit: Unit) -> Hex:
    return unit.order.hex if unit.order and unit.order.verb == "overrun" else ""


def _overrunners(play: Play, unit: Unit) -> list[Unit]:
    """The enemies plotted to overrun the hex where a unit began its move."""
    if not unit.order or unit.path != unit.order.words:
        return []
    threats = play.tracks.threatened.get(unit.hex, ())
    return [play.units[other] for other in threats if play.units[other].side != unit.side]


def free_to_move(play: Play, movers: Sequence[Unit], *, first_step: bool) -> list[Unit]:
    """Those that take the next step. Infantry on foot waits to see how an overrun of it ends."""
    if not play.tracks.threatened:
        return list(movers)
    free = []
    for unit in movers:
        overrunners = _overrunners(play, unit)
        if not overrunners:
            free.append(unit)
        elif unit.is_vehicle:
            words = "{unit:name} drives off, although its hex is to be overrun."
            play.note(words, Clause.VEHICLES_DRIVE_OFF, unit=unit.id)
            free.append(unit)
        elif any(other.id in play.tracks.completed for other in overrunners):
            words = "{unit:name} was overrun on foot, and does not move."
            play.note(words, Clause.FOOT_IS_CAUGHT, unit=unit.id)
            play.change(unit, order=None, path=())
        elif not any(other.path and overrun_hex(other) for other in overrunners):
            words = "The overrun of its hex has failed, so {unit:name} moves."
            play.note(words, Clause.FOOT_IS_CAUGHT, unit=unit.id)
            free.append(unit)
        elif first_step:
            words = "{unit:name} is on foot, and cannot move unless the overrun of its hex fails."
            play.note(words, Clause.FOOT_IS_CAUGHT, unit=unit.id)
    return free


class Overruns(Automatic[Play], frozen=True, tag="overruns"):
    """Those who have just entered their target hex, and lived, attack whoever is still there."""

    entered: tuple[str, ...]

    def run(self, play: Play) -> None:
        attacks, overrun_by = [], dict[str, tuple[str, ...]]()
        for unit in map(play.units.__getitem__, self.entered):
            if unit.eliminated:
                continue
            targets = [other for other in play.targets(unit.hex) if other.side != unit.side]
            if not targets:
                play.note("{unit:name} finds nobody to overrun.", Clause.OVERRUN, unit=unit.id)
            for target in targets:
                overrun_by[target.id] = (*overrun_by.get(target.id, ()), unit.id)
                if effectiveness(play, unit, target) is not None:
                    attacks.append(Attack(Source.OVERRUN, target.id, unit.id))
        replies = [Counterattack(play.units[u].side, u, by) for u, by in sorted(overrun_by.items())]
        play.push(*attacks, *(replies if play.applies(Clause.COUNTERATTACK) else ()))


class Counterattack(Decision[Play], frozen=True, tag="counterattack"):
    rule: ClassVar[str] = Clause.COUNTERATTACK
    reply: ClassVar[Reply] = Reply.REACTIONS
    unit: str
    overrunners: tuple[str, ...]

    def proceed(self, play: Play) -> bool:
        silenced = (
            play.options.readings["dead-counterattack"] == "no" and play.units[self.unit].eliminated
        )
        if silenced or self.unit in play.tracks.countered or not self._targets(play):
            play.finish()
            return True
        return False

    def offers(self, play: Play, side: str) -> list[Action]:
        return [*(Action("counterattack", unit) for unit in self._targets(play)), Action("pass")]

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = play.units[self.unit]
        text = f"{unit.name or unit.id} has been overrun. It may counterattack once, at -2."
        table = play.charts.table
        return Prompt(
            title="Counterattack",
            text=text,
            chosen=(unit.id,),
            unit_click="counterattack",
            chart=table.chart(table.column(COUNTERATTACK_SUPERIORITY)),
        )

    @verb("counterattack UNIT")
    def counterattack(self, play: Play, side: str, action: Action) -> None:
        if action.unit not in self._targets(play):
            words = "It can counterattack only {units:name}."
            raise Refused(objection(words, self.rule, units=self._targets(play)))
        words = "{unit:name} will counterattack {target:name}, now that the overrun is resolved."
        play.note(words, self.rule, Clause.COUNTERATTACK_TIMING, unit=self.unit, target=action.unit)
        play.track(countered=(*play.tracks.countered, self.unit))
        play.finish()
        play.push(Attack(Source.COUNTERATTACK, action.unit, self.unit))

    @verb("pass", "Do not counterattack")
    def decline(self, play: Play, side: str, action: Action) -> None:
        play.note("{unit:name} does not counterattack.", self.rule, unit=self.unit)
        play.finish()

    def _targets(self, play: Play) -> list[str]:
        return [unit for unit in self.overrunners if not play.units[unit].eliminated]
