"""A tiny game with what Red God of War lacks: three sides, secret simultaneous orders, orders for
a later turn, reactions in an enemy's phase, units created in play, and a map that wraps."""

from collections import Counter
from pathlib import Path
from typing import ClassVar

from msgspec import Struct

from hexside.components.files import fit
from hexside.components.package import KitRuleset, Package
from hexside.core.action import Action
from hexside.core.display import Face, Factor, Ledger, Panel, Plot, Prompt, Row
from hexside.core.errors import InputError, unknown
from hexside.core.orders import WriteOrders, reveal
from hexside.core.ruling import Refused, objection
from hexside.core.state import Piece, Result, State
from hexside.core.step import Automatic, Decision, Effect, Reply, Roll, verb
from hexside.mechanics.zones import ZonedPosition

ORDERS, MARCH, RAID, REACTION, FIRE, VICTORY = (
    f"RING-base-{name}" for name in ("orders", "march", "raid", "reaction", "fire", "victory")
)


class Unit(Piece, frozen=True, kw_only=True):
    steps: int = 2


class Tracks(Struct, frozen=True):
    recruits: int = 0


class Play(ZonedPosition):
    def exerts_zone(self, stack):
        return True


def objections_to_ordering(side, unit):
    if unit.side != side or not unit.hex:
        yield objection("{unit:name} is not yours to order.", ORDERS, unit=unit.id)


def objections_to_marching(play, side, unit, where):
    yield from objections_to_ordering(side, unit)
    if where not in play.board.neighbours[unit.hex] or play.board.hexside(unit.hex, where):
        yield objection("No open way leads to {hex}.", MARCH, hex=where)
    if play.stack(where):
        yield objection("{hex} is occupied.", MARCH, hex=where)


def marches(play, side, word):
    return [
        Action(word, unit.id, where)
        for unit in play.on_map(side)
        for where in play.board.neighbours[unit.hex]
        if play.allows(objections_to_marching(play, side, unit, where))
    ]


class Turn(Automatic, frozen=True, tag="turn"):
    def run(self, play):
        play.push(Orders(), Execute(), *map(Raid, play.setting.sides), EndTurn())


class Orders(WriteOrders, frozen=True, tag="orders"):
    rule: ClassVar[str] = ORDERS
    turns_ahead: ClassVar[int] = 1

    def offers(self, play, side):
        units = play.on_map(side)
        shells = [Action("shell", u.id, h) for u in units for h in play.board.neighbours[u.hex]]
        return [*super().offers(play, side), *marches(play, side, "march"), *shells]

    def prompt(self, play, side):
        return Prompt(title="Orders", text="Write your orders.")

    @verb("march UNIT HEX", effect=Effect.SELECTS)
    def march(self, play, side, action):
        play.require(objections_to_marching(play, side, play.units[action.unit], action.hex))
        self.draft(play, side, action)
        play.note("{unit:name} will march to {hex}.", ORDERS, unit=action.unit, hex=action.hex)

    @verb("shell UNIT HEX", effect=Effect.SELECTS)
    def shell(self, play, side, action):
        unit = play.units[action.unit]
        play.require(objections_to_ordering(side, unit))
        if action.hex not in play.board.neighbours[unit.hex]:
            raise Refused(objection("{hex} is out of range.", ORDERS, hex=action.hex))
        self.draft(play, side, action, ahead=1)
        play.note("{unit:name} will shell {hex}.", ORDERS, unit=action.unit, hex=action.hex)


class Execute(Automatic, frozen=True, tag="execute"):
    def run(self, play):
        orders = reveal(play)
        going = [
            action
            for side, action in orders
            if action.verb == "march"
            and play.allows(objections_to_marching(play, side, play.units[action.unit], action.hex))
        ]
        wanted = Counter(action.hex for action in going)
        for action in going:
            if wanted[action.hex] == 1:
                play.place(play.units[action.unit], action.hex)
                play.note("{unit:name} marches to {hex}.", MARCH, unit=action.unit, hex=action.hex)
        shelled = [action.hex for _, action in orders if action.verb == "shell"]
        play.push(*(Fire(unit.id) for where in shelled for unit in play.stack(where)))


class Fire(Roll, frozen=True, tag="fire"):
    rule: ClassVar[str] = FIRE
    target: str

    def prompt(self, play, side):
        return Prompt(title="Fire", text="Roll to hit.")

    def rolled(self, play, die):
        unit = play.units[self.target]
        play.note("Fire at {unit:name}: {die}.", FIRE, unit=unit.id, die=die)
        if unit.hex and die >= play.setting.kit.numbers["hit_on"]:
            play.change(unit, steps=unit.steps - 1, hex=unit.hex if unit.steps > 1 else "")


