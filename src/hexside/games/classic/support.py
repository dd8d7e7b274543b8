"""Air points, the defender's artillery, and then the roll."""

from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.errors import InputError, unknown
from hexside.core.rulebook import TableRule
from hexside.core.ruling import Note
from hexside.core.step import Effect, Reply, Roll, Stake, verb
from hexside.games.classic import attackers
from hexside.games.classic.attackers import Battle
from hexside.games.classic.odds import assess
from hexside.games.classic.position import Play
from hexside.games.classic.results import apply_result
from hexside.games.classic.steps import DONE, Choice
from hexside.games.classic.units import Unit

_FIRE = "artillery.defensive"


class Gathering(Choice, frozen=True):
    """A side chooses what it puts into a combat."""

    defending: ClassVar[bool] = False
    battle: Battle

    def preview(self, play: Play) -> Note:
        side = play.enemy_of(self.side) if self.defending else self.side
        return assess(play, side, self.battle).note

    def asking(self, play: Play, title: str, text: str, **more: Any) -> Prompt:
        battle, column = self.battle, self.preview(play).facts.get("column", "")
        return Prompt(
            title=title,
            text=text,
            chosen=battle.attackers + battle.guns,
            target=battle.targets[0],
            unit_click="commit",
            chart=play.charts.tables[battle.table].chart(column),
            **more,
        )

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=_overruled(play, self.battle, what, value))

    def change(self, play: Play, **fields: Any) -> None:
        play.revise(battle=replace(self.battle, **fields))

    def air_offers(self, play: Play) -> list[Action]:
        spent = self.battle.air_defense if self.defending else self.battle.air
        most = attackers.air_in_hand(play, self.side) if play.allows(self._to_flying(play)) else 0
        return [Action("air", words=(str(n),)) for n in range(most + 1) if n != spent]

    @verb("air POINTS", "Air points:", Effect.SELECTS)
    def air(self, play: Play, side: str, action: Action) -> None:
        if action not in self.air_offers(play):
            play.require(self._to_flying(play))
            words = (
                "You can put from 0 to {most} air points into this combat; choose another number."
            )
            raise play.refusal(
                words, "air.points", "air.most", most=attackers.air_in_hand(play, side)
            )
        points = int(action.words[0])
        self.change(play, **{"air_defense" if self.defending else "air": points})
        paths = ["air.points", "air.most", *["air.defensive"] * self.defending]
        play.log("Air points for this combat: {air}.", *paths, air=points)

    def _to_flying(self, play: Play) -> Iterator[Note]:
        law, battle = play.law, self.battle
        if self.defending and not play.settings.air.defensive:
            yield law.said("Air points cannot be spent in defence.", "air.defensive")
        if self.defending:
            yield from _to_answering(play, battle)
        defenders = [unit for where in battle.targets for unit in play.stack(where)]
        units = defenders if self.defending else play.present(battle.attackers)
        yield from attackers.objections_to_air(play, self.side, units)


def _to_answering(play: Play, battle: Battle) -> Iterator[Note]:
    if not play.settings.artillery.against_bombardment and not attackers.close_attackers(
        play, battle
    ):
        words = "An attack made only from a distance cannot be answered."
        yield play.law.said(words, "artillery.against_bombardment")


def objections_to_supporting(play: Play, side: str, gun: Unit, battle: Battle) -> Iterator[Note]:
    law, tracks = play.law, play.tracks
    if not play.settings.artillery.defensive:
        yield law.said("Artillery does not fire in defence.", _FIRE)
    if gun.side != side or not gun.hex or gun.range < 2 or not attackers.support_of(gun):
        yield law.said("{unit:name} is not artillery of yours on the map.", _FIRE, unit=gun.id)
    if gun.id in tracks.attacked or gun.id in battle.guns:
        yield law.said("{unit:name} has fired in this phase.", _FIRE, unit=gun.id)
    if gun.id in tracks.defended or gun.hex in battle.targets:
        yield law.said("{unit:name} has itself been attacked in this phase.", _FIRE, unit=gun.id)
    yield from _to_answering(play, battle)
    yield from attackers.objections_to_firing(play, gun, battle.targets)


