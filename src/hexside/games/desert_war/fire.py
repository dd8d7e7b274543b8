"""Attack superiority, and the roll that every kind of attack comes to."""

from collections.abc import Iterator
from typing import ClassVar, Self

from hexside.core.display import Prompt
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note, limit, objection
from hexside.core.step import Roll, Stake
from hexside.games.desert_war.charts import ELIMINATED, meaning, read_result
from hexside.games.desert_war.clauses import Clause
from hexside.games.desert_war.position import Play
from hexside.games.desert_war.timing import Source, suffer
from hexside.games.desert_war.units import Kind, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import Tally

COUNTERATTACK_SUPERIORITY = -2

_WORDS = {
    Source.DIRECT: ("{firer:name} fires at {target:name}", Clause.DIRECT),
    Source.IMPACT: ("H fire from {firer:name} strikes {target:name}", Clause.H_FIRE_TWICE),
    Source.ENTRY: ("{target:name} enters the H fire from {firer:name}", Clause.H_FIRE_TWICE),
    Source.OPPORTUNITY: ("{firer:name} takes its opportunity at {target:name}", Clause.OPPORTUNITY),
    Source.OVERRUN: ("{firer:name} overruns {target:name}", Clause.OVERRUN),
    Source.COUNTERATTACK: ("{firer:name} counterattacks {target:name}", Clause.COUNTERATTACK),
    Source.MINES: ("Mines attack {target:name}", Clause.MINES),
}


def objections_to_aiming(
    play: Play, firer: Unit, where: Hex, *, unseen: bool = False
) -> Iterator[Note]:
    distance = play.board.distance(firer.hex, where)
    if distance > firer.range:
        words = "{hex:name} is {distance} hexes away, and {unit:name} has a range of {range}."
        rule = Clause.H_FIRE if firer.weapon == "H" else Clause.DIRECT
        yield limit(words, rule, hex=where, unit=firer.id, distance=distance, range=firer.range)
    if not unseen:
        yield from objections_to_seeing(play, firer, where)


def objections_to_seeing(play: Play, unit: Unit, where: Hex) -> Iterator[Note]:
    if not play.terrain.sight.sees(unit.hex, where):
        yield limit("{unit:name} cannot see {hex:name}.", Clause.SIGHT, unit=unit.id, hex=where)


def objections_to_shooting(firer: Unit) -> Iterator[Note]:
    if firer.weapon == "H":
        yield objection("{unit:name} makes only H fire.", Clause.H_FIRE, unit=firer.id)
    elif not firer.weapon:
        yield objection("{unit:name} is unarmed.", Clause.DIRECT, unit=firer.id)


def objections_to_firing(play: Play, firer: Unit, target: Unit) -> Iterator[Note]:
    yield from objections_to_shooting(firer)
    if target.side == firer.side or not target.hex:
        yield objection("{unit:name} is not an enemy on the map.", Clause.DIRECT, unit=target.id)
    if target.carrier:
        words = "{unit:name} is a passenger; fire at {carrier:name}."
        yield objection(words, Clause.DIRECT, unit=target.id, carrier=target.carrier)
    yield from objections_to_aiming(play, firer, target.hex)
    if effectiveness(play, firer, target) is None:
        words = "At that range, class {weapon} cannot harm a {target} target."
        also = [Clause.HARD_CARRIERS] if target.kind is Kind.APC and play.is_hard(target) else []
        yield limit(
            words, Clause.WEAPONS, *also, weapon=firer.weapon, target=_hardness(play, target)
        )


def effectiveness(play: Play, firer: Unit, target: Unit) -> int | None:
    distance = play.board.distance(firer.hex, target.hex)
    return play.charts.weapons.effect(firer.weapon, play.is_hard(target), distance)


