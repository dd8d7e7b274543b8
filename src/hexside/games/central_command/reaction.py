"""The reaction phase: the defender acts in the attacker's turn."""

from collections.abc import Iterator
from typing import ClassVar

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Effect, Reply, verb
from hexside.games.central_command.air import objections_to_flying, ready_air
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.combat import artillery_of, objections_to_supporting
from hexside.games.central_command.flight import Flight
from hexside.games.central_command.odds import is_soviet_mrl
from hexside.games.central_command.position import Play
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import HELICOPTERS, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT
from hexside.mechanics.selection import Selecting
from hexside.mechanics.zones import ENEMY_ZONE


def _is_attacked(play: Play, where: Hex) -> bool:
    """By adjacent enemies, that is, and not from the air alone."""
    battles = (battle for battle in play.tracks.battles if battle.target == where)
    return any(not unit.is_air for battle in battles for unit in play.present(battle.attackers))


def _to_reacting(play: Play, side: str, unit: Unit) -> Iterator[Note]:
    if not unit.is_helicopter or unit.side != side or not unit.hex:
        yield objection("Only your helicopters move in this phase.", Clause.REACTION)
    if unit.id in play.tracks.moved:
        yield limit("{unit:name} has already reacted.", Clause.REACTION, unit=unit.id)
    if not unit.supplied:
        yield limit("{unit:name} is out of supply.", Clause.REACTION, unit=unit.id)
    if any(battle.target == unit.hex for battle in play.tracks.battles):
        yield limit("{unit:name} is itself under attack.", Clause.REACTION, unit=unit.id)


def _to_going(play: Play, where: Hex) -> Iterator[Note]:
    battles, near = play.tracks.battles, play.numbers.reaction.near
    if any(battle.target == where and battle.jammer for battle in battles):
        yield objection("Electronic warfare closes {hex:name} to it.", Clause.JAMMING, hex=where)
    if all(play.board.distance(where, battle.target) > near for battle in battles):
        yield limit("It must end within {near} hexes of a battle.", Clause.REACTION, near=near)


def objections_to_defending(play: Play, side: str, unit: Unit, battle: Battle) -> Iterator[Note]:
    if unit.is_air:
        yield from objections_to_flying(side, unit)
        return
    if (
        unit.is_artillery
        and unit.side == side
        and (_is_attacked(play, unit.hex) or unit.hex == battle.target)
    ):
        words = "{unit:name} is under attack, and takes part only in the defence of its own hex."
        yield objection(words, Clause.DEFENDS_OWN_HEX, unit=unit.id)
    yield from objections_to_supporting(play, side, unit, battle)
    if is_soviet_mrl(unit) and play.applies(Clause.NO_MRL_DEFENCE):
        yield objection("An MRL gives nothing in defence.", Clause.NO_MRL_DEFENCE)
    if battle.jammer:
        yield objection("Electronic warfare stops artillery support.", Clause.JAMMING)


def _flight(play: Play, unit: Unit) -> Flight:
    return Flight(play, unit, min(play.numbers.reaction.range, unit.movement) * POINT)


def _destinations(play: Play, unit: Unit) -> Iterator[Hex]:
    board, near = play.board, play.numbers.reaction.near
    farthest = play.numbers.reaction.range + near
    close = [
        b.target for b in play.tracks.battles if board.distance(unit.hex, b.target) <= farthest
    ]
    if close:
        flight = _flight(play, unit)
        around = set[int]().union(*[play.terrain.disc(target, near) for target in close])
        jammed = {battle.target for battle in play.tracks.battles if battle.jammer}
        for number in sorted(flight.landings(around)):
            where = board.hexes[number]
            if where not in jammed or play.allows(_to_going(play, where)):
                yield where


