"""Ships under way, and the transit attacks that they may suffer."""

from collections.abc import Sequence
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Refused, objection
from hexside.core.step import Effect, Reply, Step, verb
from hexside.games.world_war_3.battles import Battle, Losses
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.invasion import capacity, land
from hexside.games.world_war_3.naval_combat import NavalDeclaration, NavalRoll, all_in
from hexside.games.world_war_3.naval_odds import assess, objections_to_firing, under_guns
from hexside.games.world_war_3.naval_zones import zone
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import LAND, SHIPS, total
from hexside.hexes.labels import Hex


class Voyage(Step[Play], frozen=True, tag="voyage"):
    """It waits for each enemy that could strike, and then brings the ships in."""

    rule: ClassVar[str] = Clause.TRANSIT
    reply: ClassVar[Reply] = Reply.REACTIONS
    mover: str
    units: tuple[str, ...]
    port: Hex
    route: tuple[Hex, ...]
    """From where the ships are now."""
    passed: tuple[str, ...] = ()

    def ambushes(self, play: Play, side: str) -> list[Hex]:
        """The hexes ahead in which a side could attack."""
        covered = under_guns(play, side)
        return [where for where in self.route[1:] if where in covered]

    def sides(self, play: Play) -> Sequence[str]:
        """The enemy that could strike soonest."""
        return play.recall("ambusher", (self, play.fleets.copy()), self._ambusher, play)

    def _ambusher(self, play: Play) -> Sequence[str]:
        ahead, enemies = self.route[1:], []
        for side in play.order_of_play():
            waiting = side != self.mover and side not in self.passed
            if waiting and not under_guns(play, side).isdisjoint(ahead):
                enemies.append(side)
        if len(enemies) < 2:
            return tuple(enemies)
        return (min(enemies, key=lambda side: ahead.index(self.ambushes(play, side)[0])),)

    def proceed(self, play: Play) -> bool:
        group, goal = play.present(self.units), self.route[-1]
        troops = [unit for unit in group if unit.type in LAND]
        if troops and (excess := total(troops, LAND) - capacity(play, group, goal)) > 0:
            play.push(Losses(troops[0].side, tuple(unit.id for unit in troops), excess))
            return True
        if group and self.sides(play):
            return False
        play.finish()
        for unit in group:
            play.change(unit, hex=goal)
        if troops:
            land(play, group, self.port, goal)
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [
            *(Action("attack", hex=where) for where in self.ambushes(play, side)),
            Action("pass"),
        ]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        battles = (self._battle(play, side, where) for where in self.ambushes(play, side))
        return {
            Action("attack", hex=b.target): assess(play, side, b).facts["column"] for b in battles
        }

    def prompt(self, play: Play, side: str) -> Prompt:
        name = play.setting.namer(play.units)
        return Prompt(
            title="Transit attack",
            text=f"{name(self.mover)} ships are sailing from {name(self.route[0])} to "
            f"{name(self.route[-1])}. Choose a hex in which to attack them, or let them pass.",
            chosen=self.units,
            hex_click="attack",
        )

    def mended(self, play: Play) -> Self:
        return replace(self, units=tuple(unit.id for unit in play.present(self.units)))

    @verb("attack HEX", effect=Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        where = action.hex
        if where not in self.route[1:]:
            raise Refused(objection("The ships do not enter {hex:name}.", self.rule, hex=where))
        if where not in self.ambushes(play, side):
            for ship in play.on_map(side):
                if where in zone(play, ship):
                    play.require(objections_to_firing(play, ship))
            words = "No warship of yours has {hex:name} in its normal zone."
            raise Refused(objection(words, self.rule, hex=where))
        play.push(TransitDeclaration(side, self._battle(play, side, where)))
        play.note("A transit attack at {hex:name} is declared.", self.rule, hex=where)

    @verb("pass", "Let them pass")
    def let_pass(self, play: Play, side: str, action: Action) -> None:
        play.revise(passed=(*self.passed, side))
        play.note("The {side:name} side lets the ships pass.", self.rule, side=side)

    def _battle(self, play: Play, side: str, where: Hex) -> Battle:
        ships = tuple(unit.id for unit in play.present(self.units) if unit.type in SHIPS)
        return all_in(play, side, Battle(where, defenders=ships, transit=True))


class TransitDeclaration(NavalDeclaration, frozen=True, tag="transit-declaration"):
    rule: ClassVar[str] = Clause.TRANSIT

    def launch(self, play: Play, battle: Battle) -> None:
        voyage: Voyage = play.state.stack[-1]
        play.revise(route=voyage.route[voyage.route.index(battle.target) :])
        for unit in play.present(voyage.units):
            play.change(unit, hex=battle.target)
        play.push(NavalRoll(self.side, battle))
