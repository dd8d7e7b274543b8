"""Air interdiction, and air losses."""

from collections.abc import Iterator
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, objection
from hexside.core.step import Automatic, Decision, Effect, Reply, Roll, Stake, verb
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.position import Play
from hexside.games.central_command.supply import needs_supply
from hexside.games.central_command.units import AIR, ENEMY_OF, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.selection import Selecting

CUTTING = "cut"


def objections_to_flying(side: str, unit: Unit) -> Iterator[Note]:
    if not unit.is_air or unit.side != side or unit.eliminated:
        yield objection("{unit:name} is not one of your air units.", Clause.AIR, unit=unit.id)
    elif unit.arrives:
        usaf = [Clause.USAF_AT_ONCE] if unit.formation == "usaf" else []
        yield objection("{unit:name} is not yet operational.", *usaf, Clause.ARRIVALS, unit=unit.id)
    elif unit.mission:
        yield objection("{unit:name} has flown in this player turn.", Clause.AIR, unit=unit.id)


def ready_air(play: Play, side: str) -> tuple[Unit, ...]:
    return play.recall(("ready air", side), play.sorties, _ready_air, play, side)


def _ready_air(play: Play, side: str) -> tuple[Unit, ...]:
    air = [u for u in play.all_of(AIR) if u.side == side and not (u.eliminated or u.arrives)]
    return tuple([unit for unit in air if play.allows(objections_to_flying(side, unit))])


def _is_cuttable(unit: Unit) -> bool:
    return unit.is_ground and needs_supply(unit)


def can_be_cut(play: Play, side: str, where: Hex) -> list[Unit]:
    return [unit for unit in play.stack(where) if unit.side == side and _is_cuttable(unit)]


class AirArrivals(Automatic[Play], frozen=True, tag="air-arrivals"):
    """Phase A. Other air units than the USAF's become ready in the player turn after their own."""

    def run(self, play: Play) -> None:
        phasing = play.tracks.phasing
        for unit in [u for u in play.units.values() if u.arrives and u.entry == ("off-map",)]:
            at_once = unit.formation == "usaf" or not unit.is_air
            own_turn = 2 * unit.arrives + play.setting.sides.index(unit.side)
            if 2 * play.turn + play.setting.sides.index(phasing) >= own_turn + (not at_once):
                play.change(unit, arrives=0, entry=())
                clause = Clause.USAF_AT_ONCE if unit.formation == "usaf" else Clause.ARRIVALS
                play.note("{unit:name} is operational.", clause, unit=unit.id)


