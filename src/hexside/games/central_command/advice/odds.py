"""What a combat should bring the attacker, by the rules' own odds."""

from collections.abc import Collection, Hashable, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from hexside.games.central_command.advice.survey import Survey
from hexside.games.central_command.air import ready_air
from hexside.games.central_command.combat import artillery_of
from hexside.games.central_command.odds import (
    Combat,
    attack_strength,
    column_shifts,
    defense_strength,
    die_modifiers,
)
from hexside.games.central_command.position import bulk
from hexside.games.central_command.tracks import Battle
from hexside.games.central_command.units import SOVIET, Type, Unit
from hexside.hexes.labels import Hex

REPULSE = 0.4
"""The cost of an AR."""
FOOTHOLD, PROVOKED = 0.25, 0.7
"""In prizes. A garrison's hex counts for the Soviets anyway: what it adds to hold it, and what they
lose if they drive the garrison to the US."""
MARGIN = 0.01
"""For each multiple of the defence, since a reaction may cost a column."""
_EXCHANGES = {"AX": 0.5, "EX": 1.0}


class Forecast(NamedTuple):
    carried: float = 0
    """The chance that the attackers end up in the hex."""
    balance: float = 0
    """Everything but a prize: losses, and the ground."""
    destroyed: float = 0
    """The chance that the defenders are lost."""


