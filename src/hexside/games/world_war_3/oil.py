"""Which industry is fuelled, and from which well."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from hexside.games.world_war_3.clauses import Clause
from hexside.games.world_war_3.numbers import Pipeline, for_side
from hexside.games.world_war_3.pipelines import Chain, Link, Network
from hexside.games.world_war_3.position import Play
from hexside.games.world_war_3.units import NEUTRAL
from hexside.hexes.labels import Hex

_CHAINS_COMPARED = 12


class Fuel(NamedTuple):
    """How one industrial hex stands. With no well, it is dry."""

    well: Hex = ""
    route: tuple[Hex, ...] = ()
    """From where the oil is first carried to where it last is; empty if it all goes overland."""
    points: int = 0
    cites: tuple[str, ...] = (Clause.PIPELINES,)


def is_captured(play: Play, where: Hex) -> bool:
    return play.owner(where) not in ("", play.holder(where))


def fuel(play: Play, side: str) -> dict[Hex, Fuel]:
    """For each industrial hex that the side holds."""
    network, conditions = Network(play, side), play.charts.conditions
    industry = sorted(play.industry(side), key=lambda where: is_captured(play, where))
    spare = _for_sale(play)
    found: dict[Hex, Fuel] = {}

    laid = [p for p in conditions.pipelines if not set(p.industry).isdisjoint(industry)]
    rule = play.charts.changed_by.get("pipelines", Clause.PIPELINES)
    for pipeline, chain in zip(laid, _lay(network, laid, industry, network.points), strict=True):
        for where in (where for where in pipeline.industry if where in industry):
            found[where] = Fuel(cites=(rule,))
            if chain and spare[pipeline.well]:
                spare[pipeline.well] -= 1
                found[where] = _fuel(play, network, pipeline.well, chain, rule)

    others = [where for where in industry if where not in found]
    ways = {well: to for well in play.charts.wells if others and (to := network.ways(well, others))}
    closed = for_side(conditions.closed_wells, side) or ()
    choices: dict[Hex, list[Hex]] = {}
    for where in others:
        wells = [well for well, reached in ways.items() if where in reached]
        allowed = [well for well in wells if well not in closed or not is_captured(play, where)]
        choices[where] = sorted(allowed, key=lambda well: ways[well][where][:2])
        shut_out = play.charts.changed_by.get("closed_wells") if allowed != wells else None
        found[where] = Fuel(cites=(shut_out or Clause.PIPELINES,))
    for where, well in _share_out(choices, spare).items():
        found[where] = _fuel(play, network, well, ways[well][where].chain, Clause.PIPELINES)
    return dict(sorted(found.items()))


def _for_sale(play: Play) -> Counter[Hex]:
    """How many hexes each well can fuel, once a neutral has served its own industry."""
    spare, country = Counter(play.charts.wells), play.world.country
    for where in play.industry(NEUTRAL):
        own = [well for well in +spare if country[well] == country[where]]
        spare.subtract(own[:1])
    return spare


def _fuel(play: Play, network: Network, well: Hex, chain: Chain, rule: str) -> Fuel:
    cites = [rule] + [Clause.NEUTRAL_OIL] * (play.holder(well) == NEUTRAL)
    if not chain:
        return Fuel(well, cites=tuple(cites))
    points = sum(bool(link.carrier) for link in chain)
    return Fuel(well, tuple(network.route(chain)), points, tuple(cites))


def _lay(
    network: Network, pipelines: Sequence[Pipeline], industry: Sequence[Hex], free: Counter[Link]
) -> list[Chain]:
    """A chain for each of a scenario's own pipelines, or (), so that most industry is fuelled."""
    if not pipelines:
        return []
    first = next(where for where in pipelines[0].industry if where in industry)
    best: list[Chain] = []

    def worth(chains: Sequence[Chain]) -> int:
        laid = (p for p, chain in zip(pipelines, chains, strict=True) if chain)
        return sum(where in industry for pipeline in laid for where in pipeline.industry)

    for chain in (*islice(network.chains(pipelines[0], first, free), _CHAINS_COMPARED), ()):
        trial = [chain, *_lay(network, pipelines[1:], industry, free - Counter(chain))]
        if not best or worth(trial) > worth(best):
            best = trial
        if all(best):
            break
    return best


def _share_out(choices: dict[Hex, list[Hex]], spare: Counter[Hex]) -> dict[Hex, Hex]:
    """Give as many hexes a well as can have one, moving others to make room."""
    drawn: dict[Hex, Hex] = {}

    def serve(where: Hex, tried: set[Hex]) -> bool:
        wells = [well for well in choices[where] if well not in tried]
        for well in wells:
            if spare[well] > list(drawn.values()).count(well):
                drawn[where] = well
                return True
        tried.update(wells)
        for well in wells:
            for other in [other for other in drawn if drawn[other] == well]:
                if serve(other, tried):
                    drawn[where] = well
                    return True
        return False

    for where, wells in choices.items():
        if wells:
            serve(where, set())
    return drawn