class Attack(Roll[Play], frozen=True, tag="attack"):
    rule: ClassVar[str] = Clause.FIRE
    source: Source
    target: str
    firer: str = ""
    strength: int = 0
    """Of H fire, which may outlast its firer."""
    cites: tuple[str, ...] = ()
    """Further clauses that brought it about."""
    column: str = ""
    result: str = ""
    """Either of these two is set only by an override."""

    def superiority(self, play: Play) -> Tally:
        target, tally = play.units[self.target], Tally()
        if self.source is Source.COUNTERATTACK:
            tally.add(
                COUNTERATTACK_SUPERIORITY, "Always, for a counterattack", Clause.COUNTERATTACK
            )
        elif self.source is Source.MINES:
            mines = play.numbers.mines
            tally.add(mines.vehicle if target.is_vehicle else mines.foot, "Mines", Clause.MINES)
        else:
            self._add_attack(play, tally, target)
            _take_defense(play, tally, target)
        if self.source in (Source.OVERRUN, Source.COUNTERATTACK):
            pair = (target, play.units[self.firer])
            if any(play.passenger(unit) for unit in pair):
                tally.remark("A carrier and its passenger are one unit", Clause.ONE_IN_OVERRUN)
        return tally

    def preview(self, play: Play) -> Note | None:
        return None if play.units[self.target].eliminated else self.odds(play)

    def odds(self, play: Play) -> Note:
        tally, table = self.superiority(play), play.charts.table
        column = self.column or table.column(tally.total)
        words, clause = _WORDS[self.source]
        facts = {"target": self.target, "hex": play.units[self.target].hex}
        if self.firer:
            facts |= {"firer": self.firer, "origin": play.units[self.firer].hex}
        odds = {"superiority": tally.total, "column": column, "chances": table.chances(column)}
        return Note(
            words + ": superiority {superiority:+}.",
            (clause, *self.cites),
            facts | odds,
            tuple(tally.items),
        )

    def prompt(self, play: Play, side: str) -> Prompt:
        column = self.odds(play).facts["column"]
        return Prompt(
            title="Attack",
            text=f"Roll on the {column} column.",
            target=play.units[self.target].hex,
            chart=play.charts.table.chart(column),
        )

    def proceed(self, play: Play) -> bool:
        if play.units[self.target].eliminated:
            play.finish()
        elif self.result:
            play.finish()
            rule = play.setting.rulebook.table(TableRule.OVERRIDE)
            self._resolve(play, self.result, "By override, {result}: {meaning}.", rule)
        else:
            return False
        return True

    def mended(self, play: Play) -> Self | None:
        aimed = self.source in (Source.DIRECT, Source.OPPORTUNITY, Source.OVERRUN)
        return None if aimed and play.units[self.firer].eliminated else self

    def overrule(self, play: Play, what: str, value: str) -> None:
        if what == "result":
            play.revise(result=read_result(value))
        elif value in play.charts.table.columns:
            play.revise(column=value)
        else:
            raise InputError(unknown("column", value, play.charts.table.columns))

    def stake(self, play: Play) -> Stake:
        if self.source is Source.MINES:
            return Stake(play.units[self.target].side, "Mines", high_is_good=False)
        side = play.units[self.firer].side
        if side == play.units[self.target].side:
            return Stake(side, "H fire on its own units", high_is_good=False)
        return Stake(side, "Attacks")

    def rolled(self, play: Play, die: int) -> None:
        column = self.column or play.charts.table.column(self.superiority(play).total)
        result = play.charts.table.result(column, die)
        self._resolve(play, result, "Rolled {die}. {result}: {meaning}.", Clause.FIRE, die=die)

    def _resolve(self, play: Play, result: str, words: str, clause: str, **facts: object) -> None:
        play.notes.append(self.odds(play))
        cites = [clause]
        if self.source is Source.DIRECT and ELIMINATED in play.units[self.firer].held:
            words = "{firer:name} has been destroyed, but fires as plotted. " + words
            cites.append(Clause.FIRE_TOGETHER)
            facts["firer"] = self.firer
        play.note(words, *cites, result=result, meaning=meaning(result), **facts)
        suffer(play, play.units[self.target], result, self.source)

    def _add_attack(self, play: Play, tally: Tally, target: Unit) -> None:
        if self.source in (Source.IMPACT, Source.ENTRY):
            tally.add(
                self.strength, "H fire, with no weapons effectiveness", Clause.H_FIRE_UNMODIFIED
            )
            return
        firer = play.units[self.firer]
        distance = max(1, play.board.distance(firer.hex, target.hex))
        label = f"Class {firer.weapon} against a {_hardness(play, target)} target at {distance}"
        if play.is_hard(target) or firer.attack <= play.numbers.fire.soft_limit:
            tally.add(firer.attack, "Attack")
        else:
            tally.add(
                play.numbers.fire.soft_limit, "Attack, at its most against soft", Clause.WEAPONS
            )
        tally.add(effectiveness(play, firer, target) or 0, label, Clause.WEAPONS)
        if self.source is Source.OVERRUN and not play.is_hard(target):
            tally.add(play.numbers.overrun.soft_bonus, "Overrunning a soft target", Clause.OVERRUN)


def _take_defense(play: Play, tally: Tally, target: Unit) -> None:
    if target.ordered == "change-weapon":
        tally.add(-target.defense, "Defence, of the old counter", Clause.OLD_COUNTER)
    elif target.kind is Kind.APC and play.is_hard(target):
        tally.add(-target.defense, "Defence, as a hard target", Clause.HARD_CARRIERS)
    else:
        tally.add(-target.defense, "Defence")
    if cover := play.terrain.cover[target.hex]:
        tally.add(-cover, "Terrain", Clause.COVER)
    if target.entrenched:
        tally.add(-play.numbers.cover.entrenchment, "Entrenched", Clause.COVER)
    if play.has_old_wreck(target.hex):
        tally.add(-play.numbers.cover.wreck, "A wreck in the hex", Clause.COVER)


def _hardness(play: Play, unit: Unit) -> str:
    return "hard" if play.is_hard(unit) else "soft"
