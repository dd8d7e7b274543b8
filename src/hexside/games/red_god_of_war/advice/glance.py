"""Orders given at a glance: one attack at a time, and then one group at a time."""

from collections.abc import Container, Iterator, Sequence

from msgspec.structs import replace

from hexside.core.action import Action
from hexside.games.red_god_of_war.advice.orders import (
    Group,
    Impulse,
    Order,
    Orders,
    can_attack,
    supported,
)
from hexside.games.red_god_of_war.advice.survey import Survey
from hexside.games.red_god_of_war.advice.threats import Reply
from hexside.games.red_god_of_war.movement import DONE
from hexside.games.red_god_of_war.odds import Battle
from hexside.games.red_god_of_war.overrun import overrun_targets
from hexside.games.red_god_of_war.position import Play, has_room
from hexside.games.red_god_of_war.units import Unit
from hexside.hexes.labels import Hex

CAUTION = 0.5
"""The chance that the enemy strikes at any one hex that it could."""
WORTHWHILE = 0.3
"""The least that an attack must promise."""
WORTHWHILE_OVERRUN = 0.6
COMMITMENT = 0.05
"""For each group in an attack, so that none joins for nothing."""
SUPPLY_POINT = 0.5
"""What a stocked point is worth if it is kept for later."""
OUT_OF_SUPPLY = 1.0
"""For each unit that goes where no supply line now runs."""
SHORTLIST = 16
SECOND_LOOK = 5
"""Of the hexes in range, so many are weighed for safety, and so many of those for supply."""
LONGLIST = 40
"""In a thorough look, so many are weighed for both."""
WHIM = 0.1
"""The size of the random term that breaks ties, and of the preference for staying put."""


def orders_at_a_glance(impulse: Impulse) -> dict[Group, Order]:
    survey = impulse.survey
    orders: dict[Group, Order] = {}
    with survey.trial():
        while assault := _best_assault(impulse, orders):
            orders |= assault
            for group, order in assault.items():
                survey.shift(group.units, order.hex)
        # The HQ goes last, to where its units have gone.
        for group in sorted(impulse.groups, key=lambda group: group.leader.is_hq):
            if group not in orders:
                orders[group] = Order(best_hexes(impulse, group)[0])
                survey.shift(group.units, orders[group].hex)
    return orders


def safety(impulse: Impulse, reply: Reply, units: Sequence[Unit], where: Hex) -> float:
    """What units that are off the map add to a hex by standing in it."""
    survey, threats = impulse.survey, impulse.threats
    is_ours = not survey.swing(where) or survey.holder(where) == impulse.side
    before = threats.risk(reply, where) if is_ours else 0.0
    with survey.trial():
        survey.shift(units, where)
        return CAUTION * threats.weight * (before - threats.risk(reply, where))


def best_hexes(impulse: Impulse, group: Group, *, thorough: bool = False) -> list[Hex]:
    """For a group that is not attacking, with the others where they are. The best is first.

    Unless it is `thorough`, it looks closely at only the likeliest few.
    """
    if len(group.hexes) == 1:
        return group.hexes
    survey, play, home = impulse.survey, impulse.survey.play, group.leader.hex
    with survey.trial():
        survey.shift(group.units, "")
        reply, supplied = impulse.threats.reply(), survey.supplied(impulse.side)
        hexes = [at for at in group.hexes if at == home or has_room(play, group.units, at)]
        worth = {at: impulse.station(group, at) + WHIM * impulse.random() for at in hexes}
        worth[home] += WHIM
        for where in hexes:
            worth[where] += impulse.cohesion(group, where)
        hexes.sort(key=worth.__getitem__, reverse=True)
        count = LONGLIST if thorough else SHORTLIST
        marked = [at for at in hexes[count:] if play.stack(at) or survey.swing(at)]
        hexes = list(dict.fromkeys([*hexes[:count], *marked, home]))
        for where in hexes:
            worth[where] += safety(impulse, reply, group.units, where)

        def at_first_sight(where: Hex) -> float:
            is_capture = survey.swing(where) and survey.holder(where) != impulse.side
            in_supply = any(near in supplied for near in play.board.neighbours[where])
            hardship = 0.0 if in_supply else OUT_OF_SUPPLY * len(group.units) * survey.future
            return worth[where] + (survey.swing(where) if is_capture else 0.0) - hardship

        if not thorough:
            hexes.sort(key=at_first_sight, reverse=True)
            hexes = list(dict.fromkeys([*hexes[:SECOND_LOOK], home]))
        for where in hexes:
            with survey.trial():
                survey.shift(group.units, where)
                worth[where] += survey.holdings()
    return sorted(hexes, key=worth.__getitem__, reverse=True)


