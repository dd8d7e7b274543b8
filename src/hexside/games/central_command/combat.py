"""Declaring attacks (phase H), and taking them in turn (phase J)."""

from collections.abc import Iterator
from typing import ClassVar, Self

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.core.display import Prompt
from hexside.core.ruling import Note, Refused, limit, objection
from hexside.core.step import Decision, Effect, verb
from hexside.games.central_command.air import objections_to_flying, ready_air
from hexside.games.central_command.clauses import Clause
from hexside.games.central_command.odds import Combat, assess, objections_to_odds
from hexside.games.central_command.position import Play
from hexside.games.central_command.results import CombatRoll, overruled, provoke
from hexside.games.central_command.special import (
    jammer_for,
    objections_to_gassing,
    objections_to_joining,
)
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import ARTILLERY, ENEMY_OF, SOVIET, Type, Unit
from hexside.hexes.labels import Hex
from hexside.mechanics.zones import ENEMY, ENEMY_ZONE


def _to_firing_again(play: Play, unit: Unit, battle: Battle) -> Iterator[Note]:
    for each in (*play.tracks.battles, battle):
        if unit.id in (*each.attackers, *each.support, *each.defense_support):
            also = [Clause.INDIRECT_WHEN_ADJACENT] if unit.id in each.attackers else []
            yield objection(
                "{unit:name} is already in a combat.", Clause.ONE_COMBAT, *also, unit=unit.id
            )


def objections_to_attacking(play: Play, side: str, unit: Unit, battle: Battle) -> Iterator[Note]:
    if unit.id in battle.attackers:
        yield objection("{unit:name} is already in this attack.", Clause.ATTACK, unit=unit.id)
    if unit.is_air:
        yield from objections_to_flying(side, unit)
        return
    if unit.side != side or not unit.hex or not unit.attack or unit.type is Type.GARRISON:
        clause = Clause.GARRISONS if unit.type is Type.GARRISON else Clause.ATTACK
        yield objection("{unit:name} cannot attack for you.", clause, unit=unit.id)
    if unit.is_artillery:
        yield from _to_firing_again(play, unit, battle)
    if unit.id in play.state.tracks.attacked:
        yield objection("{unit:name} has attacked in this turn.", Clause.ONE_ATTACK, unit=unit.id)
    if battle.target not in play.board.neighbours[unit.hex]:
        words = "{unit:name} is not next to {hex:name}."
        yield objection(words, Clause.ATTACK, unit=unit.id, hex=battle.target)
    if not play.terrain.joins(unit.hex, battle.target):
        yield objection("No attack is made across the sea.", Clause.TERRAIN)


def objections_to_supporting(play: Play, side: str, unit: Unit, battle: Battle) -> Iterator[Note]:
    """Indirect fire, for an attack or a defence."""
    if not unit.is_artillery or unit.side != side or not unit.hex:
        yield objection("{unit:name} is not artillery of yours.", Clause.ARTILLERY, unit=unit.id)
    yield from _to_firing_again(play, unit, battle)
    if play.board.distance(unit.hex, battle.target) > unit.range:
        words = "{hex:name} is beyond the range of {unit:name}, which is {range}."
        yield limit(words, Clause.ARTILLERY, unit=unit.id, hex=battle.target, range=unit.range)
    if not unit.supplied:
        yield limit("{unit:name} is out of supply.", Clause.ARTILLERY, unit=unit.id)


def support_clauses(play: Play, unit: Unit) -> list[Clause]:
    near = play.board.neighbours[unit.hex]
    adjacent = any(play.contact(unit.side, where) & ENEMY for where in near)
    return [Clause.ARTILLERY, *[Clause.INDIRECT_WHEN_ADJACENT] * adjacent]


def artillery_of(play: Play, side: str) -> list[Unit]:
    return [
        unit for unit in play.all_of(ARTILLERY) if unit.range and unit.side == side and unit.hex
    ]


def _able(play: Play, side: str, battle: Battle) -> Iterator[Unit]:
    for where in play.board.neighbours[battle.target]:
        for unit in play.stacks.get(where, ()):
            fresh = unit.side == side and unit.id not in battle.attackers
            if fresh and play.allows(objections_to_attacking(play, side, unit, battle)):
                yield unit


def _to_target(play: Play, side: str, target: Hex) -> Iterator[Note]:
    if not play.contact(side, target) & ENEMY:
        yield objection("There is no enemy unit in {hex:name}.", Clause.ATTACK, hex=target)
    if play.terrain.is_sea(target):
        yield objection("The battleship cannot be attacked.", Clause.BATTLESHIP)
    if any(battle.target == target for battle in play.tracks.battles):
        yield objection("An attack on {hex:name} has been declared.", Clause.ATTACK, hex=target)