class Forecaster:
    """For the attacks of the survey's side, whether declared or only thought of."""

    def __init__(self, survey: Survey) -> None:
        self.survey, play = survey, survey.play
        self._works = {side: play.works(side) for side in (survey.side, survey.enemy)}
        self._guns = {side: artillery_of(play, side) for side in self._works}
        self._air = {side: ready_air(play, side)[:1] for side in self._works}
        helicopters = [unit for unit in survey.foes if unit.is_helicopter and unit.supplied]
        self._helicopters = sorted(helicopters, key=lambda unit: -unit.defense)
        self._imagined: dict[Hashable, Forecast | None] = {}
        self._sketch = play.copy()
        """Its stacks are set for each combat that is thought of. Its zones are never read."""
        self._places: dict[Hex, tuple[float, dict[Hex, list[Hex]]]] = {}

    def gain(self, target: Hex, forecast: Forecast) -> float:
        survey, (carried, balance, _) = self.survey, forecast
        if target not in survey.prizes:
            return balance
        if survey.scores(target):
            foothold = FOOTHOLD if survey.turns_left > 2 else 0
            return balance + survey.prize * (carried * foothold - (1 - carried) * PROVOKED)
        if survey.turns_left and survey.is_neutral(target):
            balance -= (1 - carried) * FOOTHOLD * survey.prize
        return balance + carried * survey.prize

    def declared(self, battle: Battle) -> float:
        """The gain from an attack as it now stands."""
        survey = self.survey
        combat = Combat.of(survey.play, survey.side, battle)
        trapped = self.is_trapped(battle.target, combat.attackers, self.friends(battle.target))
        return self.gain(battle.target, self._weigh(combat, trapped) or Forecast(0, -REPULSE))

    def overrun(
        self, target: Hex, attackers: Sequence[Unit], defenders: Sequence[Unit]
    ) -> Forecast:
        """There is no support and no reaction, so it matters little where it is made from."""
        key = target, *[(unit.id, unit.mobile) for unit in (*attackers, *defenders)]
        if key not in self._imagined:
            sketch, battle = self._sketch, Battle(target, overrun=True)
            sketch.stacks = {target: tuple(defenders)}
            sketch.state.tracks = replace(sketch.tracks, by_air=(), battles=())
            combat = Combat(sketch, self.survey.side, battle, attackers, (), defenders)
            self._imagined[key] = self._weigh(combat, trapped=False)
        return self._imagined[key] or Forecast(0, -REPULSE)

    def friends(self, target: Hex) -> list[Hex]:
        """The hexes next to a target that its own side holds."""
        stacks, enemy = self.survey.play.stacks, self.survey.enemy
        return [
            h
            for h in self.survey.near(target)
            if h in stacks
            and stacks[h][0].side == enemy
            and not all(u.is_weak_transport for u in stacks[h])
        ]

    def imagined(
        self,
        target: Hex,
        attackers: Sequence[Unit],
        by_air: Sequence[str],
        defenders: Sequence[Unit],
        trapped: bool,
        helped: bool = True,
        guns: tuple[Unit, ...] | None = None,
    ) -> Forecast | None:
        """With the support that each side is likely to add. None if the odds are too low.

        An attack is not `helped` if another has had the guns, the air and the jamming. The `guns`
        are those that could support it, if they are not where they stand now.
        """
        # Many battalions are alike, so most combats have been met before under other names.
        attack = sorted([(u.hex, u.type, u.attack, u.supplied) for u in attackers])
        defence = sorted([(u.type, u.defense, u.supplied) for u in defenders])
        key = target, tuple(attack), tuple(defence), bool(by_air), trapped, helped, guns
        if key not in self._imagined:
            guns = (*self._guns[self.survey.side],) if guns is None else guns
            self._sketch.units.update({gun.id: gun for gun in guns})
            self._imagined[key] = self._imagine(
                target, attackers, by_air, defenders, trapped, helped, guns
            )
        return self._imagined[key]

    def _imagine(
        self,
        target: Hex,
        attackers: Sequence[Unit],
        by_air: Sequence[str],
        defenders: Sequence[Unit],
        trapped: bool,
        helped: bool,
        guns: Sequence[Unit],
    ) -> Forecast | None:
        survey, sketch = self.survey, self._sketch
        side, enemy, prize = survey.side, survey.enemy, target in survey.prizes
        fighting = {unit.id for unit in (*attackers, *defenders)}
        support = [gun.id for gun in guns if helped and gun.id not in fighting]
        defence = [unit.id for unit in self._air[enemy] if prize]
        reacting: list[Unit] = []
        jammed = helped and side == SOVIET and any(unit.is_divisional for unit in attackers)
        if not jammed:
            defence += [gun.id for gun in self._guns[enemy] if gun.id not in fighting]
            reacting = self._reaction(target, defenders)
        if trapped and not prize:
            defenders = [replace(unit, has_line=False) for unit in defenders]
        stack = (*defenders, *reacting)
        stacks = sketch.stacks = {target: stack}
        for unit in attackers:
            stacks[unit.hex] = (*stacks.get(unit.hex, ()), unit)
        sketch.state.tracks = replace(sketch.tracks, by_air=tuple(by_air), battles=())
        battle = Battle(target, support=tuple(support), defense_support=tuple(defence))
        air = self._air[side] if prize and helped else ()
        return self._weigh(Combat(sketch, side, battle, attackers, air, stack), trapped, reacting)

    def _reaction(self, target: Hex, defenders: Sequence[Unit]) -> list[Unit]:
        play = self.survey.play
        if target in play.enemy_air(self.survey.enemy):
            return []
        room, reach = play.numbers.stacking - bulk(defenders), play.numbers.reaction.range
        there = [unit.id for unit in defenders]
        free = [unit for unit in self._helicopters if unit.id not in there]
        return [u for u in free if play.board.distance(u.hex, target) <= reach][: max(0, room)]

    def exits(self, target: Hex) -> dict[Hex, list[Hex]]:
        """Each way out of a hex, with the hexes whose zones would close it."""
        return self._place(target)[1]

    def _place(self, target: Hex) -> tuple[float, dict[Hex, list[Hex]]]:
        """What the ground is worth, and the ways out."""
        if target not in self._places:
            survey = self.survey
            terrain, works = survey.play.terrain, self._works[survey.enemy]
            exits = [h for h in survey.near(target) if not terrain.unbridged(works, target, h)]
            ground = 0 if target in survey.prizes else survey.ground(target)
            self._places[target] = ground, {h: [h, *survey.near(h)] for h in exits}
        return self._places[target]

    def is_trapped(self, target: Hex, attackers: Sequence[Unit], friends: Collection[Hex]) -> bool:
        hexes = {unit.hex for unit in attackers if not unit.is_weak_transport}
        exits = self.exits(target)
        return not any(h in friends or hexes.isdisjoint(closing) for h, closing in exits.items())

    def _weigh(
        self, combat: Combat, trapped: bool, reacting: Sequence[Unit] = ()
    ) -> Forecast | None:
        """Reacting helicopters are not counted as prey: they need not come."""
        survey, target = self.survey, combat.battle.target
        table = survey.play.charts.table(target)
        attack, defense = attack_strength(combat).total, defense_strength(combat).total
        number, _ = table.odds(attack, defense)
        if number < 0 or not attack:
            return None
        shift = sum(change[0] for change in column_shifts(combat))
        column = table.shifted(min(number, len(table.columns) - 1), shift)
        modifier = sum(change[0] for change in die_modifiers(combat))

        defenders = [
            u for u in combat.defenders if u.type is not Type.GARRISON and u not in reacting
        ]
        killed = survey.worth(defenders)
        caught = survey.worth(unit for unit in defenders if unit.is_ground) if trapped else 0
        printed = sum(unit.defense for unit in combat.defenders if unit not in reacting)
        advances = combat.battle.overrun or any(self._advances(u, target) for u in combat.attackers)
        carried = cleared = destroyed = balance = 0.0
        for result, faces in table.chances(column, modifier).items():
            chance, kills = faces / 6, result in ("EX", "DE")
            if result in ("AR", "NE"):
                balance -= chance * REPULSE * (result == "AR")
                continue
            cost, is_left = 0.0, True
            if result in _EXCHANGES:
                cost, is_left = survey.losses(combat.attackers, printed, _EXCHANGES[result])
            balance += chance * ((killed if kills else caught) - cost)
            cleared += chance
            carried += chance * (advances and is_left)
            destroyed += chance * (kills or caught > 0)
        balance += self._place(target)[0] * (carried + cleared) / 2
        balance += MARGIN * min(8, attack / max(1, defense))
        return Forecast(carried, balance, destroyed)

    def _advances(self, unit: Unit, target: Hex) -> bool:
        march, works = self.survey.play.terrain.march, self._works[self.survey.side]
        return unit.is_ground and isinstance(march(unit.mobility, works, unit.hex, target), int)