class Raid(Decision, frozen=True, tag="raid"):
    rule: ClassVar[str] = RAID
    is_phase: ClassVar[bool] = True

    def offers(self, play, side):
        return [Action("pass"), *marches(play, side, "raid"), *marches(play, side, "recruit")]

    def prompt(self, play, side):
        return Prompt(title="Raid", text="Raid, recruit or pass.", panel="Muster")

    @verb("raid UNIT HEX")
    def raid(self, play, side, action):
        play.require(objections_to_marching(play, side, play.units[action.unit], action.hex))
        play.place(play.units[action.unit], action.hex)
        play.note("{unit:name} raids {hex}.", RAID, unit=action.unit, hex=action.hex)
        play.finish()
        near = {u.side for h in play.board.neighbours[action.hex] for u in play.stack(h)} - {side}
        if play.applies(REACTION):
            play.push(*(Reaction(s, action.unit) for s in play.setting.sides if s in near))

    @verb("recruit UNIT HEX")
    def recruit(self, play, side, action):
        play.require(objections_to_marching(play, side, play.units[action.unit], action.hex))
        play.track(recruits=play.tracks.recruits + 1)
        unit = play.put(Unit(id=f"new-{play.tracks.recruits}", side=side, hex=action.hex, steps=1))
        play.note("{unit:name} is recruited.", RAID, unit=unit.id)
        play.finish()

    @verb("pass")
    def pass_(self, play, side, action):
        play.note("There is no raid.", RAID)
        play.finish()


class Reaction(Decision, frozen=True, tag="reaction"):
    rule: ClassVar[str] = REACTION
    reply: ClassVar[Reply] = Reply.REACTIONS
    raider: str

    def offers(self, play, side):
        return [Action("fire"), Action("pass")]

    def prompt(self, play, side):
        return Prompt(title="Reaction", text="Fire at the raider, or pass.")

    @verb("fire")
    def fire(self, play, side, action):
        play.note("{side:name} reacts.", REACTION, side=side)
        play.finish()
        play.push(Fire(self.raider))

    @verb("pass")
    def pass_(self, play, side, action):
        play.note("{side:name} holds its fire.", REACTION, side=side)
        play.finish()


class EndTurn(Automatic, frozen=True, tag="end-turn"):
    def run(self, play):
        if play.turn < play.setting.turns:
            play.set_turn(play.turn + 1)
            play.push(Turn())
            return
        points = {side: sum(u.steps for u in play.on_map(side)) for side in play.setting.sides}
        best = [side for side in points if points[side] == max(points.values())]
        play.note("The game is over.", VICTORY)
        play.end_game(Result(points, best[0] if len(best) == 1 else None))


class Ringworld(KitRuleset):
    state_type = State[Unit, Tracks]
    steps = (Turn, Orders, Execute, Fire, Raid, Reaction, EndTurn)
    secret_orders = True

    def opening(self):
        units = {u: Unit(id=u, side=u.split("-")[0], hex=h) for u, h in self.card.setup.items()}
        return State(turn=1, units=units, tracks=Tracks(), stack=(Turn(),))

    def stage(self, staging):
        return self.opening()

    def position(self, state):
        return Play(self, state)

    def make_unit(self, play, unit_id, fields):
        unit = fit({**fields, "id": unit_id}, Unit)
        if unit.side not in self.sides:
            raise InputError(unknown("side", unit.side, self.sides))
        return unit

    def flip(self, play, unit):
        play.change(unit, steps=1 if unit.steps == 2 else 2)

    def restore(self, play, unit, where):
        play.change(unit, hex=where, steps=1)

    def face(self, play, unit):
        return Face(label=unit.id, symbol="infantry", factors=(Factor("steps", str(unit.steps)),))

    def panels(self, play):
        rows = tuple(
            Row(
                (unit.id, str(unit.steps)),
                side=unit.side,
                hexes=(unit.hex,),
                actions=tuple(f"recruit {unit.id} {h}" for h in play.board.neighbours[unit.hex]),
                cites=(RAID,),
            )
            for unit in play.units.values()
            if unit.hex
        )
        return [Panel("Muster", place="own", ledgers=(Ledger("Units", ("Unit", "Steps"), rows),))]

    def territory(self, play):
        return {side: [unit.hex for unit in play.on_map(side)] for side in self.sides}

    def plots(self, play):
        return [Plot(side="red", unit="", text="The ring road", kind="line", path=("31", "36"))]


PACKAGE = Package(folder=Path(__file__).parent, tables={}, ruleset=Ringworld)
