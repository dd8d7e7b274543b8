"""The land combat phase."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Decision, Effect, verb
from hexside.games.world_war_3.aftermath import Aftermath, Retreat
from hexside.games.world_war_3.battles import Battle, BattleRoll, Declaration, Losses
from hexside.games.world_war_3.charts import Outcome
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.land_odds import assess, objections_to_target
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import ARMIES, Type, Unit
from hexside.hexes.labels import Hex


def objections_to_attacking(play: Play, unit: Unit, target: Hex) -> Iterator[Note]:
    if unit.type not in ARMIES:
        yield objection("{unit:name} cannot attack on land.", Clause.LAND_COMBAT, unit=unit.id)
    if unit.fought:
        yield limit("{unit:name} has attacked in this phase.", Clause.LAND_COMBAT, unit=unit.id)
    if unit.sailed and not unit.origin:
        yield limit("{unit:name} came by sea this turn.", Clause.SEA_LIFT, unit=unit.id)
    yield from objections_to_target(play, unit, target)


def at_hand(play: Play, side: str, target: Hex) -> list[Unit]:
    hexes = (target, *play.board.neighbours[target])
    return [u for where in hexes for u in play.stack(where) if u.side == side and u.ashore]


class LandCombat(Decision[Play], frozen=True, tag="land-combat"):
    rule: ClassVar[str] = Clause.LAND_COMBAT
    is_phase: ClassVar[bool] = True

    def targets(self, play: Play) -> dict[Hex, bool]:
        """The hexes that can be attacked, and whether each must be."""
        basis = self.side, play.tracks, play.armies.copy()
        return play.recall("targets", basis, self._targets, play)

    def _targets(self, play: Play) -> dict[Hex, bool]:
        found: dict[Hex, bool] = {}
        side, steps = self.side, play.world.steps
        held = {u.hex for enemy in play.armies if enemy != side for u in play.troops(enemy)}
        held.difference_update(play.tracks.targets)
        for unit in play.troops(side):
            if unit.type in ARMIES and not unit.fought:
                for where in held.intersection((unit.hex,) if unit.origin else steps[unit.hex]):
                    objections = objections_to_attacking(play, unit, where)
                    if play.hostile_land(side, where) and play.allows(objections):
                        found[where] = found.get(where, False) or bool(unit.origin)
        return dict(sorted(found.items()))

    def offers(self, play: Play, side: str) -> list[Action]:
        targets = self.targets(play)
        attacks = [Action("attack", hex=where) for where in targets]
        return attacks if any(targets.values()) else [*attacks, Action("done")]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        battles = (LandDeclaration(side, Battle(where)) for where in self.targets(play))
        return list(dict.fromkeys(unit.id for each in battles for unit in each.able(play)))

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        """The column if everything were committed."""
        hints = {}
        for where in self.targets(play):
            able = LandDeclaration(side, Battle(where)).able(play)
            battle = Battle(where, tuple(unit.id for unit in able))
            hints[Action("attack", hex=where)] = assess(play, side, battle).facts["column"]
        return hints

    def prompt(self, play: Play, side: str) -> Prompt:
        due = [where for where, must in self.targets(play).items() if must]
        ending = f". The invaders of {due[0]} must attack." if due else ", or end the phase."
        text = "Choose an enemy hex to attack" + ending
        return Prompt(title="Land combat", text=text, hex_click="attack")

    @verb("attack HEX", effect=Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        target = action.hex
        if not play.hostile_land(side, target):
            raise Refused(objection("{hex:name} holds no enemy land unit.", self.rule, hex=target))
        if target in play.tracks.targets:
            play.require([limit("{hex:name} has been attacked already.", self.rule, hex=target)])
        able = LandDeclaration(side, Battle(target)).able(play)
        if not able:
            near = sorted(at_hand(play, side, target), key=lambda u: u.type not in ARMIES)
            if not near:
                raise Refused(
                    objection("You have no army next to {hex:name}.", self.rule, hex=target)
                )
            admitted = (u for u in near if play.admits(objections_to_attacking(play, u, target)))
            play.require(objections_to_attacking(play, next(admitted, near[0]), target))
        invaders = tuple(unit.id for unit in able if unit.origin)
        play.push(LandDeclaration(side, Battle(target, invaders)))
        play.note("An attack on {hex:name} is declared.", self.rule, hex=target)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        for where, must in self.targets(play).items():
            if must:
                words = "The invaders of {hex:name} must attack it."
                raise Refused(objection(words, Clause.INVASION, hex=where))
        play.finish()
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase="land combat")


class LandDeclaration(Declaration, frozen=True, tag="land-declaration"):
    rule: ClassVar[str] = Clause.LAND_COMBAT
    title: ClassVar[str] = "Land combat"

    def candidates(self, play: Play) -> list[Unit]:
        return at_hand(play, self.side, self.battle.target)

    def objections_to_unit(self, play: Play, unit: Unit) -> Iterator[Note]:
        return objections_to_attacking(play, unit, self.battle.target)

    def objections_to_withdrawing(self, play: Play, unit: Unit) -> Iterator[Note]:
        yield from Declaration.objections_to_withdrawing(self, play, unit)
        if unit.origin:
            yield objection(
                "{unit:name} is invading, and must attack.", Clause.INVASION, unit=unit.id
            )

    def offers(self, play: Play, side: str) -> list[Action]:
        dumps = [unit for unit in self.candidates(play) if unit.type is Type.SUPPLY]
        spendable = (unit for unit in dumps if play.allows(self._to_spending(play, unit)))
        spending = [Action("spend-supply", unit.id) for unit in spendable]
        return spending + Declaration.offers(self, play, side)

    def preview(self, play: Play) -> Note:
        return assess(play, self.side, self.battle)

    def launch(self, play: Play, battle: Battle) -> None:
        if battle.supply:
            dump = play.units[battle.supply]
            if dump.points > 1:
                play.change(dump, points=dump.points - 1)
            else:
                play.remove(dump)
        play.push(LandRoll(self.side, battle))

    @verb("spend-supply UNIT", "Spend a supply point", Effect.SELECTS)
    def spend_supply(self, play: Play, side: str, action: Action) -> None:
        play.require(self._to_spending(play, play.units[action.unit]))
        play.revise(battle=replace(self.battle, supply=action.unit))
        play.note("A point of {unit:name} will be spent.", self.rule, unit=action.unit)

    def _to_spending(self, play: Play, unit: Unit) -> Iterator[Note]:
        if unit.type is not Type.SUPPLY or unit.side != self.side:
            yield objection("{unit:name} is not supply of yours.", self.rule, unit=unit.id)
        if self.battle.supply:
            yield objection("An attack gets one supply point at most.", self.rule)
        if all(other.hex != unit.hex for other in play.present(self.battle.attackers)):
            yield limit("{unit:name} is with none of the attackers.", self.rule, unit=unit.id)


class LandRoll(BattleRoll, frozen=True, tag="land-roll"):
    rule: ClassVar[str] = Clause.LAND_COMBAT

    def apply(self, play: Play, outcome: Outcome) -> None:
        battle = self.battle
        defenders = battle.foes(play, self.side)
        enemy, armies = defenders[0].side, tuple(u.id for u in defenders if u.type in ARMIES)
        play.push(
            Losses(enemy, armies, outcome.defender),
            *[Retreat(enemy, battle.target, armies)] * outcome.retreat,
            Aftermath(self.side, battle.target, battle.attackers, outcome.attacker),
        )
