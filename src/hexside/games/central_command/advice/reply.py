"""What the enemy stands to gain in its next turn, against any placing of our units."""

from collections.abc import Iterable, Mapping, Sequence

from hexside.games.central_command.advice.approaches import Approaches
from hexside.games.central_command.advice.odds import Forecaster
from hexside.games.central_command.advice.siege import Post, Siege
from hexside.games.central_command.advice.survey import Survey
from hexside.games.central_command.position import Play
from hexside.games.central_command.units import IRANIAN, SOVIET, US, Unit
from hexside.hexes.labels import Hex

LEFTOVERS = 0.5
"""The least weight of a second attack that half of the same units could make. A third has less."""
CHOICE = 0.1
"""The weight of an attack that they could make instead."""
CAUTION = {US: 0.8, SOVIET: 1.0}
"""The weight of the enemy's gains. The Soviets have the last turn, and can afford to wait."""
GATE = 0.6
"""Our end of a bridge, in prizes."""
SCREENED = 0.5
"""The risk to an empty prize behind a screen: an overrun or an advance may yet reach it."""


def stakes(ours: Survey) -> dict[Hex, float]:
    """The hexes that are worth something to keep: the prizes, and the enemy's chief bridge."""
    gates = [where for where, _ in ours.bridges[:1] if ours.player_turns_left > 2]
    return dict.fromkeys(gates, GATE * ours.prize) | dict.fromkeys(ours.prizes, ours.prize)


def _end_the_turn(play: Play, enemy: str) -> None:
    play.track(moved=(), entered=(), by_air=(), attacked=(), battles=(), drops=0, landings=0)
    for unit in [unit for unit in play.units.values() if unit.mission or unit.cut]:
        play.change(unit, mission="", over="", cut=False)
    play.track(phasing=enemy)
    play.set_turn(play.turn + (enemy == US))


class Reply:
    def __init__(self, ours: Survey) -> None:
        play = ours.play.copy()
        if play.tracks.phasing == ours.side:
            _end_the_turn(play, ours.enemy)
        # The forecaster is made while our guns are still in place.
        self._forecaster = Forecaster(ours.on(play.copy(), ours.enemy))
        for unit in play.on_map(ours.side):
            play.change(unit, hex="")
        self._approaches = Approaches(ours.on(play, ours.enemy))
        self._prize, self._stakes = ours.prize, stakes(ours)
        self._caution = CAUTION[ours.side]
        self._sieges: dict[Hex, Siege] = {}
        scoring = [where for where in ours.prizes if ours.scores(where)]
        self._neutral = [self.post(h, play.stack(h)) for h in scoring if ours.is_neutral(h)]
        bits, ground = (
            self._approaches.bits,
            [m for m in self._approaches.movers if m.unit.is_ground],
        )
        self._ways_in = {
            where: (bit, [mover for mover in ground if mover.range.unopposed & bit])
            for where in scoring
            if not ours.is_neutral(where) and (bit := bits([where]))
        }

    def post(self, where: Hex, units: Sequence[Unit]) -> Post:
        bit = self._approaches.bits([where])
        refuge = units[0].side != IRANIAN and not all(unit.is_weak_transport for unit in units)
        kind = tuple(sorted((u.type, u.defense, u.highest_strength, u.supplied) for u in units))
        return Post(where, units, bit, bit * refuge, kind)

    def without(self, units: Iterable[Unit]) -> int:
        return sum(self._approaches.unit_bits.get(unit.id, 0) for unit in units)

    def danger(self, posts: Mapping[Hex, Post], absent: int = 0) -> float:
        """It walks into what is unguarded. Its best attack has first call on its units."""
        ours, risks, total = sum([post.bit for post in posts.values()]), [], 0.0
        for post in (*posts.values(), *self._neutral):
            siege = self._sieges.get(post.hex) or self._siege(post.hex)
            ring = tuple([posts[where] for where in siege.ring if where in posts])
            if (risk := siege.risk(post, ring, ours, absent)).whole:
                risks.append(risk)
        reach = self._approaches.reach
        for where, (bit, movers) in self._ways_in.items():
            if where not in posts:
                walks_in = any(reach(m.range, ours) & bit and not m.party & absent for m in movers)
                total += self._prize * (1 if walks_in else SCREENED * bool(movers))
        risks.sort(reverse=True)
        busy, stretched = 0, 0.0
        # The less that the best attack needs, the more is left over.
        leftovers = (
            LEFTOVERS + (1 - LEFTOVERS) * min(1, risks[0].half / risks[0].whole) if risks else 0
        )
        for whole, half, attackers in risks:
            shared = (attackers & busy).bit_count() / max(1, attackers.bit_count())
            stretched += shared
            instead = (1 - CHOICE) * leftovers * half / max(1, stretched) + CHOICE * whole
            total += (1 - shared) * whole + shared * instead
            busy |= attackers
        return self._caution * total

    def _siege(self, where: Hex) -> Siege:
        stake = self._stakes.get(where, 0)
        self._sieges[where] = Siege(self._approaches, self._forecaster, where, stake)
        return self._sieges[where]