def _reacting(play: Play, side: str) -> list[Action]:
    """Giving a gun or an air unit to a defence changes nothing for the helicopters."""
    helicopters = [unit for unit in play.all_of(HELICOPTERS) if unit.side == side and unit.hex]
    attacks = [(battle.target, battle.jammer) for battle in play.tracks.battles]
    basis = side, attacks, play.tracks.moved, play.enemy_air(side), play.stacks.copy()
    able = (
        Action("select", unit.id)
        for unit in helicopters
        if play.allows(_to_reacting(play, side, unit)) and any(_destinations(play, unit))
    )
    return play.recall("reacting", basis, list, able)


class Reaction(Selecting[Play], frozen=True, tag="reaction"):
    rule: ClassVar[str] = Clause.REACTION
    reply: ClassVar[Reply] = Reply.REACTIONS
    is_phase: ClassVar[bool] = True

    def offers(self, play: Play, side: str) -> list[Action]:
        if self.selected:
            hexes = _destinations(play, play.units[self.selected])
            return [*(Action("move", hex=where) for where in hexes), Action("deselect")]
        if not play.tracks.battles:
            return [Action("done")]
        return [
            *_reacting(play, side),
            *(
                Action("defend", unit.id, battle.target)
                for unit in (*artillery_of(play, side), *ready_air(play, side))
                for battle in play.tracks.battles
                if unit.is_air or play.board.distance(unit.hex, battle.target) <= unit.range
                if play.allows(objections_to_defending(play, side, unit, battle))
            ),
            Action("done"),
        ]

    def prompt(self, play: Play, side: str) -> Prompt:
        if self.selected:
            text = "Choose a hex under attack, or one near it."
            return Prompt(
                title="Reaction",
                text=text,
                chosen=(self.selected,),
                hex_click="move",
                cancel="deselect",
            )
        text = "You are attacked. Move helicopters, and give artillery and air to the defence."
        return Prompt(title="Reaction", text=text, unit_click="select")

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        offers = Reaction(side).offers(play, side)
        return list(dict.fromkeys(action.unit for action in offers if action.unit))

    @verb("select UNIT", effect=Effect.SELECTS)
    def select(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self.require_no_selection()
        play.require(_to_reacting(play, side, unit))
        if not any(_destinations(play, unit)):
            raise Refused(objection("{unit:name} can reach no battle.", self.rule, unit=unit.id))
        play.revise(selected=unit.id)
        play.note("{unit:name} is selected.", self.rule, unit=unit.id)

    @verb("move HEX")
    def move(self, play: Play, side: str, action: Action) -> None:
        unit, where = self.release(play), action.hex
        play.require(_to_going(play, where))
        flight = _flight(play, unit).stretched_to(where)
        play.require(flight.objections_to_landing(where))
        beside = any(
            battle.target in play.board.neighbours[where] for battle in play.tracks.battles
        )
        corridor = beside and play.contact(side, where) & ENEMY_ZONE and not unit.is_weak_transport
        opens = [Clause.HELICOPTER_CORRIDOR] * bool(
            corridor and play.applies(Clause.HELICOPTER_CORRIDOR)
        )
        play.spend(unit)
        flight.fly(where, self.rule, *opens)

    @verb("defend UNIT HEX", "Support this defence")
    def defend(self, play: Play, side: str, action: Action) -> None:
        unit, battles = play.units[action.unit], play.tracks.battles
        self.require_no_selection()
        battle = next((battle for battle in battles if battle.target == action.hex), None)
        if battle is None:
            raise Refused(objection("{hex:name} is not under attack.", self.rule, hex=action.hex))
        play.require(objections_to_defending(play, side, unit, battle))
        helped = replace(battle, defense_support=(*battle.defense_support, unit.id))
        play.track(battles=tuple(helped if each is battle else each for each in battles))
        if unit.is_air:
            play.change(unit, mission="defend", over=battle.target)
        play.note(
            "{unit:name} supports the defence of {hex:name}.",
            self.rule,
            unit=unit.id,
            hex=action.hex,
        )

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        self.require_no_selection()
        play.finish()
        play.note("The reaction phase ends.", Clause.SEQUENCE)