def _attacks(play: Play, side: str) -> list[Action]:
    enemies = [where for where, stack in play.stacks.items() if stack[0].side != side]
    if not ready_air(play, side):
        index, theirs = play.board.index, play.flags[ENEMY_OF[side]]
        near = [where for where in enemies if theirs[index[where]] & ENEMY_ZONE]
        enemies = [where for where in near if any(_able(play, side, Battle(where)))]
    # An enemy on land whom nobody attacks yet needs no test.
    seas, declared = play.terrain.seas, {battle.target for battle in play.tracks.battles}
    return [
        Action("attack", "", where)
        for where in sorted(enemies)
        if not (where in seas or where in declared) or play.allows(_to_target(play, side, where))
    ]


class Declarations(Decision[Play], frozen=True, tag="declarations"):
    rule: ClassVar[str] = Clause.ATTACK
    is_phase: ClassVar[bool] = True
    pledged: tuple[tuple[str, Hex], ...] = ()
    """Only in a case that has no reaction phase: each unit that supports a defence, and where."""

    def offers(self, play: Play, side: str) -> list[Action]:
        # Many an attack is begun and called off, which changes nothing.
        basis = side, play.version, play.tracks
        return [*play.recall(Declarations, basis, _attacks, play, side), Action("done")]

    def prompt(self, play: Play, side: str) -> Prompt:
        text = "Choose an enemy hex to attack, or end the phase."
        return Prompt(title="Declaring attacks", text=text, hex_click="attack")

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        """Those that could attack at odds that are allowed. Air units may as well be kept."""
        ready: dict[str, None] = {}
        for where in (action.hex for action in self.offers(play, side) if action.hex):
            able = tuple(unit.id for unit in _able(play, side, Battle(where)))
            if able and play.allows(objections_to_odds(Combat.of(play, side, Battle(where, able)))):
                ready |= dict.fromkeys(able)
        return list(ready)

    @verb("attack HEX", effect=Effect.SELECTS)
    def attack(self, play: Play, side: str, action: Action) -> None:
        pledged = tuple(unit for unit, where in self.pledged if where == action.hex)
        battle = Battle(action.hex, defense_support=pledged)
        play.require(_to_target(play, side, action.hex))
        if not ready_air(play, side) and not any(_able(play, side, battle)):
            for unit in (
                u
                for h in play.board.neighbours[action.hex]
                for u in play.stack(h)
                if u.side == side
            ):
                play.require(objections_to_attacking(play, side, unit, battle))
            raise Refused(
                objection("You have no unit next to {hex:name}.", self.rule, hex=action.hex)
            )
        play.push(Declaration(side, battle))
        play.note("An attack on {hex:name} is being declared.", self.rule, hex=action.hex)

    @verb("done", "End the phase")
    def done(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("Attacks declared: {count}.", Clause.SEQUENCE, count=len(play.tracks.battles))


class Declaration(Decision[Play], frozen=True, tag="declaration"):
    rule: ClassVar[str] = Clause.ATTACK
    battle: Battle

    def offers(self, play: Play, side: str) -> list[Action]:
        battle, combat = self.battle, Combat.of(play, side, self.battle)
        air = [unit for unit in ready_air(play, side) if unit.id not in battle.attackers]
        able = [
            u for u in _able(play, side, battle) if play.allows(objections_to_joining(combat, u))
        ]
        actions = [Action("commit", unit.id) for unit in (*able, *air)]
        if combat.attackers:
            guns = artillery_of(play, side)
            actions += [
                Action("support", u.id)
                for u in guns
                if play.board.distance(u.hex, battle.target) <= u.range
                if play.allows(objections_to_supporting(play, side, u, battle))
            ]
            if side == SOVIET and not isinstance(jammer_for(combat), Note):
                actions.append(Action("jam"))
            if side == SOVIET and play.allows(objections_to_gassing(combat)):
                actions.append(Action("gas"))
        if battle.attackers and play.allows(objections_to_odds(combat)):
            actions.append(Action("declare"))
        return [*actions, Action("cancel")]

    def prompt(self, play: Play, side: str) -> Prompt:
        column = self.preview(play).facts.get("column", "")
        return Prompt(
            title="Declaring attacks",
            text="Commit the attackers and any support, check the odds, then declare the attack.",
            chosen=(*self.battle.attackers, *self.battle.support),
            target=self.battle.target,
            unit_click="commit",
            cancel="cancel",
            chart=play.charts.table(self.battle.target).chart(column),
        )

    def yet_to_act(self, play: Play, side: str) -> list[str]:
        return list(dict.fromkeys(action.unit for action in self.offers(play, side) if action.unit))

    def preview(self, play: Play) -> Note:
        return assess(Combat.of(play, self.side, self.battle))

    def mended(self, play: Play) -> Self | None:
        battle = self.battle
        units = play.present(battle.attackers + battle.support)
        near = play.board.neighbours[battle.target]
        whole = len(units) == len(battle.attackers + battle.support) and all(
            unit.is_air or unit.hex in near for unit in play.present(battle.attackers)
        )
        return self if whole and play.contact(self.side, battle.target) & ENEMY else None

    def overrule(self, play: Play, what: str, value: str) -> None:
        play.revise(battle=overruled(play, self.battle, what, value))

    @verb("commit UNIT", effect=Effect.SELECTS)
    def commit(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        play.require(objections_to_attacking(play, side, unit, self.battle))
        play.require(objections_to_joining(Combat.of(play, side, self.battle), unit))
        play.revise(battle=replace(self.battle, attackers=(*self.battle.attackers, unit.id)))
        elsewhere = {each for battle in play.tracks.battles for each in battle.attackers}
        split = [Clause.SPLIT_ATTACKS] * any(
            other.id in elsewhere for other in play.stack(unit.hex)
        )
        play.note("{unit:name} joins the attack.", self.rule, *split, unit=unit.id)

    @verb("support UNIT", "Support indirectly", Effect.SELECTS)
    def support(self, play: Play, side: str, action: Action) -> None:
        unit = play.units[action.unit]
        self._combat(play)
        play.require(objections_to_supporting(play, side, unit, self.battle))
        play.revise(battle=replace(self.battle, support=(*self.battle.support, unit.id)))
        play.note("{unit:name} supports the attack.", *support_clauses(play, unit), unit=unit.id)

    @verb("jam", "Electronic warfare", Effect.SELECTS)
    def jam(self, play: Play, side: str, action: Action) -> None:
        combat = self._combat(play)
        division = jammer_for(combat)
        if isinstance(division, Note):
            raise Refused(division)
        play.revise(battle=replace(self.battle, jammer=division))
        borrowed = [Clause.BORROWED_JAMMING] * (
            not any(unit.is_divisional for unit in combat.attackers)
        )
        play.note(
            "The division {division} jams the defence.",
            Clause.JAMMING,
            *borrowed,
            division=division,
        )

    @verb("gas", "Chemical attack", Effect.SELECTS)
    def gas(self, play: Play, side: str, action: Action) -> None:
        play.require(objections_to_gassing(self._combat(play)))
        play.revise(battle=replace(self.battle, chemical=True))
        play.note("The attack will use chemical weapons.", Clause.CHEMICAL)

    @verb("cancel", "Call it off", Effect.DROPS_ALL)
    def cancel(self, play: Play, side: str, action: Action) -> None:
        play.finish()
        play.note("The attack is called off.", self.rule)

    @verb("declare", "Declare the attack")
    def declare(self, play: Play, side: str, action: Action) -> None:
        battle, combat, tracks = self.battle, Combat.of(play, side, self.battle), play.tracks
        play.require(objections_to_odds(combat))
        play.finish()
        for unit in combat.air:
            play.change(unit, mission="attack", over=battle.target)
        for unit in combat.attackers:
            if unit.mounted and unit.partner not in battle.attackers:
                play.change(unit, mounted=False)
        play.track(
            battles=(*tracks.battles, battle),
            attacked=tracks.attacked + tuple(unit.id for unit in combat.attackers),
            chemical=tracks.chemical - battle.chemical,
        )
        facts = assess(combat).facts
        play.note(
            "An attack on {hex:name} is declared, at {odds} so far.",
            self.rule,
            hex=battle.target,
            odds=facts["odds"],
        )
        provoke(play, side, battle.target)

    def _combat(self, play: Play) -> Combat:
        combat = Combat.of(play, self.side, self.battle)
        if not combat.attackers:
            raise Refused(objection("Commit a ground unit or a helicopter first.", self.rule))
        return combat


class GroundCombat(Decision[Play], frozen=True, tag="ground-combat"):
    rule: ClassVar[str] = Clause.ATTACK
    is_phase: ClassVar[bool] = True

    def proceed(self, play: Play) -> bool:
        battles = play.tracks.battles
        if not battles:
            play.finish()
        elif len(battles) == 1:
            self._fight(play, battles[0])
        return len(battles) <= 1

    def offers(self, play: Play, side: str) -> list[Action]:
        return [Action("resolve", hex=battle.target) for battle in play.tracks.battles]

    def prompt(self, play: Play, side: str) -> Prompt:
        return Prompt(
            title="Ground combat", text="Choose the attack to resolve next.", hex_click="resolve"
        )

    def hints(self, play: Play, side: str) -> dict[Action, str]:
        odds = {
            b.target: assess(Combat.of(play, side, b)).facts.get("column", "")
            for b in play.tracks.battles
        }
        return {Action("resolve", hex=where): column for where, column in odds.items()}

    @verb("resolve HEX", "Resolve this attack")
    def resolve(self, play: Play, side: str, action: Action) -> None:
        battle = next((b for b in play.tracks.battles if b.target == action.hex), None)
        if battle is None:
            raise Refused(
                objection("No attack on {hex:name} is waiting.", self.rule, hex=action.hex)
            )
        play.note("The attack on {hex:name} comes next.", self.rule, hex=action.hex)
        self._fight(play, battle)

    def _fight(self, play: Play, battle: Battle) -> None:
        defence = (*play.stack(battle.target), *play.present(battle.defense_support))
        guns = tuple(unit.id for unit in defence if unit.is_artillery)
        others = (other for other in play.tracks.battles if other != battle)
        play.track(battles=tuple(replace(other, fought=other.fought + guns) for other in others))
        play.push(CombatRoll(self.side, battle))
