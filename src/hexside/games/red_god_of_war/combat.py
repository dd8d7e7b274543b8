"""The combat phase: declaring an attack, and rolling for it."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Decision, Effect, Roll, Stake, verb
from hexside.games.red_god_of_war.allowance import end_move, movement_left
from hexside.games.red_god_of_war.attackers import (
    able_to_begin,
    able_to_join,
    neighbours,
    objections_to_attacking,
    objections_to_target,
    open_attacks,
    stocked_hqs,
)
from hexside.games.red_god_of_war.charts import outcome_of
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.odds import Battle, Combat, assess, fresh_armies
from hexside.games.red_god_of_war.overrun import overrun_cost
from hexside.games.red_god_of_war.position import Play
from hexside.games.red_god_of_war.results import apply_result
from hexside.games.red_god_of_war.supply import objections_to_hq
from hexside.games.red_god_of_war.units import Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY

DONE, RESOLVE, CANCEL = map(Action, ("done", "resolve", "cancel"))


def declare(play: Play, side: str, target: Hex, *, overrun: bool = False) -> None:
    rule, battle = Clause.OVERRUN if overrun else Clause.ATTACK, Battle(target, overrun)
    play.require(objections_to_target(play, side, battle))
    if not able_to_begin(play, side, target, overrun):
        near = neighbours(play, side, target)
        # The reason given is that of the unit which came nearest to being able.
        near.sort(key=lambda u: (u.id not in play.tracks.active, u.is_hq))
        if not near:
            raise Refused(objection("You have no unit next to {hex:name}.", rule, hex=target))
        admitted = (u for u in near if play.admits(objections_to_attacking(play, side, u, battle)))
        play.require(objections_to_attacking(play, side, next(admitted, near[0]), battle))
    play.push(Declaration(side, battle))
    words = (
        "An overrun of {hex:name} is declared."
        if overrun
        else "An attack on {hex:name} is declared."
    )
    play.note(words, rule, hex=target)


class CombatPhase(Decision[Play], frozen=True, tag="combat"):
    rule: ClassVar[str] = Clause.ATTACK
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [*open_attacks(play, side), DONE]

    def is_idle(self, play: Play) -> bool:
        return not open_attacks(play, self.side)

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        battles = [Battle(action.hex) for action in self.offers(play, side) if action.hex]
        able = (unit for battle in battles for unit in able_to_join(play, side, battle))
        return list(dict.fromkeys(able))

    def prompt(self, play: Play, side: str) -> Prompt:
        text = "Choose an enemy hex to attack, or end the phase."
        return Prompt(title="Combat", text=text, hex_click="attack")

    @verb("attack HEX", effect=Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        declare(play, side, action.hex)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase="combat")


class Declaration(Decision[Play], frozen=True, tag="declaration"):
    rule: ClassVar[str] = Clause.ATTACK
    battle: Battle

    def offers(self, play: Play, side: str) -> list[Action]:
        battle = self.battle
        actions = [Action("commit", unit) for unit in able_to_join(play, side, battle)]
        if battle.attackers:
            for hq in () if battle.supply_from else stocked_hqs(play, side, battle.attackers):
                if play.allows(self._to_spending(play, hq)):
                    actions.append(Action("spend-supply", hq.id))
            actions.append(RESOLVE)
            actions += [Action("withdraw", unit) for unit in battle.attackers]
        actions.append(CANCEL)
        return actions

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return able_to_join(play, side, self.battle)

    def prompt(self, play: Play, side: str) -> Prompt:
        preview = self.preview(play)
        return Prompt(
            title="Overrun" if self.battle.overrun else "Combat",
            text="Commit the units that attack, check the odds, then resolve the attack.",
            chosen=self.battle.attackers,
            target=self.battle.target,
            unit_click="commit",
            cancel="cancel",
            chart=play.charts.table.chart(preview.facts.get("column", "")),
        )

    def preview(self, play: Play) -> Note:
        return assess(Combat.of(play, self.side, self.battle))

    def mended(self, play: Play) -> Self | None:
        if not play.contact(self.side, self.battle.target) & ENEMY:
            return None
        battle = replace(self.battle, attackers=(), supply_from="")
        for unit in play.present(self.battle.attackers):
            if play.admits(objections_to_attacking(play, self.side, unit, battle)):
                battle = replace(battle, attackers=(*battle.attackers, unit.id))
        return replace(self, battle=self._with_supply(play, battle))

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=_overruled(play, self.battle, what, value))

    @verb("commit UNIT", effect=Effect.SELECTS)
    def commit(self, play: Play, side: str, action: Action) -> None:
        play.require(objections_to_attacking(play, side, play.units[action.unit], self.battle))
        play.revise(battle=replace(self.battle, attackers=(*self.battle.attackers, action.unit)))
        play.note("{unit:name} joins the attack.", self.rule, unit=action.unit)

    @verb("withdraw UNIT", effect=Effect.DROPS_ONE)
    def withdraw(self, play: Play, side: str, action: Action) -> None:
        if action.unit not in self.battle.attackers:
            raise Refused(
                objection("{unit:name} is not in this attack.", self.rule, unit=action.unit)
            )
        attackers = tuple(unit for unit in self.battle.attackers if unit != action.unit)
        battle = replace(self.battle, attackers=attackers, supply_from="")
        play.revise(battle=self._with_supply(play, battle))
        play.note("{unit:name} leaves the attack.", self.rule, unit=action.unit)

    @verb("spend-supply UNIT", "Spend a supply point", Effect.SELECTS)
    def spend_supply(self, play: Play, side: str, action: Action) -> None:
        play.require(self._to_spending(play, play.units[action.unit]))
        play.revise(battle=replace(self.battle, supply_from=action.unit))
        play.note("{hq:name} will spend a supply point.", Clause.SUPPLY_POINTS, hq=action.unit)

    @verb("cancel", "Call it off", Effect.DROPS_ALL)
    def cancel(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The attack is called off.", self.rule)

    @verb("resolve", "Resolve the attack")
    def resolve(self, play: Play, side: str, action: Action) -> None:
        battle = self.battle
        if not battle.attackers:
            raise Refused(objection("Commit at least one unit first.", self.rule))
        combat = Combat.of(play, side, battle)
        assessment = assess(combat)
        play.notes.append(assessment)
        for hq in fresh_armies(combat):
            play.change(hq, has_attacked=True)
        if battle.supply_from:
            hq = play.units[battle.supply_from]
            play.change(hq, supply_points=hq.supply_points - 1)
        play.track(attacked=play.tracks.attacked + battle.attackers)
        if battle.overrun:
            for unit in combat.attackers:
                cost = overrun_cost(play, unit, battle.target)
                end_move(play, unit, cost if isinstance(cost, int) else movement_left(play, unit))
        else:
            play.track(targets=(*play.tracks.targets, battle.target))
        play.finish()
        play.push(CombatRoll(side, replace(battle, column=assessment.facts["column"])))

    def _to_spending(self, play: Play, hq: Unit) -> Iterator[Note]:
        if self.battle.supply_from:
            yield objection("An attack gets one supply point at most.", Clause.MOD_SUPPLY)
        yield from objections_to_hq(self.side, hq, Clause.MOD_SUPPLY)
        if not hq.supply_points:
            words = "{hq:name} has no supply point to spend."
            yield objection(words, Clause.SUPPLY_POINTS, Clause.MOD_SUPPLY, hq=hq.id)
        if not any(play.in_range(hq, unit.hex) for unit in play.present(self.battle.attackers)):
            words = "No committed attacker is within the range of {hq:name}."
            yield limit(words, Clause.SUPPLY_POINTS, hq=hq.id)

    def _with_supply(self, play: Play, battle: Battle) -> Battle:
        """The changed battle, keeping this one's supply point if its HQ can still give it."""
        hq = self.battle.supply_from
        if hq and play.allows(Declaration(self.side, battle)._to_spending(play, play.units[hq])):
            return replace(battle, supply_from=hq)
        return battle