def duties(impulse: Impulse, groups: Sequence[Group]) -> dict[Group, float]:
    """What is lost if each group leaves its hex."""
    survey, costs = impulse.survey, dict.fromkeys(groups, 0.0)
    holdings = survey.holdings()
    for group in groups:
        if len(group.hexes) > 1:
            with survey.trial():
                survey.shift(group.units, "")
                guard = safety(impulse, impulse.threats.reply(), group.units, group.leader.hex)
                costs[group] = max(0.0, guard) + max(0.0, holdings - survey.holdings())
    return costs


def assaults(
    impulse: Impulse, target: Hex, duty: dict[Group, float]
) -> list[tuple[float, dict[Group, Order]]]:
    """Ever larger attacks on a hex, each with its gain. The strong and idle groups join first."""
    survey, play = impulse.survey, impulse.survey.play
    able = [group for group in duty if target in group.posts]
    able.sort(key=lambda group: 2 * duty[group] - sum(unit.attack for unit in group.units))
    found: list[tuple[float, dict[Group, Order]]] = []
    orders: dict[Group, Order] = {}
    spent = 0.0
    with survey.trial():
        for group in able:
            home, tried = group.leader.hex, []
            for post in group.posts[target]:
                if post != home and not has_room(play, group.units, post):
                    continue
                cost = COMMITMENT
                if post != home:
                    detour = impulse.station(group, home) - impulse.station(group, post)
                    cost += duty[group] + max(0.0, detour)
                with survey.trial():
                    survey.shift(group.units, post)
                    gain = survey.gain(impulse.battle(target, [*orders, group]))
                tried.append((gain - cost, cost, post))
            if tried:
                gain, cost, post = max(tried)
                survey.shift(group.units, post)
                orders = orders | {group: Order(post, target)}
                found.append((gain - spent, orders))
                spent += cost
    return found


def targets_of(groups: Sequence[Group]) -> list[Hex]:
    return list(dict.fromkeys(target for group in groups for target in group.posts))


def _best_assault(impulse: Impulse, given: Orders) -> dict[Group, Order]:
    free = [group for group in impulse.groups if group.posts and group not in given]
    taken = {order.target for order in given.values()}
    duty = duties(impulse, free)
    best: dict[Group, Order] = {}
    most = WORTHWHILE
    for target in targets_of(free):
        if target not in taken:
            for gain, orders in assaults(impulse, target, duty):
                if gain > most:
                    most, best = gain, orders
    return best


def carry_out(impulse: Impulse, orders: Orders) -> list[Action]:
    """The actions up to the first roll of the die, or else to the end of the phase."""
    if impulse.advance_to:
        movers = [group for group, order in orders.items() if order.hex != group.leader.hex]
        # An advance ends by itself when no more can join it, so only one group goes at a time.
        return [Action("advance", unit.id) for unit in movers[0].units] if movers else [DONE]
    actions, play = impulse.marches(orders)
    survey = Survey(play, impulse.side)
    if impulse.is_march:
        battles = list(_chance_overruns(survey, {order.target for order in orders.values()}))
    else:
        battles = list(_ordered_battles(play, orders, impulse.overruns))
    if not battles:
        return [*actions, DONE]
    return actions + _declaration(survey, max(battles, key=survey.gain))


def _ordered_battles(play: Play, orders: Orders, overrun: bool) -> Iterator[Battle]:
    units: dict[Hex, list[Unit]] = {}
    for group, order in orders.items():
        if order.target:
            units.setdefault(order.target, []).extend(play.present(u.id for u in group.units))
    for target, attackers in units.items():
        if (battle := _joined(play, Battle(target, overrun), attackers)).attackers:
            yield supported(play, battle)


def _chance_overruns(survey: Survey, to_be_attacked: Container[Hex]) -> Iterator[Battle]:
    """An overrun in the first movement phase is a free blow, since the units can still attack."""
    play = survey.play
    for target in overrun_targets(play, survey.side):
        # Ground that the combat phase may win anyway is only half a reason.
        least = WORTHWHILE_OVERRUN + (survey.prize(target) / 2 if target in to_be_attacked else 0)
        for post in play.board.neighbours[target]:
            stack = [unit for unit in play.stack(post) if unit.side == survey.side]
            battle = _joined(play, Battle(target, overrun=True), stack)
            leaves_a_gap = survey.swing(post) and len(battle.attackers) == len(stack)
            if battle.attackers and not leaves_a_gap and survey.gain(battle) > least:
                yield battle


def _joined(play: Play, battle: Battle, units: Sequence[Unit]) -> Battle:
    for unit in units:
        if can_attack(play, [unit], battle):
            battle = replace(battle, attackers=(*battle.attackers, unit.id))
    return battle


def _declaration(survey: Survey, battle: Battle) -> list[Action]:
    actions = [Action("overrun" if battle.overrun else "attack", hex=battle.target)]
    actions += [Action("commit", unit) for unit in battle.attackers]
    unaided = survey.gain(replace(battle, supply_from=""))
    if survey.gain(battle) - unaided > SUPPLY_POINT * survey.future:
        actions.append(Action("spend-supply", battle.supply_from))
    return [*actions, Action("resolve")]
