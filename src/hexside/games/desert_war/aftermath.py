"""The Mine Effects Phase, changes of weapon, and recovery from disruption."""

from typing import ClassVar, Self

from hexside.core.display import Prompt
from hexside.core.step import Automatic, Roll, Stake
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.fire import Attack
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.timing import Source
from hexside.games.desert_war.units import Unit


class MineEffects(Automatic[Play], frozen=True, tag="mine-effects"):
    def run(self, play: Play) -> None:
        play.track(barrages=())
        attacks = [Attack(Source.MINES, unit.id) for unit in play.by_id() if unit.mined]
        if attacks:
            play.note("The {phase} begins.", Clause.SEQUENCE, phase="Mine Effects Phase")
        play.push(*attacks, EndOfMineEffects())


class EndOfMineEffects(Automatic[Play], frozen=True, tag="end-of-mine-effects"):
    def run(self, play: Play) -> None:
        for unit in play.by_id():
            if unit.ordered != "change-weapon":
                continue
            if unit.hit:
                words = "{unit:name} was hit, and keeps its old counter."
                play.note(words, Clause.OLD_COUNTER, unit=unit.id)
            else:
                words = "{unit:name} has changed its weapon, and is now of class {weapon}."
                weapon = change_weapon(play, unit).weapon
                play.note(
                    words, Clause.WEAPON_CHANGE, Clause.OLD_COUNTER, unit=unit.id, weapon=weapon
                )


def change_weapon(play: Play, unit: Unit) -> Unit:
    new, old = play.charts.types[unit.other], play.charts.types[unit.type]
    printed = ("weapon", "attack", "range", "defense", "movement", "indirect", "other")
    return play.change(
        unit,
        type=new.id,
        name=unit.name.replace(old.name, new.name),
        label=unit.label.replace(old.label, new.label),
        **{field: getattr(new, field) for field in printed},
    )


class RecoveryPhase(Automatic[Play], frozen=True, tag="recovery-phase"):
    def run(self, play: Play) -> None:
        play.push(*(Recovery(unit.id) for unit in play.by_id() if unit.disruption and not unit.hit))


class Recovery(Roll[Play], frozen=True, tag="recovery"):
    rule: ClassVar[str] = Clause.RECOVERY
    unit: str

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = play.units[self.unit]
        return Prompt(title="Recovery", text=f"Roll for {unit.name or unit.id}.", chosen=(unit.id,))

    def mended(self, play: Play) -> Self | None:
        unit = play.units[self.unit]
        return self if unit.disruption and not unit.eliminated else None

    def stake(self, play: Play) -> Stake:
        return Stake(play.units[self.unit].side, "Recovery")

    def rolled(self, play: Play, die: int) -> None:
        unit = play.units[self.unit]
        level = unit.disruption - (die >= play.numbers.disruption.recover_on)
        play.change(unit, disruption=level)
        state = "recovers" if not level else "stays at level {disruption}"
        if 0 < level < unit.disruption:
            state = "falls to level {disruption}"
        words = f"Rolled {{die}}: {{unit:name}} {state}."
        play.note(words, Clause.UNDISRUPT, Clause.RECOVERY, die=die, unit=unit.id, disruption=level)