class Support(Gathering, frozen=True, tag="support"):
    """The defender's answer to a declared attack."""

    topic: ClassVar[str] = _FIRE
    reply: ClassVar[Reply] = Reply.REACTIONS
    defending: ClassVar[bool] = True

    def proceed(self, play: Play) -> bool:
        if self.is_open(play):
            return False
        self._go_on(play)
        return True

    def is_open(self, play: Play) -> bool:
        return len(self.offers(play, self.side)) > 1

    def offers(self, play: Play, side: str) -> list[Action]:
        guns = [unit for unit in play.on_map(side) if unit.range > 1]
        return [
            *(
                Action("commit", gun.id)
                for gun in guns
                if play.allows(objections_to_supporting(play, side, gun, self.battle))
            ),
            *self.air_offers(play),
            *(Action("withdraw", key) for key in self.battle.guns),
            DONE,
        ]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = "You are attacked. Add any artillery or air points to the defence, then let it roll."
        return self.asking(play, "Defensive fire", text)

    def mended(self, play: Play) -> Self | None:
        if not _is_joined(play, play.enemy_of(self.side), self.battle):
            return None
        return replace(self, battle=replace(self.battle, guns=(), air_defense=0))

    @verb("commit UNIT", effect=Effect.SELECTS)
    def commit(self, play: Play, side: str, action: Action) -> None:
        play.require(objections_to_supporting(play, side, play.units[action.unit], self.battle))
        self.change(play, guns=(*self.battle.guns, action.unit))
        play.log("{unit:name} fires in defence.", _FIRE, unit=action.unit)

    @verb("withdraw UNIT", effect=Effect.DROPS_ONE)
    def withdraw(self, play: Play, side: str, action: Action) -> None:
        if action.unit not in self.battle.guns:
            raise play.refusal("{unit:name} is not firing.", _FIRE, unit=action.unit)
        self.change(play, guns=tuple(key for key in self.battle.guns if key != action.unit))
        play.log("{unit:name} holds its fire.", _FIRE, unit=action.unit)

    @verb("done", "Let it roll")
    def done(self, play: Play, side: str, action: Action) -> None:
        battle = self.battle
        if not (battle.guns or battle.air_defense):
            path = _FIRE if play.settings.artillery.defensive else "air.defensive"
            play.log("Nothing is added to the defence.", path)
        if battle.air_defense:
            play.require(self._to_flying(play))
        play.notes.append(self.preview(play))
        play.add_to("air", side, -battle.air_defense)
        play.track(attacked=play.tracks.attacked + battle.guns)
        self._go_on(play)

    def _go_on(self, play: Play) -> None:
        play.finish()
        play.push(CombatRoll(play.enemy_of(self.side), self.battle))


class CombatRoll(Roll[Play], frozen=True, tag="combat-roll"):
    side: str
    battle: Battle

    def citation(self, play: Play) -> str:
        return play.law.rule("combat.dice")

    def proceed(self, play: Play) -> bool:
        if self.battle.result:
            cites: tuple[str, ...] = (play.setting.rulebook.table(TableRule.OVERRIDE),)
            code, words = self.battle.result, "The result, by override, is"
        elif play.charts.beyond and (found := assess(play, self.side, self.battle)).certain:
            cites = play.law.cite("combat.below" if found.below else "combat.above")
            code, words = found.certain, "No roll is needed:"
        else:
            return False
        play.finish()
        self._apply(play, code, words, cites)
        return True

    def outcomes(self, play: Play) -> Sequence[str]:
        return play.charts.rolls

    def prompt(self, play: Play, side: str) -> Prompt:
        battle, found = self.battle, assess(play, self.side, self.battle)
        dice = play.settings.combat.dice
        total = f", and give the total of the {dice} dice" if dice > 1 else ""
        return Prompt(
            title="Combat",
            text=f"Roll on the {found.column} column{total}.",
            chosen=battle.attackers,
            target=battle.targets[0],
            chart=play.charts.tables[battle.table].chart(found.column),
        )

    def mended(self, play: Play) -> Self | None:
        return self if _is_joined(play, self.side, self.battle) else None

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=_overruled(play, self.battle, what, value))

    def stake(self, play: Play) -> Stake:
        return Stake(self.side, "Attacks", play.charts.high_is_good[self.battle.table])

    def rolled(self, play: Play, die: int) -> None:
        battle, found = self.battle, assess(play, self.side, self.battle)
        table, roll = play.charts.tables[battle.table], die + found.modifier
        cell = play.charts.cell_path(battle.table, found.column, roll)
        words = (
            "Rolled {die}" + (", which makes {roll}," if found.modifier else "") + " on {column}."
        )
        cites = play.law.cite("combat.dice", "combat.faces", cell)
        code = table.result(found.column, roll)
        self._apply(play, code, words, cites, die=die, roll=roll, column=found.column)

    def _apply(
        self, play: Play, code: str, words: str, cites: tuple[str, ...], **facts: Any
    ) -> None:
        outcomes, name = play.charts.outcomes, play.charts.outcomes[code].name
        play.note(
            words + " {result}" + " ({called})" * bool(name) + ": {meaning}.",
            *dict.fromkeys((*play.law.cite(*outcomes.paths(code)), *cites)),
            **facts | ({"called": name} if name else {}),
            result=code,
            meaning=outcomes.meaning(code),
        )
        cover = assess(play, self.side, self.battle).cover if outcomes[code].with_terrain else 1
        apply_result(play, self.side, self.battle, code, cover)


def _is_joined(play: Play, side: str, battle: Battle) -> bool:
    """Whether an override has left both sides of a combat in it."""
    attacking = play.present(battle.attackers) or battle.air
    return bool(attacking) and all(attackers.is_open(play, side, h) for h in battle.targets)


def _overruled(play: Play, battle: Battle, what: str, value: str) -> Battle:
    if what == "result":
        return replace(battle, result=play.charts.outcomes.read(value))
    columns = play.charts.tables[battle.table].columns
    if value not in columns:
        raise InputError(unknown("column", value, columns))
    return replace(battle, column=value)
