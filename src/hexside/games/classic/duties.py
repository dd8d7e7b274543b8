"""Compulsory attacks.

The duties are fixed when the phase begins. An attack is refused if it would leave one that could
have been met with no way to meet it, and a duty that cannot be met lapses. `Plan` always finds
attacks that meet all the rest, so the phase can always be ended.
"""

from collections.abc import Iterator, Mapping, Sequence

from hexside.core.ruling import Note
from hexside.games.classic.attackers import (
    Battle,
    is_close,
    is_open,
    objections_to_attacking,
    objections_to_fighting,
)
from hexside.games.classic.position import Play
from hexside.games.classic.units import Unit
from hexside.hexes.labels import Hex

RULE = "attacks.compulsory"

Party = tuple[str, ...]
"""A unit, or a stack that must attack as one."""


def in_contact(play: Play, side: str) -> tuple[str, ...]:
    """Its units in enemy zones; or in a game with no zones, next to the enemy."""
    zoned = play.settings.zones.kind != "none"
    units = play.on_map(side)
    return tuple(
        u.id for u in units if (play.in_zone(side, u.hex) if zoned else play.is_engaged(u))
    )


def fix_duties(play: Play, side: str) -> None:
    if play.settings.attacks.compulsory:
        enemies = in_contact(play, play.enemy_of(side))
        play.track(must_attack=in_contact(play, side), must_defend=enemies)


def is_dutiful(play: Play, battle: Battle) -> bool:
    tracks = play.tracks
    defenders = (unit.id for where in battle.targets for unit in play.stack(where))
    return any(key in tracks.must_attack for key in battle.attackers) or any(
        key in tracks.must_defend for key in defenders
    )


class Plan:
    """Attacks that meet as many duties as can be met, leaving out those of one battle."""

    def __init__(self, play: Play, side: str, without: Battle = Battle(())) -> None:  # noqa: B008
        tracks = play.tracks
        self._play, self._side = play, side
        targets = [h for h in sorted(play.stacks) if is_open(play, side, h)]
        self._open = {where for where in targets if where not in without.targets}
        due = set(tracks.must_defend).difference(tracks.defended)
        self._due = [
            h for h in targets if h in self._open and any(u.id in due for u in play.stack(h))
        ]
        able = [
            unit
            for unit in (play.on_map(side) if due or tracks.must_attack else ())
            if unit.id not in without.attackers
            and not any(objections_to_fighting(play, side, unit))
        ]
        fronts = self._fronts(able)
        bound = [party for party in fronts if any(key in tracks.must_attack for key in party)]
        busy = {key for party in fronts for key in party}
        guns = self._fields_of_fire([unit for unit in able if unit.id not in busy])
        if play.settings.attacks.several_hexes:
            self._pairs = self._stars(fronts, bound, guns)
        else:
            self._pairs = _matching(self._due, fronts | guns)
            used = {party for party, _ in self._pairs}
            self._pairs += [(party, fronts[party][0]) for party in bound if party not in used]
        self.units = [key for party in bound for key in party if key in tracks.must_attack]
        """Those that must attack, and can."""
        self.hexes = [where for where in self._due if any(h == where for _, h in self._pairs)]
        """Those that must be attacked, and will be."""

    def battles(self) -> list[Battle]:
        by_party: dict[Party, tuple[Hex, ...]] = {}
        for party, where in self._pairs:
            by_party[party] = (*by_party.get(party, ()), where)
        by_targets: dict[tuple[Hex, ...], Party] = {}
        for party, targets in by_party.items():
            by_targets[targets] = by_targets.get(targets, ()) + party
        return [Battle(targets, attackers) for targets, attackers in sorted(by_targets.items())]

    def _fronts(self, able: Sequence[Unit]) -> dict[Party, list[Hex]]:
        """The enemy hexes that each party is next to."""
        together, parties = self._play.settings.attacks.stacks_together, dict[str, list[Unit]]()
        for unit in able:
            if unit.attack:
                parties.setdefault(unit.hex if together else unit.id, []).append(unit)
        fronts = self._play.charts.terrain.fronts
        return {
            tuple(unit.id for unit in units): hexes
            for units in parties.values()
            if (hexes := [where for where in fronts[units[0].hex] if where in self._open])
        }

    def _fields_of_fire(self, units: Sequence[Unit]) -> dict[Party, list[Hex]]:
        play, side = self._play, self._side
        return {
            (gun.id,): [
                h for h in self._due if not any(objections_to_attacking(play, side, gun, [h]))
            ]
            for gun in units
            if gun.range > 1 and play.settings.artillery.alone
        }

    def _stars(
        self, fronts: Mapping[Party, list[Hex]], bound: list[Party], guns: Mapping[Party, list[Hex]]
    ) -> list[tuple[Party, Hex]]:
        """Pairs in which one party attacks several hexes, or several parties one hex.

        Never both: a spare party and a spare hex on one pair would have made a larger matching.
        """
        faced = [where for where in self._due if any(where in each for each in fronts.values())]
        pairs = _matching(faced, fronts)
        for where in set(faced).difference(where for _, where in pairs):
            pairs.append((next(party for party in fronts if where in fronts[party]), where))
        used = {party for party, _ in pairs}
        pairs = sorted(pairs + [(party, fronts[party][0]) for party in bound if party not in used])
        return pairs + _matching([where for where in self._due if where not in faced], guns)


