"""A fire that has been chosen and not yet rolled, so that its chances can be seen first."""

from functools import reduce
from itertools import combinations
from operator import or_
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Item, Note
from hexside.core.step import Decision, Effect, verb
from hexside.games.ss_panzer.air import Approach, allowing_for_scatter
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.fire import (
    Fire,
    Shot,
    assess,
    chart_for,
    objections_to_firing,
    overruled,
)
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import Type, Unit
from hexside.hexes.sight import EVERYWHERE


def kill_zone(play: Play, unit: Unit) -> int:
    """As bits. It is never empty, since it has the unit's own hex."""
    return play.terrain.in_sight(unit.hex, play.kill_range(unit))


def crossfires(play: Play, units: list[Unit], hexes: int = EVERYWHERE) -> dict[str, list[Unit]]:
    """For each enemy in these hexes on which the units can make one, all that must fire."""
    zones, found = [kill_zone(play, unit) for unit in units], {}
    for target in play.enemies_among(units[0].side, hexes & reduce(or_, zones)) if units else ():
        bit = 1 << play.board.index[target.hex]
        near = [unit for unit, zone in zip(units, zones, strict=True) if zone & bit]
        # The first two tests only save asking each unit whether it may fire.
        if not play.is_close_combat(target.hex) and _is_crossfire(play, near, target):
            firers = [u for u in near if play.allows(objections_to_firing(play, u, target))]
            if firers == near or _is_crossfire(play, firers, target):
                found[target.id] = firers
    return found


def _is_crossfire(play: Play, firers: list[Unit], target: Unit) -> bool:
    distance = play.board.distance
    ranges = {unit.hex: distance(unit.hex, target.hex) for unit in firers}
    return any(distance(a, b) > max(ranges[a], ranges[b]) for a, b in combinations(ranges, 2))


class Aim(Decision[Play], frozen=True, tag="aim"):
    rule: ClassVar[str] = Clause.FIRE
    shots: tuple[Shot, ...]
    """More than one only in a crossfire."""

    @property
    def target(self) -> str:
        return self.shots[0].target

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("resolve"), Action("cancel")]

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Fire",
            text="Check the chances, and then fire.",
            chosen=tuple(shot.firer for shot in self.shots),
            target=play.units[self.target].hex,
            cancel="cancel",
            chart=chart_for(play, *self.shots),
        )

    def preview(self, play: Play) -> Note:
        fires = [assess(play, shot) for shot in self.shots]
        if len(fires) == 1:
            (fire,) = fires
            by_air = play.units[fire.facts["firer"]].type is Type.AIR
            return allowing_for_scatter(play, fire) if by_air else fire
        # Hits never add up, so the crossfire does nothing worse than its worst single fire.
        throws = misses = no_loss = 1
        items = []
        for fire in fires:
            facts, odds = fire.facts, fire.facts["chances"]
            throws *= facts["throws"]
            misses *= odds["miss"]
            no_loss *= odds["miss"] + odds["suppressed"]
            firer = play.units[facts["firer"]]
            items.append(
                Item(firer.name or firer.id, f"{facts['dice']} at {facts['hit_on']}", fire.cites)
            )
        chances = {"miss": misses, "suppressed": no_loss - misses, "step-loss": throws - no_loss}
        return Note(
            "A crossfire on {target:name} by {count} units, each firing by itself.",
            (Clause.KILL_ZONES, Clause.NEVER_COMBINED),
            {"target": self.target, "count": len(fires), "chances": chances, "throws": throws},
            tuple(items),
        )

    def mended(self, play: Play) -> "Aim | None":
        units = [play.units[key] for shot in self.shots for key in (shot.firer, shot.target)]
        return self if all(unit.hex or unit.off_map for unit in units) else None

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(shots=tuple(overruled(shot, what, value) for shot in self.shots))

    @verb("resolve", "Fire")
    def resolve(self, play: Play, side: str, action: Action) -> None:
        firers = tuple(shot.firer for shot in self.shots)
        words = "{units:name}: fire on {target:name}."
        play.note(words, self.rule, units=firers, target=self.target)
        play.finish()
        play.track(acted=play.tracks.acted + firers)
        play.push(
            *(Approach(s) if play.units[s.firer].type is Type.AIR else Fire(s) for s in self.shots)
        )

    @verb("cancel", "Hold fire", Effect.DROPS_ONE)
    def cancel(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The fire is called off.", self.rule)
