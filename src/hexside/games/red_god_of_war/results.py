"""After the roll: losses, retreats and advances."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import ClassVar

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Limit, Note, Refused, as_limit, counted, limit, objection
from hexside.core.step import Decision, Reply, Step, verb
from hexside.games.red_god_of_war.charts import Outcome
from hexside.games.red_god_of_war.clauses import Clause
from hexside.games.red_god_of_war.command import objections_to_acting
from hexside.games.red_god_of_war.odds import Battle
from hexside.games.red_god_of_war.overrun import Breakthrough
from hexside.games.red_god_of_war.position import Play, has_room, objections_to_stacking
from hexside.games.red_god_of_war.units import ENEMY_OF, GERMAN, SOVIET, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.retreat import retreat_routes
from hexside.mechanics.zones import ENEMY


def apply_result(play: Play, side: str, battle: Battle, outcome: Outcome) -> None:
    enemy, target = ENEMY_OF[side], battle.target
    defenders = tuple(unit.id for unit in play.stack(target))
    steps: list[Step[Play]] = []
    if outcome.attacker_steps:
        steps.append(Losses(side, battle.attackers, outcome.attacker_steps))
    if outcome.defender_steps:
        steps.append(Losses(enemy, defenders, outcome.defender_steps))
    if outcome.retreat:
        steps.append(Retreat(enemy, target, outcome.retreat))
    if battle.overrun:
        steps.append(Breakthrough(target, battle.attackers))
    else:
        steps.append(Advance(side, target, battle.attackers))
    play.push(*steps)


def eliminate(play: Play, unit: Unit, words: str, clause: Clause) -> None:
    play.eliminate(unit)
    play.note(words, clause, unit=unit.id)
    if unit.is_hq and unit.side == SOVIET:
        words = "Until {hq:name} returns, its units can neither move nor attack."
        play.note(words, Clause.HQ_LOST, hq=unit.id)


class Losses(Decision[Play], frozen=True, tag="losses"):
    rule: ClassVar[str] = Clause.RESULTS
    reply: ClassVar[Reply] = Reply.LOSSES
    units: tuple[str, ...]
    steps: int

    def proceed(self, play: Play) -> bool:
        liable = self._liable(play)
        if not liable or not self.steps:
            play.finish()
        elif len(liable) == 1 or self.steps >= sum(unit.steps for unit in liable):
            self._take(play, liable[0])
        else:
            return False
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("lose", unit.id) for unit in self._liable(play)]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"You must lose {counted(self.steps, 'step')}. Choose a unit to lose one."
        return Prompt(title="Losses", text=text, unit_click="lose")

    @verb("lose UNIT", "Lose a step")
    def lose(self, play: Play, side: str, action: Action) -> None:
        liable = self._liable(play)
        if play.units[action.unit] not in liable:
            words = "The loss must fall on one of these: {units:name}."
            raise Refused(objection(words, self.rule, units=[unit.id for unit in liable]))
        self._take(play, play.units[action.unit])

    def _liable(self, play: Play) -> list[Unit]:
        units = play.present(self.units)
        return [unit for unit in units if not unit.is_hq] or units

    def _take(self, play: Play, unit: Unit) -> None:
        play.revise(steps=self.steps - 1)
        if unit.steps == 1:
            eliminate(play, unit, "{unit:name} is eliminated.", Clause.RESULTS)
        else:
            play.put(unit.with_steps(unit.steps - 1))
            play.note("{unit:name} loses a step.", Clause.RESULTS, unit=unit.id)


def retreats(play: Play, unit: Unit, length: int) -> dict[Hex, tuple[Hex, ...]]:
    """Where a retreat of this length can end, with the way there."""
    passage, flags = play.terrain.retreat[unit.is_mechanized], play.flags[unit.side]
    for hexes in (length, length + 1):
        routes = retreat_routes(passage, flags, unit.hex, hexes)
        roomy = {end: route for end, route in routes.items() if has_room(play, [unit], end)}
        if roomy or not routes:
            break
    return roomy


def objections_to_retreating(play: Play, unit: Unit, length: int, end: Hex) -> Iterator[Note]:
    routes = retreats(play, unit, length)
    if end in routes:
        return
    passage, board, rule = play.terrain.retreat[unit.is_mechanized], play.board, Clause.RETREAT
    needed = next((len(route) - 1 for route in routes.values()), length)
    distance = board.distance(unit.hex, end)
    if distance not in (length, needed):
        words = "The retreat must end at a distance of {length} from {hex:name}."
        yield objection(words, rule, length=needed, hex=unit.hex)
    nearer = [near for near in board.neighbours[end] if board.distance(unit.hex, near) < distance]
    for near in nearer:
        step = passage.step(play.flags[unit.side], near, end)
        if isinstance(step, Note):
            yield objection(step.words, rule, *step.cites, **step.facts)
    if not has_room(play, [unit], end):
        yield from objections_to_stacking(play, [unit], end)
    yield objection("No open path leads to {hex:name}.", rule, hex=end)


def has_place_to_stand(play: Play, side: str, where: Hex) -> bool:
    terrain = play.board.terrain[where]
    dug_in = side == GERMAN and "german-setup" in terrain
    return dug_in or bool(terrain & play.numbers.retreat.stand_in)


class Retreat(Decision[Play], frozen=True, tag="retreat"):
    rule: ClassVar[str] = Clause.RETREAT
    reply: ClassVar[Reply] = Reply.RETREATS
    origin: Hex
    length: int
    begun: bool = False

    def proceed(self, play: Play) -> bool:
        units = self._units(play)
        trapped = [unit for unit in units if not retreats(play, unit, self.length)]
        if not units:
            play.finish()
        elif not trapped:
            return False
        elif not self._can_stand(play):
            eliminate(play, trapped[0], "{unit:name} cannot retreat, and is lost.", Clause.RETREAT)
        elif len(trapped) == len(units):
            self._stand(play)
        else:
            return False
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        units = self._units(play)
        routes = [retreats(play, unit, self.length) for unit in units]
        actions = [
            Action("retreat-stack", hex=where)
            for where in routes[0]
            if all(where in each for each in routes) and has_room(play, units, where)
        ]
        for unit, ends in zip(units, routes, strict=True):
            actions += [Action("retreat", unit.id, where) for where in ends]
        return [*actions, Action("stand")] if self._can_stand(play) else actions

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Retreat {counted(self.length, 'hex', 'hexes')} from {self.origin}"
        if self._can_stand(play):
            text += f", or stand fast and lose {counted(play.numbers.retreat.stand_steps, 'step')}"
        return Prompt(
            title="Retreat", text=text + ".", target=self.origin, hex_click="retreat-stack"
        )

    @verb("retreat UNIT HEX")
    def retreat(self, play: Play, side: str, action: Action) -> None:
        if play.units[action.unit] not in self._units(play):
            raise Refused(objection("{unit:name} is not retreating.", self.rule, unit=action.unit))
        self._go(play, [play.units[action.unit]], action.hex)

    @verb("retreat-stack HEX", "Retreat here")
    def retreat_stack(self, play: Play, side: str, action: Action) -> None:
        self._go(play, self._units(play), action.hex)

    @verb("stand", "Stand fast")
    def stand(self, play: Play, side: str, action: Action) -> None:
        if not self._can_stand(play):
            words = "The retreat has begun." if self.begun else "This hex gives no place to stand."
            play.require([(objection if self.begun else limit)(words, Clause.STAND)])
        self._stand(play)

    def _units(self, play: Play) -> Sequence[Unit]:
        return play.stack(self.origin)

    def _go(self, play: Play, units: Sequence[Unit], end: Hex) -> None:
        for unit in units:
            for why in islice(objections_to_retreating(play, unit, self.length, end), 1):
                possible = end != unit.hex and not play.contact(unit.side, end) & ENEMY
                play.require([as_limit(why) if possible else why])
        play.require(objections_to_stacking(play, units, end))
        routes = [retreats(play, unit, self.length).get(end, (unit.hex, end)) for unit in units]
        for unit, route in zip(units, routes, strict=True):
            words = "{unit:name} retreats to {hex:name}."
            play.note(words, self.rule, unit=unit.id, hex=end, route=route)
            play.place(unit, end)
        play.revise(begun=True)

    def _can_stand(self, play: Play) -> bool:
        return not self.begun and has_place_to_stand(play, self.side, self.origin)

    def _stand(self, play: Play) -> None:
        play.finish()
        play.note("The defenders of {hex:name} stand fast.", Clause.STAND, hex=self.origin)
        units = tuple(unit.id for unit in self._units(play))
        play.push(Losses(self.side, units, play.numbers.retreat.stand_steps))


class Advance(Decision[Play], frozen=True, tag="advance"):
    rule: ClassVar[str] = Clause.ADVANCE
    target: Hex
    units: tuple[str, ...]

    def proceed(self, play: Play) -> bool:
        if any(play.admits(self._to_advancing(play, unit)) for unit in play.present(self.units)):
            return False
        play.finish()
        return True

    def offers(self, play: Play, side: str) -> list[Action]:
        able = [u for u in play.present(self.units) if play.allows(self._to_advancing(play, u))]
        return [*(Action("advance", unit.id) for unit in able), Action("done")]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = f"Attackers may advance into {self.target}."
        return Prompt(title="Advance", text=text, target=self.target, unit_click="advance")

    @verb("advance UNIT")
    def advance(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        play.require(self._to_advancing(play, unit))
        play.note("{unit:name} advances into {hex:name}.", self.rule, unit=unit.id, hex=self.target)
        play.place(unit, self.target)

    @verb("done", "Advance no more")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("No more units advance.", self.rule)

    def _to_advancing(self, play: Play, unit: Unit) -> Iterator[Note]:
        if unit.id not in self.units or unit.hex not in play.board.neighbours[self.target]:
            words = "{unit:name} is not an attacker next to {hex:name}."
            yield objection(words, self.rule, unit=unit.id, hex=self.target)
        passage = play.terrain.advance[unit.is_mechanized]
        step = passage.step(play.flags[self.side], unit.hex, self.target)
        if isinstance(step, Note):
            bar = limit if isinstance(step, Limit) else objection
            yield bar(step.words, self.rule, *step.cites, **step.facts)
        yield from objections_to_acting(play, self.side, unit)
        yield from objections_to_stacking(play, [unit], self.target)
