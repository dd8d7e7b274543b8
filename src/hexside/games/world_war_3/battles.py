"""What land and naval combat share: declaring a battle, rolling for it and taking losses."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Self

from msgspec import Struct
from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note, Refused, counted, objection
from hexside.core.step import Decision, Effect, Reply, Roll, Stake, verb
from hexside.games.world_war_3.charts import Outcome, outcome_of
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import SHIPS, TWO_SIDED, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.odds import CombatTable


class Battle(Struct, frozen=True, omit_defaults=True):
    target: Hex
    attackers: tuple[str, ...] = ()
    defenders: tuple[str, ...] = ()
    """The ships attacked. On land, everyone in the hex defends."""
    transit: bool = False
    supply: str = ""
    """The counter from which a supply point is spent."""
    column: str = ""
    result: str = ""
    """Set only by override."""

    def table(self, play: Play) -> CombatTable:
        return play.charts.naval if self.defenders else play.charts.land

    def foes(self, play: Play, side: str) -> list[Unit]:
        if not self.defenders:
            return play.hostile_land(side, self.target)
        ships = [ship for ship in play.present(self.defenders) if ship.side != side]
        return ships if self.transit else [ship for ship in ships if ship.hex == self.target]

    def overruled(self, play: Play, what: str, value: str) -> "Battle":
        if what == "result":
            return replace(self, result=outcome_of(value, bool(self.defenders)).code())
        if value not in self.table(play).columns:
            raise InputError(unknown("column", value, self.table(play).columns))
        return replace(self, column=value)


def outlook(shift: int) -> str:
    return "{attack} against {defense}" + ", shifted {shift:+}" * bool(shift) + ": column {column}."


class Declaration(Decision[Play], frozen=True):
    title: ClassVar[str]
    battle: Battle

    def candidates(self, play: Play) -> list[Unit]:
        """At least every unit that could join."""
        raise NotImplementedError

    def objections_to_unit(self, play: Play, unit: Unit) -> Iterator[Note]:
        raise NotImplementedError

    def objections_to_resolving(self, play: Play) -> Iterator[Note]:
        if not self.battle.attackers:
            yield objection("Commit at least one unit first.", self.rule)

    def objections_to_withdrawing(self, play: Play, unit: Unit) -> Iterator[Note]:
        if unit.id not in self.battle.attackers:
            yield objection("{unit:name} is not in this attack.", self.rule, unit=unit.id)

    def preview(self, play: Play) -> Note:
        raise NotImplementedError

    def launch(self, play: Play, battle: Battle) -> None:
        """Push the roll. This step has finished."""
        raise NotImplementedError

    def able(self, play: Play) -> list[Unit]:
        others = [unit for unit in self.candidates(play) if unit.id not in self.battle.attackers]
        return [unit for unit in others if play.allows(self._to_committing(play, unit))]

    def offers(self, play: Play, side: str) -> list[Action]:
        actions = [Action("commit", unit.id) for unit in self.able(play)]
        if len(actions) > 1:
            actions.append(Action("commit-all"))
        if play.allows(self.objections_to_resolving(play)):
            actions.append(Action("resolve"))
        for unit in play.present(self.battle.attackers):
            if play.allows(self.objections_to_withdrawing(play, unit)):
                actions.append(Action("withdraw", unit.id))
        return [*actions, Action("cancel")]

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Transit attack" if self.battle.transit else self.title,
            text="Commit the units that attack, check the column, then resolve the attack.",
            chosen=self.battle.attackers,
            target=self.battle.target,
            unit_click="commit",
            cancel="cancel",
            chart=self.battle.table(play).chart(self.preview(play).facts.get("column", "")),
        )

    def mended(self, play: Play) -> Self | None:
        if not self.battle.foes(play, self.side):
            return None
        kept = [
            unit.id
            for unit in play.present(self.battle.attackers)
            if unit.side == self.side and play.allows(self.objections_to_unit(play, unit))
        ]
        return replace(self, battle=replace(self.battle, attackers=tuple(kept), supply=""))

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=self.battle.overruled(play, what, value))

    @verb("commit UNIT", effect=Effect.SELECTS)
    def commit(self, play: Play, side: str, action: Action) -> None:
        play.require(self._to_committing(play, play.units[action.unit]))
        self._enlist(play, [action.unit])

    @verb("commit-all", "Commit everything", Effect.SELECTS)
    def commit_all(self, play: Play, side: str, action: Action) -> None:
        able = [unit.id for unit in self.able(play)]
        if len(able) < 2:
            raise Refused(objection("Fewer than two more units could join.", self.rule))
        self._enlist(play, able)

    @verb("withdraw UNIT", effect=Effect.DROPS_ONE)
    def withdraw(self, play: Play, side: str, action: Action) -> None:
        play.require(self.objections_to_withdrawing(play, play.units[action.unit]))
        attackers = tuple(key for key in self.battle.attackers if key != action.unit)
        play.revise(battle=replace(self.battle, attackers=attackers, supply=""))
        play.note("{unit:name} leaves the attack.", self.rule, unit=action.unit)

    @verb("cancel", "Call it off", Effect.DROPS_ALL)
    def cancel(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The attack is called off.", self.rule)

    @verb("resolve", "Resolve the attack")
    def resolve(self, play: Play, side: str, action: Action) -> None:
        play.require(self.objections_to_resolving(play))
        assessment = self.preview(play)
        play.notes.append(assessment)
        for unit in play.present(self.battle.attackers):
            play.change(unit, fought=True)
        if not self.battle.transit:
            play.track(targets=(*play.tracks.targets, self.battle.target))
        play.finish()
        self.launch(play, replace(self.battle, column=assessment.facts["column"]))

    def _enlist(self, play: Play, units: Sequence[str]) -> None:
        play.revise(battle=replace(self.battle, attackers=(*self.battle.attackers, *units)))
        play.note("Committed: {units:name}.", self.rule, units=list(units))

    def _to_committing(self, play: Play, unit: Unit) -> Iterator[Note]:
        if unit.side != self.side or not unit.hex:
            words = "{unit:name} is not one of your units on the map."
            yield objection(words, self.rule, unit=unit.id)
        if unit.id in self.battle.attackers:
            yield objection("{unit:name} is already in this attack.", self.rule, unit=unit.id)
        yield from self.objections_to_unit(play, unit)


class BattleRoll(Roll[Play], frozen=True):
    side: str
    battle: Battle

    def apply(self, play: Play, outcome: Outcome) -> None:
        raise NotImplementedError

    def stake(self, play: Play) -> Stake:
        return Stake(self.side, "Naval attacks" if self.battle.defenders else "Land attacks")

    def proceed(self, play: Play) -> bool:
        if self.battle.result:
            play.finish()
            rule = play.setting.rulebook.table(TableRule.OVERRIDE)
            self._announce(play, "The result, by override, is", self.battle.result, rule)
        return bool(self.battle.result)

    def prompt(self, play: Play, side: str) -> Prompt:
        battle = self.battle
        return Prompt(
            title="Naval combat" if battle.defenders else "Land combat",
            text=f"Roll on the {battle.column} column.",
            chosen=battle.attackers,
            target=battle.target,
            chart=battle.table(play).chart(battle.column),
        )

    def mended(self, play: Play) -> Self | None:
        return self if self.battle.foes(play, self.side) else None

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=self.battle.overruled(play, what, value))

    def rolled(self, play: Play, die: int) -> None:
        column = self.battle.column
        result = self.battle.table(play).result(column, die)
        self._announce(play, "Rolled {die} on {column}.", result, self.rule, die=die, column=column)

    def _announce(self, play: Play, lead: str, result: str, rule: str, **facts: object) -> None:
        outcome = outcome_of(result)
        meaning = outcome.meaning(naval=bool(self.battle.defenders))
        play.note(lead + " {result}: {meaning}.", rule, result=result, meaning=meaning, **facts)
        self.apply(play, outcome)


class Losses(Decision[Play], frozen=True, tag="losses"):
    """Points lost on land or at sea, or hits on ships."""

    rule: ClassVar[str] = Clause.LOSSES
    reply: ClassVar[Reply] = Reply.LOSSES
    units: tuple[str, ...]
    hits: int
    torpedoes: bool = False

    def liable(self, play: Play) -> list[Unit]:
        units = [unit for unit in play.present(self.units) if unit.side == self.side]
        merchants = [unit for unit in units if unit.type is Type.MERCHANT]
        return merchants if self.torpedoes and merchants else units

    def proceed(self, play: Play) -> bool:
        liable = self.liable(play)
        if not liable or not self.hits:
            play.finish()
            return True
        kinds = {replace(unit, id="", name="", points=0) for unit in liable}
        lives = sum(u.points + (u.type in TWO_SIDED and not u.depleted) for u in liable)
        if len(kinds) > 1 and self.hits < lives:
            return False
        self._take(play, liable[0])
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("lose", unit.id) for unit in self.liable(play)]

    def prompt(self, play: Play, side: str) -> Prompt:
        afloat = any(unit.type in SHIPS for unit in self.liable(play))
        asked = "Choose a ship to take a hit" if afloat else "Choose a unit to lose a point"
        text = f"{asked}. Still to take: {counted(self.hits, 'hit' if afloat else 'point')}."
        return Prompt(title="Losses", text=text, unit_click="lose")

    @verb("lose UNIT", "Take the loss")
    def lose(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        if unit not in self.liable(play):
            if self.torpedoes and unit.hex and unit.id in self.units:
                raise Refused(objection("Submarines hit the merchants first.", Clause.SUBMARINES))
            raise Refused(
                objection("This loss cannot fall on {unit:name}.", self.rule, unit=unit.id)
            )
        self._take(play, unit)

    def _take(self, play: Play, unit: Unit) -> None:
        play.revise(hits=self.hits - 1)
        if unit.type in TWO_SIDED and not unit.depleted:
            play.change(unit, depleted=True)
            play.note("{unit:name} is depleted.", Clause.HITS, unit=unit.id)
        elif self.torpedoes and unit.type is Type.MERCHANT:
            play.lose_points(unit, play.numbers.naval.torpedoes, Clause.SUBMARINES)
        else:
            cause = Clause.HITS if unit.type in SHIPS else Clause.SEA_LIFT
            play.lose_points(unit, 1, Clause.LOSSES if unit.ashore else cause)
