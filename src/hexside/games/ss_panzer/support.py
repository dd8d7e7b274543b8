"""The impulse of an artillery or air unit."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, limit
from hexside.core.step import Decision, Effect, verb
from hexside.games.ss_panzer.aiming import Aim
from hexside.games.ss_panzer.clauses import Clause
from hexside.games.ss_panzer.fire import Kind, Shot, objections_to_target
from hexside.games.ss_panzer.position import Play
from hexside.games.ss_panzer.units import ENEMY_OF, Type, Unit
from hexside.hexes.sight import EVERYWHERE


class Support(Decision[Play], frozen=True, tag="support"):
    rule: ClassVar[str] = Clause.SUPPORT
    is_phase: ClassVar[bool] = True
    unit: str

    def proceed(self, play: Play) -> bool:
        if self.unit in play.tracks.acted:
            play.finish()
            return True
        return False

    def offers(self, play: Play, side: str) -> list[Action]:
        if self not in play.memo:
            spotted, enemy = self._spotted(play), ENEMY_OF[side]
            enemies = (
                play.on_map(enemy) if spotted == EVERYWHERE else play.enemies_among(side, spotted)
            )
            able = {u.id for u in enemies if play.allows(objections_to_target(play, side, u))}
            play.memo[self] = [Action("fire", key) for key in play.units if key in able]
        return [*play.memo[self], Action("done")]

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return [self.unit]

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = play.units[self.unit]
        title = "Air strike" if unit.type is Type.AIR else "Artillery"
        return Prompt(
            title=title,
            text=f"Choose a target for {unit.name or unit.id}.",
            chosen=(unit.id,),
            unit_click="fire",
        )

    @verb("fire UNIT", "Fire at it", Effect.SELECTS)
    def fire(self, play: Play, side: str, action: Action) -> None:
        play.require(self._to_striking(play, play.units[action.unit]))
        play.push(Aim(side, (Shot(Kind.SUPPORT, self.unit, action.unit),)))
        play.note("{target:name} is the target.", self.rule, target=action.unit)

    @verb("done", "Do not fire")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("{unit:name} does not fire.", self.rule, unit=self.unit)

    def _to_striking(self, play: Play, target: Unit) -> Iterator[Note]:
        yield from objections_to_target(play, self.side, target)
        if not self._spotted(play) >> play.board.index[target.hex] & 1:
            yield limit("None of your units can spot {unit:name}.", self.rule, unit=target.id)

    def _spotted(self, play: Play) -> int:
        """The hexes that it can be directed on to, as bits. Aircraft need no spotter."""
        if play.units[self.unit].type is not Type.ARTILLERY:
            return EVERYWHERE
        if (spotted := play.memo.get(key := (Support, self.side))) is None:
            spotted, radius = 0, play.numbers.support.spotting
            for spotter in play.on_map(self.side):
                if not spotter.suppressed and not play.is_close_combat(spotter.hex):
                    spotted |= play.terrain.in_sight(spotter.hex, radius)
            play.memo[key] = spotted
        return int(spotted)
