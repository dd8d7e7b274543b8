"""Moves that pay by where they end: cutting a supply line, or driving on in the second move."""

from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import combinations, islice, product

from hexside.games.red_god_of_war.advice.orders import Group, Impulse, Order
from hexside.games.red_god_of_war.advice.survey import Survey
from hexside.games.red_god_of_war.allowance import allowance
from hexside.games.red_god_of_war.supply import supplied_hexes
from hexside.hexes.labels import Hex
from hexside.mechanics.movement import POINT, Reach

CUTS = 5
"""The most ways of cutting off any one hex that are tried."""
TEAMS = 3
"""The most ways of putting a zone of control in any one hex that are tried."""
NEAR = 10
"""Hexes. Nothing is cut off that is farther than this from all the units that are acting."""
DRIVES = 30
"""The most hexes that are tried for the end of a second move."""
SPRINGBOARDS = 2
"""The best hexes to begin it from, which are added to a group's choices."""
WORTH_A_DRIVE = 1.0

Scheme = dict[str, Order]
"""Orders by the id of each group's leader."""
Team = Sequence[Group]


def pincers(impulse: Impulse) -> Iterator[Scheme]:
    """Moves that would cut off an enemy objective or HQ, with one zone of control or with two."""
    survey, teams = impulse.survey, _teams(impulse)
    for victim in _victims(impulse):
        for cut in islice(_cuts(survey, victim, teams), CUTS):
            for jaws in product(*(teams[where] for where in cut)):
                scheme = {
                    group.leader.id: Order(where)
                    for where, team in zip(cut, jaws, strict=True)
                    for group in team
                }
                if len(scheme) == sum(map(len, jaws)):
                    yield scheme


def _victims(impulse: Impulse) -> list[Hex]:
    """The enemy's objectives and HQs in this part of the front."""
    survey, play = impulse.survey, impulse.survey.play
    hexes = [at for at in play.charts.objectives if survey.holder(at) == survey.enemy]
    if not survey.last_turn:
        hexes += [hq.hex for hq in play.headquarters(survey.enemy)]
    return [
        where
        for where in dict.fromkeys(hexes)
        if any(survey.distance(where, group.leader.hex) <= NEAR for group in impulse.groups)
    ]


def _teams(impulse: Impulse) -> dict[Hex, list[Team]]:
    """For each hex, groups that could put a zone of control there. The weakest are first."""
    movers = [group for group in impulse.groups if group.hexes[1:] and not group.leader.is_hq]
    movers.sort(key=lambda group: sum(unit.attack for unit in group.units))
    small = [group for group in movers if not impulse.survey.play.exerts_zone(tuple(group.units))]
    alone: list[Team] = [[group] for group in movers if group not in small]
    teams: dict[Hex, list[Team]] = {}
    for team in (*alone, *combinations(small, 2)):
        shared = set(team[-1].hexes)
        for where in team[0].hexes:
            if where in shared and len(teams.setdefault(where, [])) < TEAMS:
                teams[where].append(team)
    return teams


def _cuts(survey: Survey, victim: Hex, in_range: Container[Hex]) -> Iterator[tuple[Hex, ...]]:
    """A zone must touch the line of supply, and a second must touch the line that is left."""

    def beside_line(*zones: Hex) -> list[Hex] | None:
        """None if these new zones leave no line."""
        play = survey.play.copy()
        for where in zones:
            play.zones.hold(play.board.index[where], (survey.side, True))
        supplied = supplied_hexes(play, survey.enemy)
        if victim not in supplied:
            return None
        line = reversed(supplied.route(victim))
        beside = dict.fromkeys(near for where in line for near in play.board.neighbours[where])
        return [where for where in beside if where in in_range]

    lines = {first: beside_line(first) for first in beside_line() or ()}
    yield from ((first,) for first, line in lines.items() if line is None)
    for first, line in lines.items():
        for second in line or ():
            is_new = second not in lines or (lines[second] is not None and first < second)
            if is_new and beside_line(first, second) is None:
                yield first, second


class Prospects:
    """In the first movement phase: what each group could go on to gain with its second move."""

    def __init__(self, impulse: Impulse) -> None:
        self._survey, self._victims = impulse.survey, _victims(impulse)
        self._gains = {
            group: self._gains_of(group)
            for group in impulse.groups
            if impulse.is_march and group.leader.moves_twice
        }
        self.of = cache(self._best_from)

    def springboards(self, group: Group) -> list[Hex]:
        hexes = [where for where in group.hexes if self.of(group, where)]
        return sorted(hexes, key=lambda where: -self.of(group, where))[:SPRINGBOARDS]

    def _drive(self, group: Group, starts: Sequence[Hex]) -> Reach:
        play, leader = self._survey.start, group.leader
        march, budget = play.terrain.march[leader.is_mechanized], allowance(play, leader) * POINT
        return march.reach(play.flags[leader.side], starts, budget, one_hex=True)

    def _gains_of(self, group: Group) -> dict[Hex, float]:
        survey, gains = self._survey, {}
        before = survey.holdings()
        hexes = self._drive(group, group.hexes).hexes()
        for where in sorted(hexes, key=self._remoteness)[:DRIVES]:
            with survey.trial():
                survey.shift(group.units, where)
                gains[where] = survey.holdings() - before
        return {where: gain for where, gain in gains.items() if gain >= WORTH_A_DRIVE}

    def _remoteness(self, where: Hex) -> int:
        return min((self._survey.distance(where, victim) for victim in self._victims), default=0)

    def _best_from(self, group: Group, start: Hex) -> float:
        if not self._gains.get(group):
            return 0.0
        reach = self._drive(group, [start])
        return max((gain for at, gain in self._gains[group].items() if at in reach), default=0.0)
