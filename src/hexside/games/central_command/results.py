"""The roll, and what it costs each side."""

from typing import ClassVar

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Decision, Reply, Roll, Stake, Step, verb
from hexside.games.central_command.advance import OpenAdvance
from hexside.games.central_command.charts import MEANINGS, read_result
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.odds import Combat, assess
from hexside.games.central_command.position import Play
from hexside.games.central_command.retreat import Retreat
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import ENEMY_OF, IRANIAN, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.shares import percent
from hexside.mechanics.zones import ENEMY


def provoke(play: Play, side: str, target: Hex) -> None:
    for unit in play.stack(target):
        if unit.side == IRANIAN:
            play.change(unit, side=ENEMY_OF[side])
            words = "{unit:name} is attacked, and joins the {joins:name} side."
            play.note(words, Clause.GARRISONS, unit=unit.id, joins=ENEMY_OF[side])
            play.take(ENEMY_OF[side], target)


def overruled(play: Play, battle: Battle, what: str, value: str) -> Battle:
    columns = play.charts.table(battle.target).columns
    if what == "result":
        return replace(battle, result=read_result(value))
    if value not in columns:
        raise InputError(unknown("column", value, columns))
    return replace(battle, column=value)


class CombatRoll(Roll[Play], frozen=True, tag="combat-roll"):
    rule: ClassVar[str] = Clause.ODDS
    side: str
    battle: Battle

    def proceed(self, play: Play) -> bool:
        if not (
            play.contact(self.side, self.battle.target) & ENEMY
            and play.present(self.battle.attackers)
        ):
            play.finish()
        elif self.battle.result:
            play.finish()
            rule = play.setting.rulebook.table(TableRule.OVERRIDE)
            self._apply(play, self.battle.result, "By override, {result}: {meaning}.", rule)
        else:
            return False
        return True

    def preview(self, play: Play) -> Note:
        return assess(Combat.of(play, self.side, self.battle))

    def prompt(self, play: Play, side: str) -> Prompt:
        column = self.preview(play).facts["column"]
        return Prompt(
            title="Ground combat",
            text=f"Roll on the {column} column.",
            chosen=self.battle.attackers,
            target=self.battle.target,
            chart=play.charts.table(self.battle.target).chart(column),
        )

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=overruled(play, self.battle, what, value))

    def stake(self, play: Play) -> Stake:
        return Stake(self.side, "Combat")

    def rolled(self, play: Play, die: int) -> None:
        assessment = self.preview(play)
        play.notes.append(assessment)
        total = die + assessment.facts["modifier"]
        result = play.charts.table(self.battle.target).result(assessment.facts["column"], total)
        self._apply(
            play,
            result,
            "Rolled {die}, making {total}. {result}: {meaning}.",
            Clause.RESULTS,
            die=die,
            total=total,
        )

    def _apply(self, play: Play, result: str, words: str, clause: str, **facts: int) -> None:
        play.note(words, clause, result=result, meaning=MEANINGS[result], **facts)
        combat, target = Combat.of(play, self.side, self.battle), self.battle.target
        attackers = tuple(unit.id for unit in combat.attackers)
        defenders = tuple(unit.id for unit in combat.defenders)
        steps: list[Step[Play]] = []
        if result in ("AX", "EX") and attackers:
            steps.append(Losses(self.side, attackers, _price(play, combat, result)))
        if result in ("EX", "DE"):
            for unit in combat.defenders:
                play.eliminate(unit)
                play.note("{unit:name} is eliminated.", Clause.RESULTS, unit=unit.id)
        elif result == "AR":
            steps.append(Retreat(self.side, target, attackers, 1))
        elif result != "NE":
            length = 1 if result == "AX" else int(result[1])
            steps.append(Retreat(ENEMY_OF[self.side], target, defenders, length))
        play.track(paths=())
        play.push(*steps, OpenAdvance(self.side, target, attackers, result, self.battle.overrun))


def _price(play: Play, combat: Combat, result: str) -> int:
    reverse = play.options.readings["exchange-strength"] == "reverse"
    printed = sum(u.reverse[1] if reverse and u.reverse else u.defense for u in combat.defenders)
    price = printed if result == "EX" else percent(printed, play.numbers.combat.ax)
    words = "The defenders' printed strength is {printed}, so the attacker must lose {price}."
    play.note(words, Clause.EXCHANGE, printed=printed, price=price)
    return price


class Losses(Decision[Play], frozen=True, tag="losses"):
    rule: ClassVar[str] = Clause.EXCHANGE
    reply: ClassVar[Reply] = Reply.LOSSES
    units: tuple[str, ...]
    strength: int

    def proceed(self, play: Play) -> bool:
        liable = play.present(self.units)
        strengths = [unit.attack for unit in liable]
        if not liable or self.strength <= 0:
            play.finish()
        elif sum(strengths) - min(strengths) < self.strength:
            self._lose(play, min(liable, key=lambda unit: unit.attack))
        else:
            return False
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("lose", unit.id) for unit in play.present(self.units)]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"You must lose {self.strength} more attack strength. Choose a unit."
        return Prompt(title="Losses", text=text, unit_click="lose")

    @verb("lose UNIT", "Eliminate")
    def lose(self, play: Play, side: str, action: Action) -> None:
        if play.units[action.unit] not in play.present(self.units):
            raise Refused(
                objection("{unit:name} was not in the attack.", self.rule, unit=action.unit)
            )
        self._lose(play, play.units[action.unit])

    def _lose(self, play: Play, unit: Unit) -> None:
        play.revise(strength=self.strength - unit.attack)
        play.eliminate(unit)
        play.note("{unit:name} is eliminated.", self.rule, unit=unit.id)
