"""The naval combat phase."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Decision, Effect, verb
from hexside.games.world_war_3.battles import Battle, BattleRoll, Declaration, Losses
from hexside.games.world_war_3.charts import Outcome
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.naval_odds import (
    assess,
    engaged,
    objections_to_firing,
    objections_to_joining,
    ready,
    under_guns,
    within_reach,
)
from hexside.games.world_war_3.naval_zones import missiles_on, zone
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import NEUTRAL, SHIPS, SUBMARINES, WARSHIPS, Unit
from hexside.hexes.labels import Hex


def fleets_in(play: Play, side: str, where: Hex) -> dict[str, tuple[str, ...]]:
    """Each enemy's ships in a hex, in the order of play."""
    ships = play.hostile_ships(side, where)
    fleets = {e: tuple(ship.id for ship in ships if ship.side == e) for e in play.order_of_play()}
    return {enemy: fleet for enemy, fleet in fleets.items() if fleet}


def all_in(play: Play, side: str, battle: Battle) -> Battle:
    """The battle with every ship that could join it."""
    return replace(battle, attackers=tuple(ship.id for ship in within_reach(play, side, battle)))


class NavalCombat(Decision[Play], frozen=True, tag="naval-combat"):
    rule: ClassVar[str] = Clause.NAVAL_COMBAT
    is_phase: ClassVar[bool] = True

    def targets(self, play: Play) -> list[Hex]:
        return play.recall(
            "fleets", (self.side, play.tracks, play.fleets.copy()), self._targets, play
        )

    def _targets(self, play: Play) -> list[Hex]:
        enemies = [side for side in play.fleets if side not in (self.side, NEUTRAL)]
        fleets = {ship.hex for enemy in enemies for ship in play.ships(enemy)}
        return sorted(fleets.difference(play.tracks.targets) & under_guns(play, self.side))

    def offers(self, play: Play, side: str) -> list[Action]:
        return [*(Action("attack", hex=where) for where in self.targets(play)), Action("done")]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        battles = (all_in(play, side, self._battle(play, where)) for where in self.targets(play))
        return list(dict.fromkeys(key for battle in battles for key in battle.attackers))

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        """The column if everything were committed."""
        battles = (all_in(play, side, self._battle(play, where)) for where in self.targets(play))
        return {
            Action("attack", hex=b.target): assess(play, side, b).facts["column"] for b in battles
        }

    def prompt(self, play: Play, side: str) -> Prompt:
        text = "Choose a hex of enemy ships to attack, or end the phase."
        return Prompt(title="Naval combat", text=text, hex_click="attack")

    @verb("attack HEX", effect=Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        if action.hex not in self.targets(play):
            play.require([self._why_not(play, action.hex)])
        play.push(NavalDeclaration(side, self._battle(play, action.hex)))
        play.note("A naval attack on {hex:name} is declared.", self.rule, hex=action.hex)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase="naval combat")

    def _battle(self, play: Play, target: Hex) -> Battle:
        return Battle(target, defenders=next(iter(fleets_in(play, self.side, target).values())))

    def _why_not(self, play: Play, target: Hex) -> Note:
        if not play.hostile_ships(self.side, target):
            if any(unit.side == NEUTRAL and unit.type in SHIPS for unit in play.stack(target)):
                return objection("Neutral ships cannot be attacked.", Clause.NEUTRALS)
            return objection("There are no enemy ships in {hex:name}.", self.rule, hex=target)
        near = [ship for ship in play.on_map(self.side) if target in zone(play, ship)]
        able = [ship for ship in near if play.admits(objections_to_firing(play, ship))]
        if target in play.tracks.targets:
            bar = limit if able else objection
            return bar("{hex:name} has been attacked already.", self.rule, hex=target)
        for ship in able or near:
            return next(
                why for why in objections_to_firing(play, ship) if able or not play.waives(why)
            )
        words = "No warship of yours has {hex:name} in its normal zone."
        for ship in ready(play, self.side):
            if missiles := missiles_on(play, ship, target, transit=False):
                words += " Missiles can only add to another ship's attack."
                return objection(words, Clause.NAVAL_ZONES, missiles.clause, hex=target)
        return objection(words, Clause.NAVAL_ZONES, hex=target)


class NavalDeclaration(Declaration, frozen=True, tag="naval-declaration"):
    rule: ClassVar[str] = Clause.NAVAL_COMBAT
    title: ClassVar[str] = "Naval combat"

    def candidates(self, play: Play) -> list[Unit]:
        return within_reach(play, self.side, self.battle)

    def objections_to_unit(self, play: Play, unit: Unit) -> Iterator[Note]:
        return objections_to_joining(play, unit, self.battle)

    def objections_to_resolving(self, play: Play) -> Iterator[Note]:
        if not engaged(play, self.battle):
            words = "Commit a ship that has {hex:name} in its normal zone."
            yield objection(words, Clause.NAVAL_ZONES, hex=self.battle.target)

    def offers(self, play: Play, side: str) -> list[Action]:
        others = [Action("target", words=(enemy,)) for enemy in self._other_fleets(play)]
        return others + Declaration.offers(self, play, side)

    def preview(self, play: Play) -> Note:
        return assess(play, self.side, self.battle)

    def launch(self, play: Play, battle: Battle) -> None:
        play.push(NavalRoll(self.side, battle))

    @verb("target SIDE", "Attack instead the ships of the", Effect.SELECTS)
    def target(self, play: Play, side: str, action: Action) -> None:
        fleet = self._other_fleets(play).get(action.words[0])
        if not fleet:
            raise Refused(objection("No other enemy of that name has ships there.", self.rule))
        play.revise(battle=replace(self.battle, defenders=fleet))
        play.note("The {enemy:name} ships are the target.", self.rule, enemy=action.words[0])

    def _other_fleets(self, play: Play) -> dict[str, tuple[str, ...]]:
        if self.battle.transit:
            return {}
        enemy = self.battle.foes(play, self.side)[0].side
        fleets = fleets_in(play, self.side, self.battle.target)
        return {side: fleet for side, fleet in fleets.items() if side != enemy}


class NavalRoll(BattleRoll, frozen=True, tag="naval-roll"):
    rule: ClassVar[str] = Clause.NAVAL_COMBAT

    def apply(self, play: Play, outcome: Outcome) -> None:
        attackers, defenders = engaged(play, self.battle), self.battle.foes(play, self.side)
        armed = any(ship.type in WARSHIPS for ship in defenders)
        if outcome.attacker and not armed:
            play.note("The defenders are unarmed, so the attackers take no hit.", Clause.HITS)
        torpedoes = all(ship.type in SUBMARINES for ship in attackers)
        play.push(
            Losses(defenders[0].side, tuple(s.id for s in defenders), outcome.defender, torpedoes),
            Losses(self.side, tuple(ship.id for ship in attackers), outcome.attacker * armed),
        )
