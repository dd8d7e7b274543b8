"""The optional nuclear rule."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.state import Result
from hexside.core.step import Effect, verb
from hexside.games.world_war_3.alliances import Digit
from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import NEUTRAL, NUCLEAR, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.selection import Selecting
from hexside.mechanics.shares import percent


def arsenal(play: Play, side: str) -> list[Unit]:
    if play.options.readings["nuclear"] == "off":
        return []
    return [unit for unit in play.on_map(side) if unit.type in NUCLEAR]


def risk(play: Play, victim: str) -> int:
    """How many digits in ten would make the next strike on a side a general war."""
    return min(10, play.tracks.strikes + 1 + len(arsenal(play, victim)))


def objections_to_striking(play: Play, weapon: Unit, target: Hex) -> Iterator[Note]:
    victim = play.holder(target)
    worth = target in play.industry(victim) or play.hostile_land(weapon.side, target)
    if victim in (weapon.side, NEUTRAL, "") or not worth:
        words = "{hex:name} is not an enemy hex with industry or land units."
        yield objection(words, Clause.STRIKES, hex=target)
    reach = play.rating(weapon).movement
    if play.board.distance(weapon.hex, target) > reach:
        yield limit(
            "{unit:name} reaches {reach} hexes.", Clause.STRIKES, unit=weapon.id, reach=reach
        )


class NuclearPhase(Selecting[Play], frozen=True, tag="nuclear"):
    rule: ClassVar[str] = Clause.STRIKES
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.selected:
            return [*(Action("select", unit.id) for unit in arsenal(play, side)), Action("done")]
        weapon = play.units[self.selected]
        hexes = sorted({*play.charts.industry, *play.stacks})
        targets = (h for h in hexes if play.allows(objections_to_striking(play, weapon, h)))
        return [*(Action("launch", hex=where) for where in targets), Action("deselect")]

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        launches = (action for action in self.offers(play, side) if action.hex)
        return {a: f"{10 * risk(play, play.holder(a.hex))}%" for a in launches}

    def prompt(self, play: Play, side: str) -> Prompt:
        if not self.selected:
            text = (
                "Select a weapon to launch, or end the phase. A strike may lose everyone the game."
            )
            return Prompt(title="Nuclear strikes", text=text, unit_click="select")
        return Prompt(
            title="Nuclear strikes",
            text="Choose a target. Each shows the risk of a general nuclear war.",
            chosen=(self.selected,),
            hex_click="launch",
            cancel="deselect",
        )

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        if play.units[action.unit] not in arsenal(play, side):
            words = "{unit:name} is not a nuclear weapon of yours."
            raise Refused(objection(words, self.rule, unit=action.unit))
        play.revise(selected=action.unit)
        play.note("{unit:name} is selected.", self.rule, unit=action.unit)

    @verb("launch HEX")
    def launch(self, play: Play, side: str, action: Action) -> None:
        weapon, target = self.release(play), action.hex
        play.require(objections_to_striking(play, weapon, target))
        victim = play.holder(target)
        play.remove(weapon)
        play.note("{unit:name} strikes {hex:name}.", self.rule, unit=weapon.id, hex=target)
        if target in play.industry(victim):
            play.track(ruined=(*play.tracks.ruined, target))
            play.note("The industry of {hex:name} is ruined.", self.rule, hex=target)
        for unit in play.hostile_land(side, target):
            play.lose_points(unit, percent(unit.points, play.numbers.nuclear.losses), self.rule)
        play.push(Escalation(risk(play, victim)))
        play.track(strikes=play.tracks.strikes + 1)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.finish()
        play.note("The {phase} phase ends.", Clause.SEQUENCE, phase="nuclear")


class Escalation(Digit, frozen=True, tag="escalation"):
    rule: ClassVar[str] = Clause.STRIKES
    risk: int

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Draw a digit. Below {self.risk}, the war becomes general."
        return Prompt(title="Nuclear strikes", text=text)

    def rolled(self, play: Play, die: int) -> None:
        words = "The digit is {digit}, and {risk} or more was needed. "
        if die >= self.risk:
            play.note(words + "The war stays limited.", self.rule, digit=die, risk=self.risk)
            return
        verdict = "General nuclear war: everyone loses."
        play.note(words + verdict, Clause.NUCLEAR, self.rule, digit=die, risk=self.risk)
        play.end_game(Result(dict.fromkeys(play.setting.sides, 0), verdict=verdict))