class Interdiction(Selecting[Play], frozen=True, tag="interdiction"):
    rule: ClassVar[str] = Clause.AIR
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        if not self.selected:
            return [*(Action("select", unit.id) for unit in ready_air(play, side)), Action("done")]
        stacks = {unit.hex for unit in play.on_map(ENEMY_OF[side]) if _is_cuttable(unit)}
        return [
            *[Action("cut", "", where) for where in sorted(stacks)],
            *play.charts.interdictions,
            Action("deselect"),
        ]

    def prompt(self, play: Play, side: str) -> Prompt:
        if self.selected:
            text = "Choose a hex to close to helicopters and landings, or a stack to cut off."
            return Prompt(
                title="Air interdiction",
                text=text,
                chosen=(self.selected,),
                hex_click="interdict",
                cancel="deselect",
            )
        text = "Select an air unit to interdict with, or keep them for combat. Flying risks loss."
        return Prompt(title="Air interdiction", text=text, unit_click="select")

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.require(objections_to_flying(side, play.units[action.unit]))
        play.revise(selected=action.unit)
        play.note("{unit:name} is selected.", self.rule, unit=action.unit)

    @verb("interdict HEX", "Interdict the hex")
    def interdict(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        if play.terrain.is_sea(action.hex):
            raise Refused(objection("Only land hexes are interdicted.", self.rule))
        play.change(unit, mission="interdict", over=action.hex)
        play.note("{unit:name} interdicts {hex:name}.", self.rule, unit=unit.id, hex=action.hex)

    @verb("cut HEX", "Cut its supply")
    def cut(self, play: Play, side: str, action: Action) -> None:
        unit = self.release(play)
        if not can_be_cut(play, ENEMY_OF[side], action.hex):
            words = "No enemy ground unit in {hex:name} needs supply."
            raise Refused(objection(words, Clause.CUTTING, hex=action.hex))
        play.change(unit, mission=CUTTING, over=action.hex)
        words = "{unit:name} interdicts the supply of {hex:name}."
        play.note(words, Clause.CUTTING, unit=unit.id, hex=action.hex)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.finish()
        play.note("The {side:name} air interdiction phase ends.", Clause.SEQUENCE, side=side)


class Cutting(Automatic[Play], frozen=True, tag="cutting"):
    """Phase E."""

    def run(self, play: Play) -> None:
        strength: dict[tuple[str, Hex], int] = {}
        for unit in play.all_of(AIR):
            if unit.mission == CUTTING:
                key = ENEMY_OF[unit.side], unit.over
                strength[key] = strength.get(key, 0) + unit.attack
        play.push(*(CutOff(side, where, n) for (side, where), n in sorted(strength.items())))


class CutOff(Decision[Play], frozen=True, tag="cut-off"):
    rule: ClassVar[str] = Clause.CUTTING
    reply: ClassVar[Reply] = Reply.LOSSES
    hex: Hex
    strength: int

    def proceed(self, play: Play) -> bool:
        liable = self._liable(play)
        strengths = [unit.highest_strength for unit in liable]
        if not liable or self.strength <= 0:
            play.finish()
        elif sum(strengths) - min(strengths) < self.strength:
            self._cut(play, min(liable, key=lambda unit: unit.highest_strength))
        else:
            return False
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("cut-off", unit.id) for unit in self._liable(play)]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"{self.strength} more strength in {self.hex} must go out of supply. Pick a unit."
        return Prompt(title="Supply interdiction", text=text, target=self.hex, unit_click="cut-off")

    @verb("cut-off UNIT", "Put out of supply")
    def cut_off(self, play: Play, side: str, action: Action) -> None:
        if play.units[action.unit] not in self._liable(play):
            words = "Pick one of these: {units:name}."
            raise Refused(objection(words, self.rule, units=[u.id for u in self._liable(play)]))
        self._cut(play, play.units[action.unit])

    def _liable(self, play: Play) -> list[Unit]:
        return [unit for unit in can_be_cut(play, self.side, self.hex) if not unit.cut]

    def _cut(self, play: Play, unit: Unit) -> None:
        play.change(unit, cut=True)
        play.revise(strength=self.strength - unit.highest_strength)
        words = "{unit:name} is cut off by air, and counts as {strength}."
        play.note(
            words, self.rule, Clause.HIGHEST_STRENGTH, unit=unit.id, strength=unit.highest_strength
        )


class AirLosses(Automatic[Play], frozen=True, tag="air-losses"):
    def run(self, play: Play) -> None:
        play.push(*map(AirLoss, sorted(unit.id for unit in play.all_of(AIR) if unit.mission)))


class AirLoss(Roll[Play], frozen=True, tag="air-loss"):
    rule: ClassVar[str] = Clause.AIR_LOSSES
    unit: str
    first: int = 0
    """The first of two dice."""

    def prompt(self, play: Play, side: str) -> Prompt:
        unit = play.units[self.unit]
        return Prompt(
            title="Air losses", text=f"Roll for {unit.name or unit.id}.", chosen=(unit.id,)
        )

    def stake(self, play: Play) -> Stake:
        one_die = play.options.readings["air-loss"] != "12"
        return Stake(play.units[self.unit].side, "Air losses", high_is_good=one_die)

    def rolled(self, play: Play, die: int) -> None:
        two_dice = play.options.readings["air-loss"] == "12"
        if two_dice and not self.first:
            play.note("The first die for {unit:name} is {die}.", self.rule, unit=self.unit, die=die)
            play.push(AirLoss(self.unit, die))
            return
        lost = self.first + die == 12 if two_dice else die <= 2
        words = "Rolled {roll}: {unit:name} " + ("is shot down." if lost else "returns.")
        play.note(words, self.rule, unit=self.unit, roll=self.first + die)
        if lost:
            play.eliminate(play.units[self.unit])
        else:
            play.change(play.units[self.unit], mission="", over="")