class CombatRoll(Roll[Play], frozen=True, tag="combat-roll"):
    rule: ClassVar[str] = Clause.ODDS
    side: str
    battle: Battle

    def proceed(self, play: Play) -> bool:
        result = self.battle.result
        if result:
            play.finish()
            play.note(
                "The result, by override, is {result}: {meaning}.",
                play.setting.rulebook.table(TableRule.OVERRIDE),
                result=result,
                meaning=outcome_of(result).meaning(),
            )
            apply_result(play, self.side, self.battle, outcome_of(result))
        return bool(result)

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Combat",
            text=f"Roll on the {self.battle.column} column.",
            chosen=self.battle.attackers,
            target=self.battle.target,
            chart=play.charts.table.chart(self.battle.column),
        )

    def mended(self, play: Play) -> Self | None:
        return self if play.contact(self.side, self.battle.target) & ENEMY else None

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=_overruled(play, self.battle, what, value))

    def stake(self, play: Play) -> Stake:
        return Stake(self.side, "Attacks")

    def rolled(self, play: Play, die: int) -> None:
        result = play.charts.table.result(self.battle.column, die)
        play.note(
            "Rolled {die} on {column}. {result}: {meaning}.",
            Clause.RESULTS,
            die=die,
            column=self.battle.column,
            result=result,
            meaning=outcome_of(result).meaning(),
        )
        apply_result(play, self.side, self.battle, outcome_of(result))


def _overruled(play: Play, battle: Battle, what: str, value: str) -> Battle:
    if what == "result":
        return replace(battle, result=outcome_of(value).code())
    if value not in play.charts.table.columns:
        raise InputError(unknown("column", value, play.charts.table.columns))
    return replace(battle, column=value)