def _matching(hexes: Sequence[Hex], reaches: Mapping[Party, list[Hex]]) -> list[tuple[Party, Hex]]:
    """As many of the hexes as can be given a party each."""
    parties = {h: [party for party, near in reaches.items() if h in near] for h in hexes}
    taken: dict[Party, Hex] = {}
    for start in hexes:
        # A search for a chain of parties that can each move up one hex, ending at a free one.
        queue: list[tuple[Hex, tuple[tuple[Party, Hex], ...]]] = [(start, ())]
        seen: set[Party] = set()
        for where, chain in queue:
            if free := next((party for party in parties[where] if party not in taken), None):
                taken.update((*chain, (free, where)))
                break
            for party in parties[where]:
                if party not in seen:
                    seen.add(party)
                    queue.append((taken[party], (*chain, (party, where))))
    return list(taken.items())


def objections_to_stranding(play: Play, side: str, battle: Battle) -> Iterator[Note]:
    if not (play.tracks.must_attack or play.tracks.must_defend):
        return
    before, after = Plan(play, side), Plan(play, side, battle)
    if units := [key for key in before.units if key not in (*after.units, *battle.attackers)]:
        words = "That would leave {units:name}, which must attack, with nothing to attack."
        yield play.law.breach(words, RULE, units=units)
    due = set(play.tracks.must_defend).difference(play.tracks.defended)
    met = sum(any(unit.id in due for unit in play.stack(where)) for where in battle.targets)
    if len(after.hexes) + met < len(before.hexes):
        hexes = [where for where in before.hexes if where not in (*after.hexes, *battle.targets)]
        words = "That would leave nobody to attack {hexes:name}, which must be attacked."
        yield play.law.breach(words, RULE, hexes=hexes)


def objections_to_splitting(play: Play, side: str, battle: Battle) -> Iterator[Note]:
    if not play.settings.attacks.stacks_together:
        return
    close = (u for u in play.present(battle.attackers) if is_close(play, u, battle.targets))
    for where in sorted({unit.hex for unit in close}):
        for mate in play.stack(where):
            able = mate.attack and not any(objections_to_fighting(play, side, mate))
            if able and mate.id not in battle.attackers:
                words = "The units in {hex:name} attack together, so {unit:name} must join."
                yield play.law.breach(words, "attacks.stacks_together", hex=where, unit=mate.id)


def objections_to_ending(play: Play, side: str) -> Iterator[Note]:
    if not (play.tracks.must_attack or play.tracks.must_defend):
        return
    plan = Plan(play, side)
    if plan.hexes:
        yield play.law.breach("{hexes:name} must still be attacked.", RULE, hexes=plan.hexes)
    elif plan.units:
        yield play.law.breach("{units:name} must still attack.", RULE, units=plan.units)
